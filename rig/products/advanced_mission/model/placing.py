"""From the number of players to the first turn."""

from rig.core.cells import Cell
from rig.engine.fleets import cells_of, placing_fault
from rig.products.advanced_mission.model.chart import Chart
from rig.products.advanced_mission.model.ear import Ear
from rig.products.advanced_mission.model.prompts import choice, enter, refuse, submit
from rig.products.advanced_mission.model.state import Phase, Plane, Side, State
from rig.products.advanced_mission.model.turns import start_turn
from rig.products.advanced_mission.setup import GRID, MISSIONS, SHIPS, SKILLS

PLANES = 2


def _players(state: State, ear: Ear, key: str) -> None:
    if players := choice(key, 2):
        ear.line("players_selected", "SETUP-1", players)
        enter(state, ear, Phase.SKILL if players == 1 else Phase.MISSION)


def _skill(state: State, ear: Ear, key: str) -> None:
    if skill := choice(key, len(SKILLS)):
        state.skill = skill
        ear.line("skill_selected", "SETUP-2", skill)
        enter(state, ear, Phase.MISSION)


def _mission(state: State, ear: Ear, key: str) -> None:
    if number := choice(key, len(MISSIONS)):
        state.mission = MISSIONS[number - 1]
        ear.line("mission_selected", "SETUP-1", state.mission)
        enter(state, ear, Phase.FLEET)


def _fleet(state: State, ear: Ear, key: str) -> None:
    if key == "1":
        ear.line("custom_selected", "SETUP-3")
        enter(state, ear, Phase.SHIP)
    elif key == "2":
        ear.line("auto_selected", "SETUP-4")
        for ship in SHIPS:
            wanted = f"the two ends of the {ear.profile.spell(ship)}, on {SHIPS[ship]} free cells"
            named, *ends = ear.read("ship_placed", "SETUP-4", wanted)
            if named != ship or not _add_ship(state, ends):
                ear.reject("SETUP-4", wanted)
        for plane in range(1, PLANES + 1) if state.advanced else ():
            wanted = f"plane {plane}, on a free cell of the carrier"
            number, cell = ear.read("plane_placed", "SETUP-5", wanted)
            if number != plane or not _add_plane(state, [cell]):
                ear.reject("SETUP-5", wanted)
        _go_on(state, ear)


def _ship(state: State, ear: Ear, key: str) -> None:
    if key == "fire":
        placed = _add_ship(state, submit(state, ear, 2, "SETUP-3"))
        _go_on(state, ear) if placed else refuse(state, ear, "SETUP-3")


def _plane(state: State, ear: Ear, key: str) -> None:
    if key == "fire":
        placed = _add_plane(state, submit(state, ear, 1, "SETUP-5"))
        _go_on(state, ear) if placed else refuse(state, ear, "SETUP-5")


def _add_ship(state: State, ends: list[Cell]) -> bool:
    own = state.own
    cells = frozenset(cells_of(GRID, "-".join(map(str, ends))) if ends else ())
    if placing_fault(GRID, GRID.ships[len(own.ships)], cells, own.cells):
        return False
    state.own = own._replace(ships=(*own.ships, cells))
    return True


def _add_plane(state: State, cells: list[Cell]) -> bool:
    own = state.own
    if not cells or cells[0] not in own.ships[0] or Plane("on deck", cells[0]) in own.planes:
        return False
    state.own = own._replace(planes=(*own.planes, Plane("on deck", cells[0])))
    return True


def _go_on(state: State, ear: Ear) -> None:
    if len(state.own.ships) < len(SHIPS):
        enter(state, ear, Phase.SHIP)
    elif state.advanced and len(state.own.planes) < PLANES:
        enter(state, ear, Phase.PLANE)
    elif not state.skill and not state.player:
        state.player = 1
        enter(state, ear, Phase.FLEET)
    else:
        if state.skill:
            state.enemy = Side(chart=Chart())
        ear.line("battle_stations", "SETUP-1")
        start_turn(state, 0)
        enter(state, ear, Phase.ORDERS, "SETUP-1")


KEYS = {
    Phase.PLAYERS: _players,
    Phase.SKILL: _skill,
    Phase.MISSION: _mission,
    Phase.FLEET: _fleet,
    Phase.SHIP: _ship,
    Phase.PLANE: _plane,
}
