"""Where a clip may start: a matched filter that needs to know nothing of the speaker or the room.

Clip and recording are each flattened in time and frequency, so that only their phases are compared, and only where
both have something to say. Each correlation is divided by the spread that unrelated phases would give. So the score
is in standard deviations, and one threshold serves for silence, noise and other sounds.
"""

from typing import NamedTuple

import numpy as np
from numpy import fft

from rig.sensors.audio.analysis.signals import (
    HOP,
    RATE,
    TINY,
    Samples,
    Spectra,
    excerpt,
    fast_length,
    high_pass,
    peaks,
    power,
    smooth,
    spectra,
    waveform,
)

_THRESHOLD = 3.3  # worth a closer look, though chance reaches it about once a minute
_LOWEST = 150  # Hz: beneath this are hum and rumble, and little from a small speaker
_OPENING = RATE  # Only the first second is matched, since over more the two clocks drift apart.
_ECHO = RATE // 20  # how long after the direct sound an echo may be the louder


class Flattened(NamedTuple):
    samples: Samples
    weights: Samples  # the power left in each frame and frequency

    def frames(self, first: int, last: int) -> "Flattened":
        return Flattened(self.samples[first * HOP : last * HOP], self.weights[first : last + 1])


class Candidate(NamedTuple):
    start: int
    score: float
    sharp: bool  # no other moment near by fits almost as well


def flatten_recording(samples: Samples) -> Flattened:
    frames = spectra(high_pass(samples, _LOWEST))
    level = smooth(power(frames), 5, 3) + TINY
    live = level[level.sum(axis=1) > 1e-12 * level.max()]  # An editor's digital silence is not the room's.
    noise = 1.4 * np.quantile(live[:: 1 + len(live) // 500], 0.2, axis=0) + 1e-8 * level.max()
    return _flatten(frames, level / (level + 4 * noise))


def flatten_opening(clip: Samples) -> tuple[int, Flattened]:
    """The sample at which a clip becomes loud, and its opening from there."""
    frames = spectra(high_pass(clip, _LOWEST))
    level = smooth(power(frames), 5, 3) + TINY
    loudness = power(spectra(high_pass(clip, 400))).sum(axis=1)
    first = max(int(np.argmax(loudness >= 0.003 * loudness.max())) - 2, 0)
    opening = slice(first, first + _OPENING // HOP)
    frames, level = frames[opening], level[opening]
    # What is far quieter than the sound before it will be lost in that sound's echo.
    fading = 0.75 ** np.arange(len(level))[:, None]
    masking = 0.1 * np.maximum.accumulate(level / fading) * fading + 0.003 * level.max(axis=0) + 1e-6 * level.max()
    return first * HOP, _flatten(frames, level / (level + masking))


def _flatten(frames: Spectra, trust: Samples) -> Flattened:
    flat = frames * (trust / np.sqrt(smooth(power(frames), 3) + TINY))
    weights = power(flat)
    samples = waveform(flat)
    # Any two clicks agree in phase at every frequency. Limiting the peaks stops that from passing for a match.
    energy = np.cumsum(np.pad(samples**2, (HOP // 2 + 1, HOP // 2)))
    limit = 3 * np.sqrt((energy[HOP + 1 :] - energy[: -HOP - 1]) / (HOP + 1))
    return Flattened(np.clip(samples, -limit, limit), weights)


def candidates(recording: Flattened, opening: Flattened) -> list[Candidate]:
    """The samples at which the opening may begin, the likeliest first."""
    scores = _scores(recording, opening)
    found = []
    for peak in peaks(scores, _THRESHOLD, 2 * _ECHO):
        rivals = np.count_nonzero(scores[max(peak - _ECHO, 0) : peak + _ECHO] > 0.6 * scores[peak])
        start = first_arrival(scores, peak, _THRESHOLD)
        sharp = start == peak and rivals <= RATE // 500
        found.append(Candidate(start - len(opening.samples), float(scores[peak]), bool(sharp)))
    return sorted(found, key=lambda candidate: -candidate.score)


def sharpen(recording: Samples, opening: Samples, start: int) -> int | None:
    """A tone matches itself at any shift. Dividing by its spectrum leaves its edges, which match at only one."""
    reach = 3 * _ECHO
    heard = excerpt(recording, start - reach, len(opening) + 3 * reach)
    size = fast_length(len(heard) + reach)
    played = fft.rfft(opening, size)
    cross, strength = fft.rfft(heard, size) * played.conj(), power(played)
    envelopes = [
        np.abs(fft.ifft(cross / (strength + noise * strength.mean() + TINY), size))[: 2 * reach]
        for noise in (2e-2, 2e-4)
    ]
    prominences = [envelope.max() / (np.quantile(envelope, 0.9) + TINY) for envelope in envelopes]
    if max(prominences) < 2.8:
        return None
    envelope = envelopes[int(np.argmax(prominences))]
    return start - reach + first_arrival(envelope, int(np.argmax(envelope)))


def _scores(recording: Flattened, opening: Flattened) -> Samples:
    lead = len(opening.samples)
    length = lead + len(recording.samples)
    size = fast_length(length)
    heard, played = (fft.rfft(each.samples.astype(np.float32), size) for each in (recording, opening))
    # The envelope, since a speaker turns the phase and may be wired either way round.
    envelope = np.roll(np.abs(fft.ifft(heard * played.conj(), size)), lead)[:length]
    spread = chance_spread(recording.weights, opening.weights)
    return np.asarray(envelope / np.interp(np.arange(length), HOP * np.arange(len(spread)), spread))


def chance_spread(recording: Samples, opening: Samples) -> Samples:
    """From the two sets of weights: the correlation that unrelated sounds would give, for each frame of lag."""
    chance = np.zeros(len(recording) + len(opening) - 1)
    for lag, shared in enumerate(opening[::-1] @ recording.T):
        chance[lag : lag + len(shared)] += shared
    # HOP makes the mean square score of unrelated noise just under 1.
    return np.asarray(np.sqrt(chance + 1e-4 * chance.max() + TINY) / HOP)


def first_arrival(scores: Samples, peak: int, least: float = 0) -> int:
    """The direct sound, of which `peak` may be an echo."""
    begin = max(peak - _ECHO, 0)
    before = scores[begin : peak + 2]
    height = max(0.6 * scores[peak], 4 * float(np.median(before)), least)
    arrivals = peaks(before, height, RATE // 1000)
    return int(begin + arrivals[0] if arrivals else peak)
