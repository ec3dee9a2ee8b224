"""Where ships may lie."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache
from operator import attrgetter
from random import Random
from typing import Literal, NamedTuple

from rig.core.cells import Cell
from rig.core.errors import InputError, suggest
from rig.engine.rules import Rules

Fault = Literal["empty", "bent", "gap", "long", "short", "overlapping", "touching"]
_COMPLAINTS: dict[Fault, str] = {
    "empty": "has no cells",
    "bent": "is not in a straight line",
    "gap": "has a gap",
    "long": "has more than its {length} cells",
    "short": "has fewer than its {length} cells",
    "overlapping": "lies on another ship",
    "touching": "touches another ship",
}
_ATTEMPTS = 10_000
_CELLS = attrgetter("cells")


class Ship(NamedTuple):
    name: str
    cells: frozenset[Cell]

    def __str__(self) -> str:
        return f"{self.name} {min(self.cells)}-{max(self.cells)}"


Fleet = tuple[Ship, ...]
ShipPlace = str | Ship | Iterable[Cell | str]
FleetPlan = Mapping[str, ShipPlace] | Iterable[ShipPlace]


def occupied(ships: Iterable[Ship]) -> frozenset[Cell]:
    return frozenset().union(*map(_CELLS, ships))


def surroundings(cells: Set[Cell]) -> set[Cell]:
    """These cells and all that touch them, corners included."""
    return set().union(*map(_around, cells))


@lru_cache(maxsize=4096)
def _around(cell: Cell) -> frozenset[Cell]:
    return frozenset(Cell(cell.row + down, cell.column + across) for down in (-1, 0, 1) for across in (-1, 0, 1))


def placing_fault(rules: Rules, length: int, cells: Set[Cell], taken: Set[Cell]) -> Fault | None:
    """The first thing that is wrong with a ship on `cells`, given the cells that other ships have taken."""
    if not cells:
        return "empty"
    rows, columns = {cell.row for cell in cells}, {cell.column for cell in cells}
    if len(rows) > 1 and len(columns) > 1:
        return "bent"
    if max(rows) - min(rows) + max(columns) - min(columns) + 1 > len(cells):
        return "gap"
    if len(cells) != length:
        return "long" if len(cells) > length else "short"
    if not taken.isdisjoint(cells):
        return "overlapping"
    if not rules.ships_can_touch and not taken.isdisjoint(surroundings(cells)):
        return "touching"
    return None


def make_fleet(rules: Rules, plan: FleetPlan) -> Fleet:
    """A legal fleet, from ships in the rules' order or by name. A ship is its ends, "A1-A3", or its cells."""
    places = _in_order(rules, plan) if isinstance(plan, Mapping) else list(plan)
    if len(places) != len(rules.ships):
        raise InputError(f"the fleet has {len(rules.ships)} ships, not {len(places)}")
    fleet: list[Ship] = []
    taken: set[Cell] = set()
    for name, length, place in zip(rules.names, rules.ships, places, strict=True):
        listed = cells_of(rules, place)
        cells = frozenset(listed)
        if len(cells) < len(listed):
            raise InputError(f"{name} lists a cell twice")
        if fault := placing_fault(rules, length, cells, taken):
            raise InputError(f"{name} {_COMPLAINTS[fault].format(length=length)}")
        fleet.append(Ship(name, cells))
        taken |= cells
    return tuple(fleet)


def _in_order(rules: Rules, plan: Mapping[str, ShipPlace]) -> list[ShipPlace]:
    places = {name.casefold(): place for name, place in plan.items()}
    for name in plan:
        if name.casefold() not in map(str.casefold, rules.names):
            raise InputError(f'no ship "{name}" in this fleet; {suggest(name, rules.names)}')
    if missing := [name for name in rules.names if name.casefold() not in places]:
        raise InputError(f"the fleet lacks its {', '.join(missing)}")
    return [places[name.casefold()] for name in rules.names]


def cells_of(rules: Rules, place: ShipPlace) -> list[Cell]:
    if not isinstance(place, str):
        return [rules.cell(cell) for cell in (place.cells if isinstance(place, Ship) else place)]
    first, dash, last = place.replace("–", "-").partition("-")
    bow, stern = sorted([rules.cell(first), rules.cell(last if dash else first)])
    if bow.row != stern.row and bow.column != stern.column:
        return [bow, stern]
    return [Cell(r, c) for r in range(bow.row, stern.row + 1) for c in range(bow.column, stern.column + 1)]


