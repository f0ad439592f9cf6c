"""The second stage: pool aligned compounds by type, for whole compounds, their parts, and pairs of words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import tanh

from ..folding import fold
from .aligned import Aligned
from .layouts import MARK, OTHER_WORD, part
from .trie import Key
from .trust import triples

OWN_FEATURES = (
    "languages",  # the most languages in which one corpus translates both words
    "occurrences",  # as a phrase of two words
    "translations",  # of those occurrences; the next four are among them
    "one_word",
    "adjacent",
    "linked",  # by function words
    "apart",
)
INSIDE_FEATURES = (
    "together",  # neighbours in longer compounds, which the translations group
    "split",  # neighbours that they do not group
    "across",  # the first and last words of a [b c]
)
PAIR_FEATURES = OWN_FEATURES + INSIDE_FEATURES
MAX_PAIR_COUNT = 255
MAX_OCCURRENCES_PER_CORPUS = 100
# What a longer compound adds to its pairs when its translations leave no doubt.
CERTAIN_VOTE = 4
_ONE_WORD = re.compile(r"[+=-]")


class Counts:
    """What a table holds before it is packed. The order in which things are added does not matter."""

    def __init__(self) -> None:
        self.pairs: dict[Key, bytes] = {}
        self.occurrences: Counter[Key] = Counter()
        self.translations: dict[Key, Counter[tuple[str, str]]] = defaultdict(Counter)

    def add(self, compounds: Iterable[Aligned]) -> "Counts":
        for words, occurrences, layouts in compounds:
            key = tuple(map(fold, words))
            if len(key) == 2:
                self.add_pair(key, _pair_counts(occurrences, layouts))
            # A run of nouns that every translation pulls apart is most likely no compound.
            elif not all(_is_loose(layout) for found in layouts.values() for layout in found):
                self._add_compound(key, occurrences, layouts)
        return self

    def add_pair(self, key: Key, counts: bytes) -> None:
        if known := self.pairs.get(key):
            sums = (min(a + b, MAX_PAIR_COUNT) for a, b in zip(known[1:], counts[1:], strict=True))
            counts = bytes([max(known[0], counts[0]), *sums])
        self.pairs[key] = counts

    def _add_compound(self, key: Key, occurrences: int, layouts: Mapping[str, Sequence[str]]) -> None:
        self.occurrences[key] += occurrences
        for language, found in layouts.items():
            for layout in found:
                self.translations[key][language, layout] += 1
                for start, end, inner in _parts(layout, len(key)):
                    self.translations[key[start:end]][language, inner] += 1


def inside_counts(scores: Mapping[Key, Sequence[float]]) -> dict[Key, bytes]:
    """INSIDE_FEATURES for each pair, from the triple scores of the compounds that hold it."""
    counts: dict[Key, list[int]] = defaultdict(lambda: [0] * len(INSIDE_FEATURES))
    for key, triple_scores in scores.items():
        for (first, _, last), score in zip(triples(len(key)), triple_scores, strict=True):
            a, b, c = key[first : first + 3]
            # Three words that have an entry of their own vote there.
            if last - first > 2 or (len(key) > 3 and (a, b, c) in scores):
                continue
            if vote := round(CERTAIN_VOTE * tanh(abs(score) / 2)):
                for feature, pair in enumerate([(a, b), (b, c)] if score > 0 else [(b, c), (a, b), (a, c)]):
                    counts[pair][feature] += vote
    return {pair: bytes(min(count, MAX_PAIR_COUNT) for count in row) for pair, row in counts.items()}


@lru_cache(maxsize=2**16)
def _parts(layout: str, length: int) -> list[tuple[int, int, str]]:
    return [
        (start, start + size, inner)
        for size in range(3, length)
        for start in range(length - size + 1)
        if (inner := part(layout, start, start + size))
    ]


def _pair_counts(occurrences: int, layouts: Mapping[str, Sequence[str]]) -> bytes:
    counts = [sum(map(bool, layouts.values())), min(occurrences, MAX_OCCURRENCES_PER_CORPUS), 0, 0, 0, 0, 0]
    for found in layouts.values():
        counts[2] += max(len(found), 1)
        for layout in found:
            counts[_tightness(layout)] += 1
    return bytes(min(count, MAX_PAIR_COUNT) for count in counts)


def _is_loose(layout: str) -> bool:
    return OTHER_WORD in layout or MARK in layout


@lru_cache(maxsize=2**14)
def _tightness(layout: str) -> int:
    if _is_loose(layout):
        return OWN_FEATURES.index("apart")
    if any(map(str.isalpha, layout)):
        return OWN_FEATURES.index("linked")
    return OWN_FEATURES.index("one_word" if _ONE_WORD.search(layout) else "adjacent")
