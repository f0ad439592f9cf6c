"""What the shared commands need to know of `ncbracket`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_nominals.annotations import publish
from spacy_nominals.cli.task import Finding, Task

from . import load
from .bracketer import METHODS
from .folding import fold
from .result import COMPONENT, Bracketing
from .trees import MAX_WORDS, format_readings, nodes, subcompounds

TableFile = Annotated[Path | None, typer.Option(help="A table from `ncbracket table`, in place of the shipped one.")]
_SENTENCE_WORD = re.compile(
    r"(?i)an?|the|this|that|is|are|was|were|has|have|of|to|in|for|and|they|we|s?he|i|.*[.,;:!?]"
)


@dataclass(frozen=True)
class NcbracketTask(Task):
    table: TableFile = None
    adjectives: Annotated[bool, typer.Option("--adjectives", help="Include the adjectives before the nouns.")] = False
    method: Annotated[str | None, typer.Option(help=f"One of {', '.join(METHODS)}. Default: the first.")] = None

    name = COMPONENT
    line_joiner = "\n"
    mined_columns = ("term", "kind", "tree")
    sheet_columns = ("compound", "trees", "guess")

    def own_pipeline(self) -> Language:
        return load(**self.config())

    def config(self) -> dict[str, Any]:
        options = {"adjectives": self.adjectives, "method": self.method and self.method.lower()}
        return super().config() | {name: value for name, value in options.items() if value}

    def load(self) -> Language:
        nlp = super().load()
        if self.table:
            self.component(nlp).load_table(self.table)
        return nlp

    def summary(self, span: Span) -> str:
        return summarise(self.result(span))

    def record(self, span: Span) -> dict[str, Any]:
        return {
            "text": span.text,
            "start": span.start_char,
            "end": span.end_char,
            **self.result(span).to_dict(),
        }

    def mined(self, span: Span) -> Iterator[Finding]:
        result: Bracketing = self.result(span)
        yield _term(result.words, "compound", str(result), span, result.probability)
        for (start, end), part in zip(subcompounds(result.readings), result.subcompounds, strict=True):
            assert isinstance(part, Span)
            holding = (p for tree, p in result.ranking if any((a, c + 1) == (start, end) for a, _, c in nodes(tree)))
            yield _term(result.words[start:end], "sub-compound", "", part, min(1.0, sum(holding)))

    def to_label(self, span: Span) -> Finding:
        result: Bracketing = self.result(span)
        cells = " ".join(result.words), "", format_readings(result.readings, result.words)
        return Finding(tuple(map(fold, result.words)), cells, span, result.probability)

    def doc_to_explain(self, nlp: Language, text: str) -> Doc:
        """Words with no function word or sentence mark among them are one compound, whatever their tags."""
        words = text.split()
        if not 2 <= len(words) <= MAX_WORDS or any(map(_SENTENCE_WORD.fullmatch, words)):
            return nlp(text)
        doc, component = Doc(nlp.vocab, words), self.component(nlp)
        publish(doc, component.spans_key, component.bracket_spans([[doc[i : i + 1] for i in range(len(doc))]]))
        return doc


def summarise(result: Bracketing) -> str:
    return f"{format_readings(result.readings, result.words)}\t{result.probability:.2f}\t{result.source}"


def _term(words: tuple[str, ...], kind: str, tree: str, span: Span, probability: float) -> Finding:
    return Finding((kind, *map(fold, words)), (" ".join(words), kind, tree), span, probability)
