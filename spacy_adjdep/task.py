"""What the shared commands need to know of `adjdep`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from spacy.language import Language
from spacy.tokens import Span

from spacy_nominals.cli.task import Finding, Task

from . import load
from .result import COMPONENT, AdjectiveDependency


@dataclass(frozen=True)
class AdjdepTask(Task):
    name = COMPONENT
    line_joiner = ""
    mined_columns = ("noun", "adjective", "phrase")
    sheet_columns = ("n1", "adj", "n2", "label", "guess")

    def own_pipeline(self) -> Language:
        return load(**self.config())

    def record(self, span: Span) -> dict[str, Any]:
        result: AdjectiveDependency = self.result(span)
        head = result.head
        return {
            **_place(span),
            "label": result.label,
            **{part: _place(getattr(result, part)) for part in ("n1", "adj", "n2")},
            "head": None if head is None else _place(span.doc[head.i : head.i + 1]),
            "probability": round(result.probability, 4),
            "rule": result.rule,
            "source": result.source,
        }

    def mined(self, span: Span) -> Iterator[Finding]:
        result: AdjectiveDependency = self.result(span)
        noun = result.noun
        if noun is not None:
            pair = _squeezed(noun.text), _squeezed(result.adj.text)
            yield Finding(pair, (*pair, _squeezed(span.text)), span, result.probability)

    def to_label(self, span: Span) -> Finding:
        result: AdjectiveDependency = self.result(span)
        parts = tuple(_squeezed(part.text) for part in (result.n1, result.adj, result.n2))
        return Finding(parts, (*parts, "", result.label), span, result.probability)


def _place(span: Span) -> dict[str, Any]:
    return {"text": span.text, "start": span.start_char, "end": span.end_char}


def _squeezed(text: str) -> str:
    return " ".join(text.split())
