"""R-precision, precision and recall of one ranking. Their means over compounds are MRP, MP@k and MR@k."""

from collections.abc import Collection
from itertools import groupby

from ..trees import Tree, all_trees
from .systems import Ranking


def expected_hits(ranking: Ranking, gold: Collection[Tree], length: int, k: int) -> float:
    """The number of gold trees in the top k, averaged over every order of the trees that tie."""
    tiers = [{tree for tree, _ in tier} for _, tier in groupby(ranking, key=lambda item: item[1])]
    tiers.append(set(all_trees(length)).difference(*tiers))
    hits = 0.0
    for tier in filter(None, tiers):
        taken = min(k, len(tier))
        hits += taken * len(tier.intersection(gold)) / len(tier)
        k -= taken
    return hits


def precision_at(ranking: Ranking, gold: Collection[Tree], length: int, k: int) -> float:
    return expected_hits(ranking, gold, length, k) / k


def recall_at(ranking: Ranking, gold: Collection[Tree], length: int, k: int) -> float:
    return expected_hits(ranking, gold, length, k) / len(gold)


def r_precision(ranking: Ranking, gold: Collection[Tree], length: int) -> float:
    return precision_at(ranking, gold, length, len(gold))
