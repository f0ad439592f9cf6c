"""What the two pipeline components do alike: settings, the order of work, and saving."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from spacy import util
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Optimizer

from .annotations import publish
from .arcs import NewArcs, reattach
from .errors import UserError
from .files import write_bytes
from .modelfile import read_model
from .transformer.opinion import SecondOpinion
from .transformer.questions import Lesson


def require_language(nlp: Language, name: str, language: str) -> None:
    if nlp.lang != language:
        raise UserError(f"{name!r} needs a pipeline of the language {language!r}, not {nlp.lang!r}")


class SavedPart(NamedTuple):
    """How one file of a component's state turns into bytes and back."""

    dump: Callable[[], bytes]
    restore: Callable[[bytes], None]


class NominalPipe(Pipe):
    language: ClassVar[str]

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        spans_key: str,
        set_heads: bool,
        min_head_probability: float,
        scorer: Callable | None,
        second_opinion: SecondOpinion | None = None,
    ) -> None:
        require_language(nlp, name, self.language)
        if not 0 <= min_head_probability <= 1:
            raise UserError(f"min_head_probability must lie between 0 and 1, not {min_head_probability}")
        self.name = name
        self.spans_key = spans_key
        self.set_heads = set_heads
        self.min_head_probability = min_head_probability
        self.scorer = scorer
        self.second_opinion = second_opinion

    def predict(self, doc: Doc) -> list[Span]:
        """The results, as spans from `annotations.result_span`. The Doc is left as it is."""
        raise NotImplementedError

    def repair(self, span: Span) -> NewArcs:
        """The arcs that bring the host's parse in line with a result; none below `min_head_probability`."""
        raise NotImplementedError

    def explain(self, span: Span) -> str:
        """Why the component gave this result, in a few lines of plain text."""
        raise NotImplementedError

    def saved_parts(self) -> dict[str, SavedPart]:
        """The component's state, by file name."""
        raise NotImplementedError

    def lessons(self, gold: Doc, context: int) -> list[Lesson]:
        """What the transformer can learn from a gold Doc."""
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        if self.second_opinion:
            self.second_opinion.load()  # A missing encoder shows at once, not at the first doubtful phrase.
        self.set_annotations(doc, self.predict(doc))
        return doc

    def set_annotations(self, doc: Doc, spans: list[Span]) -> None:
        if self.set_heads and not doc.has_annotation("DEP"):
            raise UserError(f"set_heads=True repairs a parse: put a parser before {self.name!r}")
        publish(doc, self.spans_key, spans)
        if self.set_heads:
            for span in spans:
                reattach(doc, self.repair(span))

    def score(self, examples: Iterable[Any], **options: Any) -> dict[str, Any]:
        return self.scorer(examples, **{"spans_key": self.spans_key, **options}) if self.scorer else {}

    def load_adapters(self, path: str | Path) -> None:
        self._transformer().read(Path(path))

    def initialize_transformer(self, adapters: str | Path | None, afresh: bool) -> None:
        """Start from a file of adapters or, as a new encoder needs, from none."""
        if adapters is not None:
            self.load_adapters(adapters)
        if afresh:
            opinion = self._transformer()
            opinion.use(opinion.adapters.untrained(opinion.encoder))

    @property
    def is_trainable(self) -> bool:
        """The fast model learns all at once, in `initialize`; only the transformer learns step by step."""
        return self.second_opinion is not None

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        if opinion := self.second_opinion:
            lessons = [item for example in examples for item in self.lessons(example.reference, opinion.context)]
            losses[self.name] = losses.get(self.name, 0.0) + opinion.update(lessons)
            if sgd:
                self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self._transformer().finish_update(sgd)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return util.to_bytes({name: part.dump for name, part in self._all_parts().items()}, exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        util.from_bytes(bytes_data, {name: part.restore for name, part in self._all_parts().items()}, exclude)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        for name, part in self._parts_without(exclude).items():
            write_bytes(Path(path) / name, part.dump())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        for name, part in self._parts_without(exclude).items():
            read_model(Path(path) / name, part.restore)
        return self

    def _parts_without(self, exclude: Iterable[str]) -> dict[str, SavedPart]:
        # As in spaCy, `exclude` names a file without its suffix.
        excluded = set(exclude)
        return {name: part for name, part in self._all_parts().items() if name.split(".")[0] not in excluded}

    def _all_parts(self) -> dict[str, SavedPart]:
        parts = self.saved_parts()
        if opinion := self.second_opinion:
            parts["adapters.zip"] = SavedPart(lambda: opinion.adapters.to_bytes(), opinion.restore)
        return parts

    def _transformer(self) -> SecondOpinion:
        if self.second_opinion is None:
            raise UserError("adapters are of use only with the transformer: turn that on too")
        return self.second_opinion
