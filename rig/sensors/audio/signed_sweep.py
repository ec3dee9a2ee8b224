"""Has a unit play its sweep, signed so that no other unit's can pass for it, and measures what the microphone heard."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from rig.core.errors import BenchError
from rig.core.events import Play, Stimulus
from rig.core.transport import UnitDiedError
from rig.sensors.audio.analysis import SWEEP_AFTER, SWEEP_BEFORE, Sweep, calibrate
from rig.sensors.audio.analysis.signals import Samples
from rig.sensors.audio.interface import MARK_VOLUME, SWEEP_VOLUME, DisturbedError, Signature, TooShortError
from rig.sensors.sensor_set import MicrophoneInput
from rig.sensors.test_mode import Tester

T = TypeVar("T")

TRIES = 4
_GAPS = 740, 900  # ms. By then the mark has passed 2.5 kHz.
_LONGEST_GAP = 1900  # that the analysis has room for
_ECHO = 400  # ms
_PROMPT = 1270  # ms after the order, by which a sweep that is on time is over
_LONGEST_PAUSE = 700  # ms before another try, so as not to fall in step with the next fixture


class SweepRecording(NamedTuple):
    """`doubt` is the uncertainty of the order to play, in ms."""

    samples: Samples
    rate: int
    signature: Signature
    doubt: int


def take_sweep(tester: Tester, hearing: MicrophoneInput, judge: Callable[[SweepRecording], T]) -> T:
    """`judge` on a recording. If that was disturbed, the unit plays again, up to `TRIES` times in all."""
    for _ in range(TRIES - 1):
        with suppress(DisturbedError):
            return _take(tester, hearing, judge)
        tester.wait(hearing.random.randint(0, _LONGEST_PAUSE))
    return _take(tester, hearing, judge)


def calibrate_fixture(tester: Tester, hearing: MicrophoneInput) -> Sweep:
    """With a good unit in it."""
    try:
        tester.boot()
        return take_sweep(tester, hearing, lambda taken: calibrate(taken.samples, taken.rate, taken.signature))
    except UnitDiedError as death:
        raise BenchError(f"cannot calibrate: the unit died: {death}") from None


def _take(tester: Tester, hearing: MicrophoneInput, judge: Callable[[SweepRecording], T]) -> T:
    sounded = [event.time for event in tester.events if getattr(event, "channel", "") == "sound"]
    quiet_from = max(tester.bench.now - 40, max(sounded, default=-_ECHO) + _ECHO)
    tester.wait(quiet_from + SWEEP_BEFORE - tester.bench.now)
    mark = _play(tester, MARK_VOLUME, hearing.random.randint(*_GAPS))
    order = _play(tester, SWEEP_VOLUME, _PROMPT)
    signature = Signature(order.time - mark.time, order.uncertainty + mark.uncertainty)
    if signature.gap > _LONGEST_GAP:
        raise DisturbedError(f"the sweep was ordered {signature.gap} ms after its mark; the computer is too busy")

    def recording(length: int) -> SweepRecording:
        tester.wait(max(order.time + length - tester.bench.now, 0))
        samples = hearing.microphone.samples(mark.time - SWEEP_BEFORE, order.time + length)
        return SweepRecording(samples, hearing.microphone.rate, signature, order.uncertainty)

    with suppress(TooShortError):
        return judge(recording(_PROMPT))
    return judge(recording(SWEEP_AFTER))


def _play(tester: Tester, volume: int, duration: int) -> Stimulus:
    order = Play("sweep", volume)
    tester.act(order)
    return next(event for event in tester.wait(duration) if isinstance(event, Stimulus) and event.action == order)
