"""What a console should show. A grid is one byte a key, each the code of a look."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rig.core.cells import Cell
from rig.products.oceanbattle.face import CELLS, GRID
from rig.products.oceanbattle.profile import LOOKS, Profile

NAMES = ("dark", *LOOKS)
DARK, WATER, MISS, HIT, SHIP, UNFOUND, CALLED, SELECTED, ARMED, FIRING, EXPLODING, REFUSED = range(len(NAMES))
UNKNOWN = len(NAMES)
ALL_DARK = bytes(len(CELLS))

Checks = tuple[str, ...]


class View(NamedTuple):
    """`lines` may stand anywhere on the screen, and `menu` in its order. `checks` hold if a console shows this."""

    lights: bytes
    lines: tuple[str, ...]
    menu: tuple[str, ...] = ()
    checks: Checks = ()


@lru_cache(maxsize=4096)
def screen_fits(seen: tuple[str, ...], lines: tuple[str, ...], menu: tuple[str, ...]) -> bool:
    remaining = iter(seen)
    return sorted(seen) == sorted(lines + menu) and all(item in remaining for item in menu)


@cache
def empty_board(size: int) -> bytes:
    return bytes(WATER if max(cell) < size else DARK for cell in CELLS)


def painted(lights: bytes, cells: Iterable[Cell], look: int) -> bytes:
    grid = bytearray(lights)
    for row, column in cells:
        grid[row * GRID + column] = look
    return bytes(grid)


def showing(lights: bytes, look: int) -> frozenset[Cell]:
    return frozenset(cell for cell, seen in zip(CELLS, lights, strict=True) if seen == look)


def menu_lines(profile: Profile, labels: Iterable[str], cursor: int) -> tuple[str, ...]:
    return tuple(profile.say("cursor", item=label) if row == cursor else label for row, label in enumerate(labels))


def moved(cursor: int, direction: int, items: int) -> int:
    """A cursor stops at the ends."""
    return min(max(cursor + direction, 0), items - 1)
