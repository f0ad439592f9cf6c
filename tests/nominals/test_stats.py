import pytest

from spacy_nominals.stats import calibration_error, mean_score, paired_p_value, proportion


def test_wilson_interval():
    assert str(proportion([True] * 81 + [False] * 182)) == "30.8 (25.5-36.6)"
    assert str(proportion([])) == "-"


def test_bootstrap_interval_of_fractional_scores():
    estimate = mean_score([0.25, 0.75] * 50)
    assert (estimate.value, estimate.low, estimate.high) == pytest.approx((0.5, 0.45, 0.55), abs=0.01)


def test_the_paired_test_is_the_sign_test_on_right_and_wrong():
    assert paired_p_value([1] * 6 + [1, 0], [0] * 6 + [1, 0]) == pytest.approx(2 / 2**6)


def test_errors_in_different_bins_do_not_cancel():
    assert calibration_error([0.55, 0.55, 1.0, 1.0], [True, True, True, False]) == pytest.approx(0.475)
