"""The supply current: at rest, with every light white, and with the speaker sounding."""

from rig.core.errors import BenchError
from rig.core.events import DARK, Illuminate, Light, Play
from rig.factory.inspection.results import CheckResult, defect
from rig.factory.messages import Message
from rig.sensors.sensor_set import PowerFeed
from rig.sensors.test_mode import SWEEP_VOLUME, Tester

_SETTLING, _SWEEP = 150, 1000  # ms
_SAMPLES = 4
_LEAST_AMPS = 0.002  # No unit that answers draws less.
_AGREEMENT, _AGREEMENT_AMPS = 0.1, 0.015  # between the supply's reading and the meter's


def check_current(tester: Tester, feed: PowerFeed) -> CheckResult:
    """The lights' and the speaker's figures are what they add to the idle current."""
    tester.boot()
    states = [
        ("idle current", None, None),
        *([("lights current", Illuminate(Light(255, 255, 255)), Illuminate(DARK))] if tester.face.lights else []),
        ("speaker current", Play("sweep", SWEEP_VOLUME), Play(None)),
    ]
    values: dict[str, float] = {}
    for name, start, stop in states:
        began = tester.bench.now
        if start:
            tester.act(start)
        tester.wait(_SETTLING)
        amps = _amps(feed)
        tester.wait(0)
        if isinstance(start, Play) and tester.bench.now - began >= _SWEEP:
            raise BenchError("the sweep was over before its current was read; the computer or an instrument is slow")
        if stop:
            tester.act(stop)
        if amps is None:
            limited = Message("supply.limited", name=name, amps=feed.limit)
            return CheckResult(values, [defect("supply current", "limited", limited)])
        values[name] = 1000 * amps - values.get("idle current", 0)
    return CheckResult(values)


def _amps(feed: PowerFeed) -> float | None:
    """None if the supply is at its limit."""
    output = feed.supply.read()
    if output.limited:
        return None
    if output.amps < _LEAST_AMPS:
        raise BenchError("the unit answers, but draws nothing from the supply; check its leads, and remove other power")
    if not feed.meter:
        return output.amps
    amps = feed.meter.amps(feed.limit, _SAMPLES)
    if abs(amps - output.amps) > _AGREEMENT * output.amps + _AGREEMENT_AMPS:
        raise BenchError(
            f"the meter reads {1000 * amps:.0f} mA and the supply {1000 * output.amps:.0f} mA; "
            "check the meter's fuse and leads"
        )
    return amps
