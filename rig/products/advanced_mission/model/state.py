"""All that the rig knows of a game. It comes from the keys pressed and the lines heard, never from the firmware."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from rig.core.cells import Cell
from rig.products.advanced_mission.model.chart import Area, Chart
from rig.products.advanced_mission.model.orders import GUN, Order
from rig.products.advanced_mission.setup import SHIPS


class Phase(Enum):
    """The states of docs/advanced-mission.md."""

    OFF = auto()
    PLAYERS = auto()
    SKILL = auto()
    MISSION = auto()
    FLEET = auto()
    SHIP = auto()
    PLANE = auto()
    ORDERS = auto()
    SCANNER = auto()
    PATTERN = auto()
    TARGET = auto()
    CONFIRM = auto()
    SURVEY = auto()
    SWEEP = auto()
    OVER = auto()


class Plane(NamedTuple):
    """`cell` is on its own grid while on deck, and on the enemy's once it has flown."""

    status: Literal["on deck", "flying", "lost on deck", "shot down"]
    cell: Cell


class Side(NamedTuple):
    """One player's forces. `struck` are its cells fired on. The computer has a `chart` in place of `ships`."""

    ships: tuple[Area, ...] = ()
    planes: tuple[Plane, ...] = ()
    chart: Chart | None = None
    struck: Area = frozenset()
    sunk: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()

    @property
    def cells(self) -> Area:
        return frozenset().union(*self.ships)

    @property
    def afloat(self) -> int:
        return len(SHIPS) - len(self.sunk)

    @property
    def planes_shot_down(self) -> int:
        return sum(plane.status == "shot down" for plane in self.planes)

    def rounds(self, weapon: Order) -> int:
        return weapon.rounds - self.spent.count(weapon.name)

    def is_live(self, cell: Cell) -> bool | None:
        """None if only the unit knows."""
        if cell in self.struck:
            return False
        if self.chart:
            return False if cell in self.chart.water else None
        return any(cell in ship for ship in self.ships)

    def any_live(self, cells: tuple[Cell, ...]) -> bool | None:
        answers = set(map(self.is_live, cells))
        return True if True in answers else None if None in answers else False

    def was_hit(self, cell: Cell) -> bool:
        return cell in self.struck and cell in (self.chart.hits if self.chart else self.cells)

    def sunk_by(self, cell: Cell) -> str | None:
        """The ship whose last live cell this is."""
        return next((name for name, ship in zip(SHIPS, self.ships, strict=True) if ship - self.struck == {cell}), None)


@dataclass
class State:
    """`player` is 0 or 1, and `skill` is 0 in a game for two. `order` to `target` are the order being given.

    `doubts` are requirements whose only evidence is that the entry is still what it should be when it is submitted.
    """

    phase: Phase = Phase.OFF
    skill: int = 0
    mission: str = ""
    player: int = 0
    sides: tuple[Side, Side] = (Side(), Side())
    shots_left: int = 0
    winner: int | None = None
    entry: tuple[str, ...] = ()
    order: Order = GUN
    pattern: int = 1
    plane: int = 1
    target: Cell = Cell(0, 0)  # noqa: RUF009 (it is immutable)
    said: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    game_lost: bool = False

    def copy(self) -> "State":
        twin = object.__new__(State)
        twin.__dict__.update(self.__dict__)
        return twin

    @property
    def own(self) -> Side:
        return self.sides[self.player]

    @own.setter
    def own(self, side: Side) -> None:
        self.sides = (self.sides[0], side) if self.player else (side, self.sides[1])

    @property
    def enemy(self) -> Side:
        return self.sides[1 - self.player]

    @enemy.setter
    def enemy(self, side: Side) -> None:
        self.sides = (side, self.sides[1]) if self.player else (self.sides[0], side)

    @property
    def keypad(self) -> int:
        """The one in use."""
        return 0 if self.skill else self.player

    @property
    def advanced(self) -> bool:
        return self.mission == "advanced"


class Deed(NamedTuple):
    """One order, carried out. `found` are the cells hit or sighted, or for a sonar contact the centre."""

    player: int
    order: str
    cell: Cell
    pattern: int = 1
    found: tuple[Cell, ...] = ()
    sunk: tuple[tuple[Cell, str], ...] = ()
