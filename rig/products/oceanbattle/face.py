"""The console's keys, as the test port numbers them."""

from collections.abc import Iterable
from functools import cache
from itertools import compress, count

from rig.core.cells import Cell
from rig.core.face import Face, Key

GRID = 12
CELLS = tuple(Cell(row, column) for row in range(GRID) for column in range(GRID))
DIAL = len(CELLS)
LOUDEST = 10

FACE = Face(
    keys=(
        *(Key(number, str(cell), cell.column, cell.row) for number, cell in enumerate(CELLS)),
        Key(DIAL, "dial", GRID + 0.5, GRID - 2, width=2, label="push"),
    ),
    rows=GRID,
    columns=GRID,
    screen_lines=8,
    screen_characters=32,
    dial=DIAL,
)


class Board:
    """Where a board lies on the grid. Its cells are named from its own top left corner, which is at key `origin`."""

    def __init__(self, size: int, origin: int) -> None:
        self.size, self.origin = size, origin
        self.key = {cell: origin + cell.row * GRID + cell.column for cell in CELLS if max(cell) < size}
        self.cell = {key: cell for cell, key in self.key.items()}
        off = "the key {}" if origin else "{}"
        self.names = [str(self.cell[key]) if key in self.cell else off.format(each) for key, each in enumerate(CELLS)]
        self.inside = frozenset(self.cell)
        self.odd = frozenset(key for key, cell in self.cell.items() if sum(cell) % 2)  # Every ship lies on one.
        self.outside = [key for key in range(len(CELLS)) if key not in self.cell]
        self.beside = {
            key: tuple(self.key[each] for each in beside(cell) if each in self.key) for key, cell in self.cell.items()
        }

    def keys(self, cells: Iterable[Cell]) -> frozenset[int]:
        return frozenset(map(self.key.__getitem__, cells))

    def cells(self, keys: Iterable[int]) -> frozenset[Cell]:
        return frozenset(map(self.cell.__getitem__, keys))

    def where(self, grid: bytes | bytearray, *values: int) -> list[int]:
        """Its keys at which a grid has one of these values."""
        return [*filter(self.inside.__contains__, compress(count(), grid.translate(_among(values))))]

    def name(self, *keys: int) -> str:
        return " ".join(map(self.names.__getitem__, keys))


@cache
def _among(values: tuple[int, ...]) -> bytes:
    return bytes(value in values for value in range(256))


@cache
def board_at(size: int, origin: int = 0) -> Board:
    return Board(size, origin)


def beside(cell: Cell) -> tuple[Cell, ...]:
    """The four cells that share an edge with this one, on the board or not."""
    row, column = cell
    return Cell(row - 1, column), Cell(row, column - 1), Cell(row, column + 1), Cell(row + 1, column)
