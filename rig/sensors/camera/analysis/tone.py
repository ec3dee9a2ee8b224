"""Notices a camera whose levels are more linear than its stated gamma, as a raw sensor's are.

Decoded with too high a gamma, the normal spread between dies doubles, and good units fail. Two things give that away:
white seems brighter than its three dies together, and half drive seems less than half. A unit may bend its own drive,
so the second is believed only if the first agrees.
"""

import numpy as np

from rig.core.events import Light, Lit
from rig.sensors.camera.analysis.cards import GROUPS, Shots, groups
from rig.sensors.camera.analysis.grid import Grid
from rig.sensors.camera.analysis.pixels import linear_table, sample
from rig.sensors.camera.interface import Array, Card

_MORE_THAN_ITS_DIES = 0.15  # as a logarithm
_WIDE_SPREAD = 0.27  # from the first decile of dies to the last
_HALF_FRAMES = 3
_WORTH_CHANGING = 0.85  # of the stated gamma


def measure_gamma(shots: Shots, grid: Grid, stated: float) -> float:
    """The stated gamma, unless the frames show it to be too high. Shows one more card if they hint at that."""

    def caps(frames: list[Array]) -> Array:
        return np.array([sample(frame, grid.caps) for frame in frames])

    def light(levels: Array, gamma: float) -> Array:
        mean: Array = linear_table(gamma)[levels].mean(axis=2)
        return mean

    dark, white, dies = caps(shots.darks), caps(shots.frames[shots.white]), caps(shots.first(shots.dies))

    def added(levels: Array, gamma: float) -> float:
        return max(float(light(levels, gamma).mean() - light(dark, gamma).mean()), 1e-6)

    def surplus(gamma: float) -> float:
        return float(np.log(added(white, gamma) / shots.drive / len(dies) / added(dies, gamma)))

    gained = (light(dies, stated) - light(dark, stated).mean(axis=0)).max(axis=2).reshape(3, GROUPS, -1)
    low, usual, high = np.percentile(gained[:, groups(grid.panel), np.arange(grid.panel.lights)], [10, 50, 90], axis=1)
    if surplus(stated) < _MORE_THAN_ITS_DIES and np.median((high - low) / usual.clip(1e-6)) < _WIDE_SPREAD:
        return stated
    level = shots.white.lit.light.red // 2
    card = Card(Lit(Light(level, level, level), shots.white.lit.numbers))
    half = caps([shots.take(card).copy() for _ in range(_HALF_FRAMES)])
    gammas = np.linspace(0.9, stated, 14)
    best = float(gammas[np.argmin([abs(added(half, each) / added(white, each) - 0.5) for each in gammas])])
    agreed = abs(surplus(best)) < abs(surplus(stated)) + 0.02
    return best if agreed and best < _WORTH_CHANGING * stated else stated
