"""A trained model: a decision list, and the knowledge that its rules refer to."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from spacy_nominals.modelfile import Arrays, ModelFormat, read_model

from .decision_list import DEFAULT, DecisionList, Facts, Rule
from .grading import GRADES, Grader, vector_features
from .knowledge import Knowledge
from .phrases import Phrase, word_facts

FORMAT = ModelFormat("adjdep-model", 1)
SHIPPED_PATH = Path(__file__).parent / "data" / "model.zip"


class Method(StrEnum):
    GRADED = "graded"
    DL_L = "dl-L"
    DL_T = "dl-T"


@dataclass(frozen=True)
class Model:
    method: Method
    rules: DecisionList
    knowledge: Knowledge
    grader: Grader | None
    """The paper's lists have none."""
    packed_examples: bytes
    """What it was trained on, which only further training unpacks."""

    def facts(self, phrase: Phrase) -> Facts:
        if self.grader is None:
            return word_facts(phrase)
        facts = self.knowledge.facts(phrase)
        return facts | self.grader.fits(facts, vector_features(phrase, self.knowledge.vectors))

    def decide(self, phrase: Phrase) -> Rule:
        # Grading is the slow part, and the rules that need no grade come first.
        if self.grader and (rule := self._ungraded.decide(self.knowledge.term_facts(phrase))).template != DEFAULT:
            return rule
        return (self._graded if self.grader else self.rules).decide(self.facts(phrase))

    @cached_property
    def _ungraded(self) -> DecisionList:
        return DecisionList([rule for rule in self.rules.rules if rule.template != GRADES])

    @cached_property
    def _graded(self) -> DecisionList:
        return DecisionList([rule for rule in self.rules.rules if rule.template in (GRADES, DEFAULT)])

    def to_bytes(self) -> bytes:
        knowledge, arrays = self.knowledge.to_parts()
        data = {
            "method": self.method,
            "rules": [[*rule.condition, *rule[1:]] for rule in self.rules.rules],
            "knowledge": knowledge,
            "points": self.grader.points if self.grader else None,
            "usual": self.grader.usual if self.grader else None,
        }
        arrays["examples"] = np.frombuffer(self.packed_examples, np.uint8)
        if self.grader:
            arrays["vector_points"] = self.grader.vector_points
        return FORMAT.pack(data, arrays)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Model":
        return FORMAT.unpack(content, cls._build)

    @classmethod
    def read(cls, path: Path) -> "Model":
        return read_model(path, cls.from_bytes)

    @classmethod
    def _build(cls, data: Any, arrays: Arrays) -> "Model":
        return cls(
            Method(data["method"]),
            DecisionList([Rule((template, values), *rest) for template, values, *rest in data["rules"]]),
            Knowledge.from_parts(data["knowledge"], arrays),
            Grader(data["points"], arrays["vector_points"], data["usual"]) if data["points"] else None,
            arrays["examples"].tobytes(),
        )


@cache
def shipped_model() -> Model:
    return Model.read(SHIPPED_PATH)
