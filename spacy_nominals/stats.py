"""The statistics that every evaluation reports."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

CALIBRATION_BINS = 10
RESAMPLES = 9999


class Estimate(NamedTuple):
    """A share between 0 and 1, with its 95% interval and the number of items."""

    value: float
    low: float
    high: float
    n: int

    def __str__(self) -> str:
        return f"{100 * self.value:.1f} ({100 * self.low:.1f}-{100 * self.high:.1f})" if self.n else "-"


def proportion(outcomes: Sequence[bool]) -> Estimate:
    """The share of true outcomes, with Wilson's interval."""
    if not len(outcomes):
        return Estimate(0.0, 0.0, 1.0, 0)
    test = stats.binomtest(int(sum(outcomes)), len(outcomes))
    low, high = test.proportion_ci(method="wilson")
    return Estimate(float(test.statistic), float(low), float(high), len(outcomes))


def mean_score(scores: Sequence[float]) -> Estimate:
    """The mean of scores between 0 and 1, with a percentile bootstrap interval."""
    if set(scores) <= {0, 1}:
        return proportion([bool(score) for score in scores])
    if len(set(scores)) == 1:
        return Estimate(scores[0], scores[0], scores[0], len(scores))
    low, high = stats.bootstrap(
        (scores,), np.mean, n_resamples=RESAMPLES, batch=500, method="percentile", rng=0
    ).confidence_interval
    return Estimate(float(np.mean(scores)), float(low), float(high), len(scores))


def paired_p_value(first: Sequence[float], second: Sequence[float]) -> float:
    """A two-sided paired permutation test of two systems' scores on the same items."""
    differences = np.subtract(first, second, dtype=float)
    differences = differences[differences != 0]
    if len(differences) < 2:
        return 1.0
    return float(
        stats.permutation_test(
            (differences,), np.mean, permutation_type="samples", n_resamples=RESAMPLES, batch=500, rng=0
        ).pvalue
    )


def calibration_error(probabilities: Sequence[float], correct: Sequence[bool]) -> float:
    """Expected calibration error of the answers given, over bins of equal width."""
    bins = np.minimum((np.asarray(probabilities) * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    gaps = np.bincount(bins, weights=np.subtract(probabilities, correct, dtype=float))
    return float(np.abs(gaps).sum() / max(1, len(bins)))
