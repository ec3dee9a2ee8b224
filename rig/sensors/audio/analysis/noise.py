"""The room's own noise around a sweep, which is the one sound that the unit cannot change.

A sweep fills one narrow band at a time, so the room stays audible in the others. Echo, distortion and other sounds can
only add to it. If it sinks, or rises alike in all the bands that are clear of the sweep, the gain has moved.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy import fft
from numpy.lib.stride_tricks import sliding_window_view

from rig.sensors.audio.analysis.signals import RATE, TINY, Samples, high_pass, loudness, power

_FRAME, _HOP = 512, 128
_EDGES = np.array([1, 3, 6, 10, 15, 22, 32, 46, 64, 90, 125, 170, 235])  # of the bands, in bins of 31 Hz
_WIDTHS = np.diff(_EDGES)
_LOUD_FROM, _LOUD_UNTIL = 0.3, 1.7  # seconds into the sweep at which a small speaker could have moved the gain
_SINK, _RISE = 0.2, 0.36  # seconds for which it must last
_SHIFTS = np.concatenate([np.arange(-45, -8, 0.5), np.arange(-8, 8, 0.25), np.arange(8, 30, 0.5)])  # dB
_SLACK = 0.75  # dB
_COVERED, _FREAK = 0.05, 2e-3  # against a clear band, the odds for each dB of one that is higher, and of one lower
_BLOCK, _LEAST_BLOCKS = 90 * RATE // 1000, 3
_OTHER_SOUND = 15  # dB
_FADING = 1.0  # dB
_CLIMB = 3.5  # dB
_SUSPECT, _SURE = 0.5, 5


class Shift(NamedTuple):
    evidence: float  # the log of its odds against a steady gain
    db: float
    usual_db: float = 0  # by which the room's noise comes and goes of itself

    @property
    def is_sure(self) -> bool:
        return self.evidence > _SURE

    @property
    def suspected_db(self) -> float:
        """Too doubtful to stop a test, but no verdict may hang on it."""
        return math.copysign(abs(self.db) - self.usual_db / 2, self.db) if self.evidence > _SUSPECT else 0


def steady_level(samples: Samples) -> float:
    """As `loudness`, less what passes through, such as the next fixture's sweep."""
    if len(samples) < 4 * _FRAME:
        return loudness(samples)
    bands = _bands(high_pass(samples, 350))
    steady = np.minimum(bands, 4 * np.quantile(bands, 0.3, axis=0) * (1 + 3 / np.sqrt(_WIDTHS)))
    return loudness(samples) + float(10 * np.log10((steady.sum() + TINY) / (bands.sum() + TINY)))


def quiet_stretch(samples: Samples) -> Samples:
    """The end of `samples`, back to where the room was plainly louder or softer than it is at last."""
    blocks = samples[len(samples) % _BLOCK :].reshape(-1, _BLOCK)[::-1]
    levels = _decibels(np.diff(blocks).var(axis=1))
    other = np.abs(levels - np.median(levels[:_LEAST_BLOCKS])) > _OTHER_SOUND
    other[:_LEAST_BLOCKS] = False
    return samples[-int(np.argmax(other)) * _BLOCK :] if other.any() else samples


def gain_shift(silence: Samples, sweep: Samples) -> Shift:
    """How the gain most plainly moved from `silence` to `sweep`, which begins with its sweep.

    At each moment a band is either clear, and has moved by just the gain, or has other sound in it and is higher.
    """
    before = _bands(silence)
    during = _bands(sweep[round(_LOUD_FROM * RATE) : round(_LOUD_UNTIL * RATE)])
    if climb := _climb(before):
        return Shift(math.inf, climb)
    unrest = _unrest(before)
    usual = _SLACK + 1.5 * float(np.median(unrest))

    def plainest(seconds: float, middle: Callable[..., Samples], shifts: Samples) -> Shift:
        spans = sliding_window_view(during, round(seconds * RATE / _HOP), axis=0)[::6]
        change = _decibels(middle(spans, axis=-1)) - _decibels(middle(before, axis=0))
        chance = 4.34**2 * (1 / seconds + RATE / len(silence)) / ((_WIDTHS + 0.5) * RATE / _FRAME)
        scatter = np.sqrt(chance + unrest**2)
        scores = np.clip((change[:, None] - shifts[:, None]) / scatter, -9, 9)
        clear, covered = np.exp(-(scores**2) / 2) / (2.5 * scatter), _COVERED / (1 + np.exp(-2 * scores))
        early, late = (_decibels(middle(half, axis=-1)) for half in np.array_split(spans, 2, axis=-1))
        clear *= (early - late < _FADING + 2 * scatter)[:, None] | (shifts[:, None] <= usual)  # An echo is no rise.
        likelihood = np.log(clear + covered + _FREAK).sum(axis=-1)
        evidence = likelihood.max(axis=1) - likelihood[:, np.abs(shifts) <= usual].max(axis=1)
        moment = np.argmax(evidence)
        return Shift(float(evidence[moment]), float(shifts[np.argmax(likelihood[moment])]), usual)

    # A passing noise is a brief rise, but nothing in a room is a brief fall.
    return max(plainest(_SINK, np.mean, _SHIFTS[usual >= _SHIFTS]), plainest(_RISE, np.median, _SHIFTS))


def _climb(bands: Samples) -> float:
    """The dB by which all bands rose smoothly together, as they do when a gain opens up on a quiet room. Or else 0."""
    parts = _decibels(np.array([part.mean(axis=0) for part in np.array_split(bands[:, _WIDTHS > 6], 5)]))
    course = np.median(parts - parts[-1], axis=1)
    alike = np.median(np.abs(parts[0] - parts[-1] - course[0])) < 1
    return float(-course[0]) if alike and course[0] < -_CLIMB and np.diff(course).min() > -_SLACK else 0


def _bands(samples: Samples) -> Samples:
    frames = sliding_window_view(samples, _FRAME)[::_HOP]
    return np.asarray(np.add.reduceat(power(fft.rfft(frames * np.hanning(_FRAME))), _EDGES, axis=1)[:, :-1])


def _unrest(bands: Samples) -> Samples:
    """In dB: how much more each band wavers than steady noise would, as it does when people talk."""
    levels = _decibels(sliding_window_view(bands, 4, axis=0).mean(axis=-1))
    excess = levels.var(axis=0) - 4.34**2 / (1.4 * (_WIDTHS + 0.5))
    return np.asarray(np.sqrt(np.maximum(np.convolve(np.pad(excess, 2, mode="reflect"), np.ones(5) / 5, "valid"), 0)))


def _decibels(values: Samples) -> Samples:
    return np.asarray(10 * np.log10(values + TINY))
