import math
from random import Random

import pytest

from rig.core.errors import InputError
from rig.factory.records.capability import capability, range_constants


@pytest.mark.parametrize(
    ("size", "d2", "d3"),
    [(2, 1.128, 0.853), (3, 1.693, 0.888), (5, 2.326, 0.864), (10, 3.078, 0.797), (25, 3.931, 0.708)],
)
def test_range_constants_are_those_of_the_tables(size, d2, d3):
    assert range_constants(size) == (d2, d3)


def test_subgroups_worked_by_hand():
    study = capability([9, 11, 10, 14], lsl=2, usl=17, subgroups="aabb")
    within, overall = 3 / 1.128, math.sqrt(14 / 3)
    assert (study.n, study.subgroups, study.mean) == (4, 2, 11)
    assert (study.cp, study.cpk) == pytest.approx((15 / 6 / within, 6 / 3 / within))
    assert (study.pp, study.ppk) == pytest.approx((15 / 6 / overall, 6 / 3 / overall))
    assert study.location.points == (10, 12)
    assert study.location.upper[0] == pytest.approx(11 + 1.880 * 3, abs=0.01)  # the tables' A2
    assert (study.spread.lower[0], study.spread.upper[0]) == pytest.approx((0, 3.267 * 3), abs=0.01)  # D3 and D4


@pytest.mark.parametrize("subgroups", [None, "abcd"])
def test_individuals_use_the_moving_range(subgroups):
    study = capability([9, 11, 10, 13], 0, 20, subgroups)
    assert (study.subgroups, study.spread.points) == (None, (2, 1, 3))
    assert study.sigma_within == pytest.approx(2 / 1.128)


def test_uneven_subgroups_estimate_the_true_sigma():
    random = Random(1)
    labels = [group for group in range(900) for _ in range(1 + group % 6)]
    study = capability([random.gauss(label, 2) for label in labels], subgroups=labels)
    assert study.sigma_within == pytest.approx(2, rel=0.05)
    assert study.location.upper[0] > study.location.upper[5]


def test_one_limit_gives_only_the_k_indices():
    both = capability([9, 11, 10, 14], 2, 13)
    upper, lower = capability([9, 11, 10, 14], usl=13), capability([9, 11, 10, 14], lsl=2)
    assert (upper.cp, upper.pp, upper.cpk, upper.ppk, upper.out_of_spec) == (None, None, both.cpk, both.ppk, 1)
    assert (lower.cpk, lower.out_of_spec) == (pytest.approx(both.cpk * 9 / 2), 0)


def test_a_mean_outside_the_limits_is_negative():
    assert capability([9, 11], 0, 5).cpk < 0


def test_equal_values_have_no_index_rather_than_a_huge_one():
    study = capability([0.1] * 3, 0, 1)
    assert (study.mean, study.cp, study.cpk, study.pp, study.ppk) == (0.1, None, None, None, None)


def test_a_jump_is_out_of_control():
    assert capability([10, 11] * 10 + [20] + [10, 11] * 10).location.beyond_limits == [20]


@pytest.mark.parametrize(
    ("values", "lsl", "usl", "cause"),
    [
        ([1], 0, 2, "at least 2"),
        ([1, math.nan], 0, 2, "finite"),
        ([1, 2], 0, math.inf, "finite"),
        ([1, 2], 2, 0, "below"),
    ],
)
def test_refusals(values, lsl, usl, cause):
    with pytest.raises(InputError, match=cause):
        capability(values, lsl, usl)
