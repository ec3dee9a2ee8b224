"""The project's own sounds, made from a name and a length. It needs numpy, from the extra `audio`.

Each name seeds its own noise, so no clip matches another. None fades to nothing, so a microphone can hear a late cut.
"""

import hashlib
import io
import wave
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rig.core.errors import InputError

Samples = NDArray[np.float64]
RATE = 32_000
_LONGEST = 600_000  # ms
_PEAK = 0.8
_FADE = 0.004  # seconds at each end, against a click


def synthesise(name: str, length: int, text: str = "") -> Samples:
    """Mono samples at `RATE`, lasting `length` ms. With a `text`, it is a babble that differs with the words."""
    if not 0 < length <= _LONGEST:
        raise InputError(f'the clip "{name}" must last from 1 to {_LONGEST} ms, not {length}')
    seed = hashlib.sha256(f"{name}\n{text}".encode(errors="replace")).digest()
    time = np.arange(length * RATE // 1000) / RATE
    recipe = _babble if text else _RECIPES.get(name, _chime)
    samples = recipe(time, np.random.default_rng(list(seed)))
    samples *= np.minimum(1, np.minimum(time, time[::-1]) / _FADE)
    return np.asarray(samples * (_PEAK / np.abs(samples).max()))


def wav_bytes(name: str, length: int, text: str = "") -> bytes:
    """The clip as a 16-bit WAV file."""
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(synthesise(name, length, text) * 32767).astype(np.int16).tobytes())
    return content.getvalue()


def _noise(time: Samples, random: np.random.Generator, low: float, high: float) -> Samples:
    """Noise of unit power, mostly between two frequencies."""
    size = 1 << len(time).bit_length()
    frequencies = np.fft.rfftfreq(size, 1 / RATE)
    shape = frequencies**2 / (frequencies**2 + low**2) / (1 + (frequencies / high) ** 2)
    noise = np.fft.irfft(np.fft.rfft(random.normal(size=size)) * shape)[: len(time)]
    return np.asarray(noise / noise.std())


def _tone(pitch: Samples) -> Samples:
    return np.asarray(np.sin(2 * np.pi * np.cumsum(pitch) / RATE))


def _decay(time: Samples, to: float) -> Samples:
    return np.asarray(to ** (time / time[-1]))


def _sweep(time: Samples, _: np.random.Generator) -> Samples:
    scale = len(time) / RATE / np.log(8000 / 100)
    return np.asarray(np.sin(2 * np.pi * 100 * scale * np.expm1(time / scale)))


def _launch(time: Samples, random: np.random.Generator) -> Samples:
    whistle = _tone(2600 * _decay(time, 0.35)) * np.minimum(1, 4 * time / time[-1])
    return np.asarray(_noise(time, random, 400, 3000) * _decay(time, 0.4) + 0.6 * whistle)


def _splash(time: Samples, random: np.random.Generator) -> Samples:
    plop = _tone(300 + 700 * np.minimum(time / 0.12, 1)) * np.exp(-time / 0.06)
    return _noise(time, random, 1200, 5000) * _decay(time, 0.25) + 2 * plop


def _explosion(time: Samples, random: np.random.Generator) -> Samples:
    blast = 1.5 * _noise(time, random, 60, 500) + 0.7 * _noise(time, random, 500, 3000)
    return np.asarray(np.tanh(blast * _decay(time, 0.15)))


def _sinking(time: Samples, random: np.random.Generator) -> Samples:
    groan = np.tanh(3 * _tone(420 * _decay(time, 0.5) * (1 + 0.03 * np.sin(2 * np.pi * 5 * time))))
    bubbles = _noise(time, random, 400, 2000) * (1 + 0.5 * np.sin(2 * np.pi * 9 * time))
    return np.asarray((bubbles + 0.5 * groan) * _decay(time, 0.4))


def _chime(time: Samples, random: np.random.Generator) -> Samples:
    pitch = random.uniform(600, 2000) * _decay(time, random.uniform(0.6, 1.6))
    return (_tone(pitch) + 0.6 * _noise(time, random, 500, 4000)) * _decay(time, 0.35)


def _babble(time: Samples, random: np.random.Generator) -> Samples:
    knots = np.arange(0, time[-1] + 0.1, 0.08)

    def wander(low: float, high: float) -> Samples:
        return np.asarray(np.interp(time, knots, random.uniform(low, high, len(knots))))

    voice = (_tone(wander(350, 900)) + 0.6 * _tone(wander(1000, 2400))) * (1 + _tone(wander(100, 150)))
    return (voice + 0.7 * _noise(time, random, 700, 4000)) * wander(0.4, 1)


_RECIPES: dict[str, Callable[[Samples, np.random.Generator], Samples]] = {
    "sweep": _sweep,
    "launch": _launch,
    "splash": _splash,
    "explosion": _explosion,
    "sinking": _sinking,
}
