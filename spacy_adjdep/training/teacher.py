"""The logistic regression that gives `grading` its points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from ..decision_list import Condition, Facts
from ..grading import EVIDENCE, POINTS_PER_LOGIT, Grader
from ..knowledge import VECTOR_SCALE

# Chosen by cross-validation.
PENALTY = 2.5
VECTOR_WEIGHT = 2.0
# Converging this far makes the rounded points the same whatever the order of floating-point sums.
TOLERANCE = 1e-8
MIN_POINTS = 3
SKEW = 0.4
SKEW_TEMPLATES = frozenset(["A", "A.class", "A.sort", "N1", "N1.class", "N1.grade", "N1.sort"])


class Lesson(NamedTuple):
    facts: Facts
    features: np.ndarray
    is_n1: bool
    weight: float
    skewed: bool
    """Written to order, so that how often a word has each reading says little about real text."""


class Teacher:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._columns: dict[Condition, int] = {}
        self._indices = indices = np.array(
            [
                [self._columns.setdefault(condition, len(self._columns)) for condition in _conditions(lesson)]
                for lesson in lessons
            ]
        )
        rows, width = indices.shape
        met = sparse.csr_array((np.ones(indices.size), indices.ravel(), np.arange(rows + 1) * width))
        features = np.array([lesson.features.ravel() for lesson in lessons])
        # Skewed lessons get a second set of columns, which soaks up their skew and is then thrown away.
        skewed = sparse.diags_array([SKEW * lesson.skewed for lesson in lessons], dtype=float)
        prone = [column for (template, _), column in self._columns.items() if template in SKEW_TEMPLATES]
        self._met = sparse.hstack([met, skewed @ met[:, prone]], format="csr")
        self._features = features * (VECTOR_WEIGHT / VECTOR_SCALE)
        self._signs = np.array([1.0 if lesson.is_n1 else -1.0 for lesson in lessons])
        self._weights = np.array([lesson.weight for lesson in lessons])
        self._last = np.zeros(self._met.shape[1] + features.shape[1])

    def grader(self, chosen: np.ndarray) -> Grader:
        """Learn from the lessons that this mask picks."""
        self._last = _fit(
            self._met[chosen], self._features[chosen], self._signs[chosen], self._weights[chosen], self._last
        )
        scaled = self._last * POINTS_PER_LOGIT
        points: dict[str, dict[str, int]] = {name: {} for side in EVIDENCE for name in side.names}
        for (template, values), value in zip(self._columns, scaled.round().astype(int).tolist(), strict=False):
            if abs(value) >= MIN_POINTS:
                points[template][values] = value
        vector_points = scaled[self._met.shape[1] :] * VECTOR_WEIGHT
        means = scaled[self._indices[chosen]].sum(axis=0) / max(1, chosen.sum())
        usual = dict(zip(points, means.round().astype(int).tolist(), strict=True))
        return Grader(points, vector_points.round().astype(np.int64).reshape(2, -1), usual)


def _conditions(lesson: Lesson) -> list[Condition]:
    return [condition for side in EVIDENCE for condition in side.conditions(lesson.facts)]


def _fit(
    met: sparse.csr_array, features: np.ndarray, signs: np.ndarray, weights: np.ndarray, start: np.ndarray
) -> np.ndarray:
    split = met.shape[1]

    def forward(vector: np.ndarray) -> np.ndarray:
        return met @ vector[:split] + features @ vector[split:]

    def backward(vector: np.ndarray) -> np.ndarray:
        return np.concatenate([vector @ met, vector @ features])

    # Scaling each column by its frequency makes the optimiser converge several times as fast.
    scale = (PENALTY + 0.05 * np.concatenate([weights @ met, weights @ features**2])) ** -0.5

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        solution = scaled * scale
        margins = signs * forward(solution)
        wrong = special.expit(-margins)
        curvature[:] = weights * wrong * (1 - wrong)
        value = weights @ np.logaddexp(0, -margins) + PENALTY / 2 * solution @ solution
        return value, scale * (backward(-weights * signs * wrong) + PENALTY * solution)

    def hessian_times(_: np.ndarray, direction: np.ndarray) -> np.ndarray:
        step = direction * scale
        return scale * (backward(curvature * forward(step)) + PENALTY * step)

    curvature = np.zeros(len(signs))
    options = {"xtol": TOLERANCE}
    return (
        scale
        * optimize.minimize(loss, start / scale, jac=True, hessp=hessian_times, method="Newton-CG", options=options).x
    )
