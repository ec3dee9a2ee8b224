"""An actuator that takes time, on a unit that keeps its own, on a simulated clock."""

from contextlib import ExitStack

import pytest

from rig.bench.actuator.actuated import ActuatedBench, FittedActuator
from rig.bench.actuator.lid import LidGuard
from rig.core.errors import BenchError
from rig.core.events import Power, Press, Probe, Stimulus
from rig.factory.inspection import Inspector
from rig.harness.stand import Stand
from tests.support.simulated_host import World, scripted_bench


class Solenoids:
    """A contact moves when `travel` ms have nearly passed. `reaches` says which key is under each plunger."""

    def __init__(self, world, unit, travel, reaches):
        self.world, self.unit, self.travel, self.reaches = world, unit, travel, reaches

    def down(self, key):
        self.world.now += self.travel + self.world.stall(self.travel)
        if (reached := self.reaches(key)) is not None:
            self.unit.touch(b"K%d" % reached)
        self.world.now += 1

    up = down

    def turn(self, direction):
        for state in (1, 3, 2, 0) if direction > 0 else (2, 3, 1, 0):
            self.world.now += self.travel / 4
            self.unit.touch(b"W%d" % state)

    def rest(self):
        pass


@pytest.fixture
def bench(product, later):
    def bench(travel=15, reaches=lambda key: key, world=None):
        world = world or World(0)
        inner = scripted_bench(product, world, emulated=False, units=1, actuated=True)
        fitted = [FittedActuator(Solenoids(world, unit, travel, reaches), None) for unit in world.units]
        return later(ActuatedBench(inner, fitted, LidGuard((), ()), 50, ExitStack(), world.timer))

    return bench


def defects(product, bench, *checks):
    inspector = Inspector(bench, product.face, linked=True)
    return [(each.kind, *each.places) for check in checks for each in inspector.run(check).defects]


def test_the_contact_closes_within_the_presss_uncertainty(bench):
    bench = bench(travel=20)
    bench.reset(0)
    bench.act(0, Power(True, test_mode=True))
    bench.act(0, Press(5, 30))
    events = []
    while bench.horizon < 200:
        events += bench.run(200)
    _, press, closed, opened = events
    assert (type(press), press.action, closed.value) == (Stimulus, Press(5, 30, switch=True), Probe("closed", 5))
    assert press.time + 15 < closed.time <= press.time + press.uncertainty < press.time + 35
    assert opened.time - closed.time >= 30


@pytest.mark.parametrize("travel", [8, 36])
def test_the_short_game_passes_on_the_units_own_switches(product, bench, travel):
    product.short_game(stand := Stand(product, bench(travel), 1, brief=True))
    stand.finish()
    assert sum(stand.checks.values()) > 0


def test_an_actuator_too_slow_for_a_game_is_an_error_but_can_still_inspect(product, bench):
    with pytest.raises(BenchError, match=r"the actuator took \d+ ms to move, and the limit is 50 ms"):
        product.short_game(Stand(product, bench(travel=120), 1, brief=True))
    assert defects(product, bench(travel=120), "keys", "dial") == []


def test_a_host_that_stalls_blames_no_key(product, bench):
    assert defects(product, bench(world=World(3, every=1000, longest=500)), "keys", "dial") == []


def test_crossed_keys_are_still_found(product, bench):
    swapped = bench(reaches=lambda key: {3: 20, 20: 3}.get(key, key))
    assert defects(product, swapped, "keys") == [("crossed", "A4"), ("crossed", "B9")]


def test_plungers_that_reach_no_key_blame_none(product, bench):
    with pytest.raises(BenchError, match="the unit is seated"):
        defects(product, bench(reaches=lambda key: None), "keys")
