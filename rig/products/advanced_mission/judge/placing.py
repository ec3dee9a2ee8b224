"""From the number of players to the first turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from rig.core.cells import Cell
from rig.engine.fleets import placing_fault
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.chart import Chart, between
from rig.products.advanced_mission.judge.ear import Ear, LostError
from rig.products.advanced_mission.judge.prompts import Question, Verdict, choice, enter, move, stray, submit
from rig.products.advanced_mission.judge.state import Plane, Side, State
from rig.products.advanced_mission.judge.turns import start_turn
from rig.products.advanced_mission.manual import MISSIONS, PLANES
from rig.products.advanced_mission.readout import read_aloud
from rig.products.advanced_mission.setup import SKILLS
from rig.products.advanced_mission.speech import Phase

_SKILL_ASKED = {Phase.MISSION: "after_players", Phase.FLEET: "after_mission", Phase.ORDERS: "after_fleet"}


def _players(state: State, ear: Ear, key: str) -> None:
    if players := choice(key, 2):
        state.solo = players == 1
        ear.hear(clauses.PROMPTS, "players_selected", players)
        _proceed(state, ear, Phase.MISSION)
    else:
        stray(state, ear, clauses.CHOICES)


def _skill(state: State, ear: Ear, key: str) -> None:
    """The manual does not say how a level is chosen, so any key may be the last."""
    assert state.after_skill
    if skill := choice(key, len(SKILLS)):
        state.skill = skill
        ear.ours("SETUP-2", "skill_selected", skill)
    if ear.next()[0] not in ("", "incorrect"):
        _proceed(state, ear, state.after_skill)
    elif skill:
        ear.ours("SETUP-2", "ask_mission")


def _mission(state: State, ear: Ear, key: str) -> None:
    if number := choice(key, len(MISSIONS)):
        state.mission = MISSIONS[number - 1]
        ear.hear(clauses.PROMPTS, "mission_selected", state.mission)
        _proceed(state, ear, Phase.FLEET)
    else:
        stray(state, ear, clauses.CHOICES)


def _fleet(state: State, ear: Ear, key: str) -> None:
    if key == "1":
        ear.hear(clauses.SHIP_PROMPTS, "custom_selected")
        enter(state, ear, Phase.SHIP)
    elif key == "2":
        ear.ours("SETUP-4", "auto_selected")
        move(state, ear, Phase.OPTION)
        _second_option(state, ear, key)
    else:
        stray(state, ear, clauses.CHOICES)


def _second_option(state: State, ear: Ear, _: str) -> None:
    """The manual names it and no more, so the judge waits for the next prompt that it knows."""
    ships, deck = read_aloud(ear.profile.grid, ear.facts)
    if ships:
        state.own = Side(ships, planes=tuple(Plane("on deck", cell) for cell in deck))
        for name, cells in ships.items():
            ear.ours("SETUP-4", "ship_placed", name, min(cells), max(cells))
        for number, cell in enumerate(deck, 1):
            ear.ours("SETUP-5", "plane_placed", number, cell)
    ear.take(("incorrect",))
    name = ear.next()[0]
    if name in ("custom_selected", "ask_carrier", f"ask_fleet_{state.player + 1}"):
        state.own = Side()
        ear.convention("second_fleet_option", "nothing")
        ear.take(("custom_selected",))
        enter(state, ear, Phase.FLEET if name.startswith("ask_fleet") else Phase.SHIP)
    elif name or (state.solo and not state.after_skill and ear.comes("ask_skill")):
        ear.convention("second_fleet_option", "read_aloud" if state.own.ships else "unspoken")
        own = replace(state.own, ships=state.own.ships or dict.fromkeys(ear.profile.grid.names, frozenset()))
        if name == "ask_plane" or not state.advanced:
            own = replace(own, planes=())
        elif len({plane.cell for plane in own.planes}) < PLANES:
            ear.as_ours(clauses.PLANE_PLACED._replace(section=""), False, "each plane on a cell of its own, read aloud")
            own = replace(own, planes=own.planes or (Plane("on deck", None),) * PLANES)
        state.own = own
        _go_on(state, ear)
    elif ear.cut:
        raise LostError
    else:
        ear.ours("SETUP-4", "battle_stations")


def _ship_verdict(state: State, ear: Ear, ends: Sequence[Cell]) -> Verdict:
    grid, ships = ear.profile.grid, state.own.ships
    taken = frozenset().union(*ships.values())
    if len(ends) == 1:
        return ends[0] not in taken
    if placing_fault(grid, grid.ships[len(ships)], between(*ends), taken):
        return False
    return True if all(ships.values()) else None


def _plane_verdict(state: State, _: Ear, cells: Sequence[Cell]) -> Verdict:
    if not (carrier := state.own.ships["carrier"]):
        return None
    if cells[0] not in carrier:
        return False
    taken = [plane.cell for plane in state.own.planes]
    return "planes_on_one_cell" if cells[0] in taken else None if None in taken else True


QUESTIONS = {
    Phase.SHIP: Question(2, _ship_verdict, clauses.SHIP_TAKEN, clauses.SHIP_REFUSED),
    Phase.PLANE: Question(1, _plane_verdict, clauses.PLANE_PLACED, clauses.PLANE_PLACED),
}


def _place(state: State, ear: Ear, key: str) -> None:
    question, own, grid = QUESTIONS[state.phase], state.own, ear.profile.grid
    if key != "fire":
        stray(state, ear, question.takes)
    elif (cells := submit(state, ear, question)) is not None:
        if state.phase is Phase.SHIP:
            berth = between(*cells) if cells else frozenset()
            state.own = replace(own, ships=own.ships | {grid.names[len(own.ships)]: berth})
        else:
            state.own = replace(own, planes=(*own.planes, Plane("on deck", cells[0] if cells else None)))
        _go_on(state, ear)


def _go_on(state: State, ear: Ear) -> None:
    own, grid = state.own, ear.profile.grid
    if len(own.ships) < len(grid.ships):
        enter(state, ear, Phase.SHIP)
        return
    if state.advanced and len(own.planes) < PLANES:
        enter(state, ear, Phase.PLANE)
        return
    known = all(own.ships.values())
    state.own = replace(own, cells=frozenset().union(*own.ships.values())) if known else _hidden(ear, own.planes)
    if state.solo or state.player:
        _proceed(state, ear, Phase.ORDERS)
    else:
        state.player = 1
        enter(state, ear, Phase.FLEET)


def _hidden(ear: Ear, planes: tuple[Plane, ...]) -> Side:
    return Side(chart=Chart(ear.profile.grid), planes=planes)


def _proceed(state: State, ear: Ear, phase: Phase) -> None:
    """In a game for one, the unit may first ask for the skill level."""
    if state.solo and not state.after_skill:
        if not ear.next()[0] and ear.comes("ask_skill"):
            move(state, ear, Phase.SKILL)
            state.after_skill = phase
            ear.convention("skill_asked", _SKILL_ASKED[phase])
            ear.ours("SETUP-2", "ask_skill")
            return
        if phase is Phase.ORDERS and ear.next()[0]:
            ear.convention("skill_asked", "never")
    if phase is Phase.ORDERS:
        _begin_battle(state, ear)
    else:
        enter(state, ear, phase)


def _begin_battle(state: State, ear: Ear) -> None:
    if state.solo:
        state.enemy = _hidden(ear, (Plane("on deck", None, sure=False),) * PLANES)
        if ("battle_stations",) in ear.facts:  # the computer may go through player 2's prompts aloud
            ear.take_until("battle_stations")
    state.in_battle = True
    start_turn(state, ear, 0)
    move(state, ear, Phase.ORDERS)
    ear.hear(clauses.PROMPTS, "battle_stations")
    enter(state, ear, Phase.ORDERS, clauses.PROMPTS)


KEYS = {
    Phase.PLAYERS: _players,
    Phase.SKILL: _skill,
    Phase.MISSION: _mission,
    Phase.FLEET: _fleet,
    Phase.OPTION: _second_option,
    Phase.SHIP: _place,
    Phase.PLANE: _place,
}
