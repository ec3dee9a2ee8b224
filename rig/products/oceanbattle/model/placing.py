"""Placing a fleet, up to Ready."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, Ship, occupied, placing_fault, readings
from rig.products.oceanbattle.model.battle import Battle
from rig.products.oceanbattle.model.computer import illegal_layout
from rig.products.oceanbattle.model.fighting import begin_battle
from rig.products.oceanbattle.model.stage import Moment, Move, Moves, NewGame, News, Objection, Ready, Seat, Stage
from rig.products.oceanbattle.model.view import (
    SELECTED,
    SHIP,
    Checks,
    View,
    empty_board,
    menu_lines,
    moved,
    painted,
    showing,
)
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.setup import SHIPS, Setup, changed_switches


class Yard(NamedTuple):
    """`ours` and `theirs` hold every reading of a fleet that fits what was shown. All cover the same cells."""

    setup: Setup
    ours: tuple[Fleet, ...] = ((),)
    theirs: tuple[Fleet, ...] = ()

    @property
    def taken(self) -> frozenset[Cell]:
        return occupied(self.ours[0])

    @property
    def unplaced(self) -> list[str]:
        placed = {ship.name for ship in self.ours[0]}
        return [name for name in self.setup.rules.names if name not in placed]

    @property
    def lights(self) -> bytes:
        return painted(empty_board(self.setup.board), self.taken, SHIP)


def begin_placing(seat: Seat, setup: Setup, check: str) -> Moves:
    return [Move(Method(seat, Yard(setup), 0), (check,), (NewGame(setup),) if seat.role == "host" else ())]


@dataclass(frozen=True, slots=True)
class Placing(Stage):
    yard: Yard

    def hear(self, news: News, at: Moment) -> Moves:
        return [Move(replace(self, yard=self.yard._replace(theirs=news.fleets)) if isinstance(news, Ready) else self)]

    def press(self, cell: Cell, at: Moment) -> Moves:
        if not self.yard.setup.rules.on_board(cell):
            return self.stay("START-7")
        return self._lift(cell) if cell in self.yard.taken else self._select(cell)

    def _select(self, cell: Cell) -> Moves:
        return self.stay()

    def _lift(self, cell: Cell) -> Moves:
        rests: dict[Ship, list[Fleet]] = defaultdict(list)
        for fleet in self.yard.ours:
            lifted = next(ship for ship in fleet if cell in ship.cells)
            rests[lifted].append(tuple(ship for ship in fleet if ship is not lifted))
        for lifted, fleets in rests.items():
            yield Move(Editor(self.seat, self.yard._replace(ours=tuple(fleets)), lifted.name), ("PLACE-3",))

    def _view(self, profile: Profile, lights: bytes, lines: tuple[str, ...], menu: tuple[str, ...]) -> View:
        switches = self.yard.setup.switches
        listed = [profile.switch_line(switch, switch in switches) for switch in changed_switches(switches)]
        return View(lights, (profile.texts["place"], *listed, *lines), menu, ("PLACE-9",) if listed else ())

    def _auto_layout(self, at: Moment, cursor: int, *checks: str) -> Moves:
        rules, cells = self.yard.setup.rules, showing(at.lights, SHIP)
        if cells == self.yard.taken:
            yield Objection(checks[0], "a new layout in white", "the same layout" if cells else "no ship")
        elif fleets := tuple(readings(rules, cells)):
            apart = () if rules.ships_can_touch else ("PLACE-8",)
            yield Move(Layout(self.seat, self.yard._replace(ours=fleets), cursor), (*checks, *apart))
        else:
            yield illegal_layout(rules, cells, "PLACE-2")


@dataclass(frozen=True, slots=True)
class Method(Placing):
    idle = "PLACE-1"

    cursor: int

    def view(self, profile: Profile) -> View:
        menu = menu_lines(profile, profile.menus["placing"].values(), self.cursor)
        return self._view(profile, self.yard.lights, (), menu)

    def turn(self, direction: int, at: Moment) -> Moves:
        return [Move(replace(self, cursor=moved(self.cursor, direction, 2)), ("PLACE-1",))]

    def push(self, at: Moment) -> Moves:
        if list(at.profile.menus["placing"])[self.cursor] == "auto":
            return self._auto_layout(at, 0, "PLACE-1", "PLACE-2")
        return [Move(Editor(self.seat, self.yard, self.yard.unplaced[0]), ("PLACE-1",))]


@dataclass(frozen=True, slots=True)
class Layout(Placing):
    idle = "PLACE-2"

    cursor: int

    def view(self, profile: Profile) -> View:
        menu = menu_lines(profile, profile.menus["layout"].values(), self.cursor)
        return self._view(profile, self.yard.lights, (), menu)

    def turn(self, direction: int, at: Moment) -> Moves:
        return [Move(replace(self, cursor=moved(self.cursor, direction, 2)), ("PLACE-2",))]

    def push(self, at: Moment) -> Moves:
        if list(at.profile.menus["layout"])[self.cursor] == "shuffle":
            return self._auto_layout(at, self.cursor, "PLACE-2")
        return [Move(Complete(self.seat, self.yard), ("PLACE-2", "PLACE-10"))]


@dataclass(frozen=True, slots=True)
class Editor(Placing):
    idle = "PLACE-4"

    ship: str
    selection: frozenset[Cell] = frozenset()

    @property
    def status(self) -> str:
        return placing_fault(self.yard.setup.rules, SHIPS[self.ship], self.selection, self.yard.taken) or "legal"

    def view(self, profile: Profile) -> View:
        status = self.status
        lights = painted(self.yard.lights, self.selection, SHIP if status == "legal" else SELECTED)
        picked = profile.say("ship", ship=self.ship.upper(), length=SHIPS[self.ship])
        view = self._view(profile, lights, (profile.texts[status],), menu_lines(profile, [picked], 0))
        return view._replace(checks=view.checks + _STATUS_CHECKS.get(status, ("PLACE-5", "PLACE-7")))

    def _select(self, cell: Cell) -> Moves:
        return [Move(replace(self, selection=self.selection ^ {cell}), ("PLACE-4",))]

    def turn(self, direction: int, at: Moment) -> Moves:
        names = self.yard.unplaced
        return [Move(replace(self, ship=names[moved(names.index(self.ship), direction, len(names))]), ("PLACE-4",))]

    def push(self, at: Moment) -> Moves:
        if self.status != "legal":
            return self.stay("PLACE-6")
        order = self.yard.setup.rules.names.index
        ship = Ship(self.ship, self.selection)
        fleets = tuple(tuple(sorted((*fleet, ship), key=lambda each: order(each.name))) for fleet in self.yard.ours)
        yard = self.yard._replace(ours=fleets)
        if yard.unplaced:
            return [Move(Editor(self.seat, yard, yard.unplaced[0]), ("PLACE-6",))]
        return [Move(Complete(self.seat, yard), ("PLACE-10", "PLACE-6"))]


_STATUS_CHECKS: dict[str, Checks] = {"empty": (), "legal": ("PLACE-7",), "touching": ("PLACE-8", "PLACE-7")}


@dataclass(frozen=True, slots=True)
class Complete(Placing):
    idle = "PLACE-10"

    def view(self, profile: Profile) -> View:
        return self._view(profile, self.yard.lights, (), menu_lines(profile, [profile.texts["ready"]], 0))

    def push(self, at: Moment) -> Moves:
        yard = self.yard
        if self.seat.role == "alone":
            return begin_battle(self.seat, Battle.between(yard.setup.rules, yard.ours, ()), at)
        if not yard.theirs:
            return [Move(StandBy(self.seat, yard), ("PLACE-10",), (Ready(yard.ours),))]
        return [move._replace(effects=(Ready(yard.ours),)) for move in _meet(self.seat, yard, at)]


@dataclass(frozen=True, slots=True)
class StandBy(Stage):
    idle = "PLACE-10"

    yard: Yard

    def view(self, profile: Profile) -> View:
        return View(self.yard.lights, (profile.texts["stand_by"],))

    def hear(self, news: News, at: Moment) -> Moves:
        return _meet(self.seat, self.yard._replace(theirs=news.fleets), at) if isinstance(news, Ready) else [Move(self)]


def _meet(seat: Seat, yard: Yard, at: Moment) -> list[Move]:
    host, guest = (yard.theirs, yard.ours) if seat.player else (yard.ours, yard.theirs)
    return begin_battle(seat, Battle.between(yard.setup.rules, host, guest), at)
