"""The Advanced mission's orders that name a cell, and the cells that each one covers."""

from typing import NamedTuple

from rig.core.cells import Cell
from rig.products.advanced_mission.setup import GRID

Shape = tuple[tuple[int, int], ...]  # steps down and across from the centre, in reading order


def _shape(*rows: str) -> Shape:
    return tuple((y - 1, x - 1) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")


_SQUARE = _shape("###", "###", "###")
_SURVEYS = (_shape("#.#", "...", "#.#"), _shape(".#.", "#.#", ".#."))


class Order(NamedTuple):
    """`asks` and `confirms` are the prompts of Target and Confirm. `shapes` has one entry for each pattern."""

    name: str
    requirement: str
    asks: str
    shapes: tuple[Shape, ...]
    confirms: str = ""
    ship: str = ""
    rounds: int = 0
    submit: str = "fire"

    @property
    def patterns(self) -> range:
        return range(1, len(self.shapes) + 1)

    def cover(self, target: Cell, pattern: int = 1) -> tuple[Cell, ...]:
        """The cells in the order in which they are told or passed, or none if the target is not allowed."""
        return _path(target, pattern) if self is TORPEDO else _around(target, self.shapes[pattern - 1])

    def targets(self, pattern: int = 1) -> list[Cell]:
        return [cell for cell in GRID.cells if self.cover(cell, pattern)]


def _missile(name: str, requirement: str, ship: str, rounds: int, *shapes: Shape) -> Order:
    return Order(name, requirement, "ask_target", shapes, "target_confirmed", ship, rounds)


EXOCET = _missile("exocet", "WEAPON-1", "carrier", 2, _shape("#.#", ".#.", "#.#"), _shape(".#.", "###", ".#."))
TOMAHAWK = _missile("tomahawk", "WEAPON-2", "battleship", 1, _SQUARE)
APACHE = _missile("apache", "WEAPON-3", "destroyer", 2, _shape("...", "###", "..."), _shape(".#.", ".#.", ".#."))
TORPEDO = Order("torpedo", "WEAPON-4", "ask_path", ((), ()), "tubes_flooded", "submarine", 2)
SONAR = Order("sonar", "SCAN-1", "ask_sweep", (_SQUARE,), ship="submarine", submit="scan")
FLIGHT = Order("flight", "SCAN-2", "ask_target", (_SQUARE,))
GUN = Order("gun", "SCAN-4", "ask_bandit", (_shape("...", ".#.", "..."),), "gun_locked")

WEAPONS = {weapon.ship: weapon for weapon in (EXOCET, TOMAHAWK, APACHE, TORPEDO)}  # by key


def surveyed(plane: Cell, pattern: int) -> tuple[Cell, ...]:
    return _around(plane, _SURVEYS[pattern - 1])


def _around(centre: Cell, shape: Shape) -> tuple[Cell, ...]:
    cells = tuple(Cell(centre.row + down, centre.column + across) for down, across in shape)
    return cells if all(map(GRID.on_board, cells)) else ()


def _path(start: Cell, pattern: int) -> tuple[Cell, ...]:
    if pattern == 1:
        line = tuple(Cell(row, start.column) for row in range(GRID.rows))
    else:
        line = tuple(Cell(start.row, column) for column in range(GRID.columns))
    return line if start == line[0] else line[::-1] if start == line[-1] else ()
