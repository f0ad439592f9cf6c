"""What the two pipeline components do alike: settings, the order of work, and saving."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from spacy import util
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span

from .annotations import publish
from .arcs import NewArcs, reattach
from .errors import UserError
from .files import write_bytes
from .modelfile import read_model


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
    ) -> None:
        if nlp.lang != self.language:
            raise UserError(f"{name!r} needs a pipeline of the language {self.language!r}, not {nlp.lang!r}")
        if not 0 <= min_head_probability <= 1:
            raise UserError(f"min_head_probability must lie between 0 and 1, not {min_head_probability}")
        self.name = name
        self.spans_key = spans_key
        self.set_heads = set_heads
        self.min_head_probability = min_head_probability
        self.scorer = scorer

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

    def __call__(self, doc: Doc) -> Doc:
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

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return util.to_bytes({name: part.dump for name, part in self.saved_parts().items()}, exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        util.from_bytes(
            bytes_data, {name: part.restore for name, part in self.saved_parts().items()}, exclude
        )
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
        return {name: part for name, part in self.saved_parts().items() if name.split(".")[0] not in excluded}
