"""Where a clip may be playing too fast or too slowly for the plain matched filter to find it.

A clock that is 1% off moves the end of a half-second by 5 ms, which is many cycles. So the clip's opening is matched
at each of a row of stretches. One band of it is enough, which keeps the transforms short.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy import fft
from numpy.typing import NDArray

from rig.sensors.audio.analysis.search import Flattened, chance_spread
from rig.sensors.audio.analysis.signals import FREQUENCIES, HOP, RATE, Samples, excerpt, peaks, vertex

Filters = NDArray[np.complex64]

MOST_STRETCH = 0.012
_STRETCHES = 1 + np.linspace(-MOST_STRETCH, MOST_STRETCH, 41)
_NOMINAL = len(_STRETCHES) // 2
_LENGTH = 62 * HOP  # of the opening: about half a second
_BLOCK = 1 << 15
_STEP = _BLOCK - 64 * HOP
_WIDTH = 3200  # Hz
_WHOLE_BAND = slice(300 * _BLOCK // RATE, 6000 * _BLOCK // RATE)
_VAGUE = 5  # stretches that fit about equally
_COARSE = 4  # samples of the recording for each score
_THRESHOLD = 3.9  # The plain filter's, raised since there are more tries.
_BETTER = 1.03  # by which a stretch must beat the clip as it is


class Stretch(NamedTuple):
    """Near this sample of the recording, the opening lasts `factor` times as long as it should."""

    place: int
    factor: float


class PaceFilter:
    def __init__(self, opening: Flattened) -> None:
        weights = opening.weights[: _LENGTH // HOP]
        lows = np.arange(300, RATE // 2 - _WIDTH, 500)
        bands = (lows[:, None] <= FREQUENCIES) & (lows[:, None] + _WIDTH > FREQUENCIES)
        held = bands @ weights.sum(axis=0)
        choice = int(np.argmax(held >= 0.7 * held.max()))  # The lowest that will do, since a stretch harms it least.
        self._weights = weights * bands[choice]
        self._band = slice(lows[choice] * _BLOCK // RATE, (lows[choice] + _WIDTH) * _BLOCK // RATE)
        self._filters = _filters(opening.samples[:_LENGTH], self._band)
        self._opening = opening.samples

    @cached_property
    def _whole_filters(self) -> Filters:
        return _filters(self._opening, _WHOLE_BAND)

    def stretches(self, recording: Flattened, apart: int) -> list[Stretch]:
        """The places, at least `apart` samples from each other, at which some stretch fits better than none."""
        lead = len(self._weights) * HOP
        spread = chance_spread(recording.weights, self._weights)
        found = []
        for first in range(0, lead + len(recording.samples), _STEP):
            block = fft.rfft(excerpt(recording.samples, first - lead, _BLOCK))[self._band].astype(np.complex64)
            scores = np.abs(fft.ifft(self._filters * block, _BLOCK // _COARSE)[:, : _STEP // _COARSE])
            places = first + _COARSE * np.arange(scores.shape[1])
            best = scores.max(axis=0) / (_COARSE * np.interp(places, HOP * np.arange(len(spread)), spread))
            for peak in peaks(best, _THRESHOLD, RATE // 10 // _COARSE):
                rows = scores[:, max(peak - 60, 0) : peak + 60].max(axis=1)
                found.append((best[peak], int(places[peak]) - lead, rows))
        kept: list[Stretch] = []
        for _, place, rows in sorted(found, key=lambda each: -each[0]):
            if all(abs(place - other.place) >= apart for other in kept):
                kept.append(Stretch(place, self._factor(recording, place, rows)))
        return [stretch for stretch in kept if stretch.factor != 1]

    def _factor(self, recording: Flattened, place: int, rows: Samples) -> float:
        if np.count_nonzero(rows > 0.9 * rows.max()) > _VAGUE:
            # A chirp that is stretched is much like one that is late. The whole opening tells them apart.
            block = fft.rfft(excerpt(recording.samples, place - 4 * HOP, _BLOCK))[_WHOLE_BAND].astype(np.complex64)
            rows = np.abs(fft.ifft(self._whole_filters * block, _BLOCK // 2)[:, : 4 * HOP]).max(axis=1)
        if rows.max() < _BETTER * rows[_NOMINAL]:
            return 1
        return float(np.interp(vertex(rows), np.arange(len(rows)), _STRETCHES))


def _filters(opening: Samples, band: slice) -> Filters:
    """A row for each stretch. To stretch a sound is to squeeze its spectrum."""
    fine = fft.rfft(opening, 8 * _BLOCK).conj()
    wanted = 8 * np.outer(_STRETCHES, np.arange(band.start, band.stop))
    return np.interp(wanted, np.arange(len(fine)), fine).astype(np.complex64)
