"""Recordings through random speakers and rooms. It shares nothing with the analysis or with the emulated board."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import interpolate, signal

Samples = NDArray[np.float64]
RATE = 48_000


@dataclass(frozen=True)
class Room:
    impulse: Samples
    stretch: float
    noise_slope: float  # 0 is white, 0.5 pink
    rate: int

    @classmethod
    def draw(cls, random: np.random.Generator) -> Self:
        time = np.arange(RATE * 6 // 10) / RATE
        tail = random.normal(size=len(time)) * 10 ** (-3 * time / random.uniform(0.1, 0.6)) * (time > 0.003)
        echoes = tail * 10 ** (-random.uniform(0, 15) / 20) / np.linalg.norm(tail)
        echoes[0] = 1
        for _ in range(random.integers(5)):
            echoes[random.integers(RATE // 500, RATE // 25)] += random.uniform(-0.6, 0.6)
        band = random.uniform(250, 700), random.uniform(3500, 7000)
        impulse = signal.sosfilt(signal.butter(random.integers(1, 5), band, "bandpass", fs=RATE, output="sos"), echoes)
        resonance = signal.lfilter(*signal.iirpeak(random.uniform(700, 3000), 3, fs=RATE), impulse)
        return cls(
            random.choice([-1, 1]) * (impulse + random.uniform(0, 1) * resonance),
            1 + random.choice([150e-6, 0.01]) * random.uniform(-1, 1),
            random.choice([0, 0, 0.5]),
            int(random.choice([16_000, 22_050, 44_100, 48_000])),
        )

    def record(self, clip: Samples, start: float, snr: float, random: np.random.Generator, cut: float = 1e9) -> Samples:
        """`clip` is at `RATE`. The ratio is of the whole clip's mean power, as it arrives, to that of all the noise."""
        time = np.arange(round((start + 0.7) * RATE) + len(clip)) / RATE - start
        drive = np.nan_to_num(
            interpolate.CubicSpline(np.arange(len(clip)) / RATE, clip, extrapolate=False)(time / self.stretch)
        )
        loudness = np.linalg.norm(signal.fftconvolve(clip, self.impulse)) / np.sqrt(len(clip))
        sound = signal.fftconvolve(drive * (time < cut), self.impulse)[: len(time)] / loudness
        sound = signal.resample_poly(sound, self.rate, RATE)
        return np.asarray(0.02 * (sound + 10 ** (-snr / 20) * self.noise(len(sound), random)))

    def noise(self, count: int, random: np.random.Generator) -> Samples:
        size = 1 << count.bit_length()
        shape = np.maximum(np.fft.rfftfreq(size, 1 / self.rate), 50) ** -self.noise_slope
        noise = np.fft.irfft(np.fft.rfft(random.normal(size=size)) * shape)[:count]
        return np.asarray(noise / noise.std())
