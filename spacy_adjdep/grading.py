"""Grades how well the adjective fits each noun, for the rules that need no particular word.

A grade is a sum of points, which `training.teacher` learns by logistic regression.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .decision_list import Condition, Facts, Templates
from .knowledge import VECTOR_SCALE, Vectors
from .phrases import Phrase

POINTS_PER_LOGIT = 100
POINTS_PER_GRADE = 50
MAX_GRADE = 16
FITS = ("N1.fit", "N2.fit")
GRADES = "+".join(FITS)
# Brings the product of two stored vectors back to the size of one.
_PRODUCT_SCALE = 24
_NO_POINTS: Mapping[str, int] = {}

_OF_NOUN = "@ @.ending @.letter @.sort @.class @.grade @.vector_grade @.owned @.subject @がA A_@"
_WITH_ADJECTIVE = "A+@ A+@.class A.class+@ A.class+@.class A.class+@.grade @.class+@.grade @.compound"
_N1_ONLY = (
    "A A.ending A.sort A.class A.grade A.vector_grade A.grade+N1.grade A+N1.grade "
    "A+N1.ending A.class+N1.ending A.class+N1.sort N1.modifier+N1.grade N1.modifier+N1.class+A.class "
    "N1.modifier+N1 N1.modifier+N1.class N1.modifier+A.class"
)
_BOTH_NOUNS = (
    "N1+N2 N1+N2.class N1.class+N2 N1.class+N2.class N1.grade+N2.grade N1のN2 N2のN1 "
    "N1.grade+N2 N1.class+N2.ending N1.class+A.class+N2.class N1.modifier+N2.class N1.sort+N2.sort"
)
EVIDENCE = (
    Templates(f"{_OF_NOUN} {_WITH_ADJECTIVE} {_N1_ONLY}".replace("@", "N1").split()),
    Templates(f"{_OF_NOUN} {_WITH_ADJECTIVE} {_BOTH_NOUNS}".replace("@", "N2").split()),
)
"""The conditions that earn points, on N1's side and on N2's."""


@dataclass(frozen=True)
class Grader:
    """Points count for N1 if positive, and for N2 if negative."""

    points: Mapping[str, Mapping[str, int]]
    """By template, and then by the values of its facts."""
    vector_points: np.ndarray
    """The points for each value of `vector_features`."""
    usual: Mapping[str, int]
    """The points that each template gives the average phrase."""

    def fits(self, facts: Facts, features: np.ndarray) -> dict[str, str]:
        left, right = (
            vector_sum / VECTOR_SCALE + sum(self._points(EVIDENCE[side].conditions(facts)))
            for side, vector_sum in enumerate((features * self.vector_points).sum(axis=1).tolist())
        )
        return fit_facts(grade(left - self._tilt), grade(-right - self._tilt))

    def evidence(self, facts: Facts, side: int) -> list[tuple[Condition, int]]:
        """Each condition that the phrase meets, with its points beyond the usual."""
        conditions = EVIDENCE[side].conditions(facts)
        return [
            (condition, points - self.usual.get(condition[0], 0))
            for condition, points in zip(conditions, self._points(conditions), strict=True)
        ]

    def _points(self, conditions: list[Condition]) -> list[int]:
        return [self.points.get(template, _NO_POINTS).get(values, 0) for template, values in conditions]

    @cached_property
    def _tilt(self) -> float:
        """Taken from both grades, it centres them on zero and leaves their difference alone."""
        left, right = (sum(self.usual.get(name, 0) for name in side.names) for side in EVIDENCE)
        return (left - right) / 2


def vector_features(phrase: Phrase, vectors: Vectors) -> np.ndarray:
    """A row for each side: the noun's vector, and its products with the others. Integers keep sums exact."""
    n1, adjective, n2 = (vectors.table[vectors.row(term)].astype(np.int64) for term in phrase)
    with_n1, with_n2, nouns = n1 * adjective, n2 * adjective, n1 * n2
    parts = n1, with_n1 // _PRODUCT_SCALE, adjective, n2, with_n2 // _PRODUCT_SCALE, nouns // _PRODUCT_SCALE
    return np.concatenate(parts).reshape(2, -1)


def grade(points: float) -> int:
    return max(-MAX_GRADE, min(MAX_GRADE, round(points / POINTS_PER_GRADE)))


def fit_facts(n1: int, n2: int) -> dict[str, str]:
    return {FITS[0]: f"{n1:+}", FITS[1]: f"{n2:+}"}
