"""Finds the grid. Each light spells out its own number, so any pose will do and missing lights do not matter."""

from dataclasses import dataclass
from functools import cached_property, reduce

import cv2
import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.cards import GROUPS, Shots, places
from rig.sensors.camera.analysis.lens import Projection, fit_projection
from rig.sensors.camera.analysis.pixels import CLIPPED, LEAST_LIGHT, in_frame, peak, sample
from rig.sensors.camera.interface import Array, Panel

LEAST_PITCH = 6  # pixels
_CAP_SPOTS = np.stack(np.meshgrid(*[np.linspace(-0.18, 0.18, 4)] * 2), axis=-1).reshape(-1, 2)
_RIM_SPOTS = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if max(abs(x), abs(y)) == 2]) / 4
_ON_KEY = 0.2  # key pitches from its middle


@dataclass(frozen=True)
class Grid:
    panel: Panel
    projection: Projection
    table: Array

    @cached_property
    def centres(self) -> Array:
        return self.projection.to_pixels(places(self.panel))

    @cached_property
    def caps(self) -> Array:
        return self.projection.to_pixels(places(self.panel)[:, None] + _CAP_SPOTS)

    @cached_property
    def rims(self) -> Array:
        return self.projection.to_pixels(places(self.panel)[:, None] + _RIM_SPOTS)

    @cached_property
    def pitch(self) -> float:
        """In pixels."""
        return _spacing(self.centres)

    @property
    def mirrored(self) -> bool:
        origin, across, down = self.centres[[0, 1, self.panel.columns]]
        return bool(np.linalg.det(np.stack([across - origin, down - origin])) < 0)

    def light(self, image: Array) -> Array:
        """The linear red, green and blue of each key's cap."""
        light: Array = self._light_at(image, self.caps).mean(axis=1)
        return light

    def rim_light(self, image: Array) -> Array:
        """The light on the body round each key: by key, spot and colour."""
        return self._light_at(image, self.rims)

    def clipped(self, image: Array) -> Array:
        """Which keys are too bright for the camera."""
        clipped: Array = (sample(image, self.caps) >= CLIPPED).mean(axis=1).max(axis=1) > 0.5
        return clipped

    def _light_at(self, image: Array, points: Array) -> Array:
        light: Array = self.table[sample(image, points)][..., ::-1]
        return light


def find_grid(shots: Shots, table: Array) -> Grid:
    """Spots are sought in the cards of one group, where they stand too far apart to run into each other."""
    dark, dies = cv2.LUT(peak(shots.dark), table), shots.first(shots.dies)
    lit = (cv2.LUT(peak(reduce(cv2.max, dies[group::GROUPS])), table) for group in range(GROUPS))
    centres = np.concatenate([_find_spots(each - dark) for each in lit])
    if not len(centres):
        raise BenchError("the camera sees neither lights nor keys: check its aim, and that nothing covers it")

    def light(image: Array) -> Array:
        total: Array = table[sample(image, centres[None])[0]].sum(axis=1)
        return total

    half = (light(shots.dark) + np.mean([light(frame) for frame in shots.frames[shots.white]], axis=0)) / 2
    bits = np.array([light(frame) > half for frame in shots.first(shots.numbered)])
    middle = (np.array(dark.shape[::-1]) - 1) / 2
    grid = Grid(shots.panel, _fit(shots.panel, 2 ** np.arange(len(bits)) @ bits, centres, middle), table)
    if grid.pitch < LEAST_PITCH:
        raise BenchError(f"the keys are {grid.pitch:.1f} pixels apart and need {LEAST_PITCH}: move the camera closer")
    if not in_frame(grid.caps, dark):
        raise BenchError("part of the grid is outside the camera's view: aim the camera again")
    return grid


def _find_spots(gained: Array) -> Array:
    smooth = cv2.blur(gained, (3, 3))
    lit = smooth[smooth > max(LEAST_LIGHT, float(smooth.max()) / 3)]
    if not lit.size:
        return np.empty((0, 2))
    mask = (smooth > max(0.5 * float(np.percentile(lit, 75)), LEAST_LIGHT)).view(np.uint8)
    left, top, width, height = cv2.boundingRect(mask)
    _, _, boxes, centres = cv2.connectedComponentsWithStats(
        mask[top : top + height, left : left + width], connectivity=4
    )
    areas = boxes[1:, cv2.CC_STAT_AREA]
    usual = np.median(np.repeat(areas, np.sqrt(areas).astype(int)))  # so that specks cannot outvote the keys
    spots: Array = centres[1:][(areas >= usual / 3) & (areas <= usual * 3)] + (left, top)
    return spots


def _spacing(centres: Array) -> float:
    distances = np.linalg.norm(centres[:, None] - centres, axis=2)
    return float(np.median(np.partition(distances, 1, axis=1)[:, 1]))


def _fit(panel: Panel, numbers: Array, centres: Array, middle: Array) -> Projection:
    """The numbers give the pose, though many may be misread. Then every spot that lies on a key refines it."""
    lost = BenchError(
        f"cannot find the grid among {len(centres)} spots of light: "
        "check the camera's aim, focus and exposure, and that it gives no stale frames"
    )
    valid = numbers < panel.lights
    claimed = places(panel)[numbers[valid]]
    if len(centres) > 4 * panel.lights or not _spans_a_plane(claimed):
        raise lost
    homography, agreed = cv2.findHomography(
        claimed.astype(np.float32), centres[valid], cv2.RANSAC, _spacing(centres) / 3
    )
    if homography is None or not _spans_a_plane(claimed[right := agreed.ravel() > 0]):
        raise lost
    projection = fit_projection(claimed[right], centres[valid][right], middle)
    for reach in (2 * _ON_KEY, _ON_KEY):
        found = projection.to_face(centres)
        nearest = np.rint(found).clip(0, (panel.columns - 1, panel.rows - 1))
        astray = np.linalg.norm(found - nearest, axis=1)
        if not _spans_a_plane(nearest[on_key := astray < reach]):
            raise lost
        projection = fit_projection(nearest[on_key], centres[on_key], middle)
    if np.mean(astray < 2 * _ON_KEY) < 0.8 or np.mean(nearest @ (1, panel.columns) == numbers) < 0.4:
        raise lost
    if np.mean(on_key) < 0.8:
        raise BenchError("the lens bends the grid too much: move the camera back, or use a longer lens")
    return projection


def _spans_a_plane(points: Array) -> bool:
    return len(points) >= 6 and np.linalg.matrix_rank(points - points[0]) == 2
