"""How far a clip played, once its start is known.

The speaker's response and the clocks' drift are fitted to the recording itself. Each frame then votes: does taking the
predicted sound away leave less than was there, or more? A vote is a ratio of powers, so noise and echo weaken it and
do not bias it. The clip stopped where the running total turns down for good.
"""

from typing import NamedTuple

import numpy as np

from rig.sensors.audio.analysis.signals import FREQUENCIES, HOP, RATE, TINY, Samples, Spectra, power, smooth, spectra

LOWEST = 300  # Hz: below this a small speaker's response is too steep to fit
_BAND = (FREQUENCIES >= LOWEST) & (FREQUENCIES <= 7000)
_SURE = 16.0  # the votes needed to call a clip cut
_LAST_FRAMES = 4  # A stop within these is the clip's own end.
_DOUBT = 8.0  # totals this near to the best cannot be told from it
_GAP = 0.1  # a fall of this share of the total is a gap in the sound
_MOST_UNHEARD = 0.1  # of the sound's energy
_MOST_DRIFT = 1e-3
_EVERY_SPEAKER = 3500  # Hz: up to here, silence cannot be put down to the speaker's range


class Course(NamedTuple):
    """Places are in samples from the clip's start."""

    support: float  # the total vote for the part that played
    earliest_end: int  # it was heard up to here
    latest_end: int
    end: int
    cut: bool
    played: Samples  # the clip's energy at each of FREQUENCIES, in the part that was heard
    heard: Samples  # and the energy with which it arrived
    covered: bool  # echo or noise hides so much of its end that it may as well have been cut
    outlasts: bool  # the recording ends while there is more of the clip to hear


def follow(recording: Samples, start: int, clip: Spectra) -> Course:
    """`recording` and the clip have both been high-passed at `LOWEST`."""
    places = np.arange(len(clip)) * float(HOP)
    places = places * (1 + _drift(recording, start, clip))
    heard, played = spectra(recording, start + places)[:, _BAND], clip[:, _BAND]
    inside = ((start + places >= 0) & (start + places <= len(recording) - HOP // 2))[:, None]
    level = power(heard)
    floor = 1e-5 * smooth(level, 7).max() + TINY
    with_clip = smooth(level, 7) + floor

    def tally(response: Spectra) -> tuple[Samples, Samples]:
        without_clip = smooth(power(heard - response * played), 7) + 0.01 * with_clip + floor
        votes = 0.5 * (inside * np.log(1.01 * with_clip / without_clip)).sum(axis=1)
        return np.concatenate([[0], np.cumsum(votes)]), without_clip

    weights = inside * np.ones_like(level)
    for _ in range(3):
        response = _response(heard, played, weights)
        totals, without_clip = tally(response)
        weights = inside / smooth(without_clip + 0.1 * with_clip, 1, 3)
        weights[np.argmax(totals) :] = 0
    fitted, response = response, _extend(response, played, int(np.argmax(totals >= 0.95 * totals.max())))
    totals, _ = tally(response)
    predicted = power(response * played).sum(axis=1)

    # A clip that drops out and comes back was not played whole either.
    fall = np.maximum.accumulate(totals) - totals
    if fall.max() > max(_SURE, _GAP * totals.max()):
        totals = totals[: np.argmax(fall) + 1]
    best = int(np.argmax(totals))

    edges = np.append(places, places[-1] + HOP) - HOP / 2
    near = np.flatnonzero(totals >= totals[best] - _DOUBT)
    likelihood = np.exp((totals - totals[best]) / 2)
    middle = int(np.searchsorted(np.cumsum(likelihood), likelihood.sum() / 2))
    unrecorded = predicted[start + places > len(recording) + HOP].sum()
    energy = np.zeros((2, len(FREQUENCIES)))
    energy[:, _BAND] = power(played[:best]).sum(axis=0) * np.array([np.ones(len(fitted)), power(fitted)])
    missed = (totals[best] - totals[-1]) * (middle < len(clip) - _LAST_FRAMES)
    return Course(
        float(totals[best]),
        round(edges[near[0]]),
        round(edges[near[-1]]),
        round(edges[middle]),
        cut=bool(missed > _SURE),
        played=energy[0],
        heard=energy[1],
        covered=bool(missed > _DOUBT or predicted[near[0] :].sum() > _MOST_UNHEARD * predicted.sum()),
        outlasts=bool(unrecorded > 0.002 * predicted.sum()),
    )


def _response(heard: Spectra, played: Spectra, weights: Samples) -> Spectra:
    """Weighted least squares at each frequency, shrunk to nothing where it could be chance."""
    products = weights * heard * played.conj()
    total = products.sum(axis=0)
    cross = smooth(total.real, 3) + 1j * smooth(total.imag, 3)
    chance = smooth(power(products).sum(axis=0), 3)
    trust = np.maximum(1 - chance / (power(cross) + TINY), 0)
    return np.asarray(trust * cross / (smooth((weights * power(played)).sum(axis=0), 3) + TINY))


def _extend(response: Spectra, played: Spectra, heard_to: int) -> Spectra:
    """Assume some response at frequencies that the clip only reaches after it was last heard.

    Otherwise a chirp that was cut would pass for a whole one through a speaker that ends at a cliff.
    """
    frequencies, energy = FREQUENCIES[_BAND], power(played)
    tried = energy[:heard_to].sum(axis=0) > 0.02 * energy.sum(axis=0)
    known = np.abs(response) * (tried & (energy.sum(axis=0) > 1e-3 * energy.sum(axis=0).max()))
    octaves = np.log2(frequencies[:, None] / frequencies)
    least = 0.3 * (known * 10 ** (np.minimum(30 * octaves, -10 * octaves) / 20)).max(
        axis=1
    )  # in dB an octave, down and up
    return np.where(~tried & (frequencies <= _EVERY_SPEAKER) & (np.abs(response) < least), least, response)


def _drift(recording: Samples, start: int, clip: Spectra) -> float:
    """By what share the clip is stretched. Each pass looks four times as far, and four times as closely."""
    drift, reach, count, group = 0.0, _MOST_DRIFT, RATE // HOP, 4
    while True:
        played = clip[:count]
        places = np.arange(len(played)) * float(HOP)
        products = (spectra(recording, start + places * (1 + drift)) * played.conj())[:, _BAND]
        size = smooth(np.abs(products), 3)
        products /= size + 0.01 * size.max(axis=0) + 1e-4 * size.max() + TINY
        firsts = np.arange(0, len(played), group)
        groups = np.add.reduceat(products, firsts)
        turn = 2j * np.pi * np.outer(places[firsts], FREQUENCIES[_BAND] / RATE)
        trials = np.linspace(-reach, reach, 51)
        groups, step = groups * np.exp(turn * trials[0]), np.exp(turn * (trials[1] - trials[0]))
        agreement = []
        for _ in trials:
            agreement.append(power(np.convolve(groups.sum(axis=0), np.ones(5))).sum())
            groups *= step
        drift += float(trials[np.argmax(agreement)])
        if count >= len(clip):
            return drift
        reach, count, group = reach / 4, count * 4, group * 4
