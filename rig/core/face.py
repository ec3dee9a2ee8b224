"""What a person sees of a product: enough to name its keys and to draw it."""

from dataclasses import dataclass
from typing import NamedTuple


class Key(NamedTuple):
    """Placed in key widths from the top left. `name` is what a scenario types, and `label` what the cap shows."""

    number: int
    name: str
    x: float
    y: float
    width: float = 1
    label: str = ""


@dataclass(frozen=True)
class Face:
    """`keys` are in order of number. The first `rows` × `columns` of them hold the lights of the same numbers."""

    keys: tuple[Key, ...]
    rows: int = 0
    columns: int = 0
    screen_lines: int = 0
    screen_characters: int = 0
    dial: int | None = None  # the key that a push of the dial works

    @property
    def lights(self) -> int:
        return self.rows * self.columns
