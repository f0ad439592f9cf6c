"""The systems that the evaluation compares, each as a function from a labelled compound to a ranking."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import log
from typing import TypeAlias

import numpy as np
from scipy import sparse

from ..labelled import Labelled
from ..trees import Tree, all_trees, nodes
from .systems import Ranking, chance, freq, ranked
from .table import PAIR_FEATURES, Table
from .trie import Key
from .trust_learning import MAX_WORDS_LEARNED, fit_logistic

System: TypeAlias = Callable[[Labelled], Ranking]

WHOLE, WITH_PAIRS = "ours, whole compounds", "ours, with pairs"
RANKER = "the full ranker"
PAIR_PENALTY = 3.0


def contenders(table: Table, training: Sequence[Labelled], sample: Sequence[Labelled]) -> dict[str, System]:
    """`training` gives the weights of the pair features, and a random `sample` the frequencies of shapes."""
    shapes = Counter(label.readings[0] for label in sample)
    weights = _pair_weights(table, training, shapes)

    def plain(name: str) -> System:
        return lambda label: table.rank(label.key, name) or []

    def sast_then_freq(label: Labelled) -> Ranking:
        scores = dict(plain("sast")(label))
        order = sorted(all_trees(len(label.key)), key=lambda tree: (-scores.get(tree, 0), -shapes[tree]))
        return [(tree, -place) for place, tree in enumerate(order)]

    def weighted(by: np.ndarray) -> System:
        def rank(label: Labelled) -> Ranking:
            scores = _features(table, label.key, shapes)[:, : len(by)] @ by
            return ranked(zip(all_trees(len(label.key)), scores, strict=True))

        return rank

    return {
        "CHANCE": lambda label: chance(len(label.key)),
        "FREQ": lambda label: freq(len(label.key), shapes),
        **{name.upper(): plain(name) for name in ("lidst", "lindst", "fast", "sast")},
        "SAST, ties by FREQ": sast_then_freq,
        WHOLE: weighted(np.ones(2)),
        WITH_PAIRS: weighted(weights),
    }


def _features(table: Table, key: Key, shapes: Counter[Tree]) -> np.ndarray:
    """For each tree: its prior, its evidence, and the pair features of three kinds of arc."""
    scores = table.node_scores(key) or {}
    rows = []
    for tree in all_trees(len(key)):
        arcs = np.zeros((3, len(PAIR_FEATURES)))
        for first, split, last in nodes(tree):
            kind = 0 if last - first == 1 else 1 if last - split == 1 else 2
            arcs[kind] += table.pair_features(key[split], key[last])
        rows.append([log(shapes[tree] + 1), sum(scores.get(node, 0) for node in nodes(tree)), *arcs.ravel()])
    return np.array(rows)


def _pair_weights(table: Table, training: Sequence[Labelled], shapes: Counter[Tree]) -> np.ndarray:
    """Logistic regression on the differences between each right tree and each wrong one."""
    differences, weights = [np.zeros(2 + 3 * len(PAIR_FEATURES))], [0.0]
    for label in (label for label in training if len(label.key) <= MAX_WORDS_LEARNED):
        rows = _features(table, label.key, shapes)
        right = np.array([tree in label.readings for tree in all_trees(len(label.key))])
        own = [good - bad for good in rows[right] for bad in rows[~right]]
        differences += own
        weights += [1 / len(own) for _ in own]
    penalties = np.full(len(differences[0]), PAIR_PENALTY)
    return fit_logistic(sparse.csr_array(np.array(differences)), np.ones(len(weights)), np.array(weights), penalties)
