"""What each state asks for, and how the entry that answers it is read."""

from typing import Any, NamedTuple

from rig.core.cells import Cell
from rig.products.advanced_mission.face import LETTERS, NUMBERS
from rig.products.advanced_mission.model.ear import Ear
from rig.products.advanced_mission.model.state import Phase, State
from rig.products.advanced_mission.setup import GRID


class Prompt(NamedTuple):
    line: str
    requirement: str
    values: tuple[Any, ...] = ()

    def say(self, ear: Ear, requirement: str = "") -> None:
        ear.line(self.line, requirement or self.requirement, *self.values)


_FIXED = {
    Phase.PLAYERS: Prompt("ask_players", "SETUP-1"),
    Phase.SKILL: Prompt("ask_skill", "SETUP-2"),
    Phase.MISSION: Prompt("ask_mission", "SETUP-1"),
}


def prompt(state: State) -> Prompt:
    match state.phase:
        case Phase.ORDERS | Phase.SCANNER:
            return Prompt("orders", "MISSION-1", (state.player + 1,))
        case Phase.FLEET:
            return Prompt(f"ask_fleet_{state.player + 1}", "SETUP-1")
        case Phase.SHIP if not state.own.ships:
            return Prompt("ask_carrier", "SETUP-3", (state.player + 1,))
        case Phase.SHIP:
            return Prompt("ask_ship", "SETUP-3", (GRID.names[len(state.own.ships)],))
        case Phase.PLANE:
            return Prompt("ask_plane", "SETUP-5", (len(state.own.planes) + 1,))
        case Phase.PATTERN:
            return Prompt("ask_pattern", state.order.requirement)
        case Phase.TARGET:
            return Prompt(state.order.asks, state.order.requirement)
        case Phase.CONFIRM:
            return Prompt(state.order.confirms, "WEAPON-5" if state.order.rounds else state.order.requirement)
        case Phase.SURVEY:
            return Prompt("plane_ready", "SCAN-2", (state.plane,))
        case Phase.SWEEP:
            return Prompt("survey_selected", "SCAN-2", (state.pattern,))
    return _FIXED[state.phase]


def enter(state: State, ear: Ear, phase: Phase, requirement: str = "") -> None:
    state.phase, state.entry, state.doubts = phase, (), ()
    prompt(state).say(ear, requirement)


def choice(key: str, count: int) -> int:
    """The number on the key, if it is from 1 to `count`, or else 0."""
    return int(key) if key in NUMBERS[:count] else 0


def submit(state: State, ear: Ear, count: int, requirement: str) -> list[Cell]:
    """Empty the entry. Returns its cells if it is exactly that many, or else none."""
    letters, numbers = state.entry[::2], state.entry[1::2]
    well_formed = len(state.entry) == 2 * count and set(letters) <= set(LETTERS) and set(numbers) <= set(NUMBERS)
    ear.if_refused = state.doubts[-1] if state.doubts else requirement
    state.entry, state.doubts = (), ()
    if not well_formed:
        return []
    return [Cell(LETTERS.index(letter), int(number) - 1) for letter, number in zip(letters, numbers, strict=True)]


def refuse(state: State, ear: Ear, requirement: str) -> None:
    ear.line("incorrect", requirement)
    prompt(state).say(ear, requirement)
