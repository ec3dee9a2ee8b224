from dataclasses import astuple

import pytest

from rig.core.errors import InputError
from rig.factory.records.gage import gage_study


def study_of(means, error=1.0):
    """Two trials for each operator's mean of each part, `error` either side of it."""
    return [
        (f"p{part}", f"o{operator}", mean + side)
        for operator, row in enumerate(means)
        for part, mean in enumerate(row)
        for side in (-error, error)
    ]


def test_an_absent_interaction_is_pooled():
    study = gage_study(study_of([[0, 10], [2, 12]]))  # mean squares: part 200, operator 8, pooled error 8/5
    assert astuple(study.variances) == pytest.approx((49.6, 1.6, 0, 1.6))
    assert (study.percent_grr, study.ndc) == (pytest.approx(24.618, abs=0.001), 5)
    assert study.percent_tolerance(0, 60) == pytest.approx(10 * 3.2**0.5)


def test_a_real_interaction_is_kept():
    study = gage_study(study_of([[0, 30], [10, 20]]))  # mean squares: part 800, operator 0, interaction 200, error 2
    assert study.interaction_p < 0.001
    assert astuple(study.variances) == pytest.approx((150, 0, 99, 2))


def test_one_operator_has_only_repeatability():
    study = gage_study(study_of([[0, 10]]))
    assert (astuple(study.variances), study.interaction_p) == (pytest.approx((49, 0, 0, 2)), None)


def test_a_gage_that_is_all_noise():
    study = gage_study(study_of([[5, 5], [5, 5]]))
    assert (study.percent_grr, study.ndc) == (100, 1)


@pytest.mark.parametrize(
    ("readings", "cause"),
    [
        ([], "at least 2 parts"),
        (study_of([[0, 10], [2, 12]])[:-1], 'part "p1" has 1 readings by operator "o1"'),
        (study_of([[0, 10], [2]]), 'part "p1" has 0 readings'),
        (study_of([[0, 10], [2, 12]])[::2], "at least twice"),
        (study_of([[0.1, 10], [0.1, 10]], error=0), "too coarse"),
        (study_of([[0, float("nan")]]), "finite"),
    ],
)
def test_refusals(readings, cause):
    with pytest.raises(InputError, match=cause):
        gage_study(readings)
