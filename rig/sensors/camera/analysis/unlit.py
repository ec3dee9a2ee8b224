"""A part that shows nothing is at fault only if the camera can see it. These look for parts by the room's light."""

import cv2
import numpy as np

from rig.sensors.camera.interface import Array, Panel

_EDGE = 7  # grey levels


def area_of_keys(panel: Panel, dark: Array) -> int:
    """The pixels that the keys' caps cover, or 0 unless nearly all of them can be made out."""
    grey = _grey(dark)
    for reach in (5, 10, 20, 40):
        for tones in (grey, 255 - grey):
            caps = cv2.adaptiveThreshold(tones, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 2 * reach + 1, -2)
            areas = cv2.connectedComponentsWithStats(caps, connectivity=4)[2][1:, cv2.CC_STAT_AREA]
            areas = areas[areas >= 8]
            usual = np.median(areas) if areas.size else 0
            alike = areas[(areas > usual / 2) & (areas < usual * 2)]
            if 0.8 * panel.lights <= alike.size <= 1.3 * panel.lights:
                return int(alike.sum())
    return 0


def shows_glass(dark: Array, least_area: float) -> bool:
    """Whether there is a plain four-sided patch, wholly in view, that could be the screen."""
    edges = cv2.morphologyEx(_grey(dark), cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((edges <= _EDGE).astype(np.uint8), connectivity=4)
    outer = {0, *labels[0], *labels[-1], *labels[:, 0], *labels[:, -1]}
    for label in set(np.flatnonzero(boxes[:, cv2.CC_STAT_AREA] >= least_area)) - outer:
        _, (width, height), _ = cv2.minAreaRect(np.argwhere(labels == label).astype(np.float32))
        if boxes[label, cv2.CC_STAT_AREA] >= 0.75 * width * height:
            return True
    return False


def _grey(image: Array) -> Array:
    return cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (3, 3), 0.6)
