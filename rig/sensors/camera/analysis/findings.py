"""What an inspection gives back, and the thresholds that it works to."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rig.sensors.camera.analysis.reader import KeyReader
from rig.sensors.camera.interface import Array

Kind = Literal[
    "dead", "dim", "bright", "stuck", "wrong colour", "short", "miswired", "dead row", "dead column", "dark", "screen"
]


class Defect(NamedTuple):
    """A fault of the unit. `die` is None when all three are affected, or the fault is not of a die."""

    kind: Kind
    text: str
    lights: tuple[int, ...] = ()
    die: str | None = None
    cells: tuple[tuple[int, int], ...] = ()
    """The screen's faulty cells, as line and character from 0."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Thresholds:
    """Each is a share of what a typical die, or screen cell, of the same unit gives at full drive."""

    dead: float = 0.15
    dim: float = 0.65
    bright: float = 1.5
    stuck: float = 0.1
    wrong_colour: float = 0.2
    short: float = 0.12
    screen_dim: float = 0.65
    screen_contrast: float = 0.25


@dataclass(frozen=True, slots=True)
class Inspection:
    defects: list[Defect]
    measurements: dict[str, float] = field(default_factory=dict)
    """Named figures for limits to judge. One that could not be taken is absent."""
    brightness: "Array | None" = None
    """Each die against a typical one, by light and die."""
    screen_brightness: "Array | None" = None
    """Each cell against a typical one, by line and character."""
    reader: KeyReader | None = None
    """Reads keys from later frames of the same view. None if the unit showed too little to find the grid."""
    screen_centres: "Array | None" = None
    """Where each of the screen's cells is in the picture."""
