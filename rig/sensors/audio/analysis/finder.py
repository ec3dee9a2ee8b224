"""Find each time that a known clip was played."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rig.core.errors import InputError
from rig.sensors.audio.analysis.calibration import LEAD, Sweep
from rig.sensors.audio.analysis.follow import LOWEST, Course, follow
from rig.sensors.audio.analysis.impulse import sweep_starts
from rig.sensors.audio.analysis.pace import MOST_STRETCH, PaceFilter
from rig.sensors.audio.analysis.search import Flattened, candidates, flatten_opening, flatten_recording, sharpen
from rig.sensors.audio.analysis.signals import (
    FRAME,
    HOP,
    RATE,
    TINY,
    Samples,
    convolve,
    decibels,
    high_pass,
    power,
    resample,
    spectra,
    stretched,
)
from rig.sensors.audio.clips import RATE as CLIP_RATE
from rig.sensors.audio.clips import synthesise

_STRIDE = 20  # seconds of new recording in each window
_OVERLAP = 0.1  # seconds by which echo may make one play seem to run into the next
_SURE_SCORE = 4.8  # A play needs this score and a little support, or else a clear edge and much support.
_LEAST_SUPPORT = 5
_SURE_SUPPORT = 120
_EARLY = RATE // 30  # samples of a clip's opening that the recording may lack
_RINGING = 0.3  # seconds for which a tone's echo may pass for its start
_FAINT = 15  # dB
_GHOST = 0.1  # a rival with less than this share of a play's support is a chance likeness to it


class _Template:
    """A clip at one pace, in the forms that the search needs."""

    def __init__(self, samples: Samples, stretch: float = 1) -> None:
        samples = samples if stretch == 1 else stretched(samples, stretch)
        self.stretch = stretch
        self.onset, self.opening = flatten_opening(samples)
        self.samples = high_pass(samples, LOWEST)
        self.spectra = spectra(self.samples)


class Clip:
    """A sound to listen for. A calibration helps with one that lies mostly beneath the speaker's range."""

    def __init__(self, samples: Samples, rate: int, calibration: Sweep | None = None) -> None:
        if not len(samples) or np.ptp(samples) == 0:
            raise InputError("the clip is silent, so it cannot be found")
        self.seconds = len(samples) / rate
        self.peak = float(np.abs(samples).max())
        self.calibration = calibration
        samples = resample(samples, rate) / self.peak
        if calibration:
            samples = convolve(samples, np.array(calibration.impulse))[LEAD : LEAD + len(samples)]
        self.samples = np.append(samples, 0)
        self.template = _Template(self.samples)
        self.onset = self.template.onset

    @cached_property
    def pace_filter(self) -> PaceFilter:
        return PaceFilter(self.template.opening)

    def sure_starts(self, _recording: Samples) -> list[int]:
        """The samples at which it plainly begins, where there is a way to tell that suits this clip alone."""
        return []


class SweepClip(Clip):
    """A hard room's echoes drown the phase of a sweep, but leave its impulse response standing."""

    def __init__(self) -> None:
        super().__init__(synthesise("sweep", 1000), CLIP_RATE)

    def sure_starts(self, recording: Samples) -> list[int]:
        return sweep_starts(recording)


class Occurrence(NamedTuple):
    """Times are seconds into the recording."""

    clip: Clip
    start: float  # when the clip's first sample played
    end: float  # the start plus the clip's length at the pace that it played, or the moment of the cut
    complete: bool | None  # None if the recording starts too late or stops too soon to tell
    heard_until: float  # A cut after this would be lost in noise and echo.
    end_uncertainty: float
    score: float  # of the start, in standard deviations above chance
    support: float  # how much of the recording the clip explains, for choosing between rivals
    gain_db: float  # against the calibrated unit at the sweep's volume; with no calibration, against the clip's file
    covered: bool = False  # It is `complete` only in that no cut was heard: too much of its end is hidden.

    @property
    def heard_from(self) -> float:
        return self.start + self.clip.onset / RATE


def find_plays(
    blocks: Iterable[Samples],
    rate: int,
    clips: Iterable[Clip],
    calibration: Sweep | None = None,
    keep: Callable[[Occurrence], bool] = lambda _: True,
) -> list[Occurrence]:
    """The plays in a mono recording of any length, in order. One speaker plays one clip at a time.

    `keep` is asked before rivals are compared, so that another unit's play cannot push out this one's.
    """
    clips = list(clips)
    overlap = max((clip.seconds for clip in clips), default=0) * (1 + MOST_STRETCH) + 1
    plays = []
    for first, window, last in _windows(blocks, round(max(_STRIDE, 2 * overlap) * rate), round(overlap * rate)):
        samples = resample(window, rate)
        flattened = flatten_recording(samples)
        passed = high_pass(samples, LOWEST)
        for clip in clips:
            for play in _plays_of(clip, flattened, passed, first / rate, calibration):
                # What reaches past an edge of this window is whole in the one beside it.
                begins_inside = not first or play.start >= first / rate + 0.25
                ends_inside = (
                    last or play.start + clip.seconds * (1 + MOST_STRETCH) <= (first + len(window)) / rate - 0.25
                )
                if begins_inside and ends_inside and keep(play):
                    plays.append(play)
    kept: list[Occurrence] = []
    for play in sorted(plays, key=lambda play: -play.support):
        if not any(_clash(play, other) for other in kept):
            kept.append(play)
    return sorted(kept, key=lambda play: play.start)


