"""`span._.ncbracket`, and what `bracket()` returns."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy.tokens import Span

from spacy_nominals.annotations import part_of, register_extension, result_data
from spacy_nominals.drawing import render

from .trees import Ranking, Readings, Tree, format_tree, from_lists, subcompounds

COMPONENT = "ncbracket"
OVERRIDE, LABELLED, TABLE, PARTS = "override", "labelled", "table", "parts"
"""What decided: the user's file, a labelled compound, or the ranker with or without translations of the whole."""
_SHOWN_TREES = 4
_SHOWN_FROM = 0.1


class RankedTree(NamedTuple):
    tree: str
    probability: float


@dataclass(frozen=True)
class Bracketing:
    words: tuple[str, ...]
    ranking: Ranking
    """As `ranked`, with each tree as nested pairs of word indices."""
    readings: Readings
    """The best tree, then any that mean about the same."""
    source: str
    evidence: dict[str, Any]
    """Which languages support which tree. Empty if the table lacks the compound."""
    word_spans: tuple[Span, ...] | None = field(default=None, compare=False, repr=False)

    @property
    def tree(self) -> Tree:
        return self.ranking[0][0]

    @property
    def probability(self) -> float:
        return self.ranking[0][1]

    @property
    def ranked(self) -> list[RankedTree]:
        return [RankedTree(self.format(tree), probability) for tree, probability in self.ranking]

    @property
    def indeterminate(self) -> bool:
        return len(self.readings) > 1

    @property
    def subcompounds(self) -> list[Span] | list[str]:
        """The inner constituents of all `readings`: spans in a Doc, and strings from `bracket()`."""
        ranges, spans = subcompounds(self.readings), self.word_spans
        if spans is None:
            return [" ".join(self.words[start:end]) for start, end in ranges]
        return [spans[0].doc[spans[start].start : spans[end - 1].end] for start, end in ranges]

    def format(self, tree: Tree) -> str:
        return format_tree(tree, self.words)

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": list(self.words),
            "tree": str(self),
            "probability": round(self.probability, 4),
            "indeterminate": self.indeterminate,
            "readings": [self.format(tree) for tree in self.readings],
            "ranked": [{"tree": tree, "probability": round(probability, 4)} for tree, probability in self.ranked],
            "subcompounds": [" ".join(self.words[start:end]) for start, end in subcompounds(self.readings)],
            "source": self.source,
            "evidence": self.evidence,
        }

    def __str__(self) -> str:
        return self.format(self.tree)

    def _repr_html_(self) -> str:
        shown = [
            (tree, probability)
            for tree, probability in self.ranking[:_SHOWN_TREES]
            if tree in self.readings or probability >= _SHOWN_FROM
        ]
        return render(__package__, "bracketing.html", result=self, shown=shown)


def to_data(result: Bracketing, word_spans: list[Span]) -> dict[str, Any]:
    origin = word_spans[0].start_char
    return {
        "words": [[word.start_char - origin, word.end_char - origin] for word in word_spans],
        "ranking": result.ranking,
        "readings": result.readings,
        "source": result.source,
        "evidence": result.evidence,
    }


def get_result(span: Span) -> Bracketing | None:
    data = result_data(span, COMPONENT)
    if data is None:
        return None
    text = span.text
    return Bracketing(
        tuple(text[start:end] for start, end in data["words"]),
        [(from_lists(tree), probability) for tree, probability in data["ranking"]],
        tuple(map(from_lists, data["readings"])),
        data["source"],
        data["evidence"],
        tuple(part_of(span, start, end) for start, end in data["words"]),
    )


register_extension(Span, COMPONENT, get_result)
