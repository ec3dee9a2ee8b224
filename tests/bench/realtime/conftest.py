import pytest

from tests.support.simulated_host import World, scripted_bench


@pytest.fixture
def world():
    return World(0)


@pytest.fixture
def bench(product, world, later):
    def bench(**unit):
        opened = later(scripted_bench(product, world, **unit))
        opened.reset(0)
        return opened

    return bench
