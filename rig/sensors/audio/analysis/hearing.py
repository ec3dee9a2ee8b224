"""Microphone samples to the timeline's sound channel, once the microphone is known to work."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from rig.core.errors import BenchError
from rig.core.events import Observation, Sound
from rig.sensors.audio.analysis.calibration import Sweep
from rig.sensors.audio.analysis.finder import Clip, Occurrence, find_plays
from rig.sensors.audio.analysis.noise import steady_level
from rig.sensors.audio.analysis.signals import RATE, Samples, loudness, resample

UNKNOWN_VOLUME = -1  # A microphone cannot tell the unit's volume setting.
SOFTEST_DB = -17.0  # dB against the calibration: just under a unit at its lowest volume
_START_DOUBT = 2  # ms
_END_DOUBT = 16  # ms: one frame of the analysis
_SILENT = -95.0  # dB: the last bit of 16
_DEAF = 12.0  # dB beneath the calibrated room, at which the room is no longer being heard


def check_microphone(samples: Samples, rate: int, calibration: Sweep | None = None) -> float:
    """The level in dB, or `BenchError` unless this is a true record of the room, which even a dead speaker leaves."""
    if not len(samples) or not np.isfinite(samples).all():
        raise BenchError("the microphone gave no valid samples")
    level = loudness(resample(samples - samples.mean(), rate))
    if level < _SILENT:
        raise BenchError("the microphone hears nothing, not even the room; is it muted or dead?")
    if calibration and level < calibration.noise_db - _DEAF:
        drop = calibration.noise_db - level
        raise BenchError(f"the microphone hears {drop:.0f} dB less than the empty room; is it unplugged?")
    if np.count_nonzero(np.abs(samples) >= 0.98) > 3:
        raise BenchError("the microphone is clipping; turn its gain down and calibrate again")
    changes = np.concatenate([[-1], np.flatnonzero(np.diff(samples)), [len(samples) - 1]])
    if np.diff(changes).max() > rate // 200:
        raise BenchError("the microphone's signal has gaps; check its cable, and turn off any noise suppression")
    return level


def room_level(samples: Samples, rate: int, calibration: Sweep) -> float:
    """The steady part of the noise, in dB, from a microphone that is checked first."""
    check_microphone(samples, rate, calibration)
    return steady_level(resample(samples - samples.mean(), rate))


def is_loud_enough(_time: int, gain_db: float) -> bool:
    """Whether a play could be the calibrated fixture's own unit, at a volume that is not known."""
    return gain_db >= SOFTEST_DB


def hear(
    samples: Samples,
    rate: int,
    clips: Mapping[str, Clip],
    start: int,
    unit: int = 0,
    calibration: Sweep | None = None,
    is_own: Callable[[int, float], bool] = is_loud_enough,
) -> list[Observation]:
    """Each start of one of `clips`, and each fall to silence, in a stretch that began at `start` ms.

    A clip that outlasts the stretch has no end. With a calibration, the fixture's own delay is taken off the times,
    and `is_own` tells the unit's plays from its neighbours' by their time and their gain against the calibration.
    """
    check_microphone(samples, rate, calibration)
    names = {clip: name for name, clip in clips.items()}
    origin = start - ((calibration.delay_ms or 0) if calibration else 0)

    def keep(play: Occurrence) -> bool:
        return calibration is None or is_own(round(origin + 1000 * play.start), play.gain_db)

    plays = find_plays([samples], rate, clips.values(), calibration, keep)
    if calibration and not plays and _quietest(resample(samples, rate)) > calibration.level_db:
        raise BenchError("the room is too loud to tell whether the unit made a sound")
    seen = []
    for play, next_start in zip(plays, [*(play.start for play in plays[1:]), math.inf], strict=False):
        sound = Sound(names[play.clip], UNKNOWN_VOLUME)
        seen.append(Observation(round(origin + 1000 * play.start), _START_DOUBT, unit, "sound", sound, "sensed"))
        doubt = max(_END_DOUBT, math.ceil(1000 * play.end_uncertainty))
        ended = play.complete is not None or play.end <= len(samples) / rate
        if ended and next_start > play.end + doubt / 1000:
            seen.append(Observation(round(origin + 1000 * play.end), doubt, unit, "sound", None, "sensed"))
    return seen


def _quietest(samples: Samples) -> float:
    return min(loudness(part) for part in np.array_split(samples, max(len(samples) * 10 // RATE, 1)))
