from contextlib import closing

import pytest

from rig.bench import open_bench
from rig.harness.product import load_product
from rig.harness.stand import Stand


@pytest.fixture(scope="session")
def talker():
    return load_product("advanced-mission")


@pytest.fixture(scope="session")
def by_the_manual():
    return load_product("advanced-mission", manual_only=True)


@pytest.fixture(scope="session")
def talking_bench(talker):
    with closing(open_bench("emulated", talker.name, talker.face, 1)) as bench:
        yield bench


@pytest.fixture
def desk(talker, talking_bench):
    """A stand on the sound emulated console."""
    return Stand(talker, talking_bench, seed=1)


@pytest.fixture
def duel_of(talker, desk):
    """Starts a game for two, in which both fleets lie side by side from D3 down."""
    packed = ("D3-D7", "E3-E6", "F3-F5", "G3-G5", "H3-H4")
    return lambda mission="classic": talker.game(desk, 2, mission=mission, fleets=[packed, packed])
