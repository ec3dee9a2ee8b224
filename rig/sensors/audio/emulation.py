"""A unit's small speaker, the room around it, and the bench's microphone. It needs the extra `audio`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import signal

from rig.core.errors import InputError, suggest
from rig.sensors.audio.clips import RATE, Samples, synthesise

# What each fault does at a severity of 1. Its effect grows from nothing at 0, unless it is all or nothing.
SPEAKER_FAULTS = {
    "dead-speaker": "the speaker makes no sound",
    "quiet-speaker": "the speaker is 20 dB too quiet",
    "distorted-speaker": "the amplifier clips at a fifth of the peak",
    "late-speaker": "sound comes 500 ms late",
    "muffled-speaker": "a blocked grille takes 20 dB from the treble",
}
MICROPHONE_FAULTS = {
    "dead-microphone": "the sound card gives only zeros",
    "unplugged-microphone": "the sound card gives only its own hiss and hum",
    "clipped-microphone": "the microphone's gain is 40 dB too high",
    "quiet-microphone": "the microphone's gain is 20 dB too low",
    "stuttering-microphone": "the sound card gives zeros for 20 ms in every 250",
    "noisy-room": "the room is 40 dB louder",
}
_PER_MS = RATE // 1000
_ECHO = 250 * _PER_MS
_NOISE_BLOCK = 250 * _PER_MS
_FULL_VOLUME = 10

_synthesise = lru_cache(maxsize=16)(synthesise)


class Playback(NamedTuple):
    """A clip that the firmware played. Times are ms on the bench's clock, and the volume is from 0 to 10."""

    start: int
    clip: str
    length: int
    volume: int
    stop: int | None = None
    text: str = ""


