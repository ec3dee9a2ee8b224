"""Fixes a device's settings. OpenCV's back ends refuse some without a word, so each is read back, or tried."""

from collections.abc import Callable
from typing import Any

from rig.core.errors import BenchError, require_extra
from rig.sensors.camera.interface import Array

_MANUAL_EXPOSURE = {"V4L2": 1}  # for the other back ends, "manual" is 0
_UNREADABLE = -1
_DARKER = 0.85  # a quarter of the exposure gives about half the grey level; flicker gives less than this
_FRAMES_AVERAGED = 3


def configure(video: Any, name: str, exposure: float, size: tuple[int, int], rate: float) -> None:
    cv2 = require_extra("cv2", "camera")
    backend, compressed = video.getBackendName(), cv2.VideoWriter.fourcc(*"MJPG")  # USB 2 cannot carry raw 720p
    # Video4Linux offers sizes by the format, whereas DirectShow forgets the format at a new size or rate.
    video.set(cv2.CAP_PROP_FOURCC, compressed)
    video.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    video.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    video.set(cv2.CAP_PROP_FPS, rate)
    if backend == "DSHOW":
        video.set(cv2.CAP_PROP_FOURCC, compressed)
    switches = {
        "exposure": (cv2.CAP_PROP_AUTO_EXPOSURE, _MANUAL_EXPOSURE.get(backend, 0)),
        "white balance": (cv2.CAP_PROP_AUTO_WB, 0),
        "focus": (cv2.CAP_PROP_AUTOFOCUS, 0),
    }
    for switch, off in switches.values():
        video.set(switch, off)
    if not video.set(cv2.CAP_PROP_EXPOSURE, exposure):
        raise BenchError(f"{name} refuses a fixed exposure of {exposure:g}")
    if backend == "MSMF":
        # It has no switch for white balance, but setting a temperature fixes it. Nor does it read its switches back.
        video.set(cv2.CAP_PROP_TEMPERATURE, video.get(cv2.CAP_PROP_TEMPERATURE))
        return
    for what, (switch, off) in switches.items():
        if video.get(switch) not in (off, _UNREADABLE):
            raise BenchError(f"{name} keeps its automatic {what} on: turn that off with its maker's tool")
    if abs((taken := video.get(cv2.CAP_PROP_EXPOSURE)) - exposure) > 0.1 * abs(exposure):
        raise BenchError(f"{name} took an exposure of {taken:g} for {exposure:g}: give one that is in its range")


def check_effect(
    video: Any, name: str, exposure: float, size: tuple[int, int], fresh: Callable[[int], list[Array]]
) -> None:
    """The frames must be of the size asked for, and follow the exposure."""
    cv2 = require_extra("cv2", "camera")

    def brightness(setting: float) -> float:
        video.set(cv2.CAP_PROP_EXPOSURE, setting)
        images = fresh(_FRAMES_AVERAGED)
        height, width = images[0].shape[:2]
        if (width, height) != size:
            raise BenchError(f"{name} gives {width}×{height}, not {size[0]}×{size[1]}: set a width and height it has")
        return sum(float(image[::4, ::4].mean()) for image in images) / len(images)

    # Windows counts exposure in powers of two below a second. The other way is tried at the end of the range.
    shorter, longer = (exposure / 4, exposure * 4) if exposure > 0 else (exposure - 2, exposure + 2)
    dimmed, asked = brightness(shorter), brightness(exposure)
    if dimmed < _DARKER * asked:
        return
    raised, asked = brightness(longer), brightness(exposure)
    if asked >= _DARKER * raised:
        raise BenchError(
            f"{name} shows the same picture at any exposure: "
            "uncover it, and turn off its automatic exposure and gain with its maker's tool"
        )
