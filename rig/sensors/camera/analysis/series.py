"""The keys' light in every frame of every card, and how far it scatters from frame to frame."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.cards import DARK_CARD, Shots
from rig.sensors.camera.analysis.grid import Grid
from rig.sensors.camera.analysis.pixels import SATURATED
from rig.sensors.camera.interface import Array, Card


class Scatter(NamedTuple):
    """Standard deviations from frame to frame, each as a share of the light that it is of."""

    banding: float
    """Of the LEDs' light. An exposure catches more or fewer turns of their scan."""
    flicker: float
    """Of the room's light."""


class FrameSeries:
    def __init__(self, shots: Shots, grid: Grid) -> None:
        self.shots, self.grid = shots, grid
        self.clipped = np.zeros(grid.panel.lights, bool)
        """The keys that were too bright for the camera in a card of single dies."""
        self._light: dict[Card, list[Array]] = {}
        self._rims = [grid.rim_light(frame) for frame in shots.darks]
        for card, frames in shots.frames.items():
            for frame in frames:
                self._add(card, frame)

    def repeat(self, card: Card, times: int) -> None:
        """Frames in a row walk through a scan's phases. Frames a round of cards apart might all meet the same one."""
        for _ in range(times):
            self._add(card, frame := self.shots.take(card))
            if card == DARK_CARD:
                self._rims.append(self.grid.rim_light(frame))

    def count(self, card: Card) -> int:
        return len(self._light[card])

    def each(self, card: Card) -> Array:
        """What the card adds to the dark unit: by frame, key and colour."""
        added: Array = np.array(self._light[card]) - self.dark
        return added

    def mean(self, cards: Sequence[Card]) -> Array:
        """By card, key and colour."""
        added: Array = np.array([np.mean(self._light[card], axis=0) for card in cards]) - self.dark
        return added

    @property
    def dark(self) -> Array:
        dark: Array = np.mean(self._light[DARK_CARD], axis=0)
        return dark

    @property
    def dark_rims(self) -> Array:
        rims: Array = np.mean(self._rims, axis=0)
        return rims

    def scatter(self) -> Scatter:
        darks = np.sum(self._light[DARK_CARD], axis=2)
        flicker = float(np.percentile(darks.std(axis=0, ddof=1) / darks.mean(axis=0).clip(1e-4), 65))
        variances, weights, dark = [], [], self.dark
        for card in (self.shots.white, *self.shots.dies):
            if (repeats := self.count(card) - 1) > 0:
                keys, channel = list(card.lit.numbers), int(np.argmax(card.lit.light[:3]))
                light = self.each(card)[:, keys, channel]
                if (power := np.mean(light.mean(axis=0) ** 2)) > 1e-3:  # else the card is dead, and this is noise
                    variances.append(np.mean(light.var(axis=0, ddof=1) - (flicker * dark[keys, channel]) ** 2) / power)
                    weights.append(repeats * len(keys))
        return Scatter(max(float(np.average(variances, weights=weights)), 0) ** 0.5 if weights else 0, flicker)

    def _add(self, card: Card, frame: Array) -> None:
        self._light.setdefault(card, []).append(self.grid.light(frame))
        clipped = self.grid.clipped(frame)
        if card in self.shots.dies:
            self.clipped |= clipped
        elif card in self.shots.numbered and clipped.mean() > 0.25:
            raise BenchError(SATURATED)
