"""Labelled compounds, and what the ranker remembers of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy_nominals.errors import UserError
from spacy_nominals.modelfile import Arrays

from .folding import fold
from .pairs import PairCounts
from .trees import Readings, all_trees, format_readings, heads, parse_readings

LABEL_COLUMNS = ("together", "split", "across")
"""Of neighbours, the first modifies the second or passes over it; or a word modifies one further on."""
ANY_WORD = ""
"""Stands for the other word of a pair, in the counts of one word."""
_LEFT, _RIGHT = all_trees(3)
_NAMED_READINGS: dict[str, Readings] = {"left": (_LEFT,), "right": (_RIGHT,), "both": (_LEFT, _RIGHT)}


class Labelled(NamedTuple):
    words: tuple[str, ...]
    readings: Readings

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(map(fold, self.words))

    @classmethod
    def parse(cls, compound: str, label: str) -> "Labelled":
        """The label has brackets around the words or their indices, or is left, right or both for three words."""
        words = tuple(compound.split())
        if len(words) == 3 and (readings := _NAMED_READINGS.get(label.strip().lower())):
            return cls(words, readings)
        leaves, readings = parse_readings(label) if "[" in label else ((), ())
        labelled = cls(words, readings)
        if not words or tuple(map(fold, leaves)) not in (labelled.key, tuple(map(str, range(len(words))))):
            raise UserError(
                f"{label!r} is no label for {compound!r}: bracket its words, as in [human rights] violations, "
                "or their indices, as in [[0 1] 2], or write left, right or both for three words"
            )
        return labelled

    def __str__(self) -> str:
        return format_readings(self.readings, self.words)


@dataclass(frozen=True)
class Memory:
    lines: dict[str, str]
    """Each compound's label in brackets, under its folded words. Parsed only when needed, to load quickly."""
    pairs: PairCounts

    @classmethod
    def of(cls, compounds: Iterable[Labelled]) -> "Memory":
        """Of two labels for one compound, the later holds."""
        latest = {" ".join(item.key): item for item in compounds}
        return cls({key: str(latest[key]) for key in sorted(latest)}, count_pairs(latest.values()))

    def readings(self, key: tuple[str, ...]) -> Readings:
        line = self.lines.get(" ".join(key))
        return parse_readings(line)[1] if line else ()

    def compounds(self) -> list[Labelled]:
        return [Labelled(*parse_readings(line)) for line in self.lines.values()]

    def to_saved(self) -> tuple[Any, Arrays]:
        return self.lines, self.pairs.to_arrays("labelled")

    @classmethod
    def from_saved(cls, lines: Any, arrays: Arrays) -> "Memory":
        return cls(dict(lines), PairCounts.from_arrays(arrays, "labelled", len(LABEL_COLUMNS)))


def count_pairs(compounds: Iterable[Labelled]) -> PairCounts:
    counts: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0] * len(LABEL_COLUMNS))
    for compound in compounds:
        key = compound.key
        for word, head in heads(compound.readings[0]).items():
            passes_over = head > word + 1
            counts[key[word], key[word + 1]][passes_over] += 1
            if passes_over:
                counts[key[word], key[head]][2] += 1
            if word < len(key) - 2:  # The last modifier has no choice.
                counts[key[word], ANY_WORD][passes_over] += 1
                counts[ANY_WORD, key[word + 1]][passes_over] += 1
    return PairCounts.build(counts, list(counts.values()), len(LABEL_COLUMNS))
