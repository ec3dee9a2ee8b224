"""The frames of one optical test, each with its card. They can be judged again with no unit and no camera."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from rig.core.errors import BenchError, InputError, require_extra
from rig.sensors.camera.analysis import Inspection, Thresholds, inspect_panel
from rig.sensors.camera.interface import Array, Card, Frame, Panel

require_extra("cv2", "camera")

import cv2  # noqa: E402
import numpy as np  # noqa: E402

_UNPACKED = 48  # frames. Packing takes time that a unit which passes should not pay, unless memory is at stake.
_PNG = b"\x89PNG\r\n\x1a\n"
_MOST_SIDE = 8192  # pixels, as in a bench file


@dataclass
class Film:
    """Each of `shots` has a picture, or its PNG. `inspection` is the last verdict on them, if there was one."""

    panel: Panel
    gamma: float
    shots: list[tuple[Card, "Array | bytes"]] = field(default_factory=list)
    inspection: Inspection | None = None

    def record(self, show: Callable[[Card], Frame], thresholds: Thresholds | None) -> Inspection:
        def keep(card: Card) -> Frame:
            image = (frame := show(card)).image
            if image.dtype == np.uint8 and image.ndim == 3 and image.shape[2] == 3 and image.size:
                self.shots.append((card, image.copy() if len(self.shots) < _UNPACKED else packed(image)))
            return frame

        self.inspection = inspect_panel(self.panel, keep, thresholds, gamma=self.gamma)
        return self.inspection

    def replay(self, thresholds: Thresholds | None) -> Inspection:
        left: defaultdict[Card, deque[Array | bytes]] = defaultdict(deque)
        for card, picture in self.shots:
            left[card].append(picture)

        def show(card: Card) -> Frame:
            if not left[card]:
                raise BenchError("a verdict needs more frames than the test took")
            return Frame(0, unpacked(left[card].popleft()))

        self.inspection = inspect_panel(self.panel, show, thresholds, gamma=self.gamma)
        return self.inspection


def packed(picture: "Array | bytes") -> bytes:
    """With no loss, or a second judgement might differ from the first."""
    return picture if isinstance(picture, bytes) else cv2.imencode(".png", picture)[1].tobytes()


def unpacked(picture: "Array | bytes") -> Array:
    if not isinstance(picture, bytes):
        return picture
    sides = [int.from_bytes(picture[start : start + 4]) for start in (16, 20)]
    fits = picture.startswith(_PNG) and 0 < min(sides) <= max(sides) <= _MOST_SIDE
    image = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR) if fits else None
    if image is None:
        raise InputError(f"a frame is not a PNG picture of at most {_MOST_SIDE} pixels a side")
    return image
