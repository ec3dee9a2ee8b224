"""From places on the unit's face to pixels and back: a homography, and the bend that a wide lens adds."""

from dataclasses import dataclass

import cv2
import numpy as np

from rig.sensors.camera.interface import Array

_MOST_BEND = 0.4
_USUAL_BEND = 0.1  # holds the fit back where the keys are too few to show the lens


@dataclass(frozen=True)
class Projection:
    """The lens is Fitzgibbon's division model, about the picture's middle, since that has an exact inverse."""

    homography: Array
    middle: Array
    barrel: float = 0
    """How far the picture's corners are pulled in, as a share. It is negative for a pincushion."""

    def to_pixels(self, places: Array) -> Array:
        straight = _transform(self.homography, places) - self.middle
        root = np.sqrt((1 + 4 * self.barrel * self._reach(straight)).clip(0))
        pixels: Array = self.middle + straight * 2 / (1 + root)
        return pixels

    def to_face(self, pixels: Array) -> Array:
        return _transform(np.linalg.inv(self.homography), self.straighten(pixels))

    def straighten(self, pixels: Array) -> Array:
        bent = pixels - self.middle
        straight: Array = self.middle + bent / (1 - self.barrel * self._reach(bent))
        return straight

    def _reach(self, offsets: Array) -> Array:
        reach: Array = (offsets * offsets).sum(axis=-1, keepdims=True) / (self.middle @ self.middle)
        return reach


def fit_projection(places: Array, pixels: Array, middle: Array) -> Projection:
    """The least squares fit. Each bend that is tried gets its own best homography."""

    def trial(barrel: float) -> tuple[float, Projection]:
        straight = Projection(np.eye(3), middle, barrel).straighten(pixels)
        homography = cv2.findHomography(places.astype(np.float32), straight)[0]
        if homography is None:
            return np.inf, Projection(np.eye(3), middle)
        projection = Projection(homography, middle, barrel)
        misfit = float(((projection.to_pixels(places) - pixels) ** 2).sum())
        return misfit * (1 + (barrel / _USUAL_BEND) ** 2 / len(places)), projection

    best = 0.0
    for step in (0.1, 0.02):  # the misfit is close to a parabola
        before, at, after = (trial(best + way * step)[0] for way in (-1, 0, 1))
        if 0 < (curvature := before - 2 * at + after) < np.inf:
            best = float(np.clip(best + step * (before - after) / 2 / curvature, -_MOST_BEND / 2, _MOST_BEND))
    return trial(best)[1]


def _transform(homography: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float32), homography).reshape(points.shape)
