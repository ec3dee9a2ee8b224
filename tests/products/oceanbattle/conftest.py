from contextlib import closing

import pytest

from rig.bench import open_bench
from rig.harness.product import load_product
from rig.harness.stand import Stand


@pytest.fixture(scope="session")
def ocean():
    return load_product("oceanbattle")


@pytest.fixture(scope="module")
def consoles(ocean):
    with closing(open_bench("emulated", ocean.name, ocean.face, 2)) as bench:
        yield bench


@pytest.fixture
def play(ocean, consoles):
    """Plays a case of the matrix by its id, and gives the stand."""
    cases = {case.id: case for case in ocean.cases()}

    def play(name, seed=1, **options):
        stand = Stand(ocean, consoles, seed, name, **options)
        stand.play(cases[name])
        return stand

    return play
