"""From labelled compounds to the arrays that the network is fitted to."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..chart import normalised
from ..crosslingual.table import Table
from ..features import SOURCES, Words, arc_features, long_arcs
from ..folding import fold
from ..labelled import Labelled, count_pairs
from ..lexicon import Lexicon
from ..trees import MAX_TRAINED_WORDS, Ranking, Readings, all_trees, heads, nodes
from .fitting import Group

FOLDS = 10
_NEXT_READING = 0.4
"""The weight of each further reading against the one before it."""


class Lesson(NamedTuple):
    words: Words
    ranking: Ranking
    readings: Readings | None
    """Every acceptable tree, if the source looked for them all."""
    weight: float

    @classmethod
    def of(cls, item: Labelled, weight: float = 1.0, *, all_readings: bool = True) -> "Lesson":
        ranking = normalised([(tree, _NEXT_READING**rank) for rank, tree in enumerate(item.readings)])
        return cls(item.words, ranking, item.readings if all_readings else None, weight)


def fold_of(words: Words) -> int:
    return zlib.crc32(" ".join(map(fold, words)).encode()) % FOLDS


def make_groups(lessons: Iterable[Lesson], lexicon: Lexicon, labelled: Sequence[Labelled], table: Table) -> list[Group]:
    """A compound's counts from labels leave out its own fold, so the network learns their worth on unseen ones."""
    folds = [fold_of(item.words) for item in labelled]
    counts = [
        count_pairs(item for item, number in zip(labelled, folds, strict=True) if number != left_out)
        for left_out in range(FOLDS)
    ]
    by_length = defaultdict(list)
    for lesson in lessons:
        if 3 <= len(lesson.words) <= MAX_TRAINED_WORDS:
            by_length[len(lesson.words)].append(lesson)
    groups = []
    for length, members in sorted(by_length.items()):
        features = np.empty((len(members), len(long_arcs(length)), len(SOURCES)), np.float32)
        member_folds = np.array([fold_of(lesson.words) for lesson in members])
        for number in np.unique(member_folds):
            rows = np.flatnonzero(member_folds == number)
            features[rows] = arc_features([members[row].words for row in rows], lexicon, counts[number], table)
        columns = zip(*((_votes(m.words, table), _targets(m), _either(m), m.weight) for m in members), strict=True)
        groups.append(Group(length, features, *(np.array(column, np.float32) for column in columns)))
    return groups


def _votes(words: Words, table: Table) -> list[float]:
    trees = all_trees(len(words))
    if votes := table.node_scores(tuple(map(fold, words))):
        return [sum(votes.get(node, 0.0) for node in nodes(tree)) for tree in trees]
    return [0.0] * len(trees)


def _targets(lesson: Lesson) -> list[float]:
    probabilities = dict(lesson.ranking)
    return [probabilities.get(tree, 0.0) for tree in all_trees(len(lesson.words))]


def _either(lesson: Lesson) -> list[float]:
    arcs = long_arcs(len(lesson.words))
    if lesson.readings is None:
        return [np.nan] * len(arcs)
    chosen = [heads(tree) for tree in lesson.readings]
    options = {word: {tree[word] for tree in chosen} for word in chosen[0]}
    return [float(head in options[word] and min(options[word]) < head) for word, head in arcs]
