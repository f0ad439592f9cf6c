"""Ranking the trees of a compound with a chart, in time cubic in its length."""

import math
from collections.abc import Callable, Sequence
from operator import itemgetter

from .trees import Node, Ranking, Tree

MAX_RANKED = 42
"""All the trees of six words."""


def best_trees(length: int, node_score: Callable[[Node], float], limit: int = MAX_RANKED) -> Ranking:
    """The `limit` best trees, each with the sum of its nodes' scores. In a tie, the more left-branching wins."""
    best: dict[tuple[int, int], Ranking] = {(word, word): [(word, 0.0)] for word in range(length)}
    for width in range(1, length):
        for first in range(length - width):
            last = first + width
            candidates: Ranking = []
            for split in range(last - 1, first - 1, -1):
                score = node_score((first, split, last))
                # The pair of the i-th and j-th best subtrees has i * j - 1 pairs ahead of it.
                candidates += [
                    ((left, right), score + left_score + right_score)
                    for rank, (left, left_score) in enumerate(best[first, split], 1)
                    for right, right_score in best[split + 1, last][: limit // rank]
                ]
            best[first, last] = sorted(candidates, key=itemgetter(1), reverse=True)[:limit]
    return best[0, length - 1]


def normalised(weighted: Sequence[tuple[Tree, float]]) -> Ranking:
    total = sum(weight for _, weight in weighted)
    return [(tree, weight / total) for tree, weight in weighted]


def softmax(scored: Ranking) -> Ranking:
    """Probabilities from log-scores that are in descending order."""
    return normalised([(tree, math.exp(score - scored[0][1])) for tree, score in scored])
