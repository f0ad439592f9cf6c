"""The scorer as a component holds it: loaded on first use, saved as its adapters alone, and trainable."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from thinc.api import Optimizer, PyTorchShim

from ..errors import UserError, import_extra
from ..modelfile import read_model
from .adapters import Adapters
from .questions import Lesson, Question

if TYPE_CHECKING:
    from .network import Network

TRANSFORMER = "transformer"
"""The `source` of a result that the second opinion decided."""
ASK_BELOW = 0.95
DEFAULT_CONFIG = {"transformer": False, "encoder": None, "ask_below": ASK_BELOW}
BATCH_SIZE = 32
_LOCK = threading.RLock()
"""Neither the tokenizers nor Thinc's wrapper may be shared between threads."""


class SecondOpinion:
    def __init__(self, adapters: Adapters, encoder: str | None = None, ask_below: float = ASK_BELOW) -> None:
        """`encoder` says where to find the adapters' encoder, if not under the name that they record."""
        if not 0 <= ask_below <= 1:
            raise UserError(f"ask_below must lie between 0 and 1, not {ask_below}")
        import_extra("spacy_transformers", "transformers")
        self.encoder = encoder
        self.ask_below = ask_below
        self._adapters = adapters
        self._network: Network | None = None
        self._shim: PyTorchShim | None = None
        self._learning = False

    @classmethod
    def from_config(
        cls, shipped: Path, transformer: bool, encoder: str | None, ask_below: float
    ) -> "SecondOpinion | None":
        if encoder and not transformer:
            raise UserError("an encoder is of use only with the transformer: turn that on too")
        return cls(Adapters.read(shipped), encoder, ask_below) if transformer else None

    @property
    def context(self) -> int:
        return self._adapters.context

    @property
    def adapters(self) -> Adapters:
        """With all that has been learnt. The network is rounded to match, so a saved copy agrees."""
        with _LOCK:
            if self._learning:
                network = self.load()
                weights = network.get_weights()
                network.set_weights(weights)
                self._adapters = replace(self._adapters, weights=weights, signature=network.signature)
                self._learning = False
            return self._adapters

    def use(self, adapters: Adapters) -> None:
        if adapters.component != self._adapters.component:
            raise UserError(f"these adapters are for {adapters.component}, not {self._adapters.component}")
        self._adapters, self._network, self._shim, self._learning = adapters, None, None, False

    def restore(self, content: bytes) -> None:
        self.use(Adapters.from_bytes(content))

    def read(self, path: Path) -> None:
        read_model(path, self.restore)

    def load(self) -> "Network":
        with _LOCK:
            if self._network is None:
                self._network = self._build()
            return self._network

    def learner(self) -> "Network":
        """The network, for changing its weights."""
        self._learning = True
        return self.load()

    def own_scores(self, questions: Sequence[Question]) -> list[np.ndarray]:
        """The encoder's log-probability for each option, without the fast model's."""
        order = sorted(range(len(questions)), key=lambda number: len(questions[number].text))
        scores: dict[int, np.ndarray] = {}
        for start in range(0, len(order), BATCH_SIZE):
            numbers = order[start : start + BATCH_SIZE]
            with _LOCK:
                scores.update(zip(numbers, self.load().score([questions[n] for n in numbers]), strict=True))
        return [scores[number] for number in range(len(questions))]

    def weigh(self, questions: Sequence[Question], fast: Sequence[Sequence[float]]) -> list[list[float]]:
        """The probability of each option, given the fast model's."""
        adapters = self.adapters
        return [
            adapters.combine(own, np.array(shares)).tolist()
            for own, shares in zip(self.own_scores(questions), fast, strict=True)
        ]

    def update(self, lessons: Sequence[Lesson]) -> float:
        """Add up the gradients for `finish_update`, and give the loss."""
        total = 0.0
        for start in range(0, len(lessons), BATCH_SIZE):
            loss = self.learner().loss(lessons[start : start + BATCH_SIZE])
            (loss / len(lessons)).backward()
            total += loss.item()
        return total

    def finish_update(self, optimizer: Optimizer) -> None:
        self._shim = self._shim or PyTorchShim(self.load())
        self._shim.finish_update(optimizer)

    def __reduce__(self) -> tuple[Any, ...]:
        return SecondOpinion, (self.adapters, self.encoder, self.ask_below)

    def _build(self) -> "Network":
        from .network import Network

        adapters = self._adapters
        name = self.encoder or adapters.encoder
        network = Network(name, adapters.layers)
        if adapters.weights:
            if not np.allclose(network.signature, adapters.signature, atol=2e-3):
                raise UserError(
                    f"the adapters were trained on {adapters.encoder!r}, and {name!r} is another: "
                    "give a copy of that one, or train afresh on this one"
                )
            network.set_weights(adapters.weights)
        return network
