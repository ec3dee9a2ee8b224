"""The fleet that the drills fire at. Its ships lie side by side, so that one order hits much."""

from rig.core.cells import Cell, parse_cell
from rig.engine.rules import Rules
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.setup import Setup

ADVANCED = Setup("advanced")
_TOP, _LEFT = 3, 2


def packed(grid: Rules) -> list[str]:
    """D3-D7, E3-E6, F3-F5, G3-G5 and H3-H4 on the manual's board. The planes stand on the first one's ends."""
    rows = enumerate(grid.ships, _top(grid))
    return [f"{Cell(row, _LEFT)}-{Cell(row, _LEFT + length - 1)}" for row, length in rows]


def start_packed(table: Table, setup: Setup = ADVANCED) -> None:
    table.start_over()
    table.start(setup, [packed(table.grid)] * 2)


def at(grid: Rules, name: str) -> Cell:
    """A cell of the manual's board. On another, row J and column 14 stay the last, and the rest move with the fleet."""
    row, column = parse_cell(name, 10, 14)
    row = 0 if not row else grid.rows - 10 + row if row >= 8 else max(0, row - _TOP + _top(grid))
    return Cell(min(row, grid.rows - 1), grid.columns - 14 + column if column >= 9 else min(column, grid.columns - 1))


def _top(grid: Rules) -> int:
    return min(_TOP, grid.rows - len(grid.ships))
