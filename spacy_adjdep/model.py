"""A trained model: a decision list, and the knowledge that its rules refer to."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


from spacy_nominals.modelfile import Arrays, ModelFormat, read_model

from .decision_list import DecisionList, Facts, Rule
from .phrases import Phrase, word_facts

FORMAT = ModelFormat("adjdep-model", 1)
SHIPPED_PATH = Path(__file__).parent / "data" / "model.zip"


@dataclass(frozen=True)
class Model:
    rules: DecisionList

    def facts(self, phrase: Phrase) -> Facts:
        return word_facts(phrase)

    def decide(self, phrase: Phrase) -> Rule:
        return self.rules.decide(self.facts(phrase))

    def to_bytes(self) -> bytes:
        return FORMAT.pack({"rules": self.rules.rules})

    @classmethod
    def from_bytes(cls, content: bytes) -> "Model":
        return FORMAT.unpack(content, cls._build)

    @classmethod
    def read(cls, path: Path) -> "Model":
        return read_model(path, cls.from_bytes)

    @classmethod
    def _build(cls, data: Any, arrays: Arrays) -> "Model":
        return cls(DecisionList([Rule(tuple(condition), *rest) for condition, *rest in data["rules"]]))


@cache
def shipped_model() -> Model:
    return Model.read(SHIPPED_PATH)
