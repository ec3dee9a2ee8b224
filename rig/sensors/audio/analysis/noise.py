"""The room's own noise around a sweep, which is the one sound that the unit cannot change.

A sweep fills one narrow band at a time, so the room stays audible in the others. Echo, distortion and other sounds can
only add to it. If it sinks, or rises even in the bands that the sweep never reached, the microphone's gain has moved.
"""

from collections.abc import Callable

import numpy as np
from numpy import fft
from numpy.lib.stride_tricks import sliding_window_view

from rig.sensors.audio.analysis.signals import RATE, TINY, Samples, high_pass, loudness, power

_FRAME, _HOP = 512, 128
_EDGES = np.array([1, 3, 6, 10, 15, 22, 32, 46, 64, 90, 125, 170, 235])  # of the bands, in bins of 31 Hz
_WIDTHS = np.diff(_EDGES)
_LOUD_FROM, _LOUD_UNTIL = 0.3, 1.25  # seconds into the sweep at which a small speaker could be moving the gain
_SINK, _RISE = 0.2, 0.45  # seconds for which it must last
_SLACK = 1.0  # dB
_SURE = 25  # the sum of squared standard scores at which the noise has sunk


def steady_level(samples: Samples) -> float:
    """As `loudness`, less what passes through, such as the next fixture's sweep."""
    if len(samples) < 4 * _FRAME:
        return loudness(samples)
    bands = _bands(high_pass(samples, 350))
    steady = np.minimum(bands, 4 * np.quantile(bands, 0.3, axis=0) * (1 + 3 / np.sqrt(_WIDTHS)))
    return loudness(samples) + float(10 * np.log10((steady.sum() + TINY) / (bands.sum() + TINY)))


def gain_shift(silence: Samples, sweep: Samples) -> float:
    """The dB by which the gain moved from `silence` to `sweep`, which begins with its sweep. 0 unless it surely did."""
    before = _bands(silence)
    during = _bands(sweep[round(_LOUD_FROM * RATE) : round(_LOUD_UNTIL * RATE)])
    unrest = _unrest(before)

    def scatter(seconds: float) -> Samples:
        """In dB, of a band's level over so long against its level in the silence."""
        chance = 4.34**2 * (1 / seconds + RATE / len(silence)) / ((_WIDTHS + 0.5) * RATE / _FRAME)
        return np.asarray(np.sqrt(chance + unrest**2))

    def change(seconds: float, middle: Callable[..., Samples]) -> Samples:
        spans = sliding_window_view(during, round(seconds * RATE / _HOP), axis=0)[::4]
        return np.asarray(_decibels(middle(spans, axis=-1)) - _decibels(middle(before, axis=0)))

    sunk = change(_SINK, np.mean)
    evidence = (np.minimum((sunk + _SLACK + unrest) / scatter(_SINK), 0) ** 2).sum(axis=1)
    if evidence.max() > _SURE:
        return float(np.sort(sunk[np.argmax(evidence)])[1])
    risen = change(_RISE, np.median)
    surely = (risen - 1.5 * scatter(_RISE) - unrest).min(axis=1)
    return float(risen[np.argmax(surely)].min()) if surely.max() > _SLACK else 0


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
