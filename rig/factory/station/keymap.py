"""Counts of faults, laid out as the keys are."""

from collections.abc import Mapping
from dataclasses import dataclass

from rig.core.cells import MAX_ROWS, Cell, parse_cell
from rig.core.errors import InputError

_LARGEST_GRID = (MAX_ROWS, 40)


@dataclass(frozen=True)
class KeyMap:
    """`rows` holds each key's name and count. `others` are places off the grid, such as a named button."""

    rows: list[list[tuple[str, int]]]
    others: dict[str, int]
    most: int


def key_map(counts: Mapping[str, int], grid: tuple[int, int] | None) -> KeyMap:
    """With no `grid`, the smallest square that holds every fault."""
    cells: dict[Cell, int] = {}
    others = {}
    for key, count in counts.items():
        try:
            cell = parse_cell(key, *(grid or _LARGEST_GRID))
        except InputError:
            others[key] = count
        else:
            cells[cell] = cells.get(cell, 0) + count
    side = max((max(cell) + 1 for cell in cells), default=0)
    height, width = grid if grid and cells else (min(side, MAX_ROWS), side)
    places = [[Cell(row, column) for column in range(width)] for row in range(height)]
    rows = [[(str(cell), cells.get(cell, 0)) for cell in row] for row in places]
    return KeyMap(rows, others, max(cells.values(), default=0))
