"""The same tests on a Cortex-M image, through pyserial."""

from contextlib import closing

import pytest

from rig.bench import open_bench
from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.scenarios.script import load_scripts
from tests.support.noisy_games import timeline
from tests.support.simulated_host import scenario


@pytest.fixture(scope="module")
def machines(qemu, product):
    with closing(open_bench("qemu", product.name, product.face, 2)) as bench:
        yield bench


def test_a_sample_of_the_scenario_library_passes(product, machines):
    """`rig run --bench qemu` plays them all."""
    for script in load_scripts(product)[::5]:
        stand = Stand(product, machines, 0, script.id)
        stand.play(script)
        assert not script.uncovered(stand), script.id


@pytest.mark.parametrize("game", ["6x6-duel-default", "8x8-solo-salvo"])
def test_a_game_is_the_same_as_on_the_emulated_bench(product, machines, later, game):
    case = next(case for case in product.cases() if case.id == game)
    emulated = later(open_bench("emulated", product.name, product.face, 2))
    assert timeline(product, machines, case) == timeline(product, emulated, case)


def test_the_talking_console_plays_too(qemu, later):
    product = load_product("advanced-mission")
    stand = Stand(product, later(open_bench("qemu", product.name, product.face, 1)), 0, brief=True)
    stand.play(next(case for case in product.cases() if case.configuration))
    assert len(stand.sessions[0].oracle.games) >= 1


@pytest.mark.parametrize("name", ["first-push-hosts", "two-presses-fire"])
def test_a_scenario_passes_in_real_time_on_the_machines_own_wire(qemu, product, later, name):
    bench = later(open_bench("qemu-real-time", product.name, product.face, 2))
    assert not bench.info.capabilities & {"virtual", "link-faults"}
    (stand := Stand(product, bench, 0, brief=True)).play(script := scenario(product, name))
    assert not script.uncovered(stand)
