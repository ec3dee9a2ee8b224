"""The Advanced mission's orders that name a cell, and the cells that each one covers."""

from dataclasses import dataclass
from functools import cache, cached_property

from rig.core.cells import Cell
from rig.engine.rules import Rules
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses

Shape = tuple[tuple[int, int], ...]  # steps down and across from the centre, in reading order


def _shape(*rows: str) -> Shape:
    return tuple((y - 1, x - 1) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")


_SQUARE = _shape("###", "###", "###")
_X, _PLUS = _shape("#.#", ".#.", "#.#"), _shape(".#.", "###", ".#.")
_ACROSS, _DOWN = _shape("...", "###", "..."), _shape(".#.", ".#.", ".#.")
_CENTRE = _shape("...", ".#.", "...")


@dataclass(frozen=True, eq=False)
class Order:
    """`shapes` has one entry for each pattern. `asks` and `confirms` are the prompts before and after the cell."""

    name: str
    clause: Clause
    shapes: tuple[Shape, ...]
    asks: str = "ask_target"
    confirms: str = ""
    ship: str = ""
    submit: str = "fire"

    @property
    def patterns(self) -> range:
        return range(1, len(self.shapes) + 1)

    @property
    def is_weapon(self) -> bool:
        return bool(self.ship and self.confirms)

    @cached_property
    def procedure(self) -> Clause:
        return self.clause._replace(text=f"the {self.name} is ordered step by step, in the manual's words")

    def cover(self, grid: Rules, target: Cell, pattern: int = 1) -> tuple[Cell, ...]:
        """Those on the grid, in the order in which they are told or passed. A torpedo has none from a wrong start."""
        return _cover(self, grid.rows, grid.columns, target, pattern)

    def fits(self, grid: Rules, target: Cell, pattern: int = 1) -> bool:
        return len(self.cover(grid, target, pattern)) >= max(1, len(self.shapes[pattern - 1]))

    def targets(self, grid: Rules, pattern: int = 1) -> tuple[Cell, ...]:
        return _targets(self, grid, pattern)


EXOCET = Order("exocet", clauses.EXOCET, (_X, _PLUS), confirms="target_confirmed", ship="carrier")
TOMAHAWK = Order("tomahawk", clauses.TOMAHAWK, (_SQUARE,), confirms="target_confirmed", ship="battleship")
APACHE = Order("apache", clauses.APACHE, (_ACROSS, _DOWN), confirms="target_confirmed", ship="destroyer")
TORPEDO = Order("torpedo", clauses.TORPEDO, ((), ()), "ask_path", "tubes_flooded", "submarine")
SONAR = Order("sonar", clauses.SONAR, (_SQUARE,), "ask_sweep", ship="submarine", submit="scan")
FLIGHT = Order("flight", clauses.FLIGHT, (_SQUARE,))  # the room that a plane needs for both its scans
SURVEY = Order("survey", clauses.SURVEY, (_shape("#.#", "...", "#.#"), _shape(".#.", "#.#", ".#.")), submit="scan")
GUN = Order("gun", clauses.GUN, (_CENTRE,), "ask_bandit", "gun_locked")

WEAPONS = {weapon.ship: weapon for weapon in (EXOCET, TOMAHAWK, APACHE, TORPEDO)}  # by key
ORDERS = {order.name: order for order in (*WEAPONS.values(), SONAR, FLIGHT, SURVEY, GUN)}


def on_edge(grid: Rules, cell: Cell) -> bool:
    return cell.row in (0, grid.rows - 1) or cell.column in (0, grid.columns - 1)


@cache
def _targets(order: Order, grid: Rules, pattern: int) -> tuple[Cell, ...]:
    return tuple(cell for cell in grid.cells if order.fits(grid, cell, pattern))


@cache
def _cover(order: Order, rows: int, columns: int, target: Cell, pattern: int) -> tuple[Cell, ...]:
    if order is not TORPEDO:
        cells = (Cell(target.row + down, target.column + across) for down, across in order.shapes[pattern - 1])
        return tuple(cell for cell in cells if 0 <= cell.row < rows and 0 <= cell.column < columns)
    if pattern == 1:
        line = tuple(Cell(row, target.column) for row in range(rows))
    else:
        line = tuple(Cell(target.row, column) for column in range(columns))
    return line if target == line[0] else line[::-1] if target == line[-1] else ()
