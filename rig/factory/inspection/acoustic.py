"""The speaker and the crystal, both from one sweep, against the good unit that calibrated the fixture."""

from math import inf

from rig.core.errors import BenchError
from rig.factory.inspection.results import CheckResult, Limits, PartDefect, defect
from rig.factory.messages import Message
from rig.sensors.sensor_set import MicrophoneInput
from rig.sensors.test_mode import Tester

_ANY_LEVEL = 100  # dB
_SMEARING = 0.001  # a clock error at which the sweep must be slowed or hastened before it is measured


def check_sweep(tester: Tester, hearing: MicrophoneInput, limits: Limits) -> dict[str, CheckResult]:
    from rig.sensors.audio.analysis import SpeakerLimits, clock_error, measure_sweep, speaker_faults

    calibration, rate = hearing.calibration(), hearing.microphone.rate
    tester.boot()
    samples, doubt = tester.record_sweep(hearing)
    tolerance = min((abs(bound) for bound in limits["speaker level"] if bound is not None), default=_ANY_LEVEL)
    sweep = measure_sweep(samples, rate, calibration, tolerance)
    error = clock_error(samples, rate, calibration) if sweep else 0
    if abs(error) > _SMEARING:
        sweep = measure_sweep(samples, round(rate / (1 + error)), calibration, tolerance) or sweep

    def widest(name: str) -> float:
        return inf if limits[name][1] is None else max(abs(bound or 0) for bound in limits[name])

    names = ("speaker level", "speaker response", "speaker distortion", "speaker delay")
    level, response, distortion, delay = map(widest, names)
    faults = speaker_faults(sweep, calibration, SpeakerLimits(level, response, distortion / 100, delay))
    if sweep is None:
        dead, unheard = (defect("speaker", "dead", Message(kind)) for kind in ("speaker.dead", "speaker.no sweep"))
        return {"speaker": CheckResult(defects=[dead]), "clock": CheckResult(defects=[unheard])}
    changes = (ours - theirs for ours, theirs in zip(sweep.response_db, calibration.response_db, strict=True))
    figures = (
        sweep.level_db - calibration.level_db,
        max(map(abs, changes)),
        100 * (sweep.distortion - calibration.distortion),
        (sweep.delay_ms or 0) - (calibration.delay_ms or 0),
    )
    if "late" in faults and figures[-1] - doubt <= delay:
        raise BenchError(f"the order to play was timed to ± {doubt} ms, too loosely to call the speaker late")
    defects = [PartDefect("speaker", kind, text, message=_message(kind, figures)) for kind, text in faults.items()]
    speaker = CheckResult(dict(zip(names, figures, strict=True)), defects)
    return {"speaker": speaker, "clock": CheckResult({"clock error": 1e6 * error})}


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
