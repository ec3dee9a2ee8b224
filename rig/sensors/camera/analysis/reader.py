"""Undoes what the fixture adds to a key's light: the room, the neighbours' glow, the lens and the colour filters."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.cards import places
from rig.sensors.camera.analysis.grid import Grid
from rig.sensors.camera.interface import Array, Panel

_MOST_UNEVEN = 1.35  # any more is the unit's own doing, and must not be evened out
_MOST_OVERLAP = 0.8
BLURRED = "the keys blur into each other: focus the camera, and clean its lens"
_BLOOM_WIDTHS = (1.5, 4)  # key pitches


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
    unfit: str = ""
    """Why single frames of this view cannot be trusted, if they cannot. An inspection averages; a watcher cannot."""

    def read(self, image: Array) -> Array:
        """Each key's red, green and blue in linear levels, where 255 is a sound die at full drive."""
        levels: Array = 255 * self.shares(self.grid.light(image) - self.room) / self.trim
        return levels

    @property
    def glow(self) -> Array:
        """The share of each key's light that is taken off each other key."""
        glow: Array = np.abs(self.deglow - np.diag(self.deglow.diagonal()))
        return glow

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


@cache
def _ways_to_glow(panel: Panel) -> Array:
    """Light bleeds along a row, down a column and to the keys beyond, and the lens spreads some far and wide."""
    distances = squared_distances(panel)
    same_row = places(panel)[:, None, 1] == places(panel)[:, 1]
    near = [(distances == 1) & same_row, (distances == 1) & ~same_row, distances == 2, distances == 4]
    far = [np.exp(-distances / (2 * width**2)) * (distances > 0) for width in _BLOOM_WIDTHS]
    return np.stack(near + far).astype(np.float32)


def measure_glow(panel: Panel, light: Array, lit: Array) -> Array:
    """The share of each key's light that is seen on each other key. The arguments are by card and key.

    Glow is alike all over the panel, which is what tells it from a short.
    """
    ways, own = _ways_to_glow(panel), light * lit
    unlit = ~lit & (light < 0.6 * np.percentile(light[lit], 90))
    if not unlit.any():
        raise BenchError(BLURRED)
    for _ in range(2):  # lit keys glow on each other too, which the second pass takes out
        terms = (own @ ways).reshape(len(ways), -1).T
        glow: Array = np.tensordot(fit_robustly(terms, light.ravel(), unlit.ravel()), ways, axes=1)
        own = (light - own @ glow) * lit
    return glow


def colour_mixing(typical: Array, room: Array) -> Array:
    """What the camera makes of each die, given that of a typical one. Rows are dies, and columns are channels.

    A die that is out or off colour on the whole unit is no guide, so that its fault is not calibrated away.
    """
    strongest, overlaps = typical.max(), colour_overlaps(typical, room)
    sound = (typical.diagonal() > 0.25 * strongest) & (overlaps <= _MOST_OVERLAP)
    mixing: Array = np.where(sound[:, None], typical, np.eye(3) * strongest)
    colourless = (typical.min(axis=1) > 0.5 * typical.max(axis=1)).all() and not sound.all()
    if colourless or np.linalg.cond(mixing / mixing.diagonal()[:, None]) > 25:
        raise BenchError(
            "the camera cannot tell the three colours apart: check its saturation and white balance with a good unit"
        )
    return mixing


def colour_overlaps(typical: Array, room: Array) -> Array:
    """The most that each die shows in another channel, against its own.

    A raw sensor's channels differ in gain, which the room's light evens out. The room's own tint must not count either.
    """
    shares = [each / each.diagonal().clip(1e-6)[:, None] - np.eye(3) for each in (typical, typical / room.clip(1e-4))]
    overlaps: Array = np.min(np.max(shares, axis=2), axis=0)
    return overlaps
