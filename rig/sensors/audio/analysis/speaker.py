"""Judge a speaker against the good unit that calibrated its fixture."""

from dataclasses import dataclass

from rig.core.errors import BenchError
from rig.sensors.audio.analysis.calibration import OCTAVES, Sweep
from rig.sensors.audio.analysis.signals import Samples
from rig.sensors.audio.analysis.sweep import (
    AUTOMATIC_GAIN,
    FAR_OFF,
    LEVEL_TOLERANCE,
    STEADY_GAIN,
    check_clear,
    measure_sweep,
)
from rig.sensors.audio.interface import DisturbedError, Signature

_LEAST_CLEARANCE = 18.0  # dB from the room's noise up to the sweep
_MOST_DISTORTION = 0.15
_DISTORTION_DOUBT = 0.025  # that a calibration may have
_LEAST_STEP = 3.0  # dB from the mark up to the sweep, however a unit scales its volume
_STEP_TOLERANCE = 1.0  # dB
_STEP_BLUR = 5.0  # dB more, for a faint sweep that is no louder than the noise


@dataclass(frozen=True, slots=True)
class SpeakerLimits:
    """How far a unit may differ from the calibration."""

    level_db: float = LEVEL_TOLERANCE
    response_db: float = 3.0  # in any one octave
    distortion: float = 0.04  # added to the calibration's
    delay_ms: float = 20.0


def calibrate(samples: Samples, rate: int, signature: Signature | None = None, earlier: Samples | None = None) -> Sweep:
    """`measure_sweep` on a known good unit. It refuses a fixture in which later units could not be judged."""
    closer = "move the microphone to within 10 cm of the speaker, facing it"
    sweep = measure_sweep(samples, rate, signature=signature, earlier=earlier)
    if sweep is None:
        raise BenchError(f"cannot calibrate: no sweep was heard; check the reference unit, and {closer}")
    if (clearance := sweep.level_db - sweep.noise_db) < _LEAST_CLEARANCE:
        raise DisturbedError(
            f"cannot calibrate: the sweep is {clearance:.0f} dB above the room's noise, and needs "
            f"{_LEAST_CLEARANCE:.0f}; {closer}, or quieten the room"
        )
    if sweep.distortion > _MOST_DISTORTION:
        raise BenchError(
            f"cannot calibrate: the sweep has {sweep.distortion:.0%} distortion; try another reference unit, or turn "
            "the microphone's gain down"
        )
    if not {OCTAVES[-2], OCTAVES[-1]} <= set(sweep.judged_octaves):
        raise BenchError(f"cannot calibrate: the sweep's treble is missing; record it whole, and {closer}")
    if sweep.step_db is not None and sweep.step_db < _LEAST_STEP:
        raise DisturbedError(
            f"cannot calibrate: a higher volume came only {sweep.step_db:.1f} dB louder; {AUTOMATIC_GAIN}"
        )
    _check_distortion(sweep, sweep.distortion_range[0] + _DISTORTION_DOUBT)
    check_clear(sweep, sweep)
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
        if level < FAR_OFF and sweep.step_db is None:
            faults[kind] += ", or dead while another unit played"
    change, octave = sweep.response_change(calibration)
    if not abs(change) <= limits.response_db:
        faults["uneven"] = f"speaker: response is {change:+.1f} dB at {octave} Hz (limit {limits.response_db:g} dB)"
    most = calibration.distortion + limits.distortion
    if not sweep.distortion_range[0] <= most:
        faults["distorted"] = f"speaker: {sweep.distortion:.1%} distortion (limit {most:.1%})"
    if sweep.delay_ms is not None:
        if calibration.delay_ms is None:
            raise BenchError("the calibration has no delay to compare with; calibrate with the time of the order")
        delay = sweep.delay_ms - calibration.delay_ms
        if delay < -limits.delay_ms and not faults:
            raise DisturbedError(f"the sweep came {-delay:.0f} ms sooner than at calibration; calibrate again")
        if delay > limits.delay_ms:
            faults["late"] = f"speaker: {delay:.0f} ms late (limit {limits.delay_ms:g} ms)"
    _check_doubt(sweep.gain_doubt_db, level, change, faults, limits)
    # An amplifier that clips has a smaller step too.
    if "distorted" not in faults:
        _check_step(sweep, calibration)
    if not faults:
        _check_distortion(sweep, most)
    return faults


def _check_doubt(doubt: float, level: float, change: float, faults: dict[str, str], limits: SpeakerLimits) -> None:
    """The verdict must be the same had the gain moved as the noise suggests."""
    level_holds = (abs(level - doubt) <= limits.level_db) == (abs(level) <= limits.level_db)
    sure = {
        "quiet": level_holds,
        "loud": level_holds,
        "uneven": abs(change) - abs(doubt) > limits.response_db,
        "distorted": not doubt,
    }
    if not (any(sure.get(kind, True) for kind in faults) if faults else level_holds):
        raise DisturbedError(
            f"the room's noise seems to have moved by {doubt:+.0f} dB, and the verdict hangs on it; {STEADY_GAIN}"
        )


def _check_step(sweep: Sweep, calibration: Sweep) -> None:
    if sweep.step_db is None or calibration.step_db is None:
        return
    is_faint = sweep.level_db < calibration.level_db + FAR_OFF
    blur = _STEP_BLUR * 10 ** ((sweep.noise_db - sweep.level_db) / 20) if is_faint else 0
    if not abs(sweep.step_db - calibration.step_db) <= _STEP_TOLERANCE + blur:
        raise DisturbedError(
            f"a higher volume came {sweep.step_db:.1f} dB louder, and {calibration.step_db:.1f} dB at calibration; "
            + AUTOMATIC_GAIN
        )


def _check_distortion(sweep: Sweep, most: float) -> None:
    if not max(sweep.distortion, sweep.distortion_range[1]) <= most:
        raise DisturbedError(
            "other sounds leave the speaker's distortion in doubt; shield the fixture, or move the microphone closer"
        )
