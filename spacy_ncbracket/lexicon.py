"""What is known of English words and pairs before any compound is labelled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from spacy_nominals.modelfile import Arrays

from .pairs import PairCounts

PAIR_COLUMNS = ("sphinx", "wikipedia", "wordnet", "adjacent", "final", "alone", "paraphrase", "joined")
USAGE_WIDTH = 2 + 2 * len(PAIR_COLUMNS)
"""A word's frequency in two corpora, and how many pairs of each column it begins and ends."""
VECTOR_WIDTH = 64
STEPS_PER_UNIT = 4
"""Vectors and the logarithms of usage counts are stored as whole steps."""


@dataclass(frozen=True)
class Lexicon:
    rows: dict[str, int]
    """Each folded word's row in `traits`. Row 0 stands for unknown words."""
    traits: np.ndarray
    """A word's vector, then its usage."""
    pairs: PairCounts

    @classmethod
    def of(cls, words: Sequence[str], traits: np.ndarray, pairs: PairCounts) -> "Lexicon":
        if traits.shape != (len(words) + 1, VECTOR_WIDTH + USAGE_WIDTH):
            raise ValueError("the words and their traits do not fit together")
        return cls(dict(zip(words, range(1, len(words) + 1), strict=True)), traits, pairs)

    def row(self, key: str) -> int:
        """An unknown hyphenated word is taken for its last part."""
        return self.rows.get(key) or self.rows.get(key.rpartition("-")[2], 0)

    def to_saved(self) -> tuple[Any, Arrays]:
        return list(self.rows), {"traits": self.traits, **self.pairs.to_arrays("pairs")}

    @classmethod
    def from_saved(cls, words: Any, arrays: Arrays) -> "Lexicon":
        return cls.of(words, arrays["traits"], PairCounts.from_arrays(arrays, "pairs", len(PAIR_COLUMNS)))
