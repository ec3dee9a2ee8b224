"""What can be wrong with an emulated unit's lights and screen, or with its camera. Severities run from 0 to 1."""

from dataclasses import dataclass
from math import inf
from typing import Literal


@dataclass(frozen=True, slots=True)
class LedFault:
    """`die` is 0, 1 or 2 for red, green or blue, or None for all three.

    The severity is the share of light that is lost (dead, dim, and the row or column that `light` is in), that is
    always on (stuck), that comes out as the next colour (wrong colour), or that crosses to and from `other` (short).
    By default a dim die loses 0.6, and the others all. A short is by default to the next light in the row.
    """

    kind: Literal["dead", "dim", "stuck", "wrong colour", "short", "dead row", "dead column"]
    light: int
    die: int | None = None
    severity: float | None = None
    other: int | None = None


@dataclass(frozen=True, slots=True)
class ScreenFault:
    """These cells, counted from 0, lose this share of their light."""

    lines: range
    characters: range
    severity: float = 1


@dataclass(frozen=True, slots=True)
class CameraFault:
    """It holds from frame number `start` until before `end`.

    At full severity the whole view is covered, the exposure is 8 times too long, or the view moves by two keys.
    """

    kind: Literal["covered", "saturated", "moved", "frozen"]
    severity: float = 1
    start: int | None = None
    end: float = inf

    def holds(self, frame: int) -> bool:
        # A camera that was moved before the first frame is only aimed differently.
        default = 12 if self.kind == "moved" else 0
        return (default if self.start is None else self.start) <= frame < self.end


OpticalFault = LedFault | ScreenFault | CameraFault
