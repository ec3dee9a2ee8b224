"""From a recording of the test mode's sweep to an impulse response.

Dividing the recording's spectrum by the sweep's leaves the impulse response. Since the sweep is exponential, each
harmonic leaves an impulse of its own, a fixed time earlier (Farina's method).
"""

from functools import lru_cache

import numpy as np
from numpy import fft

from rig.sensors.audio.analysis.search import first_arrival
from rig.sensors.audio.analysis.signals import RATE, Samples, Spectra, excerpt, peaks, power

E_FOLD = RATE / np.log(8000 / 100)  # samples in which the pitch rises by a factor of e
SIZE = 4 * RATE
_PLAIN = 25  # times the envelope just before it. Noise reaches about 5.


def deconvolve(samples: Samples, pace: float = 1) -> Spectra:
    """Its real part is the response, and its size the envelope. A sweep that starts at a sample gives a peak there."""
    return np.asarray(2 * fft.ifft(fft.rfft(samples, SIZE) * _inverse(pace), SIZE))


def sweep_starts(samples: Samples) -> list[int]:
    """Where a sweep plainly begins, in a recording of any length. Of two within half a second, the louder."""
    envelope = np.concatenate(
        [
            np.abs(deconvolve(excerpt(samples, first - RATE // 2, SIZE))[RATE // 2 :][: 2 * RATE])
            for first in range(0, len(samples), 2 * RATE)
        ]
    )
    starts = []
    for peak in peaks(envelope, envelope.max() / 4, RATE // 2):
        if envelope[peak] > _PLAIN * np.median(excerpt(envelope, peak - RATE // 5, RATE // 7)) > 0:
            starts.append(first_arrival(envelope, peak))
    return starts


def band_gain(impulse: Samples, low: float, high: float) -> float:
    """The mean power gain between two frequencies."""
    size = 2048
    return float(power(fft.rfft(impulse, size))[round(low * size / RATE) : round(high * size / RATE)].mean())


@lru_cache(maxsize=2)
def _inverse(pace: float) -> Spectra:
    time = np.arange(round(RATE / pace)) * pace
    spectrum = fft.rfft(np.sin(2 * np.pi * 100 / RATE * E_FOLD * np.expm1(time / E_FOLD)), SIZE)
    band = np.interp(fft.rfftfreq(SIZE, 1 / RATE), [100, 200, 6500, 7600], [0, 1, 1, 0])
    return np.asarray(band * spectrum.conj() / (power(spectrum) + 1e-6 * power(spectrum).max()))
