"""A camera, and what a unit shows to it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from rig.core.cells import MAX_ROWS, Cell
from rig.core.errors import InputError
from rig.core.events import Lit

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"

DIES = ("red", "green", "blue")
MAX_LIGHTS = 256  # a light's number is one byte


class Frame(NamedTuple):
    """A picture, in bytes of blue, green and red as OpenCV has them, and its time in ms on the bench's clock."""

    time: int
    image: Array


class Camera(Protocol):
    @property
    def interval(self) -> float:
        """The ms from one frame to the next."""

    def capture(self) -> Frame:
        """A frame that was exposed wholly after this call."""

    def read(self) -> Frame:
        """The next frame of the stream."""

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Panel:
    """A grid of lights, numbered along its rows, and a screen of character cells if there is one."""

    rows: int
    columns: int
    screen_lines: int = 0
    screen_characters: int = 0

    def __post_init__(self) -> None:
        if not (3 <= self.rows <= MAX_ROWS and self.columns >= 3 and self.lights <= MAX_LIGHTS):
            raise InputError(
                f"a camera cannot read {self.rows}×{self.columns} lights: "
                f"it needs at least 3×3, and at most {MAX_ROWS} rows and {MAX_LIGHTS} lights"
            )
        screen = (self.screen_lines, self.screen_characters)
        if screen != (0, 0) and min(screen) < 1:
            raise InputError(f"a screen cannot have {screen[0]} lines of {screen[1]} characters")

    @property
    def lights(self) -> int:
        return self.rows * self.columns

    def cell(self, light: int) -> Cell:
        return Cell(*divmod(light, self.columns))


class ScreenPattern(IntEnum):
    """Numbered as on the test port."""

    DARK = 0
    LIT = 1
    CHEQUER = 2
    INVERSE = 3


class Card(NamedTuple):
    """A test pattern. Every light that it does not name is dark."""

    lit: Lit
    screen: ScreenPattern = ScreenPattern.DARK
