"""A speaker's level, response, distortion and delay, from the test mode's sweep.

Dividing the recording's spectrum by the sweep's leaves the impulse response. Since the sweep is exponential, each
harmonic leaves an impulse of its own, a fixed time earlier (Farina's method).
"""

from functools import cache

import numpy as np
from scipy import fft

from rig.core.errors import BenchError
from rig.sensors.audio.analysis.calibration import LEAD, OCTAVES, TAPS, Sweep
from rig.sensors.audio.analysis.hearing import check_microphone
from rig.sensors.audio.analysis.search import first_arrival
from rig.sensors.audio.analysis.signals import RATE, Samples, Spectra, decibels, excerpt, loudness, power, resample

SWEEP_BEFORE = 300  # ms of the silent room that a measurement needs before the order to play
SWEEP_AFTER = 1700  # ms after the order
_HEARD = 1100  # ms of the sweep and its echo
LEVEL_TOLERANCE = 4.0  # dB

_SCALE = RATE / np.log(8000 / 100)  # samples in which the pitch rises by a factor of e
_SIZE = 3 * RATE
_MS = RATE // 1000
_LATEST = 600 * _MS
_LOUD_ROOM = 12.0  # dB above the calibrated room


def measure_sweep(
    samples: Samples, rate: int, calibration: Sweep | None = None, tolerance: float = LEVEL_TOLERANCE
) -> Sweep | None:
    """`samples` run from `SWEEP_BEFORE` ms before the order to `SWEEP_AFTER` ms after. None means no sweep was heard.

    Without a calibration, a microphone that is unplugged or turned down cannot be told from a bad speaker.
    `tolerance` is the change of level, in dB, at which the unit would be blamed.
    """
    spare = len(samples) * 1000 / rate - SWEEP_BEFORE - _HEARD  # how late a sweep can be, and still be all there
    check_microphone(samples, rate, calibration)
    samples = resample(samples - samples.mean(), rate)[: (SWEEP_BEFORE + SWEEP_AFTER) * _MS]
    noise = loudness(samples[: (SWEEP_BEFORE - 30) * _MS])
    sweep = _analyse(samples, noise) if spare > 0 else None
    if spare < ((sweep.delay_ms or 0) if sweep else _LATEST / _MS - 1):
        raise BenchError(f"the recording stops too soon; a sweep needs {SWEEP_AFTER} ms after the order")
    if calibration:
        _check_fixture(sweep, noise - calibration.noise_db, calibration, tolerance)
    return sweep


def _analyse(samples: Samples, noise: float) -> Sweep | None:
    analytic = 2 * fft.ifft(fft.rfft(samples, _SIZE) * _inverse(), _SIZE)
    envelope, order = np.abs(analytic[: SWEEP_BEFORE * _MS + _LATEST]), SWEEP_BEFORE * _MS
    peak = int(np.argmax(envelope))
    if envelope[peak] < 8 * np.median(excerpt(envelope, max(peak - 100 * _MS, 0), 100 * _MS)):
        return None
    arrival = first_arrival(envelope, peak)
    impulse = np.roll(analytic.real, RATE - arrival)  # The direct sound is now at sample RATE.
    whole = impulse[RATE - LEAD : RATE + 100 * _MS]
    octaves = [_gain(whole, centre / 2**0.5, centre * 2**0.5) / 2 for centre in OCTAVES]  # A sine's mean square is 1/2.
    level = decibels(float(np.mean(octaves)))
    return Sweep(
        level_db=level,
        response_db=tuple(decibels(octave) - level for octave in octaves),
        distortion=_distortion(impulse),
        delay_ms=(arrival - order) / _MS,
        noise_db=noise,
        impulse=tuple((whole[:TAPS] * np.minimum(1, np.linspace(4, 0, TAPS))).tolist()),
    )


def _distortion(impulse: Samples) -> float:
    """Harmonics and fundamental are compared at the same frequencies, so the room's response cancels."""

    def burst(place: int) -> float:
        return _gain(impulse[place - LEAD : place + 7 * _MS], 1000, 5000)

    places = [RATE - round(_SCALE * np.log(harmonic)) for harmonic in range(2, 6)]
    # Noise is taken from just before each harmonic, since a passing noise falls on only some of them.
    harmonics = sum(burst(place) - (burst(place - 11 * _MS) + burst(place - 22 * _MS)) / 2 for place in places)
    return float(np.sqrt(max(harmonics, 0) / burst(RATE)))


def _gain(impulse: Samples, low: float, high: float) -> float:
    """The mean power gain between two frequencies."""
    size = 2048
    return float(power(fft.rfft(impulse, size))[round(low * size / RATE) : round(high * size / RATE)].mean())


def _check_fixture(sweep: Sweep | None, noise_change: float, calibration: Sweep, tolerance: float) -> None:
    """A change of gain moves the room's noise along with the sweep. A bad speaker moves only the sweep."""
    if noise_change > _LOUD_ROOM:
        raise BenchError(f"the microphone hears {noise_change:.0f} dB more noise than at calibration; quieten the room")
    level_change = sweep.level_db - calibration.level_db if sweep else -np.inf
    alike = abs(noise_change) > 1 and noise_change * level_change > 0
    explained = abs(level_change - noise_change) < LEVEL_TOLERANCE or abs(noise_change) > 6
    if abs(level_change) > tolerance and alike and explained:
        raise BenchError(
            f"the room's noise has changed by {noise_change:+.0f} dB along with the sweep; "
            "check the microphone's gain and cable, or calibrate again"
        )


@cache
def _inverse() -> Spectra:
    spectrum = fft.rfft(np.sin(2 * np.pi * 100 / RATE * _SCALE * np.expm1(np.arange(RATE) / _SCALE)), _SIZE)
    band = np.interp(fft.rfftfreq(_SIZE, 1 / RATE), [100, 200, 6500, 7600], [0, 1, 1, 0])
    return np.asarray(band * spectrum.conj() / (power(spectrum) + 1e-6 * power(spectrum).max()))
