"""The `ncbracket` pipeline component."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_nominals.annotations import result_span
from spacy_nominals.arcs import NewArcs
from spacy_nominals.component import NominalPipe, SavedPart
from spacy_nominals.errors import UserError
from spacy_nominals.transformer.opinion import DEFAULT_CONFIG, SecondOpinion
from spacy_nominals.transformer.questions import Lesson

from .bracketer import RANKER, Bracketer, Phrase
from .crosslingual.table import Table, read_table
from .explanation import explain_bracketing
from .finder import find_compounds
from .gold import gold_compounds
from .overrides import Overrides
from .ranker import Ranker, read_ranker
from .repair import compound_arcs
from .result import COMPONENT, Bracketing, get_result, to_data
from .scorer import SCORER
from .second_opinion import SHIPPED_ADAPTERS, gold_lessons, reconsider, reconsider_phrases
from .tagger.component import FACTORY as TAGGER
from .trees import format_readings, heads


class CompoundBracketer(NominalPipe):
    """Finds the noun compounds of a tagged Doc and ranks their trees."""

    language = "en"

    def __init__(self, nlp: Language, name: str, *, adjectives: bool, method: str, **settings: Any) -> None:
        super().__init__(nlp, name, **settings)
        self.adjectives = adjectives
        self.bracketer = Bracketer(method)

    def bracket(self, phrase: Phrase) -> Bracketing:
        """Bracket a string or a list of words, with this pipeline's model and overrides."""
        result = self.bracketer.bracket(phrase)
        return reconsider(self.second_opinion, [result])[0] if self.second_opinion else result

    def bracket_many(self, phrases: Iterable[Phrase]) -> Iterator[Bracketing]:
        results = self.bracketer.bracket_many(phrases)
        return reconsider_phrases(self.second_opinion, results) if self.second_opinion else results

    def load_model(self, path: str | Path) -> None:
        self._use(own_ranker=read_ranker(Path(path)))

    def load_table(self, path: str | Path) -> None:
        self._use(own_table=read_table(Path(path)))

    def load_overrides(self, path: str | Path, encoding: str = "utf-8") -> None:
        self._use(overrides=Overrides.read(Path(path), encoding))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        model: str | Path | None = None,
        table: str | Path | None = None,
        overrides: str | Path | None = None,
        adapters: str | Path | None = None,
        afresh: bool = False,
    ) -> None:
        """Load the files, and train on top of the model if the examples hold gold compounds."""
        for path, load in (
            (model, self.load_model),
            (table, self.load_table),
            (overrides, self.load_overrides),
        ):
            if path is not None:
                load(path)
        self.initialize_transformer(adapters, afresh)
        examples = get_examples() if get_examples else ()
        gold = [item for example in examples for _, item in gold_compounds(example.reference, self.spans_key)]
        if gold:
            from .training.train import adapt

            self._use(own_ranker=adapt(self.bracketer.ranker, self.bracketer.table, gold))

    def predict(self, doc: Doc) -> list[Span]:
        compounds = find_compounds(doc, adjectives=self.adjectives)
        if not compounds and not _is_tagged(doc):
            raise UserError(f'{self.name!r} needs tags: add a tagger, as in nlp.add_pipe("{TAGGER}", first=True)')
        return self.bracket_spans(compounds)

    def bracket_spans(self, compounds: list[list[Span]]) -> list[Span]:
        """The result span of each compound, which is given as one Span for each word."""
        results = [self.bracketer.bracket([word.text for word in words]) for words in compounds]
        if self.second_opinion and compounds:
            text = compounds[0][0].doc.text
            places = [(text, words[0].start_char, words[-1].end_char) for words in compounds]
            results = reconsider(self.second_opinion, results, places)
        return list(map(_to_span, compounds, results))

    def lessons(self, gold: Doc, context: int) -> list[Lesson]:
        return gold_lessons(gold, self.spans_key, context)

    @property
    def model(self) -> Ranker:
        """spaCy trains only a component that has this."""
        return self.bracketer.ranker

    def repair(self, span: Span) -> NewArcs:
        result = get_result(span)
        if result is None or result.probability < self.min_head_probability:
            return {}
        return compound_arcs(result)

    def explain(self, span: Span) -> str:
        result = get_result(span)
        if result is None:
            raise UserError(f"{span.text!r} is not one of the spans that {self.name!r} gave")
        return explain_bracketing(result, self.bracketer)

    def saved_parts(self) -> dict[str, SavedPart]:
        return {
            "model.zip": SavedPart(
                lambda: self.bracketer.ranker.to_bytes(),
                lambda saved: self._use(own_ranker=Ranker.from_bytes(saved)),
            ),
            "table.zip": SavedPart(
                lambda: self.bracketer.table.to_bytes(),
                lambda saved: self._use(own_table=Table.from_bytes(saved)),
            ),
            "overrides.txt": SavedPart(
                lambda: self.bracketer.overrides.to_bytes(),
                lambda saved: self._use(overrides=Overrides.from_bytes(saved)),
            ),
        }

    def _use(self, **parts: Any) -> None:
        self.bracketer = replace(self.bracketer, **parts)


@Language.factory(
    COMPONENT,
    assigns=["doc.spans", "token._.sem_head", "span._.ncbracket"],
    default_config={
        "spans_key": COMPONENT,
        "adjectives": False,
        "method": RANKER,
        "set_heads": False,
        "min_head_probability": 0.7,
        **DEFAULT_CONFIG,
        "scorer": {"@scorers": SCORER},
    },
    default_score_weights={"ncbracket_acc": 1.0, "ncbracket_p": 0.0, "ncbracket_r": 0.0, "ncbracket_f": 0.0},
)
def make_ncbracket(
    nlp: Language,
    name: str,
    spans_key: str,
    adjectives: bool,
    method: str,
    set_heads: bool,
    min_head_probability: float,
    transformer: bool,
    encoder: str | None,
    ask_below: float,
    scorer: Callable | None,
) -> CompoundBracketer:
    return CompoundBracketer(
        nlp,
        name,
        spans_key=spans_key,
        adjectives=adjectives,
        method=method,
        set_heads=set_heads,
        min_head_probability=min_head_probability,
        scorer=scorer,
        second_opinion=SecondOpinion.from_config(SHIPPED_ADAPTERS, transformer, encoder, ask_below),
    )


def _is_tagged(doc: Doc) -> bool:
    return doc.has_annotation("TAG") or doc.has_annotation("POS") or all(token.is_space for token in doc)


def _to_span(words: list[Span], result: Bracketing) -> Span:
    """The last token of a hyphenated word stands for it."""
    return result_span(
        words[0].doc[words[0].start : words[-1].end],
        component=COMPONENT,
        label=format_readings(result.readings),
        arcs=[(words[word][-1], words[head][-1]) for word, head in heads(result.tree).items()],
        data=to_data(result, words),
    )