class EmulatedMicrophone:
    """What a microphone hears of one unit. The same moment always gives the same samples.

    `seed` picks the unit and the noise, and `fixture` the room. `faults` maps a name to a severity from 0 to 1.
    `pace` is the unit's crystal against the sound card's: above 1, a clip plays faster and higher.
    """

    rate = RATE

    def __init__(
        self, seed: int = 0, faults: Mapping[str, float] | None = None, fixture: int = 0, pace: float = 1, take: int = 0
    ) -> None:
        self._faults = dict.fromkeys(SPEAKER_FAULTS | MICROPHONE_FAULTS, 0.0)
        for name, severity in (faults or {}).items():
            if name not in self._faults:
                raise InputError(f'there is no fault "{name}"; {suggest(name, self._faults)}')
            if not 0 <= severity <= 1:
                raise InputError(f'the severity of "{name}" must be from 0 to 1, not {severity}')
            self._faults[name] = severity
        self.playbacks: list[Playback] = []
        self._seed, self._pace = seed % 2**64, pace
        self._noise_seed = (seed + take) % 2**64  # each take of one unit has other noise
        random = np.random.default_rng([self._seed, 0])
        self._impulse = self._speaker(_room(fixture), random)
        self._bend = random.uniform(0.01, 0.04), random.uniform(0.02, 0.08)
        self._delay = round((random.uniform(3, 5) + 500 * self._faults["late-speaker"]) * _PER_MS)
        self._room_noise = _gain(-62 + random.normal(0, 0.2) + 40 * self._faults["noisy-room"])

    def play(self, time: int, clip: str, length: int, volume: int, text: str = "") -> None:
        """Start a clip, which ends any other."""
        self.stop(time)
        self.playbacks.append(Playback(time, clip, length, volume, text=text))

    def stop(self, time: int) -> None:
        if self.playbacks and self.playbacks[-1].stop is None:
            self.playbacks[-1] = self.playbacks[-1]._replace(stop=time)

    def samples(self, start: int, end: int) -> Samples:
        faults, first, count = self._faults, start * _PER_MS, (end - start) * _PER_MS
        if faults["dead-microphone"] or not count:
            return np.zeros(count)
        room, hiss = self._noise(first, count)
        places = first + np.arange(count)
        if faults["unplugged-microphone"]:
            air = _gain(-55) * np.sin(2 * np.pi * 50 / RATE * places)
        else:
            air = self._sound(first, count) + self._room_noise * room
        heard = air * _gain(40 * faults["clipped-microphone"] - 20 * faults["quiet-microphone"]) + _gain(-84) * hiss
        if faults["stuttering-microphone"]:
            heard[places % (250 * _PER_MS) < 20 * _PER_MS] = 0
        return np.asarray(np.round(np.clip(heard, -1, 1) * 32767) / 32768)

    def close(self) -> None:
        self.playbacks.clear()

    def _speaker(self, room: Samples, random: np.random.Generator) -> Samples:
        low, high, resonance = np.array([400, 5500, 900]) * random.normal(1, 0.03, 3)
        impulse = signal.sosfilt(signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos"), room)
        impulse += 0.5 * signal.lfilter(*signal.iirpeak(resonance, 2, fs=RATE), impulse)
        bass = signal.lfilter(*signal.butter(1, 500, fs=RATE), impulse)
        impulse = bass + (impulse - bass) * _gain(-20 * self._faults["muffled-speaker"])
        level = _gain(-14 + random.normal(0, 0.7) - 20 * self._faults["quiet-speaker"])
        return np.asarray(impulse * level * (not self._faults["dead-speaker"]))

    def _sound(self, first: int, count: int) -> Samples:
        drive = np.zeros(_ECHO - 1 + count)
        origin = first - (_ECHO - 1) - self._delay
        for start, clip, length, volume, stop, text in self.playbacks:
            begin = start * _PER_MS - origin
            played = round((length if stop is None else min(length, stop - start)) * _PER_MS / self._pace)
            low, high = max(begin, 0), min(begin + played, len(drive))
            if low < high:
                samples = _paced(clip, length, text, round(length * _PER_MS / self._pace))[low - begin : high - begin]
                drive[low:high] += self._amplify(samples) * volume / _FULL_VOLUME
        return np.asarray(signal.fftconvolve(drive, self._impulse, "valid")) if drive.any() else np.zeros(count)

    def _amplify(self, samples: Samples) -> Samples:
        ceiling = 0.8 * (1 - 0.8 * self._faults["distorted-speaker"])
        samples = np.clip(samples, -ceiling, ceiling) * (0.8 / ceiling) ** 0.7  # about as loud as before
        return np.asarray(samples * (1 + samples * (self._bend[0] - self._bend[1] * samples)))

    def _noise(self, first: int, count: int) -> Samples:
        """Two rows of unit noise. Each block has its own seed, so no stretch depends on what was asked before."""
        blocks = range(first // _NOISE_BLOCK, (first + count) // _NOISE_BLOCK + 1)
        return np.hstack([_noise_block(self._noise_seed, n) for n in blocks])[:, first % _NOISE_BLOCK :][:, :count]


@lru_cache(maxsize=8)
def _noise_block(seed: int, number: int) -> Samples:
    return np.random.default_rng([seed, 1, number % 2**64]).normal(size=(2, _NOISE_BLOCK))


@lru_cache(maxsize=16)
def _paced(clip: str, length: int, text: str, count: int) -> Samples:
    samples = _synthesise(clip, length, text)
    return samples if count == len(samples) else np.asarray(signal.resample(samples, count))


@lru_cache(maxsize=4)
def _room(fixture: int) -> Samples:
    """The direct sound, three walls, and a tail that dies away."""
    random = np.random.default_rng([fixture % 2**64, 2])
    tail = random.normal(size=_ECHO) * np.geomspace(1, 1e-3, _ECHO)
    tail[: 3 * _PER_MS] = 0
    impulse = 0.3 * tail / np.linalg.norm(tail)
    impulse[0] = 1
    impulse[random.integers(2 * _PER_MS, 15 * _PER_MS, 3)] += random.uniform(-0.3, 0.3, 3)
    return np.asarray(impulse)


def _gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))
