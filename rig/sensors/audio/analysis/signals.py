"""What every analysis shares: one sample rate, and short-time spectra."""

from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage, signal

Samples = NDArray[np.float64]
Spectra = NDArray[np.complex128]  # one row a frame, one column a frequency

RATE = 16_000
FRAME = 256
HOP = FRAME // 2
FREQUENCIES = np.fft.rfftfreq(FRAME, 1 / RATE)
TINY = 1e-30
_WINDOW = np.hanning(FRAME + 1)[:-1]


def resample(samples: Samples, rate: int) -> Samples:
    """From `rate` to the rate of the analysis."""
    ratio = Fraction(RATE, rate).limit_denominator(2000)
    return np.asarray(signal.resample_poly(samples, ratio.numerator, ratio.denominator), dtype=np.float64)


@cache
def _high_pass_sections(corner: float) -> Samples:
    return np.asarray(signal.butter(4, corner, "highpass", fs=RATE, output="sos"))


def high_pass(samples: Samples, corner: float) -> Samples:
    # An offset would ring as a step. The dither keeps digital silence from decaying into slow subnormal numbers.
    dithered = samples - samples[0]
    dithered[::2] += 1e-20
    return np.asarray(signal.sosfilt(_high_pass_sections(corner), dithered))


def excerpt(samples: Samples, start: int, length: int) -> Samples:
    """A slice that may reach past either end, where it is silent."""
    taken = np.zeros(length)
    inside = samples[max(start, 0) : max(start + length, 0)]
    taken[max(-start, 0) :][: len(inside)] = inside
    return taken


def spectra(samples: Samples, centres: Samples | None = None) -> Spectra:
    """Frames centred on every `HOP`th sample, or on `centres`, which rise and may fall between samples."""
    places = np.arange(0, len(samples) + HOP, HOP) if centres is None else np.round(centres).astype(int)
    padded = excerpt(samples, places[0] - HOP, places[-1] - places[0] + FRAME)
    frames = np.lib.stride_tricks.sliding_window_view(padded, FRAME)[places - places[0]]
    result: Spectra = fft.rfft(frames * _WINDOW)
    if centres is not None:
        result *= np.exp(2j * np.pi * np.outer(centres - places, FREQUENCIES / RATE))
    return result


def waveform(frames: Spectra) -> Samples:
    """The inverse of `spectra`."""
    pieces = fft.irfft(frames)
    return np.asarray(pieces[:-1, HOP:] + pieces[1:, :HOP]).ravel()


def power(frames: Spectra) -> Samples:
    return frames.real**2 + frames.imag**2


def smooth(values: Samples, bins: int, frames: int = 1) -> Samples:
    # Not a running sum, whose rounding errors would swamp the quiet cells that follow loud ones.
    values = ndimage.correlate1d(values, np.full(bins, 1 / bins), axis=-1)
    return ndimage.correlate1d(values, np.full(frames, 1 / frames), axis=0) if frames > 1 else values


def decibels(mean_square: float) -> float:
    return float(10 * np.log10(mean_square + TINY))


def loudness(samples: Samples) -> float:
    """RMS in dB against full scale, leaving out hum and rumble."""
    filtered = high_pass(samples, 350)
    return decibels(float(np.mean(filtered[min(FRAME, len(filtered) // 2) :] ** 2)))
