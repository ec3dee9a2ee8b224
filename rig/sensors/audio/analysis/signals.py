"""What every analysis shares: one sample rate, and short-time spectra.

It is all done with numpy, because importing scipy.signal takes longer than testing an emulated unit.
"""

from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy import fft
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Spectra = NDArray[np.complex128]  # one row a frame, one column a frequency

RATE = 16_000
FRAME = 256
HOP = FRAME // 2
FREQUENCIES = np.fft.rfftfreq(FRAME, 1 / RATE)
TINY = 1e-30
_WINDOW = np.hanning(FRAME + 1)[:-1]


def fast_length(least: int) -> int:
    """The first length from here at which a transform is quick."""
    return min(odd << (-(-least // odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15, 25, 27, 45))


def resample(samples: Samples, rate: int) -> Samples:
    """From `rate` to the rate of the analysis."""
    if rate == RATE:
        return samples
    up, down = Fraction(RATE, rate).limit_denominator(50_000).as_integer_ratio()
    periods = fast_length((len(samples) + rate // 100) // down + 1)
    offset = samples.mean()  # It would ring at both ends.
    spectrum = fft.rfft(samples - offset, periods * down)[: periods * min(up, down) // 2 + 1]
    edge = len(spectrum) // 16
    spectrum[len(spectrum) - edge :] *= np.hanning(2 * edge)[edge:]
    return np.asarray(fft.irfft(spectrum, periods * up)[: -(-len(samples) * up // down)] * (up / down) + offset)


def stretched(samples: Samples, factor: float) -> Samples:
    """The same sound, lasting `factor` times as long."""
    size = fast_length(len(samples) + FRAME)
    fine = 8 * fft.irfft(fft.rfft(samples, size), 8 * size)
    places = np.arange(round(len(samples) * factor)) * (8 / factor)
    return np.asarray(np.interp(places, np.arange(len(fine)), fine))


def convolve(samples: Samples, impulse: Samples) -> Samples:
    length = len(samples) + len(impulse) - 1
    size = fast_length(length)
    return fft.irfft(fft.rfft(samples, size) * fft.rfft(impulse, size), size)[:length]


def high_pass(samples: Samples, corner: float) -> Samples:
    """A Butterworth filter of the fourth order."""
    size = fast_length(len(samples) + round(12 * RATE / corner))
    spectrum = fft.rfft(samples - samples[0], size)  # An offset would ring as a step.
    return fft.irfft(spectrum * _high_pass_response(size, corner), size)[: len(samples)]


@lru_cache(maxsize=8)
def _high_pass_response(size: int, corner: float) -> Spectra:
    s = 1j * np.tan(np.pi * fft.rfftfreq(size)) / np.tan(np.pi * corner / RATE)
    square = s * s
    return np.asarray(square * square / ((square + 0.7653669 * s + 1) * (square + 1.8477591 * s + 1)))


def peaks(values: Samples, height: float, distance: int) -> list[int]:
    """The local maxima that reach `height`, in order. Of two that are nearer than `distance`, the higher."""
    inner = values[1:-1]
    found = 1 + np.flatnonzero((inner >= height) & (inner > values[:-2]) & (inner >= values[2:]))
    free, kept = np.ones(len(values), bool), []
    for peak in found[np.argsort(-values[found])].tolist():
        if free[peak]:
            kept.append(peak)
            free[max(peak - distance + 1, 0) : peak + distance] = False
    return sorted(kept)


def vertex(values: Samples) -> float:
    """Where the highest value lies, between the samples, by a parabola."""
    top = int(np.argmax(values))
    if not 0 < top < len(values) - 1:
        return top
    before, at, after = values[top - 1 : top + 2]
    return float(top + (before - after) / (2 * (before - 2 * at + after) - TINY))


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
    values = _moving_mean(values.T, bins).T
    return _moving_mean(values, frames)


def _moving_mean(values: Samples, count: int) -> Samples:
    # Not a running sum, whose rounding errors would swamp the quiet cells that follow loud ones.
    if count == 1:
        return values
    padded = np.concatenate([values[: count // 2][::-1], values, values[::-1][: count // 2]])
    total = padded[: len(values)].copy(order="K")
    for shift in range(1, len(padded) - len(values) + 1):
        total += padded[shift : shift + len(values)]
    return total / count


def decibels(mean_square: float) -> float:
    return float(10 * np.log10(mean_square + TINY))


def loudness(samples: Samples) -> float:
    """RMS in dB against full scale, leaving out hum and rumble."""
    filtered = high_pass(samples, 350)
    return decibels(float(np.mean(filtered[min(FRAME, len(filtered) // 2) :] ** 2)))
