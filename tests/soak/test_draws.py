from itertools import pairwise, product
from random import Random

import pytest

from rig.soak import every_pair, log_uniform, wrap_times


@pytest.mark.parametrize("size", [1, 2, 5, 8])
def test_a_chain_has_each_ordered_pair_once(size):
    chain = every_pair(range(size), Random(size))
    assert sorted(pairwise(chain)) == list(product(range(size), repeat=2))


def test_each_decade_gets_its_share_of_times():
    random = Random(0)
    digits = [len(str(log_uniform(random, 10, 99_999))) for _ in range(4000)]
    assert all(900 < digits.count(each) < 1100 for each in (2, 3, 4, 5))


def test_the_usual_overflows_are_among_the_times():
    assert {256, 2560, 65_536, 256_000, 655_360} <= set(wrap_times(200, 700_000))
