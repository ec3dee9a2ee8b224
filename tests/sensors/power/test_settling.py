"""A supply whose reading trails its load, on a simulated clock."""

import math
from random import Random
from types import SimpleNamespace

import pytest

from rig.core.errors import BenchError
from rig.core.events import DARK, Illuminate, Play
from rig.factory.inspection.current import check_current
from rig.sensors.power.interface import Output, UnsettledError
from rig.sensors.sensor_set import PowerFeed

LIMITS = {"idle current": (45, 80), "speaker current": (25, 50), "lights current": (600, 780)}
# The share of a change that a supply shows, so many ms after it and at that time on the clock.
TRAILS = {
    "delay": lambda age, _: age >= 500,
    "filter": lambda age, _: 1 - math.exp(-age / 500),
    "held average": lambda age, now: min(max(age - now % 500, 0) / 500, 1),
    "stale": lambda age, _: age >= 1200,
}


class Fixture:
    """Stands in for the tester, the unit and the instruments."""

    def __init__(self, trail, idle=0.06, speaker=0.0375, lights=0.69, noise=0.0003, step=0.001):
        self.bench, self.face = SimpleNamespace(now=0), SimpleNamespace(lights=144)
        self.trail, self.noise, self.step, self.random = TRAILS[trail], noise, step, Random(0)
        self.idle, self.speaker, self.lights = idle, speaker, lights
        self.changes = [(0, idle)]

    def boot(self):
        self.wait(40)

    def wait(self, duration):
        self.bench.now += duration

    def act(self, action):
        adds = (
            self.speaker * bool(action.clip) if isinstance(action, Play) else self.lights * (action != Illuminate(DARK))
        )
        self.changes.append((self.bench.now, self.idle + adds - self.amps()))

    def amps(self, *_):
        return sum(change for _, change in self.changes)

    def read(self):
        now = self.bench.now
        if not self.trail(now, now):
            raise UnsettledError("it still shows 0 V")
        amps = sum(change * self.trail(now - time, now) for time, change in self.changes)
        return Output(5, round(self.random.gauss(amps, self.noise) / self.step) * self.step, limited=False)

    def check(self, meter=None):
        return check_current(self, PowerFeed(self, 1.5, meter), LIMITS).values


@pytest.mark.parametrize("trail", TRAILS)
@pytest.mark.parametrize("noise", [0, 0.0003, 0.003])
@pytest.mark.parametrize("currents", [(60, 37.5, 690), (90, 37.5, 690), (60, 0, 690), (60, 37.5, 810)])
def test_the_true_currents_are_read(trail, noise, currents):
    values = Fixture(trail, *(each / 1000 for each in currents), noise=noise).check()
    assert list(values.values()) == pytest.approx(currents, abs=4, rel=0.015)


def test_with_a_meter_only_one_reading_waits_for_the_supply():
    fixture = Fixture("delay")
    assert list(fixture.check(fixture).values()) == pytest.approx([60, 37.5, 690])
    assert fixture.bench.now < 1000


@pytest.mark.parametrize("trail", TRAILS)
@pytest.mark.parametrize("reading", [lambda amps: 0.06, lambda amps: 0.6 * amps], ids=["frozen", "low"])
def test_a_bad_meter_is_not_borne_out_by_an_old_reading(trail, reading):
    fixture = Fixture(trail)
    with pytest.raises(BenchError, match="the meter reads"):
        fixture.check(SimpleNamespace(amps=lambda *_: reading(fixture.amps())))


def test_a_supply_too_coarse_to_tell_gives_no_verdict():
    with pytest.raises(BenchError, match=r"80 ± 5 mA.*add a meter"):
        Fixture("delay", idle=0.084, step=0.01).check()


def test_a_reading_that_never_settles_gives_no_verdict():
    fixture = Fixture("delay")
    fixture.read = lambda: Output(5, 0.06 + fixture.bench.now * 2e-5, limited=False)
    with pytest.raises(BenchError, match="does not settle"):
        fixture.check()
