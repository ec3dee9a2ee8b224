"""Judge a speaker against the good unit that calibrated its fixture."""

from dataclasses import dataclass

from rig.core.errors import BenchError
from rig.sensors.audio.analysis.calibration import OCTAVES, Sweep
from rig.sensors.audio.analysis.signals import Samples
from rig.sensors.audio.analysis.sweep import LEVEL_TOLERANCE, measure_sweep

_LEAST_CLEARANCE = 25.0  # dB from the room's noise up to the sweep
_MOST_DISTORTION = 0.15


@dataclass(frozen=True, slots=True)
class SpeakerLimits:
    """How far a unit may differ from the calibration."""

    level_db: float = LEVEL_TOLERANCE
    response_db: float = 3.0  # in any one octave
    distortion: float = 0.04  # added to the calibration's
    delay_ms: float = 20.0


def calibrate(samples: Samples, rate: int) -> Sweep:
    """`measure_sweep` on a known good unit. It refuses a fixture in which later units could not be judged."""
    sweep = measure_sweep(samples, rate)
    if sweep is None:
        raise BenchError("cannot calibrate: no sweep was heard; check the microphone and the reference unit")
    if (clearance := sweep.level_db - sweep.noise_db) < _LEAST_CLEARANCE:
        raise BenchError(
            f"cannot calibrate: the sweep is {clearance:.0f} dB above the room's noise, and needs "
            f"{_LEAST_CLEARANCE:.0f}; move the microphone closer or quieten the room"
        )
    if sweep.distortion > _MOST_DISTORTION:
        raise BenchError(f"cannot calibrate: the reference unit has {sweep.distortion:.0%} distortion")
    if min(sweep.response_db) < -20:
        raise BenchError("cannot calibrate: an octave of the sweep is missing; was it played and recorded whole?")
    return sweep


def speaker_faults(sweep: Sweep | None, calibration: Sweep, limits: SpeakerLimits | None = None) -> dict[str, str]:
    """What is wrong, as a sentence for each of dead, quiet, loud, uneven, distorted and late. Empty if nothing is."""
    if sweep is None:
        return {"dead": "speaker: dead; the microphone hears the room but no sweep"}
    limits, faults = limits or SpeakerLimits(), {}
    level = sweep.level_db - calibration.level_db
    if not abs(level) <= limits.level_db:
        kind = "loud" if level > 0 else "quiet"
        faults[kind] = f"speaker: {abs(level):.1f} dB too {kind} (limit {limits.level_db:g} dB)"
    changes = [ours - theirs for ours, theirs in zip(sweep.response_db, calibration.response_db, strict=True)]
    change, octave = max(zip(changes, OCTAVES, strict=True), key=lambda pair: abs(pair[0]))
    if not abs(change) <= limits.response_db:
        faults["uneven"] = f"speaker: response is {change:+.1f} dB at {octave} Hz (limit {limits.response_db:g} dB)"
    if not sweep.distortion <= (most := calibration.distortion + limits.distortion):
        faults["distorted"] = f"speaker: {sweep.distortion:.1%} distortion (limit {most:.1%})"
    if sweep.delay_ms is not None:
        if calibration.delay_ms is None:
            raise BenchError("the calibration has no delay to compare with; calibrate with the time of the order")
        delay = sweep.delay_ms - calibration.delay_ms
        if delay < -limits.delay_ms:
            raise BenchError(f"the sweep came {-delay:.0f} ms sooner than at calibration; calibrate again")
        if delay > limits.delay_ms:
            faults["late"] = f"speaker: {delay:.0f} ms late (limit {limits.delay_ms:g} ms)"
    return faults
