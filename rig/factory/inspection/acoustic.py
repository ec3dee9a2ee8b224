"""The speaker and the crystal, both from one sweep, against the good unit that calibrated the fixture."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from rig.core.errors import BenchError
from rig.factory.inspection.results import CheckResult, Limits, PartDefect, defect
from rig.factory.messages import Message
from rig.sensors.audio.interface import DisturbedError, TooShortError
from rig.sensors.captures import SweepTakes
from rig.sensors.sensor_set import MicrophoneInput
from rig.sensors.test_mode import Tester

if TYPE_CHECKING:
    from rig.sensors.audio.analysis import Sweep
    from rig.sensors.audio.signed_sweep import SweepRecording

_READINGS = ("speaker level", "speaker response", "speaker distortion", "speaker delay")
_ANY_LEVEL = 100  # dB
_BY_CHANCE = {"quiet", "loud", "uneven", "distorted"}  # what a bang in the room or a moving gain can mimic


def check_sweep(tester: Tester, hearing: MicrophoneInput, limits: Limits) -> dict[str, CheckResult]:
    from rig.sensors.audio.signed_sweep import take_sweep

    takes = SweepTakes(hearing.calibration())
    tester.captures.sweeps.append(takes)
    tester.boot()

    def judge(recording: SweepRecording) -> dict[str, CheckResult]:
        takes.recordings.append(recording)
        return judge_sweep(recording, takes.calibration, limits)

    return _confirmed(lambda: take_sweep(tester, hearing, judge))


def judge_again(takes: SweepTakes, limits: Limits) -> dict[str, CheckResult]:
    """From the recordings that `check_sweep` took, in their order."""
    recordings = iter(takes.recordings)

    def measure() -> dict[str, CheckResult]:
        trouble = BenchError("a verdict needs more sound than the test recorded")
        for recording in recordings:
            try:
                return judge_sweep(recording, takes.calibration, limits)
            except (DisturbedError, TooShortError) as error:
                trouble = error
        raise trouble

    return _confirmed(measure)


def _confirmed(measure: Callable[[], dict[str, CheckResult]]) -> dict[str, CheckResult]:
    """A fault that the fixture could mimic must show twice. A unit that shows it once is neither failed nor passed."""
    results = measure()
    if (found := results["speaker"].defects) and {each.kind for each in found} <= _BY_CHANCE:
        results = measure()
        if not results["speaker"].defects:
            raise BenchError(f"one sweep was sound, and the one before it was not ({found[0]}); test the unit again")
    return results


def judge_sweep(recording: SweepRecording, calibration: Sweep, limits: Limits) -> dict[str, CheckResult]:
    from rig.sensors.audio.analysis import SpeakerLimits, measure_sweep, speaker_faults

    def widest(name: str) -> float:
        return inf if limits[name][1] is None else max(abs(bound or 0) for bound in limits[name])

    tolerance = min((abs(bound) for bound in limits["speaker level"] if bound is not None), default=_ANY_LEVEL)
    level, response, distortion, delay = map(widest, _READINGS)
    sweep = measure_sweep(
        recording.samples, recording.rate, calibration, tolerance, recording.signature, response_limit=response
    )
    if sweep is None:
        dead, unheard = (defect("speaker", "dead", Message(kind)) for kind in ("speaker.dead", "speaker.no sweep"))
        return {"speaker": CheckResult(defects=[dead]), "clock": CheckResult(defects=[unheard])}
    faults = speaker_faults(sweep, calibration, SpeakerLimits(level, response, distortion / 100, delay))
    figures = (
        sweep.level_db - calibration.level_db,
        abs(sweep.response_change(calibration)[0]),
        100 * (sweep.distortion - calibration.distortion),
        (sweep.delay_ms or 0) - (calibration.delay_ms or 0),
    )
    if "late" in faults and figures[-1] - recording.doubt <= delay:
        raise BenchError(f"the order to play was timed to ± {recording.doubt} ms, too loosely to call the speaker late")
    defects = [PartDefect("speaker", kind, text, message=_message(kind, figures)) for kind, text in faults.items()]
    speaker = CheckResult(dict(zip(_READINGS, figures, strict=True)), defects)
    return {"speaker": speaker, "clock": CheckResult({"clock error": 1e6 * sweep.clock_error})}


def _message(kind: str, figures: tuple[float, ...]) -> Message | None:
    level, response, distortion, delay = (round(abs(float(each)), 1) for each in figures)
    values: dict[str, dict[str, float]] = {
        "quiet": {"db": level},
        "loud": {"db": level},
        "uneven": {"db": response},
        "distorted": {"percent": distortion},
        "late": {"ms": round(delay)},
    }
    return Message(f"speaker.{kind}", **values[kind]) if kind in values else None
