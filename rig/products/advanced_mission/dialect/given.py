"""A scenario's `given`: the configurations that it names, and the keys that get the console there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from rig.core.cells import Cell
from rig.engine.fleets import cells_of, placing_fault
from rig.engine.rules import Rules
from rig.files.node import Node
from rig.products.advanced_mission.chart import Area
from rig.products.advanced_mission.manual import LENGTHS, MISSIONS
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.setup import MODES, OPTIONS, PLACINGS, SKILLS, Setup
from rig.scenarios.dialect import Opening
from rig.scenarios.given import read_stop, read_values
from rig.scenarios.script.schema import closed, one_or_more

SEATS = ("player 1", "player 2")
STOPS = ("players", "fleet", "first turn")
PLANE_NAMES = ("Recon 1", "Recon 2")

_FIRST_USED_FOR = {"mission": "fleet", "mode": "fleet", "skill": "fleet", "placing": STOPS[-1], "fleets": STOPS[-1]}
_CELL = "[A-Ja-j][0-9]{1,2}"
_BERTH = {"type": "string", "pattern": f"^{_CELL} ?[-–] ?{_CELL}$", "examples": ["A1-A3"]}
_DECK = {"type": "string", "pattern": f"^{_CELL}$"}
_SHIPS = [name.replace("_", " ").title() for name in LENGTHS]
_FLEET = closed({**dict.fromkeys(_SHIPS, _BERTH), **dict.fromkeys(PLANE_NAMES, _DECK)}, required=_SHIPS)
SCHEMA = closed(
    {
        "mission": one_or_more({"enum": [*MISSIONS, "all"]}),
        "mode": one_or_more({"enum": [*MODES, "all"]}),
        "skill": one_or_more({"enum": [*map(int, SKILLS), "all"]}),
        "placing": one_or_more({"enum": [*PLACINGS, "all"], "description": "For a fleet that is not given."}),
        "fleets": closed(dict.fromkeys(SEATS, _FLEET)),
        "until": {"enum": list(STOPS), "description": "The prompt at which the steps begin."},
    }
)


@dataclass(frozen=True)
class Start:
    grid: Rules
    setup: Setup
    stop: str
    fleets: Sequence[Sequence[Area] | None]
    planes: Sequence[Sequence[Cell]]

    def play(self, table: Table) -> None:
        if self.stop == "first turn":
            table.start(self.setup, self.fleets, self.planes)
            return
        table.switch_on()
        if self.stop == "fleet":
            table.choose(self.setup)


def ship_names(grid: Rules) -> list[str]:
    return [name.replace("_", " ").title() for name in grid.names]


def read_given(grid: Rules, given: Node | None) -> Iterator[Opening[Table]]:
    fields = given.fields(optional=SCHEMA["properties"]) if given else {}
    stop = read_stop(fields, STOPS, _FIRST_USED_FOR, STOPS[-1 if given else 0])
    modes = _each(fields, "mode", MODES, "solo" if "skill" in fields else "duel")
    if "skill" in fields and "solo" not in modes:
        raise fields["skill"].error("a game for two has no skill level")
    skills = [*([0] if "duel" in modes else []), *map(int, _each(fields, "skill", SKILLS, "1") * ("solo" in modes))]
    missions = _each(fields, "mission", MISSIONS, "classic")
    seats = fields["fleets"].fields(optional=SEATS) if "fleets" in fields else {}
    if SEATS[1] in seats and "duel" not in modes:
        raise seats[SEATS[1]].error("in solo play the computer places its own fleet")
    fleets = [_ships(grid, seats[seat]) if seat in seats else None for seat in SEATS]
    planes = [_planes(grid, seats[seat], each[0]) if each else () for seat, each in zip(SEATS, fleets, strict=True)]
    placings = _each(fields, "placing", PLACINGS, "custom" if fleets[0] and (fleets[1] or 0 not in skills) else "auto")
    for setup in (Setup(*choices) for choices in product(missions, skills, placings)):
        start = Start(grid, setup, stop, fleets, planes)
        yield Opening(setup.configuration.id, setup.configuration.title, 1, start.play, start)


def _each(fields: Mapping[str, Node], option: str, every: Sequence[str], default: str) -> list[str]:
    return read_values(fields.get(option), OPTIONS[option].read, every, default)


def _ships(grid: Rules, node: Node) -> list[Area]:
    places, ships = node.fields(ship_names(grid), PLANE_NAMES), list[Area]()
    for name, length in zip(ship_names(grid), grid.ships, strict=True):
        cells = frozenset(places[name].parse(lambda typed: cells_of(grid, typed)))
        if fault := placing_fault(grid, length, cells, frozenset().union(*ships)):
            cause = "lies on another ship" if fault == "overlapping" else f"must be {length} cells in a straight line"
            raise places[name].error(f"the {name} {cause}")
        ships.append(cells)
    return ships


def _planes(grid: Rules, node: Node, carrier: Area) -> list[Cell]:
    places, planes = node.fields(ship_names(grid), PLANE_NAMES), list[Cell]()
    for name in PLANE_NAMES if places.keys() & PLANE_NAMES else ():
        if name not in places:
            raise node.error(f'"{name}" is missing; give both planes or neither')
        if (cell := places[name].parse(grid.cell)) not in carrier or cell in planes:
            raise places[name].error(f"{name} must stand on a cell of the Carrier, with no other plane")
        planes.append(cell)
    return planes
