"""The `adjdep` pipeline component."""

from collections.abc import Callable, Iterable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_nominals.annotations import result_span
from spacy_nominals.arcs import NewArcs
from spacy_nominals.component import NominalPipe, SavedPart
from spacy_nominals.errors import UserError
from spacy_nominals.transformer.opinion import DEFAULT_CONFIG, TRANSFORMER, SecondOpinion
from spacy_nominals.transformer.questions import Lesson

from .analysis import Analysis, analyse
from .explanation import explain_phrase
from .gold import gold_phrases, outer_token, tokens_at
from .model import Model, shipped_model
from .occurrences import Offsets
from .overrides import Overrides
from .phrases import N1
from .result import COMPONENT, get_result
from .scorer import SCORER
from .second_opinion import SHIPPED_ADAPTERS, gold_lessons
from .tokenizer import text_of

# The labels that parsers give a noun with の, which a moved arc keeps.
GENITIVE_LABELS = frozenset(["nmod", "nsubj"])


class AdjectiveDependencyResolver(NominalPipe):
    """Decides which noun the adjective of each `N1 の Adj N2` describes.

    It splits the Doc's text itself, so the answers do not depend on the host's tokens or tags.
    """

    language = "ja"
    overrides = Overrides()
    _model: Model | None = None

    @property
    def model(self) -> Model:
        return self._model or shipped_model()

    def load_model(self, path: str | Path) -> None:
        self._model = Model.read(Path(path))

    def load_overrides(self, path: str | Path, encoding: str = "utf-8") -> None:
        self.overrides = Overrides.read(Path(path), encoding)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        model: str | Path | None = None,
        overrides: str | Path | None = None,
        adapters: str | Path | None = None,
        afresh: bool = False,
    ) -> None:
        """Load the files, and train on top of the model if the examples hold gold phrases."""
        if model is not None:
            self.load_model(model)
        if overrides is not None:
            self.load_overrides(overrides)
        self.initialize_transformer(adapters, afresh)
        labelled = [
            (occurrence.phrase, label)
            for example in (get_examples() if get_examples else ())
            for _, occurrence, label in gold_phrases(example.reference, self.spans_key)
            if occurrence
        ]
        if labelled:
            from .training.train import adapt

            self._model = adapt(self.model, labelled)

    def predict(self, doc: Doc) -> list[Span]:
        analyses = analyse(text_of(doc), self.model, self.overrides, self.second_opinion)
        return [_to_span(doc, analysis) for analysis in analyses]

    def lessons(self, gold: Doc, context: int) -> list[Lesson]:
        return gold_lessons(gold, self.spans_key, context)

    def repair(self, span: Span) -> NewArcs:
        result = get_result(span)
        if result is None or result.probability < self.min_head_probability:
            return {}
        n1, adjective = outer_token(result.n1), result.adj.root
        if (result.adj.start <= n1.head.i < result.adj.end) == (result.label == N1):
            return {}
        if result.label == N1:
            head = adjective
        else:  # Following the adjective to a noun further right keeps the arcs from crossing.
            head = adjective.head if adjective.head.i >= result.n2.start else result.n2.root
        return {n1.i: (head.i, n1.dep_ if result.label == N1 and n1.dep_ in GENITIVE_LABELS else "nmod")}

    def explain(self, span: Span) -> str:
        result = get_result(span)
        if result is None:
            raise UserError(f"{span.text!r} is not one of the spans that {self.name!r} gave")
        reasons = explain_phrase(result.phrase, result.label, self.model, self.overrides)
        if result.source == TRANSFORMER:
            return reasons.replace("decided by ", "decided by  the transformer\nin place of", 1)
        return reasons

    def saved_parts(self) -> dict[str, SavedPart]:
        return {
            "model.zip": SavedPart(lambda: self.model.to_bytes(), self._restore_model),
            "overrides.txt": SavedPart(lambda: self.overrides.to_bytes(), self._restore_overrides),
        }

    def _restore_model(self, content: bytes) -> None:
        self._model = Model.from_bytes(content)

    def _restore_overrides(self, content: bytes) -> None:
        self.overrides = Overrides.from_bytes(content)


@Language.factory(
    COMPONENT,
    assigns=["doc.spans", "token._.sem_head", "span._.adjdep"],
    default_config={
        "spans_key": "adjdep",
        "set_heads": False,
        "min_head_probability": 0.7,
        **DEFAULT_CONFIG,
        "scorer": {"@scorers": SCORER},
    },
    default_score_weights={"adjdep_acc": 1.0, "adjdep_found": 0.0},
)
def make_adjdep(
    nlp: Language,
    name: str,
    spans_key: str,
    set_heads: bool,
    min_head_probability: float,
    transformer: bool,
    encoder: str | None,
    ask_below: float,
    scorer: Callable | None,
) -> AdjectiveDependencyResolver:
    return AdjectiveDependencyResolver(
        nlp,
        name,
        spans_key=spans_key,
        set_heads=set_heads,
        min_head_probability=min_head_probability,
        scorer=scorer,
        second_opinion=SecondOpinion.from_config(SHIPPED_ADAPTERS, transformer, encoder, ask_below),
    )


def _to_span(doc: Doc, analysis: Analysis) -> Span:
    found = analysis.occurrence
    span = tokens_at(doc, (found.n1.whole[0], found.n2.whole[1]))
    origin = span.start_char

    def relative(offsets: Offsets) -> list[int]:
        return [offsets[0] - origin, offsets[1] - origin]

    head = tokens_at(doc, analysis.head.head)[-1] if analysis.head else None
    arcs = [(tokens_at(doc, word)[-1], head) for word in found.joined if head is not None]
    arcs += [(tokens_at(doc, word)[-1], tokens_at(doc, analysis.modified.head)[-1]) for word in found.further]
    data = {
        "n1": relative(found.n1.whole),
        "adj": relative(found.adj),
        "n2": relative(found.n2.whole),
        "head": None if head is None else [head.idx - origin, head.text],
        "probability": analysis.probability,
        "rule": analysis.rule,
        "source": analysis.source,
        "terms": found.phrase,
    }
    return result_span(span, component=COMPONENT, label=analysis.label, arcs=arcs, data=data)
