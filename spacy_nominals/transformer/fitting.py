"""Training the adapters and the head."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch

from ..cli.app import progress
from .network import Adapted, Network
from .questions import Lesson

BATCH_SIZE = 32
LEARN_RATE = 2e-3
WARM_UP = 0.06
SHRINK = 0.6
"""Taking the adapters part of the way back restores some of what the encoder knew."""
_SORTED_BATCHES = 40


def fit(network: Network, epochs: Sequence[Sequence[Lesson]]) -> None:
    rng = np.random.default_rng(0)
    batches = [batch for lessons in epochs for batch in _batches(network, lessons, rng)]
    parameters = list(network.trained_parameters().values())
    optimizer = torch.optim.AdamW(parameters, LEARN_RATE, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * len(batches)), 1 - step / len(batches))
    )
    with fast_arithmetic(network):
        for batch in progress(batches, "training", "batches"):
            (network.loss(batch) / BATCH_SIZE).backward()
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    for layer in _adapted(network):
        layer.up.weight.data *= SHRINK


@contextmanager
def fast_arithmetic(network: Network) -> Iterator[None]:
    """Work in bfloat16 on a CPU that has it, which is faster and exact enough for training."""
    if network.head.distances.device.type != "cpu" or not torch.cpu._is_avx512_bf16_supported():
        yield
        return
    frozen = [weights for layer in _adapted(network) for weights in layer.frozen.parameters()]
    exact = [weights.data for weights in frozen]
    for weights in frozen:
        weights.data = weights.data.bfloat16()
    try:
        # Its cache would keep the trained weights as they were at the first step.
        with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
            yield
    finally:
        for weights, data in zip(frozen, exact, strict=True):
            weights.data = data


def _adapted(network: Network) -> list[Adapted]:
    return [layer for layer in network.modules() if isinstance(layer, Adapted)]


def _batches(network: Network, lessons: Sequence[Lesson], rng: np.random.Generator) -> list[list[Lesson]]:
    """Lessons of about one length go together, so that little time is spent on padding."""
    texts = [lesson.question.text for lesson in lessons]
    lengths = [len(pieces) for pieces in network.reader.tokenizer(texts)["input_ids"]]
    order, batches = rng.permutation(len(lessons)).tolist(), []
    for start in range(0, len(order), BATCH_SIZE * _SORTED_BATCHES):
        pool = sorted(order[start : start + BATCH_SIZE * _SORTED_BATCHES], key=lengths.__getitem__)
        batches += [
            [lessons[i] for i in pool[at : at + BATCH_SIZE]] for at in range(0, len(pool), BATCH_SIZE)
        ]
    return [batches[number] for number in rng.permutation(len(batches))]
