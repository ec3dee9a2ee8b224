"""What has been said about a fleet that nobody has seen, and whether any legal fleet explains all of it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import filterfalse
from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from rig.core.cells import Cell
from rig.engine.fleets import berths
from rig.engine.rules import Rules

Area = frozenset[Cell]
Layout = dict[str, Area]  # each ship's cells

_MOST_TRIES = 3000


class UndecidedError(Exception):
    """The search for a fleet was given up. More answers make it easier, and the fifth sinking makes it trivial."""


@lru_cache(maxsize=4096)
def between(one: Cell, other: Cell) -> Area:
    """The cells from one end of a ship to the other, or only the ends if they are not in line."""
    (top, bottom), (left, right) = sorted((one.row, other.row)), sorted((one.column, other.column))
    if top != bottom and left != right:
        return frozenset((one, other))
    return frozenset(Cell(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1))


class Chart(Struct, frozen=True, eq=False):
    """`struck` are cells fired on that may hold a ship. `contacts` are areas that hold at least one cell of a ship.

    `wrecks` has, for each sunk ship, the cells of which one sank it, and all that were struck up to then.
    `example` is a fleet that explained the answers lately. Most answers leave it standing, which saves a search.
    """

    grid: Rules
    water: Area = frozenset()
    struck: Area = frozenset()
    contacts: tuple[Area, ...] = ()
    wrecks: tuple[tuple[str, Area, Area], ...] = ()
    example: Layout | None = None

    def __eq__(self, other: object) -> bool:
        """Whatever the examples."""
        return isinstance(other, Chart) and astuple(self)[:-1] == astuple(other)[:-1]

    def clear(self, cells: Iterable[Cell]) -> Self:
        """None of these cells is live."""
        if not (more := frozenset(cells) - self.struck - self.water):
            return self
        return replace(self, water=self.water | more)

    def contact(self, cells: Iterable[Cell]) -> Self:
        """At least one of these cells is live."""
        area = frozenset(cells) - self.struck
        return self if area in self.contacts else replace(self, contacts=(*self.contacts, area))

    def strike(self, cells: Iterable[Cell], sunk: Iterable[str] = ()) -> Self:
        """Whatever lay on these cells is hit."""
        fresh = frozenset(cells) - self.water - self.struck
        struck = self.struck | fresh
        return replace(self, struck=struck, wrecks=(*self.wrecks, *[(ship, fresh, struck) for ship in sunk]))

    def hit(self, cell: Cell, sunk: str | None = None) -> Self:
        return self.contact([cell]).strike([cell], [sunk] if sunk else [])

    def explained(self) -> Self | None:
        """This chart with an example that fits it, or None if there is no such fleet."""
        if self.example and self.fits(self.example):
            return self
        try:
            example = (self.example and self._mend(self.example)) or self.find_fleet()
        except UndecidedError:
            return replace(self, example=None)
        return replace(self, example=example) if example else None

    def fits(self, layout: Layout) -> bool:
        taken = frozenset().union(*layout.values())
        if not taken.isdisjoint(self.water) or any(map(taken.isdisjoint, self.contacts)):
            return False
        for ship, last, struck in self.wrecks:
            if layout[ship].isdisjoint(last) or not layout[ship] <= struck:
                return False
        return sum(map(self.struck.issuperset, layout.values())) == len(self.wrecks)

    def find_fleet(self, random: Random | None = None, fixed: Mapping[str, Area] = {}) -> Layout | None:
        grid = self.grid
        places = {
            ship: self._allowed(ship, [fixed[ship]] if ship in fixed else berths(grid.rows, grid.columns, length))
            for ship, length in zip(grid.names, grid.ships, strict=True)
        }
        if random:
            for each in places.values():
                random.shuffle(each)
        needs = sorted((area - self.water for area in self.contacts), key=len)
        return _Search(max(grid.ships)).extend(places, needs)

    def _mend(self, layout: Layout) -> Layout | None:
        """Most often it is enough to move one ship."""
        misplaced = [ship for ship, cells in layout.items() if not self._allowed(ship, (cells,))]
        for ship in () if misplaced[1:] else misplaced or layout:
            others = frozenset().union(*[cells for name, cells in layout.items() if name != ship])
            places: Iterable[Area] = berths(self.grid.rows, self.grid.columns, len(layout[ship]))
            for area in filter(others.isdisjoint, self.contacts):
                places = filterfalse(area.isdisjoint, places)
            if free := self._allowed(ship, filter(others.isdisjoint, places)):
                return {**layout, ship: free[-1]}
        return None

    def _allowed(self, ship: str, places: Iterable[Area]) -> list[Area]:
        for name, last, struck in self.wrecks:
            if name == ship:
                return [cells for cells in filter(struck.issuperset, places) if not cells.isdisjoint(last)]
        return list(filterfalse(self.struck.issuperset, filter(self.water.isdisjoint, places)))


class _Search:
    def __init__(self, longest: int) -> None:
        self._longest, self._tries = longest, 0

    def extend(self, places: dict[str, list[Area]], needs: list[Area]) -> Layout | None:
        """A place for each of these ships, so that no two overlap and each needed area is touched."""
        if not places:
            return None if needs else {}
        if not all(places.values()) or _ships_needed(needs, self._longest) > len(places):
            return None
        scarcest = min(places, key=lambda ship: len(places[ship]))
        if needs and len(places[scarcest]) > 4:
            choices = [(ship, at) for ship in places for at in places[ship] if not at.isdisjoint(needs[0])]
        else:
            choices = [(scarcest, at) for at in places[scarcest]]
        for ship, at in choices:
            self._tries += 1
            if self._tries > _MOST_TRIES:
                raise UndecidedError
            unmet = list(filter(at.isdisjoint, needs))
            if _ships_needed(unmet, self._longest) < len(places):
                others = {other: list(filter(at.isdisjoint, places[other])) for other in places if other != ship}
                if (rest := self.extend(others, unmet)) is not None:
                    return {ship: at, **rest}
        return None


def _ships_needed(needs: list[Area], longest: int) -> int:
    """At least this many: a count of areas of which no one ship could touch two."""
    apart: list[Area] = []
    for area in needs:
        if not any(_in_line(area, other, longest) for other in apart):
            apart.append(area)
    return len(apart)


@lru_cache(maxsize=4096)
def _in_line(one: Area, other: Area, longest: int) -> bool:
    return any(
        (row == y and abs(column - x) < longest) or (column == x and abs(row - y) < longest)
        for row, column in one
        for y, x in other
    )
