"""Grades how well the adjective fits each noun, for the rules that need no particular word.

A grade is a sum of points, which `training.teacher` learns by logistic regression.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .decision_list import Condition, Facts, Templates
from .knowledge import VECTOR_SCALE, Vectors
from .phrases import Phrase

POINTS_PER_LOGIT = 100
POINTS_PER_GRADE = 50
MAX_GRADE = 16
FITS = ("N1.fit", "N2.fit")
# Brings the product of two stored vectors back to the size of one.
_PRODUCT_SCALE = 24

_OF_NOUN = "@ @.ending @.letter @.sort @.class @.grade @.vector_grade @.owned @.subject @がA A_@"
_WITH_ADJECTIVE = "A+@ A+@.class A.class+@ A.class+@.class"
_N1_ONLY = (
    "A A.ending A.sort A.class A.grade A.vector_grade A.grade+N1.grade N1.compound "
    "N1.modifier+N1 N1.modifier+N1.class N1.modifier+A.class"
)
_BOTH_NOUNS = "N1+N2 N1+N2.class N1.class+N2 N1.class+N2.class N1.grade+N2.grade N1のN2 N2のN1"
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

    def fits(self, facts: Facts, features: np.ndarray) -> dict[str, str]:
        sums = (features * self.vector_points).sum(axis=1).tolist()
        n1, n2 = (
            vector_sum / VECTOR_SCALE + sum([points for _, points in self.evidence(facts, side)])
            for side, vector_sum in enumerate(sums)
        )
        return fit_facts(grade(n1), grade(-n2))

    def evidence(self, facts: Facts, side: int) -> list[tuple[Condition, int]]:
        return [
            (condition, self.points[condition[0]].get(condition[1], 0))
            for condition in EVIDENCE[side].conditions(facts)
        ]


def vector_features(phrase: Phrase, vectors: Vectors) -> np.ndarray:
    """A row for each side: the noun's vector, and its products with the others. Integers keep sums exact."""
    n1, adjective, n2 = vectors.table[[vectors.row(term) for term in phrase]].astype(np.int64)
    features = np.array([[n1, n1 * adjective, adjective], [n2, n2 * adjective, n1 * n2]])
    features[:, 1] //= _PRODUCT_SCALE
    features[1, 2] //= _PRODUCT_SCALE
    return features.reshape(2, -1)


def grade(points: float) -> int:
    return max(-MAX_GRADE, min(MAX_GRADE, round(points / POINTS_PER_GRADE)))


def fit_facts(n1: int, n2: int) -> dict[str, str]:
    return {FITS[0]: f"{n1:+}", FITS[1]: f"{n2:+}"}
