"""What training adds to a public encoder, as a small file."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..modelfile import Arrays, ModelFormat, read_model

FORMAT = ModelFormat("transformer adapters", 1)


@dataclass(frozen=True)
class Adapters:
    component: str
    encoder: str
    """The name on the Hugging Face hub, or the folder, that they were trained on."""
    layers: int
    """How many of the encoder's layers run."""
    context: int
    """How many characters of the sentence are read on each side of a phrase."""
    own_weight: float = 0.5
    fast_weight: float = 0.5
    """What the encoder's and the fast model's log-probabilities are multiplied by before they are added."""
    signature: list[float] = field(default_factory=list)
    weights: Arrays = field(default_factory=dict, repr=False)
    """Empty before training."""

    def untrained(self, encoder: str | None = None) -> "Adapters":
        return Adapters(self.component, encoder or self.encoder, self.layers, self.context)

    def combine(self, own: np.ndarray, fast: np.ndarray) -> np.ndarray:
        """The options' probabilities, from the encoder's log-scores and the fast model's probabilities."""
        scores = self.own_weight * own.astype(float) + self.fast_weight * np.log(np.maximum(fast, 1e-9))
        shares = np.exp(scores - scores.max())
        return shares / shares.sum()

    def to_bytes(self) -> bytes:
        settings = asdict(replace(self, weights={}))
        del settings["weights"]
        return FORMAT.pack(settings, self.weights)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Adapters":
        return FORMAT.unpack(content, cls._from_saved)

    @classmethod
    def read(cls, path: Path) -> "Adapters":
        return read_model(path, cls.from_bytes)

    @classmethod
    def _from_saved(cls, data: Any, arrays: Arrays) -> "Adapters":
        return cls(
            data["component"],
            data["encoder"],
            int(data["layers"]),
            int(data["context"]),
            float(data["own_weight"]),
            float(data["fast_weight"]),
            list(map(float, data["signature"])),
            arrays,
        )
