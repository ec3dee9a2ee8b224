"""The supply current: at rest, with the speaker sounding, and with every light white."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import NamedTuple

from rig.core.errors import BenchError
from rig.core.events import DARK, Action, Illuminate, Light, Play
from rig.factory.inspection.results import CheckResult, Limits, defect
from rig.factory.messages import Message
from rig.sensors.audio.interface import SWEEP_VOLUME
from rig.sensors.power.interface import Meter, Output
from rig.sensors.power.settling import Wait, readings, settled
from rig.sensors.sensor_set import PowerFeed
from rig.sensors.test_mode import Tester

_SETTLING = 100  # ms for the unit's own current
_SWEEP, _REPLAY = 1000, 400  # ms
_SAMPLES = 4
_COMFORT = 4  # mA inside its limits, that a supply's short reading must be
_AGREEMENT, _AGREEMENT_AMPS = 0.1, 0.015  # between the supply's reading and the meter's


class _DoubtError(BenchError):
    """A longer reading may clear it up."""


class _State(NamedTuple):
    name: str
    start: Action | None = None
    stop: Action | None = None


# Rising, so that a reading which is still on its way is never the tail of a far greater one.
_IDLE = _State("idle current")
_SOUNDING = _State("speaker current", Play("sweep", SWEEP_VOLUME), Play(None))
_LIT = _State("lights current", Illuminate(Light(255, 255, 255)), Illuminate(DARK))


def check_current(tester: Tester, feed: PowerFeed, limits: Limits) -> CheckResult:
    """The lights' and the speaker's figures are what they add to the idle current."""
    tester.boot()
    states = [_IDLE, _SOUNDING, _LIT] if tester.face.lights else [_IDLE, _SOUNDING]
    if feed.meter and (values := _quickly(tester, feed, feed.meter, states, limits)):
        return CheckResult(values)
    with suppress(_DoubtError):
        return _patiently(tester, feed, states, limits, exact=False)
    return _patiently(tester, feed, states, limits, exact=True)


def _patiently(tester: Tester, feed: PowerFeed, states: list[_State], limits: Limits, *, exact: bool) -> CheckResult:
    """Each state is held until the supply has settled. With no meter, only an `exact` reading may be near a limit."""
    values: dict[str, float] = {}
    idle_doubt = 0.0
    for state in states:
        with _held(tester, state) as wait:
            output, doubt = settled(feed.supply, wait, feed.lag, should_move=state is not _IDLE, exact=exact)
            amps = feed.meter.amps(feed.limit, _SAMPLES) if feed.meter and not output.limited else output.amps
        if output.limited:
            limited = Message("supply.limited", name=state.name, amps=feed.limit)
            return CheckResult(values, [defect("supply current", "limited", limited)])
        if not _agree(output, amps):
            raise _DoubtError(
                f"the meter reads {1000 * amps:.0f} mA and the supply {1000 * output.amps:.0f} mA; "
                "check the meter's fuse and leads"
            )
        values[state.name] = value = 1000 * amps - values.get(_IDLE.name, 0)
        idle_doubt = doubt if state is _IDLE else idle_doubt
        doubt = 1000 * max(doubt, idle_doubt)
        margin = _margin(value, limits[state.name])
        if not feed.meter and (abs(margin) < doubt - 1e-6 if exact else margin < doubt + _COMFORT + 0.02 * value):
            raise _DoubtError(
                f"the supply reads the {state.name} as {value:.0f} ± {doubt:.0f} mA, which is too near its limit to "
                "tell; add a meter to the bench"
            )
    return CheckResult(values)


def _quickly(
    tester: Tester, feed: PowerFeed, meter: Meter, states: list[_State], limits: Limits
) -> dict[str, float] | None:
    """A meter does not lag, so only its last reading waits for the supply to bear it out. None at the least doubt."""
    values: dict[str, float] = {}
    for state in states:
        with _held(tester, state) as wait:
            amps = meter.amps(feed.limit, _SAMPLES)
            values[state.name] = value = 1000 * amps - values.get(_IDLE.name, 0)
            if _margin(value, limits[state.name]) < 0 or amps > 0.9 * feed.limit:
                return None
            if state is states[-1]:
                outputs = (reading for _, reading in readings(feed.supply, wait, 2 * feed.lag))
                if not any(isinstance(output, Output) and _agree(output, amps) for output in outputs):
                    return None
    return values


@contextmanager
def _held(tester: Tester, state: _State) -> Iterator[Wait]:
    """The unit is in this state for the block. The sweep is short, so it is started again before it ends."""
    began = tester.bench.now

    def wait(duration: int) -> int:
        nonlocal began
        tester.wait(duration)
        if isinstance(state.start, Play) and (played := tester.bench.now - began) >= _REPLAY:
            if played >= _SWEEP:
                raise BenchError(
                    "the sweep was over before its current was read; the computer or an instrument is slow"
                )
            began = tester.bench.now
            tester.act(state.start)
        return tester.bench.now

    if state.start:
        tester.act(state.start)
    wait(_SETTLING)
    yield wait
    wait(0)
    if state.stop:
        tester.act(state.stop)


def _margin(value: float, limits: tuple[float | None, float | None]) -> float:
    """How far inside the nearer limit."""
    low, high = limits
    return min(inf if low is None else value - low, inf if high is None else high - value)


def _agree(output: Output, amps: float) -> bool:
    return not output.limited and abs(amps - output.amps) <= _AGREEMENT * output.amps + _AGREEMENT_AMPS
