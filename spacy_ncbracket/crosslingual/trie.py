"""A set of word sequences in two flat arrays: quick to load, small, and exact."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np

from spacy_nominals.modelfile import narrow

Key: TypeAlias = tuple[str, ...]


class Trie:
    """Entries are numbered by length, then alphabetically, from the single words on."""

    def __init__(self, words: Sequence[str], child_counts: np.ndarray, last_words: np.ndarray) -> None:
        if len(child_counts) != len(last_words) or child_counts.sum() != len(last_words) - len(words):
            raise ValueError("the arrays do not form a trie")
        if len(last_words) and last_words.max() >= len(words):
            raise ValueError("an entry has no word")
        self.words = words
        self._numbers = dict(zip(words, range(len(words)), strict=True))
        # A memoryview gives Python integers several times as fast as an array does.
        self._children = offsets(child_counts, len(words))
        self._last_words = last_words.data

    def find(self, key: Sequence[str]) -> int:
        """The entry's number, or -1."""
        numbers, children, last_words = self._numbers, self._children, self._last_words
        entry = numbers.get(key[0], -1)
        for word in key[1:]:
            number = numbers.get(word)
            if number is None or entry < 0:
                return -1
            end = children[entry + 1]
            entry = bisect_left(last_words, number, children[entry], end)
            if entry == end or last_words[entry] != number:
                return -1
        return entry

    def entries(self) -> list[Key]:
        found: list[Key] = [(word,) for word in self.words]
        for parent, key in enumerate(found):
            children = self._last_words[self._children[parent] : self._children[parent + 1]]
            found += [(*key, self.words[number]) for number in children]
        return found


def lay_out(keys: Iterable[Key]) -> tuple[list[Key], np.ndarray, np.ndarray]:
    """The entries of a trie for these keys, which include their words and prefixes, and its two arrays."""
    prefixes = {key[:length] for key in keys for length in range(2, len(key) + 1)}
    numbers = {word: number for number, word in enumerate(sorted(set(chain.from_iterable(prefixes))))}
    entries = [(word,) for word in numbers] + sorted(sorted(prefixes), key=len)
    children = Counter(key[:-1] for key in prefixes)
    return entries, narrow([children[key] for key in entries]), narrow([numbers[key[-1]] for key in entries])


def offsets(lengths: np.ndarray, start: int = 0) -> memoryview:
    """Where each of a row of stretches begins, and where the last one ends."""
    bounds = np.full(len(lengths) + 1, start, np.uint32)
    bounds[1:] += np.cumsum(lengths, dtype=np.uint32)
    return bounds.data
