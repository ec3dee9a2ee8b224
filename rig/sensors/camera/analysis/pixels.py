"""From the camera's bytes to linear light."""

import cv2
import numpy as np

from rig.sensors.camera.interface import Array

CLIPPED = 253
SATURATED = "the camera is saturated: shorten its exposure"
LEAST_LIGHT = 0.02  # of the camera's full scale; less is not told from noise


def linear_table(gamma: float) -> Array:
    """The light, from 0 to 1, that each byte stands for."""
    return (np.linspace(0, 1, 256) ** gamma).astype(np.float32)


def peak(image: Array) -> Array:
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def sample(image: Array, points: Array) -> Array:
    """The image at a two-dimensional array of x, y points. Outside the image it is 0."""
    return cv2.remap(image, points.astype(np.float32, copy=False), None, cv2.INTER_LINEAR)


def in_frame(points: Array, image: Array) -> bool:
    return bool((points >= 0).all() and (points <= (image.shape[1] - 1, image.shape[0] - 1)).all())
