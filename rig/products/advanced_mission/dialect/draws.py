"""For the explorer: starts and steps that make sense, and plainer ones for the shrinker."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from rig.engine.fleets import berths, random_fleet
from rig.products.advanced_mission.dialect.given import SEATS, SHIP_NAMES, STOPS
from rig.products.advanced_mission.face import PLANE_KEYS, TOP_ROW
from rig.products.advanced_mission.model.chart import Area
from rig.products.advanced_mission.model.orders import FLIGHT, GUN, SONAR, WEAPONS
from rig.products.advanced_mission.model.state import Phase, State
from rig.products.advanced_mission.setup import GRID, MISSIONS, PLACINGS
from rig.products.advanced_mission.tactics import choose_cell, choose_target
from rig.scenarios.dialect import Plain


def draw_given(random: Random) -> Plain | None:
    if random.random() < 0.05:
        return None
    given: dict[str, object] = {"mission": random.choice([*MISSIONS, "advanced", "advanced", "advanced"])}
    if random.random() < 0.35:
        given["skill"] = random.randint(1, 3)
    if random.random() < 0.15:
        return {**given, "until": "fleet"}
    if "skill" in given and random.random() < 0.6:
        return {**given, "fleets": {SEATS[0]: write_fleet(ship.cells for ship in random_fleet(GRID, random))}}
    return {**given, "placing": random.choice(PLACINGS)}


def write_fleet(ships: Iterable[Area]) -> dict[str, str]:
    return {name: f"{min(cells)}-{max(cells)}" for name, cells in zip(SHIP_NAMES, ships, strict=True)}


def draw_steps(state: State, random: Random) -> Sequence[Plain]:
    if state.phase is not Phase.OFF and random.random() < 0.1:
        return [{random.choice(SEATS): random.choice(["press cancel", "press repeat", "type B2"])}]
    return [{SEATS[state.keypad]: action} for action in _actions(state, random)]


def _actions(state: State, random: Random) -> Sequence[str]:
    match state.phase:
        case Phase.OFF | Phase.OVER:
            return ["press power"]
        case Phase.SKILL | Phase.MISSION:
            return [f"press {random.randint(1, 4)}"]
        case Phase.SHIP:
            length = GRID.ships[len(state.own.ships)] + random.choice([0, 0, 0, 0, 1, -1])
            places = berths(GRID.rows, GRID.columns, length)
            crossing = [cells for cells in places if cells & state.own.cells] if random.random() < 0.2 else []
            cells = random.choice(crossing or places)
            return ["enter {}-{}".format(*random.sample([min(cells), max(cells)], 2))]
        case Phase.PLANE:
            return [f"enter {random.choice(sorted(random.choice([state.own.ships[0], state.own.cells])))}"]
        case Phase.ORDERS:
            return _orders(state, random)
        case Phase.SCANNER:
            return [f"press {random.choice(['submarine', *PLANE_KEYS])}"]
        case Phase.TARGET:
            cell = random.choice([choose_target(state, state.order, state.pattern, random), random.choice(GRID.cells)])
            return [f"type {cell}", f"press {state.order.submit}"]
        case Phase.CONFIRM | Phase.SWEEP:
            return ["press fire" if state.phase is Phase.CONFIRM else "press scan"]
    return [f"press {random.randint(1, 2)}"]


def _orders(state: State, random: Random) -> Sequence[str]:
    if random.random() < 0.03:
        return ["play to the end"]
    if not state.advanced or random.random() < 0.25:
        return [f"fire {choose_cell(state.enemy, random)}"]
    weapon, plane = random.choice(list(WEAPONS.values())), random.choice(PLANE_KEYS)
    pattern = random.choice(weapon.patterns)
    order = random.choice([weapon, weapon, weapon, SONAR, FLIGHT, FLIGHT, GUN, None, None, None])
    if order is None:
        return [random.choice([f"press {random.choice([*TOP_ROW, 'scan'])}", f"survey {plane} pattern {pattern}"])]
    cell = choose_target(state, order, pattern if order is weapon else 1, random)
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
