"""A unit's sweep against that of the unit that calibrated the fixture: how fast it ran, and when it arrived.

A sweep that runs fast reaches its high notes early, which smears its impulse response in a known way. The pace at
which the response is most like the calibration's is the unit's. The room's echoes are in both, so they help.
"""

import numpy as np
from numpy import fft

from rig.sensors.audio.analysis.calibration import LEAD, Sweep
from rig.sensors.audio.analysis.impulse import E_FOLD
from rig.sensors.audio.analysis.signals import RATE, TINY, Samples, Spectra, smooth, vertex

_SIZE = 4096
_REACH = 70 * RATE // 1000  # samples from the loudest moment, which may be an echo, back to the first
_BINS = np.arange(1400 * _SIZE // RATE, 6800 * _SIZE // RATE)  # clear of a small speaker's resonance, which varies
_SMEAR = 2j * np.pi * E_FOLD / _SIZE * _BINS * np.log(_BINS)  # for each share of error, less a plain delay
_PASSES = (0.06, 41, _SIZE), (0.003, 9, 2 * _SIZE)  # how far each looks, at how many paces, and how finely


def pace_of(response: Spectra, peak: int, calibration: Sweep) -> float:
    """Above 1 for a fast unit. `peak` is the response's loudest sample."""
    cross, error = _cross(response, peak, calibration), 0.0
    for reach, count, size in _PASSES:
        trials = error + np.linspace(-reach, reach, count)
        first, step = np.exp(-trials[0] * _SMEAR), np.exp((trials[0] - trials[1]) * _SMEAR)
        turns = np.cumprod([first, *[step] * (count - 1)], axis=0)
        likeness = np.abs(fft.ifft(cross * turns, size))
        heights = np.array([_height(row) for row in likeness])
        error = float(np.interp(vertex(heights), np.arange(len(trials)), trials))
    return 1 / (1 - error)


def arrival_of(response: Spectra, peak: int, calibration: Sweep) -> int:
    """The sample that stands where the calibration's first sound does."""
    likeness = np.abs(fft.ifft(_cross(response, peak, calibration), _SIZE))
    return peak - _REACH + int(np.argmax(likeness[: _REACH + LEAD])) + LEAD


def _cross(response: Spectra, peak: int, calibration: Sweep) -> Spectra:
    heard = response.real.take(np.arange(peak - _REACH, peak + _REACH), mode="wrap")
    cross = (fft.rfft(heard, _SIZE) * fft.rfft(calibration.impulse, _SIZE).conj())[_BINS]
    return np.asarray(cross / np.sqrt(smooth(np.abs(cross), 101) + TINY))


def _height(row: Samples) -> float:
    """Of the peak between the samples, by a parabola."""
    before, at, after = row.take(np.argmax(row) + np.arange(-1, 2), mode="wrap")
    return float(at - (before - after) ** 2 / (8 * (before - 2 * at + after) - TINY))
