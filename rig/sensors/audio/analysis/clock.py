"""How fast a unit's crystal runs, from the pace of its sweep.

A sweep that runs fast reaches its high notes early. So against the true sweep, a high band arrives before a low one.
"""

import numpy as np
from scipy import fft

from rig.sensors.audio.analysis.calibration import Sweep
from rig.sensors.audio.analysis.signals import RATE, Samples, Spectra, resample

_BANDS = ((1400, 3000), (3200, 6800))  # Hz: clear of a small speaker's resonance, whose delay varies by unit
_E_FOLD = 1 / np.log(8000 / 100)  # seconds in which the pitch rises by a factor of e
_APART = _E_FOLD * np.log(sum(_BANDS[1]) / sum(_BANDS[0]))  # seconds from one band to the other
_SIZE = 3 * RATE
_NEAR = RATE // 50  # samples within which the two bands arrive
_PASSES = 5
_MOST_ERROR = 0.1


def clock_error(samples: Samples, rate: int, calibration: Sweep) -> float:
    """The share by which the unit is faster than the one that calibrated the fixture. `samples` hold one sweep."""
    heard = fft.rfft(resample(samples - samples.mean(), rate), _SIZE)
    own = _lead(fft.rfft(np.array(calibration.impulse), _SIZE))
    error = 0.0
    for _ in range(_PASSES):
        time = np.arange(round(RATE / (1 + error))) * (1 + error) / RATE
        played = fft.rfft(np.sin(2 * np.pi * 100 * _E_FOLD * np.expm1(time / _E_FOLD)), _SIZE)
        step = (_lead(heard * played.conj()) - own) / _APART
        error = float(np.clip(error + step, -_MOST_ERROR, _MOST_ERROR))
        if abs(step) < 3e-4:
            break
    return error


def _lead(response: Spectra) -> float:
    """The seconds by which the high band arrives before the low one."""
    low, high = (_envelope(response, *band) for band in _BANDS)
    around = int(np.argmax(low)) + np.arange(-_NEAR, _NEAR + 1)
    return (_peak(low.take(around, mode="wrap")) - _peak(high.take(around, mode="wrap"))) / RATE


def _envelope(response: Spectra, low: int, high: int) -> Samples:
    band = response[low * _SIZE // RATE : high * _SIZE // RATE]
    return np.asarray(np.abs(fft.ifft(band * np.hanning(len(band)), _SIZE)))


def _peak(envelope: Samples) -> float:
    """Between samples, by a parabola."""
    top = 1 + int(np.argmax(envelope[1:-1]))
    before, at, after = envelope[top - 1 : top + 2]
    bend = before - 2 * at + after
    return float(top + ((before - after) / (2 * bend) if bend < 0 else 0))