@lru_cache(maxsize=4096)
def _lines_from(bow: Cell, length: int) -> list[frozenset[Cell]]:
    across = frozenset(Cell(bow.row, bow.column + step) for step in range(length))
    down = frozenset(Cell(bow.row + step, bow.column) for step in range(length))
    return [across, down] if length > 1 else [across]


@lru_cache(maxsize=64)
def berths(rows: int, columns: int, length: int) -> tuple[frozenset[Cell], ...]:
    """Every place for one ship on an empty board."""
    lines = (
        line for row in range(rows) for column in range(columns) for line in _lines_from(Cell(row, column), length)
    )
    return tuple(line for line in lines if max(line).row < rows and max(line).column < columns)


def _claimed(rules: Rules, cells: frozenset[Cell]) -> Set[Cell]:
    """The cells that a ship denies to the others."""
    return cells if rules.ships_can_touch else surroundings(cells)


def random_fleet(rules: Rules, random: Random, avoiding: Set[Cell] = frozenset()) -> Fleet:
    """A legal fleet with no ship on the cells to avoid."""
    for _ in range(_ATTEMPTS):
        fleet: list[Ship] = []
        denied = set(avoiding)
        for name, length in zip(rules.names, rules.ships, strict=True):
            places = berths(rules.rows, rules.columns, length)
            cells = random.choice(places)
            if not denied.isdisjoint(cells):
                if not (free := list(filter(denied.isdisjoint, places))):
                    break
                cells = random.choice(free)
            fleet.append(Ship(name, cells))
            denied |= _claimed(rules, cells)
        else:
            return tuple(fleet)
    raise InputError(f"found no room for this fleet on a {rules.size} board")


def all_fleets(rules: Rules) -> Iterator[Fleet]:
    """Every legal fleet, with ships told apart. There are billions on the larger boards."""

    def extend(fleet: Fleet, denied: frozenset[Cell]) -> Iterator[Fleet]:
        name, length = rules.names[len(fleet)], rules.ships[len(fleet)]
        for cells in filter(denied.isdisjoint, berths(rules.rows, rules.columns, length)):
            longer = (*fleet, Ship(name, cells))
            if len(longer) == len(rules.ships):
                yield longer
            else:
                yield from extend(longer, denied | _claimed(rules, cells))

    return extend((), frozenset())


@lru_cache(maxsize=16)
def fleets_on(rules: Rules, cells: frozenset[Cell]) -> tuple[Fleet, ...]:
    """All the `readings`. Several parts of a judge ask about the same layout."""
    return tuple(readings(rules, cells))


def readings(rules: Rules, cells: Set[Cell]) -> Iterator[Fleet]:
    """Every legal fleet that covers exactly these cells. Ships that touch or are alike can be read in several ways."""
    if len(cells) != sum(rules.ships) or not all(map(rules.on_board, cells)):
        return
    for lines in _tilings(rules, frozenset(cells), tuple(sorted(rules.ships))):
        yield from _namings(rules, lines)


def _tilings(rules: Rules, left: frozenset[Cell], lengths: tuple[int, ...]) -> Iterator[tuple[frozenset[Cell], ...]]:
    """Each way to cover the cells with ships of these lengths, which are in order. Alike ships are not told apart."""
    if not left:
        yield ()
        return
    bow = min(left)  # nothing lies above or left of it, so some ship starts here
    for length in dict.fromkeys(lengths):
        for line in _lines_from(bow, length):
            if line <= left and (rest := left - line).isdisjoint(_claimed(rules, line)):
                place = lengths.index(length)
                for others in _tilings(rules, rest, lengths[:place] + lengths[place + 1 :]):
                    yield line, *others


def _namings(rules: Rules, lines: tuple[frozenset[Cell], ...]) -> list[Fleet]:
    """Ships of one length can swap places."""
    fleets: list[Fleet] = [()]
    for name, length in zip(rules.names, rules.ships, strict=True):
        ships = [Ship(name, line) for line in lines if len(line) == length]
        fleets = [(*fleet, ship) for fleet in fleets for ship in ships if ship.cells not in map(_CELLS, fleet)]
    return fleets
