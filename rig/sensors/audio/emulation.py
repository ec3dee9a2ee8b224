"""A unit's small speaker, the room around it, and the bench's microphone. It needs the extra `audio`."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy import fft

from rig.core.errors import InputError, suggest
from rig.sensors.audio.analysis.signals import convolve, fast_length, stretched
from rig.sensors.audio.clips import RATE, Samples, synthesise
from rig.sensors.audio.conditions import Acoustics, AutomaticGain
from rig.sensors.audio.interface import SWEEP_VOLUME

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
    "auto-gain-microphone": "the sound card sets its own gain",
}
_PER_MS = RATE // 1000
_GAIN_BLOCK, _GAIN_MEMORY = 5, 4000  # ms
_WAVER = 120 * _PER_MS
_NOISE_BLOCK = 250 * _PER_MS
_FULL_VOLUME = 10
_SPEAKER = 400, 5500, 900  # Hz: its lowest, its highest and its resonance
_LEVEL = -14  # dB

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

    `seed` picks the unit and the noise, and `fixture` and `acoustics` the room. `faults` maps a name to a severity
    from 0 to 1. `pace` is the unit's crystal against the sound card's: above 1, a clip plays faster and higher.
    """

    rate = RATE

    def __init__(
        self,
        seed: int = 0,
        faults: Mapping[str, float] | None = None,
        fixture: int = 0,
        pace: float = 1,
        take: int = 0,
        acoustics: Acoustics | None = None,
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
        self._acoustics = acoustics = acoustics or Acoustics()
        self._impulse = self._speaker(_room(fixture, acoustics.echo_db, acoustics.echo_seconds), random)
        self._fixture = fixture
        self._bend = random.uniform(0.01, 0.04), random.uniform(0.02, 0.08)
        self._delay = round((random.uniform(3, 5) + 500 * self._faults["late-speaker"]) * _PER_MS)
        self._room_noise = _gain(acoustics.noise_db + random.normal(0, 0.2) + 40 * self._faults["noisy-room"])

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
        places = first + np.arange(count)
        if faults["unplugged-microphone"]:
            air = _gain(-55) * np.sin(2 * np.pi * 50 / RATE * places)
        else:
            air = self._levelled(start, end) if faults["auto-gain-microphone"] else self._air(first, count)
        hiss = self._noise(first, count, 0)
        heard = air * _gain(40 * faults["clipped-microphone"] - 20 * faults["quiet-microphone"]) + _gain(-84) * hiss
        if faults["stuttering-microphone"]:
            heard[places % (250 * _PER_MS) < 20 * _PER_MS] = 0
        return np.asarray(np.round(np.clip(heard, -1, 1) * 32767) / 32768)

    def close(self) -> None:
        self.playbacks.clear()

    def _air(self, first: int, count: int) -> Samples:
        air = self._sound(self.playbacks, self._impulse, first, count) + self._room_noise * self._room(first, count)
        if (level := self._acoustics.neighbour_db) is None:
            return air
        period, start = self._acoustics.neighbour_period, self._acoustics.neighbour_start
        turns = range((first // _PER_MS - start - 2000) // period, ((first + count) // _PER_MS - start) // period + 1)
        sweeps = [Playback(start + turn * period, "sweep", 1000, SWEEP_VOLUME) for turn in turns]
        return air + _gain(level) * self._sound(sweeps, _next_door(self._fixture), first, count, faultless=True)

    def _levelled(self, start: int, end: int) -> Samples:
        control, share = AutomaticGain.draw(self._seed), self._faults["auto-gain-microphone"]
        since = (start - _GAIN_MEMORY) // _GAIN_BLOCK * _GAIN_BLOCK
        blocks = (end - since) // _GAIN_BLOCK + 1
        air = self._air(since * _PER_MS, blocks * _GAIN_BLOCK * _PER_MS)
        gain, gains = 0.0, []
        for level in 10 * np.log10(np.mean(air.reshape(blocks, -1) ** 2, axis=1)):
            wanted = min(control.share * (control.target_db - level), control.most_db)
            if level <= control.gate_db:
                wanted = gain if control.shut_db is None else control.shut_db
            gain -= (wanted - gain) * np.expm1(
                -_GAIN_BLOCK / 1000 / (control.attack if wanted < gain else control.release)
            )
            gains.append(_gain(share * gain))
        air *= np.interp(np.arange(len(air)) / (_GAIN_BLOCK * _PER_MS), np.arange(blocks), gains)
        return air[(start - since) * _PER_MS : (end - since) * _PER_MS]

    def _speaker(self, room: Samples, random: np.random.Generator) -> Samples:
        muffling = _gain(-20 * self._faults["muffled-speaker"])
        impulse = _through_speaker(room, np.array(_SPEAKER) * random.normal(1, 0.03, 3), muffling)
        level = _gain(_LEVEL + random.normal(0, 0.7) - 20 * self._faults["quiet-speaker"])
        return np.asarray(impulse * level * (not self._faults["dead-speaker"]))

    def _sound(
        self, playbacks: list[Playback], impulse: Samples, first: int, count: int, *, faultless: bool = False
    ) -> Samples:
        drive = np.zeros(len(impulse) - 1 + count)
        origin = first - (len(impulse) - 1) - self._delay
        for start, clip, length, volume, stop, text in playbacks:
            begin = start * _PER_MS - origin
            played = round((length if stop is None else min(length, stop - start)) * _PER_MS / self._pace)
            low, high = max(begin, 0), min(begin + played, len(drive))
            if low < high:
                samples = _paced(clip, length, text, self._pace)[low - begin : high - begin]
                drive[low:high] += (samples if faultless else self._amplify(samples)) * volume / _FULL_VOLUME
        return convolve(drive, impulse)[len(impulse) - 1 :][:count] if drive.any() else np.zeros(count)

    def _amplify(self, samples: Samples) -> Samples:
        ceiling = 0.8 * (1 - 0.8 * self._faults["distorted-speaker"])
        samples = np.clip(samples, -ceiling, ceiling) * (0.8 / ceiling) ** 0.7  # about as loud as before
        return np.asarray(samples * (1 + samples * (self._bend[0] - self._bend[1] * samples)))

    def _room(self, first: int, count: int) -> Samples:
        """Its noise, with a level of 1 over the bands that a small speaker gives."""
        rumble, unrest = self._acoustics.rumble, self._acoustics.unrest_db
        if rumble:
            shape, seconds = _rumble(rumble), (first + np.arange(count)) / RATE
            noise = convolve(self._noise(first - len(shape), count + len(shape), 1), shape)[len(shape) :][:count]
            noise += 0.4 * rumble * np.sin(2 * np.pi * (400 + self._fixture % 2000) * seconds)
        else:
            noise = self._noise(first, count, 1)
        if unrest:
            knots = np.arange(first // _WAVER, (first + count) // _WAVER + 2)
            levels = [_gain(unrest * Random(f"{self._noise_seed} {knot}").gauss(0, 1)) for knot in knots]
            noise = noise * np.interp(first + np.arange(count), knots * _WAVER, levels)
        return noise

    def _noise(self, first: int, count: int, source: int) -> Samples:
        """Unit noise. Each block has its own seed, so no stretch depends on what was asked before."""
        blocks = range(first // _NOISE_BLOCK, (first + count) // _NOISE_BLOCK + 1)
        return np.hstack([_noise_block(self._noise_seed, n)[source] for n in blocks])[first % _NOISE_BLOCK :][:count]


@lru_cache(maxsize=16)
def _noise_block(seed: int, number: int) -> Samples:
    return np.random.default_rng([seed, 1, number % 2**64]).normal(size=(2, _NOISE_BLOCK))


def _rumble(share: float) -> Samples:
    frequencies = fft.rfftfreq(1024, 1 / RATE)
    shape = (1 + (frequencies / 150) ** 2) ** (-0.4 * share)
    return np.roll(fft.irfft(shape / np.sqrt(np.mean(shape**2 * (frequencies > 350)))), 512)


@lru_cache(maxsize=16)
def _paced(clip: str, length: int, text: str, pace: float) -> Samples:
    samples = _synthesise(clip, length, text)
    return samples if pace == 1 else stretched(samples, 1 / pace)


def _through_speaker(room: Samples, corners: Samples, muffling: float = 1) -> Samples:
    """Two filters of the second order, a resonance, and a grille."""
    size = fast_length(len(room) + 50 * _PER_MS)
    s = 1j * np.tan(np.pi * fft.rfftfreq(size))
    low, high, peak, grille = (s / np.tan(np.pi * corner / RATE) for corner in (*corners, 500))
    response = low**2 / ((low**2 + 2**0.5 * low + 1) * (high**2 + 2**0.5 * high + 1))
    response *= (1 + 0.25 * peak / (peak**2 + peak / 2 + 1)) * (1 + muffling * grille) / (1 + grille)
    return fft.irfft(fft.rfft(room, size) * response, size)[: len(room)]


@lru_cache(maxsize=4)
def _room(fixture: int, echo_db: float, seconds: float) -> Samples:
    """The direct sound, three walls, and a tail that dies away. The microphone's gain is set to suit."""
    random, length = np.random.default_rng([fixture % 2**64, 2]), round(seconds * RATE)
    tail = random.normal(size=length) * np.geomspace(1, 1e-3, length)
    tail[: 3 * _PER_MS] = 0
    impulse = _gain(echo_db) * tail / np.linalg.norm(tail)
    impulse[0] = 1
    impulse[random.integers(2 * _PER_MS, 15 * _PER_MS, 3)] += random.uniform(-1, 1, 3) * min(_gain(echo_db), 1.2)
    return np.asarray(1.08 * impulse / np.linalg.norm(impulse))


@lru_cache(maxsize=2)
def _next_door(fixture: int) -> Samples:
    return _gain(_LEVEL) * _through_speaker(_room(fixture + 1, 0, 0.3), np.array(_SPEAKER))


def _gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))
