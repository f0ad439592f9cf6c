"""Ranking the trees of a compound with a chart, in time cubic in its length."""

import heapq
import math
from collections.abc import Callable, Sequence

from .trees import Node, Ranking, Tree

MAX_RANKED = 42
"""All the trees of six words."""


def best_trees(length: int, node_score: Callable[[Node], float], limit: int = MAX_RANKED) -> Ranking:
    """The `limit` best trees, each with the sum of its nodes' scores. In a tie, the more left-branching wins."""
    best: dict[tuple[int, int], Ranking] = {(word, word): [(word, 0.0)] for word in range(length)}
    for width in range(1, length):
        for first in range(length - width):
            last = first + width
            splits = [
                (node_score((first, split, last)), best[first, split], best[split + 1, last])
                for split in range(last - 1, first - 1, -1)
            ]
            best[first, last] = _best_joins(splits, limit)
    return best[0, length - 1]


def _best_joins(splits: list[tuple[float, Ranking, Ranking]], limit: int) -> Ranking:
    """A pair of subtrees is looked at only once the pair just ahead of it has been taken."""
    heap = [(-(score + lefts[0][1] + rights[0][1]), split, 0, 0) for split, (score, lefts, rights) in enumerate(splits)]
    heapq.heapify(heap)
    joins: Ranking = []
    while heap and len(joins) < limit:
        cost, split, left, right = heapq.heappop(heap)
        score, lefts, rights = splits[split]
        joins.append(((lefts[left][0], rights[right][0]), -cost))
        if right + 1 < len(rights):
            heapq.heappush(heap, (-(score + lefts[left][1] + rights[right + 1][1]), split, left, right + 1))
        if right == 0 and left + 1 < len(lefts):
            heapq.heappush(heap, (-(score + lefts[left + 1][1] + rights[0][1]), split, left + 1, 0))
    return joins


def normalised(weighted: Sequence[tuple[Tree, float]]) -> Ranking:
    total = sum(weight for _, weight in weighted)
    return [(tree, weight / total) for tree, weight in weighted]


def softmax(scored: Ranking) -> Ranking:
    """Probabilities from log-scores that are in descending order."""
    return normalised([(tree, math.exp(score - scored[0][1])) for tree, score in scored])
