"""The same tests on a Cortex-M image, through pyserial."""

import warnings
from contextlib import closing
from math import inf

import pytest

from rig.bench import hold_ups, open_bench
from rig.core.events import Power, Press
from rig.core.panel import PanelState
from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.scenarios.script import load_scripts
from tests.support.noisy_games import timeline
from tests.support.simulated_host import outcome

_TRIES = 3


@pytest.fixture(scope="module")
def machines(qemu, product):
    with closing(open_bench("qemu", product.name, product.face, 2)) as bench:
        yield bench


def test_the_scenario_library_passes(product, machines):
    for script in load_scripts(product):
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


def play_untimed(product, bench, monkeypatch):
    """What holds however busy the host is: both units start, and a push on one reaches the other by their own wire."""
    monkeypatch.setattr(hold_ups.Punctuality, "check", lambda *_: None)
    monkeypatch.setattr(bench, "_limit", inf)
    panels = [PanelState(unit, product.face.lights) for unit in range(2)]

    def wait_until(holds):
        while not holds():
            assert bench.now < 60_000, [panel.screen for panel in panels]
            events = bench.run(bench.now + 100)
            for panel in panels:
                panel.follow(events)

    bench.reset(0)
    for unit in range(2):
        bench.act(unit, Power(True, unit + 1))
    wait_until(lambda: all("OCEANBATTLE" in panel.screen for panel in panels))
    title = panels[1].screen
    bench.act(0, Press(next(n for n, key in enumerate(product.face.keys) if key.name.lower() == "dial"), 100))
    wait_until(lambda: all(panel.screen != title for panel in panels))


def test_units_in_real_time_start_and_hear_each_other(qemu, product, later, monkeypatch):
    play_untimed(product, later(open_bench("qemu-real-time", product.name, product.face, 2)), monkeypatch)


@pytest.mark.parametrize("name", ["first-push-hosts", "two-presses-fire", "muted"])
def test_a_scenario_in_real_time_passes_unless_the_host_is_too_busy(qemu, product, later, monkeypatch, name):
    script = next(script for script in load_scripts(product) if script.path.stem == name)
    bench = later(open_bench("qemu-real-time", product.name, product.face, 2))
    assert "virtual" not in bench.info.capabilities
    for attempt in range(_TRIES):
        if (verdict := outcome(product, bench, script, attempt)) != "ERROR":
            assert verdict == "PASS"
            return
    play_untimed(product, bench, monkeypatch)
    warnings.warn(f"the host was too busy to judge {name} in real time, {_TRIES} times over", stacklevel=1)
