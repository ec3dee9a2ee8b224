"""For the explorer: starts and steps that make sense, and plainer ones for the shrinker."""

from collections.abc import Iterator, Sequence
from random import Random

from rig.engine.fleets import Fleet, berths, random_fleet
from rig.engine.rules import Rules
from rig.products.advanced_mission.dialect.given import SEATS, STOPS, ship_names
from rig.products.advanced_mission.face import PLANE_KEYS, TOP_ROW
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.orders import FLIGHT, GUN, SONAR, WEAPONS
from rig.products.advanced_mission.player.listener import Listener
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.player.tactics import choose_cell, choose_target
from rig.products.advanced_mission.setup import PLACINGS
from rig.products.advanced_mission.speech import Phase
from rig.scenarios.dialect import Plain


def draw_given(grid: Rules, random: Random) -> Plain | None:
    if random.random() < 0.05:
        return None
    given: dict[str, object] = {"mission": random.choice([*MISSIONS, "advanced", "advanced", "advanced"])}
    if random.random() < 0.35:
        given["skill"] = random.randint(1, 3)
    if random.random() < 0.15:
        return {**given, "until": "fleet"}
    if "skill" in given and random.random() < 0.6:
        return {**given, "fleets": {SEATS[0]: write_fleet(grid, random_fleet(grid, random))}}
    return {**given, "placing": random.choice(PLACINGS)}


def write_fleet(grid: Rules, fleet: Fleet) -> dict[str, str]:
    return {name: f"{min(ship.cells)}-{max(ship.cells)}" for name, ship in zip(ship_names(grid), fleet, strict=True)}


def draw_steps(table: Table, random: Random) -> Sequence[Plain]:
    if table.phase is not Phase.OFF and random.random() < 0.1:
        return [{random.choice(SEATS): random.choice(["press cancel", "press repeat", "type B2"])}]
    return [{SEATS[table.on_turn.number]: action} for action in _actions(table.grid, table.heard, random)]


def _actions(grid: Rules, heard: Listener, random: Random) -> Sequence[str]:
    match heard.phase:
        case Phase.OFF | Phase.OVER:
            return ["press power"]
        case Phase.SKILL | Phase.MISSION:
            return [f"press {random.randint(1, 4)}"]
        case Phase.OPTION:
            return random.choice([["press fire"], ["enter A1"]])
        case Phase.SHIP:
            length = grid.ships[len(heard.own.ships) % len(grid.ships)] + random.choice([0, 0, 0, 0, 1, -1])
            places, taken = berths(grid.rows, grid.columns, length), heard.own.cells
            crossing = [cells for cells in places if cells & taken] if random.random() < 0.2 else []
            cells = random.choice(crossing or places)
            return ["enter {}-{}".format(*random.sample([min(cells), max(cells)], 2))]
        case Phase.PLANE:
            deck = random.choice([heard.own.ships.get("carrier"), heard.own.cells]) or grid.cells
            return [f"enter {random.choice(sorted(deck))}"]
        case Phase.ORDERS:
            return _orders(grid, heard, random)
        case Phase.TARGET:
            cell = choose_target(grid, heard, heard.order, heard.pattern, random)
            return [f"type {random.choice([cell, random.choice(grid.cells)])}", f"press {heard.order.submit}"]
        case Phase.CONFIRM | Phase.SWEEP:
            return ["press fire" if heard.phase is Phase.CONFIRM else "press scan"]
    return [f"press {random.randint(1, 2)}"]


def _orders(grid: Rules, heard: Listener, random: Random) -> Sequence[str]:
    if random.random() < 0.03:
        return ["play to the end"]
    if heard.mission != "advanced" or random.random() < 0.25:
        return [f"fire {choose_cell(grid, heard, random, old_misses=True)}"]
    weapon, plane = random.choice(list(WEAPONS.values())), random.choice(PLANE_KEYS)
    pattern = random.choice(weapon.patterns)
    order = random.choice([weapon, weapon, weapon, SONAR, FLIGHT, FLIGHT, GUN, None, None, None])
    if order is None:
        return [random.choice([f"press {random.choice([*TOP_ROW, 'scan'])}", f"survey {plane} pattern {pattern}"])]
    cell = choose_target(grid, heard, order, pattern if order is weapon else 1, random)
    if order is weapon:
        return [f"launch {weapon.name} {cell}" + (f" pattern {pattern}" if len(weapon.patterns) > 1 else "")]
    return [f"fly {plane} {cell}" if order is FLIGHT else f"{order.name} {cell}"]


def simpler(given: Plain) -> Iterator[Plain]:
    for stop in STOPS[: STOPS.index(given.get("until", STOPS[-1]))]:
        yield {**given, "until": stop}


def shortcuts(given: Plain | None) -> Iterator[tuple[Plain | None, Sequence[Plain]]]:
    further = {key: value for key, value in (given or {}).items() if key != "until"}
    for mission in [further["mission"]] if "mission" in further else MISSIONS:
        if given is None or "until" in given:
            yield {**further, "mission": mission}, ()
        yield {**further, "mission": mission}, [{SEATS[0]: "play to the end"}]
