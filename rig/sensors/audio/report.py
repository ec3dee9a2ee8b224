"""What a sound file holds of one clip, and for the sweep, what it says of the speaker. This is `rig audio`."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from rig.core.errors import InputError
from rig.files import wav
from rig.sensors.audio.analysis import (
    SWEEP_AFTER,
    SWEEP_BEFORE,
    Clip,
    Occurrence,
    Sweep,
    calibrate,
    find_plays,
    measure_sweep,
    speaker_faults,
)
from rig.sensors.audio.analysis.calibration import OCTAVES
from rig.sensors.audio.analysis.finder import SweepClip
from rig.sensors.audio.analysis.hearing import SOFTEST_DB
from rig.sensors.audio.analysis.signals import Samples
from rig.sensors.audio.analysis.sweep import check_steady_gain
from rig.sensors.audio.clip_files import read_clip

SWEEP = "sweep"
SHORTEST_CLIP = 0.1  # seconds
_LONGEST_CLIP = 120
_CLEAR = 25  # a score at which no other channel need be tried
_ROOM = 1.2  # seconds more of the silent room that are used, if they were recorded
_ECHO = 0.7  # seconds
_SWEEP_HEARD = 1.2  # seconds
_LOWEST_RATE = 1000
_FAINTER = 15  # dB under the loudest play, at which another is taken for a neighbour's


@dataclass(frozen=True)
class SpeakerReport:
    """With no `sweep` it was too faint to measure. With no calibration there are no `faults`, not even none."""

    sweep: Sweep | None
    faults: list[str] | None

    def as_json(self) -> dict[str, Any]:
        if self.sweep is None:
            return {"faults": self.faults}
        figures = {name: getattr(self.sweep, name) for name in ("level_db", "distortion", "delay_ms", "noise_db")}
        response = dict(zip(OCTAVES, self.sweep.response_db, strict=True))
        return figures | {"response_db": response, "faults": self.faults}

    def lines(self) -> list[str]:
        if (sweep := self.sweep) is None:
            return self.faults or []
        response = zip(OCTAVES, sweep.response_db, strict=True)
        delay = "not measured without --ordered-at" if sweep.delay_ms is None else f"{sweep.delay_ms:.1f} ms"
        unjudged = ["speaker: not judged without --calibration"]
        return [
            f"level       {sweep.level_db:.1f} dBFS, over noise of {sweep.noise_db:.1f} dBFS",
            f"response    {', '.join(f'{gain:+.1f} dB at {octave} Hz' for octave, gain in response)}",
            f"distortion  {sweep.distortion:.1%}",
            f"delay       {delay}",
            *(unjudged if self.faults is None else self.faults or ["speaker: within limits"]),
        ]


@dataclass(frozen=True)
class ClipReport:
    """The plays in one channel of a recording, which counts from 0."""

    path: Path
    format: wav.Format
    clip: Clip
    channel: int
    plays: list[Occurrence]

    @property
    def deciding(self) -> Occurrence | None:
        """One play that was cut is enough to fail. Otherwise a loud play comes before a faint one."""
        faint = max((play.gain_db for play in self.plays), default=0) - _FAINTER
        return min(
            self.plays,
            key=lambda play: (play.complete is not False, play.gain_db < faint, play.complete is None, play.covered),
            default=None,
        )

    def as_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {"found": bool(self.plays), "start_s": None, "end_s": None, "complete": False}
        if self.deciding:
            result |= self._describe(self.deciding)
        return result | {"channel": self.channel + 1, "plays": [self._describe(play) for play in self.plays]}

    def sentence(self, play: Occurrence) -> str:
        found = f"found at {play.start:.3f} s"
        if play.complete is None:
            return f"{found}, but the recording (0 to {self.format.seconds:.3f} s) holds only part of it"
        if not play.complete:
            return (
                f"{found}, cut short at {play.end:.3f} s ({play.end - play.start:.3f} s of {play.clip.seconds:.3f} s)"
            )
        if play.covered:
            return f"{found}, but echo or noise covers it after {play.heard_until:.3f} s, so it may have been cut short"
        faded = f" (too faint to follow after {play.heard_until:.3f} s)" if play.end - play.heard_until > 0.05 else ""
        return f"{found}, complete at {self._end(play):.3f} s{faded}"

    def speaker(
        self, play: Occurrence, ordered_at: float | None, calibration: Sweep | None, *, is_reference: bool
    ) -> SpeakerReport:
        """Measure a whole sweep. That of a reference unit must be fit to be the fixture's calibration."""
        if not self._is_framed(play):
            raise InputError(
                f"to measure a sweep, record from {SWEEP_BEFORE / 1000} s before its start to {_SWEEP_HEARD} s after",
                self.path,
            )
        (earlier, samples), rate = self._around(play), self.format.rate
        if is_reference:
            sweep: Sweep | None = calibrate(samples, rate, earlier=earlier)
        else:
            sweep = measure_sweep(samples, rate, calibration, earlier=earlier)
        if sweep is None:
            return SpeakerReport(None, ["speaker: the sweep is too faint to measure"])
        delay = None if ordered_at is None else 1000 * (play.start - ordered_at) + (sweep.delay_ms or 0)
        sweep = replace(sweep, delay_ms=delay)
        return SpeakerReport(sweep, list(speaker_faults(sweep, calibration).values()) if calibration else None)

    def check_gain(self, play: Occurrence) -> None:
        """Before a sweep is called cut short."""
        if self._is_framed(play):
            earlier, samples = self._around(play)
            check_steady_gain(samples, self.format.rate, earlier)

    def _describe(self, play: Occurrence) -> dict[str, Any]:
        return {
            "start_s": round(play.start, 4) + 0.0,
            "end_s": round(self._end(play), 4),
            "complete": bool(play.complete) and not play.covered,
            "end_covered": play.covered,
            "partly_recorded": play.complete is None,
            "heard_until_s": round(play.heard_until, 4),
            "gain_db": round(play.gain_db, 1),
        }

    def _end(self, play: Occurrence) -> float:
        if play.complete:
            return play.start + play.clip.seconds
        return min(play.end, self.format.seconds)

    def _is_framed(self, play: Occurrence) -> bool:
        before = round((play.start - SWEEP_BEFORE / 1000) * self.format.rate)
        return before >= 0 and play.start + _SWEEP_HEARD <= self.format.seconds

    def _around(self, play: Occurrence) -> tuple[Samples, Samples]:
        """The room since any play before this one, and then the samples that measure a sweep."""
        begin, rate = play.start - SWEEP_BEFORE / 1000, self.format.rate
        quiet = max(0, begin - _ROOM, *(other.end + _ECHO for other in self.plays if other.start < play.start))
        first, last = round(min(quiet, begin) * rate), math.ceil((play.start + SWEEP_AFTER / 1000) * rate)
        samples = np.concatenate([block[:, self.channel] for block in wav.read_blocks(self.path, first, last)])
        return samples[: round(begin * rate) - first], samples[round(begin * rate) - first :]


