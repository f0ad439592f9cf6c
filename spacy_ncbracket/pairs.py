"""Counts for millions of word pairs, in a form that loads in milliseconds."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_nominals.modelfile import Arrays

_STEPS_PER_LOG_UNIT = 3
_LAST_HASH = 2**32 - 1


def hash_pairs(pairs: Iterable[tuple[str, str]]) -> np.ndarray:
    """With two million pairs stored, about one unknown pair in 2,000 is taken for a known one."""
    return np.array([zlib.crc32(f"{a} {b}".encode(errors="replace")) for a, b in pairs], dtype=np.uint32)


@dataclass(frozen=True)
class PairCounts:
    hashes: np.ndarray
    """Sorted, and ending in the largest hash so that a search never runs off the end."""
    steps: np.ndarray
    """For each hash, log(1 + count) of each column, in whole steps."""

    @classmethod
    def build(
        cls, pairs: Iterable[tuple[str, str]], counts: Sequence[Sequence[int]] | np.ndarray, width: int
    ) -> "PairCounts":
        hashes, rows = np.unique(np.append(hash_pairs(pairs), np.uint32(_LAST_HASH)), return_index=True)
        table = np.vstack([np.reshape(counts, (-1, width)), np.zeros((1, width))])
        return cls(hashes, np.round(np.log1p(table[rows]) * _STEPS_PER_LOG_UNIT).astype(np.uint8))

    def log_counts(self, hashes: np.ndarray) -> np.ndarray:
        rows = self.hashes.searchsorted(hashes)
        found = self.hashes[rows] == hashes
        return self.steps[rows] * (found * np.float32(1 / _STEPS_PER_LOG_UNIT))[:, None]

    def to_arrays(self, name: str) -> dict[str, np.ndarray]:
        # Gaps between the hashes and column order both compress far better.
        gaps = np.diff(self.hashes, prepend=np.uint32(0)).astype("<u4").view(np.uint8).reshape(-1, 4)
        return {f"{name}_gaps": np.asfortranarray(gaps), f"{name}_steps": np.asfortranarray(self.steps)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str, width: int) -> "PairCounts":
        gaps = np.ascontiguousarray(arrays[f"{name}_gaps"]).view("<u4").ravel()
        hashes, steps = np.cumsum(gaps, dtype=np.uint32), arrays[f"{name}_steps"]
        if steps.shape != (len(hashes), width) or hashes[-1] != _LAST_HASH:
            raise ValueError("the pairs and their counts do not fit together")
        return cls(hashes, steps)
