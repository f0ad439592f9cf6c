"""Training the adapters and the head."""

from collections.abc import Sequence

import numpy as np
import torch

from ..cli.app import progress
from .network import Network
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
    for batch in progress(batches, "training", "batches"):
        (network.loss(batch) / BATCH_SIZE).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    for layer in network.adapted():
        layer.up.weight.data *= SHRINK


def _batches(network: Network, lessons: Sequence[Lesson], rng: np.random.Generator) -> list[list[Lesson]]:
    """Lessons of about one length go together, so that little time is spent on padding."""
    texts = [lesson.question.text for lesson in lessons]
    lengths = [len(pieces) for pieces in network.reader.tokenizer(texts)["input_ids"]]
    order, batches = rng.permutation(len(lessons)).tolist(), []
    for start in range(0, len(order), BATCH_SIZE * _SORTED_BATCHES):
        pool = sorted(order[start : start + BATCH_SIZE * _SORTED_BATCHES], key=lengths.__getitem__)
        batches += [[lessons[i] for i in pool[at : at + BATCH_SIZE]] for at in range(0, len(pool), BATCH_SIZE)]
    return [batches[number] for number in rng.permutation(len(batches))]