def sound_format(path: Path) -> wav.Format:
    found = wav.read_format(path)
    if found.rate < _LOWEST_RATE:
        raise InputError(f"its sample rate, {found.rate} Hz, is too low for sound", path)
    return found


def find_in_file(path: Path, clip_name: str, channel: int | None, calibration: Sweep | None) -> ClipReport:
    """With no `channel` it takes one that hears the clip well. A mix of channels could cancel, or add a false echo."""
    recording, clip = sound_format(path), _load_clip(clip_name, calibration)
    # A sweep that is too quiet is found, and then fails as such.
    least = SOFTEST_DB if calibration and clip_name != SWEEP else -math.inf
    heard = {}
    for each in range(recording.channels) if channel is None else [channel]:
        blocks = (block[:, each] for block in wav.read_blocks(path))
        heard[each] = find_plays(blocks, recording.rate, [clip], calibration, lambda play: play.gain_db >= least)
        if heard[each] and all(play.score > _CLEAR for play in heard[each]):
            break
    best = max(heard, key=lambda each: sum(play.support for play in heard[each]))
    return ClipReport(path, recording, clip, best, heard[best])


def _load_clip(name: str, calibration: Sweep | None) -> Clip:
    if name == SWEEP:
        return SweepClip()
    if sound_format(Path(name)).seconds > _LONGEST_CLIP:
        raise InputError(f"a clip lasts at most {_LONGEST_CLIP} s; are the clip and the recording swapped?", name)
    return read_clip(Path(name), calibration)
