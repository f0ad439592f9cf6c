"""The slides' systems: each ranks the trees of a compound by where its words stand in translations."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import prod
from typing import TypeAlias

from spacy_nominals.errors import UserError

from ..trees import Ranking, Tree, all_trees, first_word, last_word
from .layouts import Positions

Votes: TypeAlias = Sequence[tuple[Positions, float]]
"""Each translation's positions and its share of its language's one vote."""

# Stands in for a zero factor in SAST. It is below any product of shares, so fewer zeros rank higher.
_UNSEEN_SUBTREE = 1e-40


def awd(left: Tree, right: Tree, positions: Positions) -> int | None:
    """The aligned word distance of two constituents, or None if one of their words is not aligned."""
    sides = [positions[first_word(tree) : last_word(tree) + 1] for tree in (left, right)]
    if not all(word for side in sides for word in side):
        return None
    first, second = ([position for word in side for position in word] for side in sides)
    return min(abs(p - q) for p in first for q in second)


def valid_subtrees(positions: Positions) -> Mapping[Tree, int]:
    """Every valid tree over any stretch of the words, with its AWD."""
    return _valid_subtrees(tuple(map(tuple, positions)))


@lru_cache(maxsize=2**14)
def _valid_subtrees(positions: Positions) -> dict[Tree, int]:
    length = len(positions)
    chart: dict[tuple[int, int], dict[Tree, int]] = {(word, word): {word: 0} for word in range(length)}
    for width in range(1, length):
        for first in range(length - width):
            last = first + width
            cell = chart.setdefault((first, last), {})
            for split in range(first, last):
                if (distance := awd((first, split), (split + 1, last), positions)) is not None:
                    cell.update(
                        ((left, right), distance)
                        for left, left_distance in chart[first, split].items()
                        for right, right_distance in chart[split + 1, last].items()
                        if max(left_distance, right_distance) <= distance
                    )
    return {tree: distance for cell in chart.values() for tree, distance in cell.items()}


def valid_trees(positions: Positions) -> list[Tree]:
    valid = valid_subtrees(positions)
    return [tree for tree in all_trees(len(positions)) if tree in valid]


def merge_closest(positions: Positions) -> "Tree | None":
    """One language's LIDST tree: merge the closest neighbours, unless two overlapping pairs tie."""
    if not all(positions):
        return None
    parts: list[Tree] = list(range(len(positions)))
    while len(parts) > 1:
        distances = [awd(left, right, positions) or 0 for left, right in pairwise(parts)]
        closest = [index for index, distance in enumerate(distances) if distance == min(distances)]
        if any(second - first == 1 for first, second in pairwise(closest)):
            return None
        index = closest[0]
        parts[index : index + 2] = [(parts[index], parts[index + 1])]
    return parts[0]


def ranked(scores: Iterable[tuple[Tree, float]]) -> Ranking:
    """Rounded, so that the order of a sum never breaks a tie."""
    return sorted(((tree, float(f"{score:.10g}")) for tree, score in scores), key=lambda item: -item[1])


def top_trees(ranking: Ranking) -> list[Tree]:
    """Several trees at the top make the compound semantically indeterminate."""
    return [tree for tree, score in ranking if score == ranking[0][1]]


def lindst(length: int, votes: Votes) -> Ranking:
    return ranked(_tally(votes, lambda positions: filter(None, [merge_closest(positions)])).items())


def lidst(length: int, votes: Votes) -> Ranking:
    ranking = lindst(length, votes)
    return ranking[: len(top_trees(ranking))]


def fast(length: int, votes: Votes) -> Ranking:
    return ranked(_tally(votes, valid_trees).items())


def sast(length: int, votes: Votes) -> Ranking:
    frequencies = _tally(votes, valid_subtrees)
    languages = sum(share for _, share in votes)

    @cache
    def score(tree: Tree) -> float:
        if isinstance(tree, int):
            return 1.0
        return prod(map(score, tree)) * (frequencies[tree] / languages if tree in frequencies else _UNSEEN_SUBTREE)

    return ranked((tree, score(tree)) for tree in all_trees(length)) if votes else []


def freq(length: int, shapes: Counter[Tree]) -> Ranking:
    """The baseline that ranks trees by how often labels have their shape."""
    return ranked((tree, shapes[tree]) for tree in all_trees(length))


def chance(length: int) -> Ranking:
    """Every tree ties, which the metrics score as the mean over all random rankings."""
    return [(tree, 1.0) for tree in all_trees(length)]


SYSTEMS: dict[str, Callable[[int, Votes], Ranking]] = {
    "fast": fast,
    "sast": sast,
    "lidst": lidst,
    "lindst": lindst,
}


def system_named(name: str) -> Callable[[int, Votes], Ranking]:
    if name.lower() not in SYSTEMS:
        raise UserError(f"unknown system {name!r}; choose from {', '.join(SYSTEMS)}")
    return SYSTEMS[name.lower()]


def _tally(votes: Votes, trees_of: Callable[[Positions], Iterable[Tree]]) -> dict[Tree, float]:
    tally: dict[Tree, float] = {}
    for positions, share in votes:
        for tree in trees_of(positions):
            tally[tree] = tally.get(tree, 0) + share
    return tally
