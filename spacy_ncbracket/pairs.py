"""Counts for millions of word pairs, in a form that loads in milliseconds."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_nominals.modelfile import Arrays, narrow

_STEPS_PER_LOG_UNIT = 3
_LAST_HASH = 2**32 - 1


def hash_pairs(pairs: Iterable[tuple[str, str]]) -> np.ndarray:
    """With two million pairs stored, about one unknown pair in 2,000 is taken for a known one."""
    return np.array([zlib.crc32(f"{a} {b}".encode(errors="replace")) for a, b in pairs], dtype=np.uint32)


@dataclass(frozen=True)
class PairCounts:
    hashes: np.ndarray
    """Sorted, and ending in the largest hash so that a search never runs off the end."""
    codes: np.ndarray
    """Each hash's row in `steps`. Most pairs share their counts with many others."""
    steps: np.ndarray
    """Rows of log(1 + count) for each column, in whole steps. The first is all zeros."""

    @classmethod
    def build(
        cls, pairs: Iterable[tuple[str, str]], counts: Sequence[Sequence[int]] | np.ndarray, width: int
    ) -> "PairCounts":
        hashes, kept = np.unique(np.append(hash_pairs(pairs), np.uint32(_LAST_HASH)), return_index=True)
        table = np.vstack([np.reshape(counts, (-1, width)), np.zeros((1, width))])
        rounded = np.round(np.log1p(table) * _STEPS_PER_LOG_UNIT).astype(np.uint8)
        steps, codes = np.unique(rounded.view(f"V{width}").ravel(), return_inverse=True)
        return cls(hashes, narrow(codes[kept]), steps.view(np.uint8).reshape(-1, width))

    def log_counts(self, hashes: np.ndarray) -> np.ndarray:
        rows = self.hashes.searchsorted(hashes)
        codes = self.codes[rows] * (self.hashes[rows] == hashes)
        return self.steps.take(codes, axis=0) * np.float32(1 / _STEPS_PER_LOG_UNIT)

    def to_arrays(self, name: str) -> dict[str, np.ndarray]:
        gaps = narrow(np.diff(self.hashes, prepend=np.uint32(0)))
        return {f"{name}_gaps": gaps, f"{name}_codes": self.codes, f"{name}_steps": self.steps}

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str, width: int) -> "PairCounts":
        gaps, codes, steps = (arrays[f"{name}_{part}"] for part in ("gaps", "codes", "steps"))
        hashes = np.cumsum(gaps, dtype=np.uint32)
        if len(codes) != len(hashes) or hashes[-1] != _LAST_HASH or steps[codes.max()].shape != (width,):
            raise ValueError("the pairs and their counts do not fit together")
        return cls(hashes, codes, steps)
