"""Finds the grid. Each light spells out its own number, so any pose will do and missing lights do not matter."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.pixels import LEAST_LIGHT, in_frame, peak, project, sample
from rig.sensors.camera.interface import Array, Panel

_LEAST_PITCH = 6  # pixels
_CAP_SPOTS = np.stack(np.meshgrid(*[np.linspace(-0.18, 0.18, 4)] * 2), axis=-1).reshape(-1, 2)
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)])


def places(panel: Panel) -> Array:
    """Each light's column and row: its x and y on the unit's face, in key pitches."""
    return np.stack(np.divmod(np.arange(panel.lights), panel.columns)[::-1], axis=1)


def number_bits(panel: Panel) -> Array:
    """Which lights are lit in each of the cards that number them."""
    return (np.arange(panel.lights) >> np.arange((panel.lights - 1).bit_length())[:, None] & 1).astype(bool)


@dataclass(frozen=True)
class Grid:
    panel: Panel
    homography: Array
    """From the unit's face to pixels."""
    table: Array

    @cached_property
    def caps(self) -> Array:
        return project(self.homography, places(self.panel)[:, None] + _CAP_SPOTS)

    @property
    def mirrored(self) -> bool:
        origin, across, down = project(self.homography, np.array([(0, 0), (1, 0), (0, 1)]))
        return bool(np.linalg.det(np.stack([across - origin, down - origin])) < 0)

    def light(self, image: Array) -> Array:
        """The linear red, green and blue of each key's cap."""
        light: Array = self.table[sample(image, self.caps)].mean(axis=1)[:, ::-1]
        return light

    def light_between(self, image: Array) -> Array:
        """The light on the body at the darkest corner of each key."""
        corners = project(self.homography, places(self.panel)[:, None] + _CORNERS)
        light: Array = self.table[sample(image, corners)].mean(axis=2).min(axis=1)
        return light


def find_grid(panel: Panel, table: Array, dark: Array, white: Array, numbered: Sequence[Array]) -> Grid:
    gained = peak(cv2.subtract(cv2.LUT(white, table), cv2.LUT(dark, table)))
    centres = _find_spots(gained)
    if not len(centres):
        raise BenchError("the camera sees neither lights nor keys: check its aim, and that nothing covers it")
    floor, full, *bits = (table[sample(image, centres[None])[0]].sum(axis=1) for image in (dark, white, *numbered))
    numbers = sum((light > (floor + full) / 2).astype(int) << bit for bit, light in enumerate(bits))
    valid = np.asarray(numbers) < panel.lights
    homography = _fit(places(panel)[np.asarray(numbers)[valid]], centres[valid])
    grid = Grid(panel, homography, table)
    if not in_frame(grid.caps, dark):
        raise BenchError("part of the grid is outside the camera's view: aim the camera again")
    return grid


def _find_spots(gained: Array) -> Array:
    smooth = cv2.blur(gained, (3, 3))
    lit = smooth[smooth > max(LEAST_LIGHT, float(smooth.max()) / 8)]
    if not lit.size:
        return np.empty((0, 2))
    mask = (gained > 0.55 * np.percentile(lit, 90)) & (smooth > LEAST_LIGHT)
    _, _, boxes, centres = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)
    areas = boxes[1:, cv2.CC_STAT_AREA]
    spots: Array = centres[1:][areas >= np.median(areas) / 3]
    return spots


def _fit(claimed: Array, centres: Array) -> Array:
    trouble = (
        f"cannot find the grid among {len(centres)} spots of light: "
        "check the camera's aim, focus and exposure, and that it gives no stale frames"
    )
    if len(centres) < 6 or min(len(np.unique(axis)) for axis in claimed.T) < 2:
        raise BenchError(trouble)
    distances = np.linalg.norm(centres[:, None] - centres, axis=2)
    pitch = float(np.median(np.partition(distances, 1, axis=1)[:, 1]))
    homography, agreed = cv2.findHomography(claimed.astype(np.float32), centres, cv2.RANSAC, 0.2 * pitch)
    if homography is None or agreed.sum() < max(6, 0.6 * len(centres)):
        raise BenchError(trouble)
    if pitch < _LEAST_PITCH:
        raise BenchError(f"the keys are {pitch:.1f} pixels apart and need {_LEAST_PITCH}: move the camera closer")
    astray = np.linalg.norm(project(homography, claimed) - centres, axis=1) / pitch
    if np.mean((astray > 0.2) & (astray < 0.6)) > 0.05:
        raise BenchError("the lens bends the grid too much: move the camera back, or use a longer lens")
    return homography
