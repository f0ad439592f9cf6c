"""The network's input for each arc that passes over a word.

A tree is a choice of head for each word. Modifying the next word scores 0, so three words have one arc to score.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .crosslingual.table import PAIR_FEATURES, Table
from .folding import fold
from .labelled import ANY_WORD, LABEL_COLUMNS
from .lexicon import PAIR_COLUMNS, STEPS_PER_UNIT, USAGE_WIDTH, VECTOR_WIDTH, Lexicon
from .pairs import PairCounts, hash_pairs

Words = tuple[str, ...]
_SPELLING_WIDTH = 6
_WORD_BLOCKS = {
    "vectors": VECTOR_WIDTH,
    "usage": USAGE_WIDTH,
    "spelling": _SPELLING_WIDTH,
    "labelled": 2 * len(LABEL_COLUMNS),
}
_PAIR_BLOCKS = {
    "association": len(PAIR_COLUMNS),
    "labelled": len(LABEL_COLUMNS),
    "translations": len(PAIR_FEATURES),
    "vectors": 1,
}
_WORD_SLOTS, _PAIR_SLOTS, _POSITION_WIDTH = 4, 7, 5

SOURCES = np.array(
    [name for name, width in _WORD_BLOCKS.items() for _ in range(width)] * _WORD_SLOTS
    + [name for name, width in _PAIR_BLOCKS.items() for _ in range(width)] * _PAIR_SLOTS
    + ["position"] * _POSITION_WIDTH
)
"""The source of evidence behind each input."""


class _Layout(NamedTuple):
    """Which words and pairs each arc looks at. Index -1 is a row of zeros, for those outside the compound."""

    pairs: list[tuple[int, int]]
    firsts: np.ndarray
    seconds: np.ndarray
    word_slots: np.ndarray
    pair_slots: np.ndarray
    positions: np.ndarray


@cache
def long_arcs(length: int) -> dict[tuple[int, int], int]:
    """The number of each (modifier, head) that are not neighbours."""
    arcs = [(word, head) for word, head in combinations(range(length), 2) if head > word + 1]
    return {arc: number for number, arc in enumerate(arcs)}


def arc_features(compounds: Sequence[Words], lexicon: Lexicon, labelled: PairCounts, table: Table) -> np.ndarray:
    """An array of compounds x arcs x inputs, for compounds of one length."""
    count, length = len(compounds), len(compounds[0])
    layout = _layout(length)
    keys = [[fold(word) for word in words] for words in compounds]
    all_keys = [key for compound in keys for key in compound]
    pairs = [(compound[a], compound[b]) for compound in keys for a, b in layout.pairs]
    hashes = hash_pairs(pairs + [pair for key in all_keys for pair in ((key, ANY_WORD), (ANY_WORD, key))])
    from_labels = labelled.log_counts(hashes)

    traits = lexicon.traits.take([lexicon.row(key) for key in all_keys], axis=0) * np.float32(1 / STEPS_PER_UNIT)
    vectors = traits.reshape(count, length, -1)[..., :VECTOR_WIDTH]
    likeness = (vectors @ vectors.transpose(0, 2, 1))[:, layout.firsts, layout.seconds]
    # The number of the last word is that of the whole phrase, and must not change its tree.
    spelling = [_spelling(word) for words in compounds for word in (*words[:-1], fold(words[-1]))]
    by_word = _table(
        count, traits, np.array(spelling, np.float32), from_labels[len(pairs) :].reshape(len(all_keys), -1)
    )
    by_pair = _table(
        count,
        lexicon.pairs.log_counts(hashes[: len(pairs)]),
        from_labels[: len(pairs)],
        np.array([table.pair_features(*pair) for pair in pairs], np.float32),
        likeness.reshape(-1, 1),
    )
    shape = count, len(layout.positions), -1
    return np.concatenate(
        [
            by_word.take(layout.word_slots, axis=1).reshape(shape),
            by_pair.take(layout.pair_slots, axis=1).reshape(shape),
            layout.positions[None].repeat(count, axis=0),
        ],
        axis=2,
    )


def _table(count: int, *blocks: np.ndarray) -> np.ndarray:
    """The blocks side by side, split by compound, each with its row of zeros."""
    rows = np.concatenate(blocks, axis=1)
    table = np.zeros((count, len(rows) // count + 1, rows.shape[1]), np.float32)
    table[:, :-1] = rows.reshape(count, -1, rows.shape[1])
    return table


@lru_cache(maxsize=2**15)
def _spelling(word: str) -> tuple[bool, ...]:
    """Nothing here depends on letter case."""
    key = fold(word)
    plural = word.lower().endswith("s") and not key.endswith("s")
    return (
        plural,
        "-" in key,
        key.endswith("ing"),
        key.endswith("ed"),
        len(key) < 4,
        not key.replace("-", "").isalpha(),
    )


@cache
def _layout(length: int) -> _Layout:
    pairs = list(combinations(range(length), 2))
    numbers = {pair: number for number, pair in enumerate(pairs)}
    arcs = long_arcs(length)
    pair_slots = [[(k, k + 1), (k, j), (k + 1, j), (k - 1, k), (k + 1, k + 2), (j - 1, j), (j, j + 1)] for k, j in arcs]
    return _Layout(
        pairs,
        np.array(pairs)[:, 0],
        np.array(pairs)[:, 1],
        np.array([[k - 1, k, k + 1, j] for k, j in arcs]),
        np.array([[numbers.get(pair, -1) for pair in slots] for slots in pair_slots]),
        np.array([[k > 0, j < length - 1, j - k > 2, j - k > 3, length > 4] for k, j in arcs], np.float32),
    )