def _plays_of(
    clip: Clip, flattened: Flattened, passed: Samples, offset: float, calibration: Sweep | None
) -> Iterator[Occurrence]:
    for template, first, score, sharp in _starts(clip, flattened, passed):
        course = follow(passed, first, template.spectra)
        if course.support < (_LEAST_SUPPORT if score >= _SURE_SCORE else _SURE_SUPPORT):
            continue
        start, whole = offset + first / RATE, clip.seconds * template.stretch
        end, latest = (course.end / RATE, course.latest_end / RATE) if course.cut else (whole, whole)
        heard = min(course.earliest_end / RATE, end)
        complete = False if course.cut else None if course.outlasts or first + template.onset < -_EARLY else True
        doubt = max(end - heard, latest - end)
        support = course.support if sharp else course.support / 2  # A clear edge wins over a slightly better fit.
        gain = _gain(clip, course, calibration)
        covered = bool(complete) and course.covered
        yield Occurrence(clip, start, start + end, complete, start + heard, doubt, score, support, gain, covered)


def _starts(clip: Clip, flattened: Flattened, passed: Samples) -> Iterator[tuple[_Template, int, float, bool]]:
    """Each sample at which the clip may have begun, at its own pace or another, with its score and if it is sharp."""
    reach = min(len(clip.samples), 4 * RATE) + RATE // 4
    searches = [(clip.template, 0, flattened)]
    for place, factor in clip.pace_filter.stretches(flattened, reach):
        low, high = max(place - reach, 0) // HOP, (place + reach + RATE) // HOP
        searches.append((_Template(clip.samples, factor), low * HOP, flattened.frames(low, high)))
    unfound = clip.sure_starts(passed)
    for template, origin, part in searches:
        tried: list[int] = []
        for opening, score, sharp in candidates(part, template.opening):
            first = origin + opening - template.onset
            if not sharp or score < _SURE_SCORE:
                sharpened = sharpen(passed, template.samples[: template.onset + 2 * RATE], first)
                if sharpened is None and score < _SURE_SCORE:
                    continue
                first, sharp = (first, False) if sharpened is None else (sharpened, True)
            if all(abs(first - other) >= RATE // 500 for other in tried):
                tried.append(first)
                unfound = [other for other in unfound if score < _SURE_SCORE or abs(first - other) > _EARLY]
                yield template, first, score, sharp
    for first in unfound:
        yield clip.template, first, _SURE_SCORE, True


def _gain(clip: Clip, course: Course, calibration: Sweep | None) -> float:
    expected = course.played
    if calibration and not clip.calibration:
        # A frame holds less of an echo the later it comes.
        impulse = np.array(calibration.impulse[:FRAME]) * np.exp(-(((np.arange(FRAME) - LEAD) / (0.31 * FRAME)) ** 2))
        expected = expected * power(np.fft.rfft(impulse))
    return decibels(course.heard.sum() / (expected.sum() * clip.peak**2 + TINY))


def _clash(weaker: Occurrence, stronger: Occurrence) -> bool:
    begin = max(weaker.heard_from, stronger.heard_from)
    ringing = _RINGING if weaker.clip is stronger.clip and not weaker.complete else 0
    if weaker.support < _GHOST * stronger.support and min(weaker.end, stronger.end + ringing) - begin > _OVERLAP / 2:
        return True
    # A clip with an echo of its own matches itself a little early, where there is next to nothing to hear.
    is_faint = weaker.support < _GHOST * stronger.support and weaker.gain_db < stronger.gain_db - _FAINT
    if is_faint and weaker.clip is stronger.clip and 0 < stronger.start - weaker.start < weaker.clip.seconds:
        return True
    shared = min(weaker.heard_until, stronger.heard_until) - begin
    too_much = min(_OVERLAP, (weaker.heard_until - weaker.heard_from) / 2)
    return shared > too_much or abs(weaker.heard_from - stronger.heard_from) < _OVERLAP


def _windows(blocks: Iterable[Samples], stride: int, overlap: int) -> Iterator[tuple[int, Samples, bool]]:
    """Each window's first sample, its samples, and whether it is the last."""
    first, count = 0, 0
    held: list[Samples] = []
    for block in blocks:
        held.append(block)
        count += len(block)
        while count > stride + overlap:
            joined = held[0] if len(held) == 1 else np.concatenate(held)
            yield first, joined[: stride + overlap], False
            held, first, count = [joined[stride:]], first + stride, count - stride
    if count:
        yield first, np.concatenate(held), True
