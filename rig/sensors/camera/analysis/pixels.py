"""From the camera's bytes to linear light, and the checks that a frame can be trusted."""

import cv2
import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.interface import Array

CLIPPED = 253
SATURATED = "the camera is saturated: shorten its exposure"
LEAST_LIGHT = 0.02  # of the camera's full scale; less is not told from noise

_THUMBNAIL_WIDTH = 160
_LEAST_DETAIL = 8  # grey levels
_DISTURBED_SHARE = 0.002
_MOST_DRIFT = 1.06  # a factor in grey level, and about twice that in light


def linear_table(gamma: float) -> Array:
    """The light, from 0 to 1, that each byte stands for."""
    return (np.linspace(0, 1, 256) ** gamma).astype(np.float32)


def peak(image: Array) -> Array:
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def sample(image: Array, points: Array) -> Array:
    """The image at a two-dimensional array of x, y points. Outside the image it is 0."""
    return cv2.remap(image, points.astype(np.float32, copy=False), None, cv2.INTER_LINEAR)


def project(homography: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float32), homography).reshape(points.shape)


def in_frame(points: Array, image: Array) -> bool:
    return bool((points >= 0).all() and (points <= (image.shape[1] - 1, image.shape[0] - 1)).all())


class Backdrop:
    """The view of the dark unit. Its lights can only add to that, so a darker spot means that the view has changed."""

    def __init__(self, dark: Array) -> None:
        if dark.dtype != np.uint8 or dark.ndim != 3 or dark.shape[2] != 3 or not dark.size:
            raise BenchError(f"the camera must give 8-bit colour frames, not {dark.dtype} of shape {dark.shape}")
        self._last = dark
        self._grey = _thumbnail(dark)
        self._floor = (self._grey * 0.88 - 6).clip(0).astype(np.uint8)
        self._low, self._high = (cv2.convertScaleAbs(self._grey, alpha=_MOST_DRIFT**way) for way in (-1, 1))
        if np.mean(self._grey >= CLIPPED) > 0.25:
            raise BenchError(SATURATED)
        edges = cv2.morphologyEx(self._grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        if np.mean(edges > _LEAST_DETAIL) < 0.005:
            raise BenchError("the camera sees nothing: uncover it, and light the fixture enough to show the unit")

    def check(self, image: Array) -> None:
        if image.shape != self._last.shape:
            raise BenchError(f"the camera's frames changed shape, from {self._last.shape} to {image.shape}")
        if np.array_equal(image[::8], self._last[::8]):
            raise BenchError("the camera is frozen: it gave the same frame twice")
        self._last = image.copy()
        grey = _thumbnail(image)
        darker = np.count_nonzero(grey < self._floor) / grey.size
        if darker > 0.5:
            raise BenchError("the camera was covered, or the fixture's light went out")
        if darker > _DISTURBED_SHARE:
            raise BenchError("the camera or the unit moved, or something came between them")
        if max(np.count_nonzero(grey > self._high), np.count_nonzero(grey < self._low)) > 0.6 * grey.size:
            raise BenchError("the whole view changed in brightness: fix the camera's exposure, and the room's light")


def _thumbnail(image: Array) -> Array:
    shrink = 1 / max(image.shape[1] // _THUMBNAIL_WIDTH, 1)
    return cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
