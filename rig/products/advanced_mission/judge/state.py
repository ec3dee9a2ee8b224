"""All that the judge knows of a game. It comes from the keys pressed and the lines heard, never from the firmware."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from rig.core.cells import Cell
from rig.core.events import Sound
from rig.judging.clauses import Clause
from rig.products.advanced_mission.chart import Area, Chart, Layout
from rig.products.advanced_mission.orders import GUN, Order
from rig.products.advanced_mission.speech import Phase


class Plane(NamedTuple):
    """`cell` is on its own grid while on deck, and on the enemy's once it has flown. It is None if it was never told.

    A plane is not `sure` once something may have happened to it without a word.
    """

    status: Literal["on deck", "flying", "lost on deck", "shot down"]
    cell: Cell | None
    sure: bool = True

    @property
    def is_lost(self) -> bool:
        return self.status in ("lost on deck", "shot down")


class Side(Struct, frozen=True):
    """One player's forces. A fleet that was neither typed nor read aloud has a `chart` in place of `ships`.

    `struck` are its cells fired on. It is `vague` once a weapon may have struck others, without naming them.
    `blasts` are where weapons fell, so that a later surprise there is put down to the weapon.
    """

    ships: Layout = {}
    cells: Area = frozenset()
    chart: Chart | None = None
    planes: tuple[Plane, ...] = ()
    struck: Area = frozenset()
    vague: bool = False
    sunk: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    blasts: tuple[tuple[Area, Clause], ...] = ()

    def is_live(self, cell: Cell) -> bool | None:
        """Whether a ship lies there and has not been hit. None if only the unit knows."""
        if cell in self.struck:
            return False
        if self.cells:
            return cell in self.cells and (None if self.vague else True)
        return False if self.chart and cell in self.chart.water else None

    def any_live(self, cells: Iterable[Cell]) -> bool | None:
        answers = set(map(self.is_live, cells))
        return True if True in answers else None if None in answers else False

    def may_be_old_hit(self, cell: Cell) -> bool:
        if self.cells:
            return cell in self.cells and (self.vague or cell in self.struck)
        return self.chart is None or cell in self.chart.struck

    def is_old_hit(self, cell: Cell) -> bool:
        if self.cells:
            return cell in self.struck and cell in self.cells
        return bool(self.chart and cell in self.chart.struck and frozenset([cell]) in self.chart.contacts)


class State(Struct, eq=False):
    """`player` is 0 or 1. `order` to `target` are the order being given, and `called` a salvo's shots not yet told,
    on a unit that `defers` them.

    `doubt` is the clause to name if the entry turns out not to be what was typed. The judge is `astray` when a key or a
    reminder may have changed the phase without a word. `said` is the last announcement, and `recent` all that was said
    since the game last moved on. `hit_sounds` and `miss_sounds` are effects that the profile does not know.
    """

    phase: Phase = Phase.OFF
    solo: bool = False
    skill: int = 0
    after_skill: Phase | None = None
    mission: str = ""
    player: int = 0
    sides: tuple[Side, Side] = (Side(), Side())
    in_battle: bool = False
    shots_left: int = 0
    called: tuple[Cell, ...] = ()
    defers: bool = False
    winner: int | None = None
    entry: tuple[str, ...] = ()
    order: Order = GUN
    pattern: int = 1
    plane: int = 1
    target: Cell | None = None
    doubt: Clause | None = None
    astray: bool = False
    said: tuple[Sound, ...] = ()
    sighted: tuple[Cell, ...] = ()
    hit_sounds: frozenset[frozenset[str]] = frozenset()
    miss_sounds: frozenset[str] = frozenset()
    game_lost: bool = False
    recent: tuple[Sound, ...] = ()

    def __eq__(self, other: object) -> bool:
        """Whatever is `recent`."""
        return isinstance(other, State) and astuple(self)[:-1] == astuple(other)[:-1]

    def copy(self) -> "State":
        return replace(self)

    def lose_the_game(self) -> None:
        for name, value in zip(self.__struct_fields__, astuple(State(game_lost=True)), strict=True):
            setattr(self, name, value)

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
        return 0 if self.solo else self.player

    @property
    def computers_turn(self) -> bool:
        return self.solo and self.player == 1

    @property
    def advanced(self) -> bool:
        return self.mission == "advanced"


class Deed(NamedTuple):
    """One order, carried out. `found` are the cells hit or sighted, or for a sonar contact the centre.

    `cell` is None if the unit did not say where the order went.
    """

    player: int
    order: str
    cell: Cell | None
    pattern: int = 1
    found: tuple[Cell, ...] = ()
    sunk: tuple[str, ...] = ()
