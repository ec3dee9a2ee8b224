"""Undoes what the fixture adds to a key's light: the room, the neighbours' glow, the lens and the colour filters."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from rig.sensors.camera.analysis.grid import Grid, places
from rig.sensors.camera.interface import Array, Panel

_MOST_UNEVEN = 1.35  # any more is the unit's own doing, and must not be evened out
_MOST_CROSSTALK = 0.35
_GLOW_REACH = (1, 2, 4, 5)  # squared distances, in key pitches


@dataclass(frozen=True, slots=True)
class KeyReader:
    grid: Grid
    dark: Array
    """The frame of the dark unit."""
    room: Array
    deglow: Array
    unmix: Array
    evenness: Array
    trim: "Array | float" = 1
    """Levels the normal spread between dies, which would otherwise tint white beyond a look's tolerance."""

    def read(self, image: Array) -> Array:
        """Each key's red, green and blue in linear levels, where 255 is a sound die at full drive."""
        levels: Array = 255 * self.shares(self.grid.light(image) - self.room) / self.trim
        return levels

    def shares(self, light: Array) -> Array:
        shares: Array = self.deglow @ light @ self.unmix / self.evenness[:, None]
        return shares


@cache
def squared_distances(panel: Panel) -> Array:
    distances: Array = ((places(panel)[:, None] - places(panel)) ** 2).sum(axis=2)
    return distances


def fit_robustly(terms: Array, values: Array, trusted: Array) -> Array:
    """Least squares over the trusted rows, leaving out those that stand apart."""
    kept = trusted
    for _ in range(3):
        weights: Array = np.linalg.lstsq(terms[kept], values[kept], rcond=1e-6)[0]
        errors = np.abs(terms @ weights - values)
        kept = trusted & (errors <= 4 * np.median(errors[kept]) + 1e-6)
    return weights


def smooth_surface(points: Array, values: Array, trusted: Array) -> Array:
    """The slow trend in `values` across the unit's face, such as a lamp or a lens gives."""
    typical = float(np.median(values[trusted]))
    x, y = ((points - points.mean(axis=0)) / np.ptp(points, axis=0).clip(1)).T
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=1)
    usual = trusted & (np.abs(values - typical) <= 0.4 * abs(typical))
    if np.count_nonzero(usual) < 4 * terms.shape[1]:
        return np.full(len(values), typical)
    surface: Array = terms @ fit_robustly(terms, values, usual)
    return surface


def evenness_of(points: Array, values: Array, trusted: Array) -> Array:
    surface = smooth_surface(points, values, trusted)
    evenness: Array = (surface / np.median(values[trusted])).clip(1 / _MOST_UNEVEN, _MOST_UNEVEN)
    return evenness


def measure_glow(panel: Panel, light: Array, lit: Array) -> Array:
    """The share of each key's light that is seen on each other key. The arguments are by card and key."""
    rings = np.stack([squared_distances(panel) == reach for reach in _GLOW_REACH]).astype(np.float32)
    terms = ((light * lit) @ rings).reshape(len(rings), -1).T
    unlit = ~lit & (light < 0.5 * np.percentile(light[lit], 90))
    glow: Array = np.tensordot(fit_robustly(terms, light.ravel(), unlit.ravel()).clip(0), rings, axes=1)
    return glow


def colour_mixing(typical: Array) -> Array:
    """What the camera makes of each die, given that of a typical one. Rows are dies, and columns are channels.

    A die that is out or off colour on the whole unit is no guide, so that its fault is not calibrated away.
    """
    strongest = typical.max()
    mixing: Array = np.eye(3) * strongest
    for die, seen in enumerate(typical):
        if seen[die] > 0.25 * strongest:
            mixing[die] = seen.clip(0, _MOST_CROSSTALK * seen[die])
            mixing[die, die] = seen[die]
    return mixing
