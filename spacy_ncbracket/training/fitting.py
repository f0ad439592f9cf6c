"""Fitting the network to distributions over trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax
from thinc.api import Adam

from spacy_nominals.cli.app import progress

from ..features import SOURCES, long_arcs
from ..ranker import ATTACH, EITHER, Network
from ..trees import all_trees, heads

_VECTOR_INPUTS = SOURCES == "vectors"


@dataclass(frozen=True)
class Settings:
    """Chosen on held-out training compounds."""

    hidden: int = 192
    epochs: int = 12
    batch_size: int = 256
    learn_rate: float = 3e-3
    weight_decay: float = 0.05
    vector_dropout: float = 0.15
    hidden_dropout: float = 0.15
    seed: int = 0


class Group(NamedTuple):
    """Training compounds of one length."""

    length: int
    features: np.ndarray
    """Compounds x arcs x inputs."""
    votes: np.ndarray
    """The table's score for each of `all_trees`."""
    targets: np.ndarray
    """The probability to learn for each tree."""
    either: np.ndarray
    """For each arc, whether another head is as good; NaN where the label does not say."""
    weights: np.ndarray


@cache
def arcs_of_trees(length: int) -> np.ndarray:
    """Arcs x trees: 1 where the tree has the arc."""
    trees = [heads(tree) for tree in all_trees(length)]
    return np.array([[tree[word] == head for tree in trees] for word, head in long_arcs(length)], np.float32)


def tree_scores(network: Network, group: Group) -> np.ndarray:
    return network(group.features)[..., ATTACH] @ arcs_of_trees(group.length) + network.vote_weight * group.votes


def fit(groups: Sequence[Group], settings: Settings, start: Network | None = None) -> Network:
    """Minimise the cross-entropy with Adam, on standardised inputs."""
    rng = np.random.default_rng(settings.seed)
    sample = np.concatenate([group.features[::5].reshape(-1, len(SOURCES)) for group in groups], dtype=np.float32)
    mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.3)
    spread[_VECTOR_INPUTS] *= 2  # There are so many that they would drown the counts.
    network = _random_network(settings.hidden, rng) if start is None else _rescaled(start, mean, spread)
    optimizer = Adam(settings.learn_rate, L2=settings.weight_decay, grad_clip=0.0, use_averages=False)
    steps_per_epoch = -(-sum(len(group.weights) for group in groups) // settings.batch_size)
    for epoch in progress(range(settings.epochs), "training", "epochs"):
        orders = [np.array_split(rng.permutation(len(group.weights)), steps_per_epoch) for group in groups]
        for step in range(steps_per_epoch):
            optimizer.learn_rate = settings.learn_rate * (1 - (epoch + step / steps_per_epoch) / settings.epochs)
            rows = [order[(step + number * 31) % steps_per_epoch] for number, order in enumerate(orders)]
            batch = [
                Group(group.length, *(array[chosen] for array in group[1:]))
                for group, chosen in zip(groups, rows, strict=True)
                if len(chosen)
            ]
            if batch:
                gradients = _gradients(network, batch, mean, spread, settings, rng)
                for number, (weights, gradient) in enumerate(zip(network, gradients, strict=True)):
                    weights[...] = optimizer((number, "weights"), weights, gradient)[0]
    return _rescaled(network, -mean / spread, 1 / spread)


def _gradients(
    network: Network,
    batch: list[Group],
    mean: np.ndarray,
    spread: np.ndarray,
    settings: Settings,
    rng: np.random.Generator,
) -> list[np.ndarray]:
    inputs = (np.concatenate([group.features.reshape(-1, len(SOURCES)) for group in batch]) - mean) / spread
    inputs *= _dropout(inputs.shape, (settings.vector_dropout * _VECTOR_INPUTS).astype(np.float32), rng)
    hidden = inputs @ network.hidden_weights + network.hidden_bias
    gate = (hidden > 0) * _dropout(hidden.shape, np.float32(settings.hidden_dropout), rng)
    hidden *= gate
    outputs = hidden @ network.output_weights + network.output_bias
    errors, vote_error, done = np.zeros_like(outputs), 0.0, 0
    for group in batch:
        rows = slice(done, done := done + group.either.size)
        arcs, weights = arcs_of_trees(group.length), group.weights[:, None] / settings.batch_size
        scores = outputs[rows, ATTACH].reshape(group.either.shape) @ arcs + network.vote_weight * group.votes
        tree_errors = weights * (softmax(scores, axis=1) - group.targets)
        errors[rows, ATTACH] = (tree_errors @ arcs.T).ravel()
        either = expit(outputs[rows, EITHER]).reshape(group.either.shape)
        errors[rows, EITHER] = (weights * np.nan_to_num(either - group.either)).ravel()
        vote_error += (tree_errors * group.votes).sum()
    hidden_errors = errors @ network.output_weights.T * gate
    return [
        inputs.T @ hidden_errors,
        hidden_errors.sum(axis=0),
        hidden.T @ errors,
        errors.sum(axis=0),
        np.array([vote_error], np.float32),
    ]


def _dropout(shape: tuple[int, ...], rate: np.ndarray | np.float32, rng: np.random.Generator) -> np.ndarray:
    return (rng.random(shape, dtype=np.float32) >= rate) / (1 - rate)


def _random_network(hidden: int, rng: np.random.Generator) -> Network:
    def layer(inputs: int, outputs: int) -> tuple[np.ndarray, np.ndarray]:
        weights = rng.uniform(-1, 1, (inputs, outputs)) / np.sqrt(inputs)
        return weights.astype(np.float32), np.zeros(outputs, np.float32)

    return Network(*layer(len(SOURCES), hidden), *layer(hidden, 2), np.full(1, 0.3, np.float32))


def _rescaled(network: Network, mean: np.ndarray, spread: np.ndarray) -> Network:
    """A copy that gives the same outputs for (inputs - mean) / spread."""
    weights, bias, *rest = network
    return Network(weights * spread[:, None], bias + mean @ weights, *(array.copy() for array in rest))
