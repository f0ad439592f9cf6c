"""The trained model: a small network that scores arcs, with the lexicon and the labels that it draws on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spacy_nominals.modelfile import Arrays, ModelFormat, read_model

from .crosslingual.table import Table
from .features import SOURCES, Words, arc_features
from .labelled import Memory
from .lexicon import Lexicon

FORMAT = ModelFormat("ncbracket ranker", 1)
SHIPPED = Path(__file__).parent / "data" / "ranker.zip"
ATTACH, EITHER = 0, 1
"""The outputs for an arc: its log-score, and the log-odds that it and another head are equally good."""


class Network(NamedTuple):
    hidden_weights: np.ndarray
    hidden_bias: np.ndarray
    output_weights: np.ndarray
    output_bias: np.ndarray
    vote_weight: np.ndarray
    """What the table's score for a whole tree is multiplied by."""

    def __call__(self, features: np.ndarray) -> np.ndarray:
        rows = features.reshape(-1, features.shape[-1])
        hidden = np.maximum(rows @ self.hidden_weights + self.hidden_bias, 0)
        return (hidden @ self.output_weights + self.output_bias).reshape(*features.shape[:-1], -1)


@dataclass(frozen=True)
class Ranker:
    lexicon: Lexicon
    memory: Memory
    network: Network

    def score_arcs(self, compounds: Sequence[Words], table: Table) -> np.ndarray:
        """An array of compounds x `long_arcs` x outputs, for compounds of one length."""
        return self.network(arc_features(compounds, self.lexicon, self.memory.pairs, table))

    def to_bytes(self) -> bytes:
        words, lexicon_arrays = self.lexicon.to_saved()
        labels, memory_arrays = self.memory.to_saved()
        arrays = {**lexicon_arrays, **memory_arrays, **self.network._asdict()}
        return FORMAT.pack({"words": words, "labels": labels}, arrays)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Ranker":
        return FORMAT.unpack(content, cls._from_saved)

    @classmethod
    def _from_saved(cls, data: Any, arrays: Arrays) -> "Ranker":
        network = Network(*(arrays[name] for name in Network._fields))
        network(np.zeros((1, len(SOURCES)), np.float32))  # Raises if the shapes do not fit.
        return cls(Lexicon.from_saved(data["words"], arrays), Memory.from_saved(data["labels"], arrays), network)


def read_ranker(path: Path) -> Ranker:
    return read_model(path, Ranker.from_bytes)


@cache
def shipped_ranker() -> Ranker:
    return read_ranker(SHIPPED)
