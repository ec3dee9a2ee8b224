"""The checks that a frame can be trusted, against the view of the dark unit."""

import cv2
import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.pixels import CLIPPED, SATURATED, peak
from rig.sensors.camera.interface import Array

CHANGED = "the whole view changed in brightness: fix the camera's exposure, and the room's light"
BLANK = "the camera sees nothing: uncover it, and light the fixture enough to show the unit"

_THUMBNAIL_WIDTH = 160
_LEAST_DETAIL = 8  # grey levels
_WELL_LIT = 24  # grey levels; anything darker says little about the room's light
_DISTURBED_SHARE = 0.002
_DEEPEST_FLICKER = 0.65  # a factor in grey level, from a lamp's peak to its trough
_HALO = np.ones((3, 3), np.uint8)


class Backdrop:
    """The unit's lights can only add to its dark view, so a darker spot means that the view has changed.

    Two things darken a sound view. A flickering lamp dims whole lines of the picture, and a camera that sharpens
    draws a dark halo round each light.
    """

    def __init__(self, dark: Array) -> None:
        if dark.dtype != np.uint8 or dark.ndim != 3 or dark.shape[2] != 3 or not dark.size:
            raise BenchError(f"the camera must give 8-bit colour frames, not {dark.dtype} of shape {dark.shape}")
        self._last, self._shape = dark[::8].copy(), dark.shape
        small = _thumbnail(dark)
        grey, self._peak = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), peak(small)
        if np.mean(grey >= CLIPPED) > 0.25:
            raise BenchError(SATURATED)
        self.blank = bool(np.mean(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, _HALO) > _LEAST_DETAIL) < 0.005)
        """Whether the dark view shows nothing, so that it cannot tell of a move or of something in the way."""
        self._colours = small.astype(np.float32).clip(1)
        self._grey = grey.astype(np.float32).clip(1)
        self._well_lit = grey >= min(_WELL_LIT, np.percentile(grey, 80))
        self._quartiles = (np.arange(len(grey)), self._well_lit.sum(axis=1) // 4)

    def check(self, image: Array, *, same_scene: bool = False) -> float:
        """Returns the room's light against that in the dark view, as a factor in grey level."""
        if image.shape != self._shape:
            raise BenchError(f"the camera's frames changed shape, from {self._shape} to {image.shape}")
        if not same_scene and np.array_equal(image[::8], self._last):
            raise BenchError("the camera is frozen: it gave the same frame twice")
        self._last = image[::8].copy()
        small = _thumbnail(image)
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        gains = np.sort(np.where(self._well_lit, grey / self._grey, np.inf), axis=1)[self._quartiles]
        lamp = cv2.erode(gains.clip(_DEEPEST_FLICKER, 1)[:, None], _HALO)
        darker = grey < self._grey * (0.88 * lamp) - 6
        if np.mean(darker) > 0.5:
            raise BenchError("the camera was covered, or the fixture's light went out")
        beside_light = cv2.dilate(cv2.subtract(peak(small), self._peak), _HALO) > 50
        if np.mean(darker & ~beside_light) > _DISTURBED_SHARE:
            raise BenchError("the camera or the unit moved, or something came between them")
        return float(np.median(gains[np.isfinite(gains)]))

    def tint(self, image: Array) -> Array:
        """The room's red, green and blue against those in the dark view, as factors that average 1."""
        gains = np.percentile((_thumbnail(image) / self._colours)[self._well_lit], 30, axis=0)[::-1]
        tint: Array = gains / max(gains.mean(), 1e-3)
        return tint


def _thumbnail(image: Array) -> Array:
    """OpenCV halves a picture much faster than it shrinks one by any other factor."""
    while image.shape[1] >= 2 * _THUMBNAIL_WIDTH and image.shape[0] >= 2:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return image
