"""How well a model labels held-out phrases."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy_nominals.stats import Estimate, calibration_error, proportion

from ..decision_list import DEFAULT, Rule
from ..phrases import OTHER, Phrase
from ..training.labels import Labelled


class Answer(NamedTuple):
    gold: str
    rule: Rule | None
    """None for a phrase that the matcher did not find, which counts as an error."""

    @property
    def right(self) -> bool:
        return self.rule is not None and self.rule.label == self.gold

    @property
    def applied(self) -> bool:
        return self.rule is not None and self.rule.template != DEFAULT


def answers(decide: Callable[[Phrase], Rule], items: Sequence[Labelled]) -> list[Answer]:
    """For the N1 and N2 items. OTHER depends on words that a sheet does not have."""
    return [Answer(item.label, decide(item.phrase) if item.phrase else None) for item in items if item.label != OTHER]


def accuracy(given: Sequence[Answer]) -> Estimate:
    return proportion([answer.right for answer in given])


def precision(given: Sequence[Answer]) -> Estimate:
    return proportion([answer.right for answer in given if answer.applied])


def applicability(given: Sequence[Answer]) -> Estimate:
    return proportion([answer.applied for answer in given])


def calibration(given: Sequence[Answer]) -> float:
    found = [(answer.rule.probability, answer.right) for answer in given if answer.rule]
    return calibration_error([probability for probability, _ in found], [right for _, right in found])
