"""The console's keys, as the test port numbers them."""

from rig.core.cells import Cell, parse_cell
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


def key_of(cell: Cell | str) -> int:
    row, column = parse_cell(cell, GRID, GRID) if isinstance(cell, str) else cell
    return row * GRID + column


def beside(cell: Cell) -> tuple[Cell, ...]:
    """The four cells that share an edge with this one, on the board or not."""
    row, column = cell
    return Cell(row - 1, column), Cell(row, column - 1), Cell(row, column + 1), Cell(row + 1, column)
