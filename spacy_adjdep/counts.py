"""How often words occur together in raw text."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from zlib import crc32

import numpy as np

NOUN_NOUN, DESCRIBED, SUBJECT = "no", "described", "subject"
Pair = tuple[str, str, str]
"""A relation and two heads: X の Y; a noun and an adjective before it; a noun and its predicate after が."""
ANY = ""
MAX_COUNT = 2**16 - 1


class PairCounts:
    """Counts under the CRC-32 of each pair, in sorted arrays, which load far faster than a dict."""

    def __init__(self, keys: np.ndarray, counts: np.ndarray) -> None:
        if keys.shape != counts.shape:
            raise ValueError("one count for each key")
        self.keys, self.counts = keys.astype(np.uint32), counts.astype(np.uint16)

    @classmethod
    def empty(cls) -> "PairCounts":
        return cls(np.zeros(0), np.zeros(0))

    def get(self, relation: str, first: str, second: str) -> int:
        """`ANY` in place of a word gives the total."""
        key, keys = _key(relation, first, second), self.keys.data
        index = bisect_left(keys, key)
        return self.counts.item(index) if index < len(keys) and keys[index] == key else 0

    def plus(self, pairs: Mapping[Pair, int]) -> "PairCounts":
        totals = Counter(dict(zip(self.keys.tolist(), self.counts.tolist(), strict=True)))
        for (relation, first, second), count in pairs.items():
            for words in ((first, second), (first, ANY), (ANY, second)):
                totals[_key(relation, *words)] += count
        keys = sorted(totals)
        return PairCounts(np.array(keys), np.minimum([totals[key] for key in keys], MAX_COUNT))


def _key(relation: str, first: str, second: str) -> int:
    return crc32(f"{relation}\t{first}\t{second}".encode())
