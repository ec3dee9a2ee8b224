"""What each key does in each state, after the tables of docs/advanced-mission.md."""

from collections.abc import Callable
from typing import Any

from rig.products.advanced_mission.face import KEYPAD, LETTERS, NUMBERS
from rig.products.advanced_mission.model import battle, placing
from rig.products.advanced_mission.model.ear import Ear, UnfinishedError
from rig.products.advanced_mission.model.prompts import prompt
from rig.products.advanced_mission.model.state import Phase, State
from rig.products.advanced_mission.profile import Profile

_TYPING = (Phase.SHIP, Phase.PLANE, Phase.ORDERS, Phase.TARGET)
_ENTRY_KEYS = frozenset((*LETTERS, *NUMBERS))
_LONGEST_ENTRY = 4
_BACK_TO_ORDERS = (Phase.SCANNER, Phase.PATTERN, Phase.SURVEY, Phase.SWEEP)
_KEYS: dict[Phase, Callable[[State, Ear, str], Any]] = {**placing.KEYS, **battle.KEYS}


def press(state: State, ear: Ear, keypad: int, key: str) -> None:
    """The unit is quiet, or the key is `power`."""
    if key == "power":
        switch_on(state, ear) if state.phase is Phase.OFF else switch_off(state, ear, "IDLE-2")
    elif state.phase is Phase.OFF:
        ear.silence("IDLE-2")
    elif key == "repeat":
        for text in state.said:
            ear.text(text, "KEY-1" if keypad == state.keypad or state.phase is Phase.OVER else "KEY-2")
    elif state.phase is Phase.OVER:
        ear.silence("SHOT-3")
    elif keypad != state.keypad:
        ear.silence("KEY-2")
        if key in _ENTRY_KEYS:
            _doubt(state, "KEY-2")
    elif key == "cancel":
        _cancel(state, ear)
    elif key in _ENTRY_KEYS and state.phase in _TYPING:
        ear.silence(prompt(state).requirement)
        state.entry = (*state.entry, key)[: _LONGEST_ENTRY + 1]
    else:
        ear.silence(prompt(state).requirement)
        _KEYS[state.phase](state, ear, key)


def dead_keys(state: State, profile: Profile) -> list[str]:
    """Those of the keypad in use that must do nothing at all just now."""

    def is_dead(key: str) -> bool:
        after = state.copy()
        try:
            press(after, Ear(profile, (), finished=False), state.keypad, key)
        except UnfinishedError:
            return False
        return after == state

    return list(filter(is_dead, KEYPAD))


def remind(state: State, ear: Ear) -> None:
    ear.silence("IDLE-1")
    if state.phase is not Phase.OVER:
        prompt(state).say(ear, "IDLE-1")
        if state.entry:
            _doubt(state, "IDLE-1")


def switch_on(state: State, ear: Ear) -> None:
    state.phase = Phase.PLAYERS
    prompt(state).say(ear, "IDLE-2" if state.game_lost else "SETUP-1")


def switch_off(state: State, ear: Ear, cause: str) -> None:
    """`cause` is the requirement to blame if it does not even begin."""
    state.__dict__.update(State(game_lost=True).__dict__)
    for requirement in (cause, "IDLE-2", "IDLE-2"):
        ear.effect("beep", requirement)


def _cancel(state: State, ear: Ear) -> None:
    if state.phase is Phase.CONFIRM:
        state.phase = Phase.TARGET
    elif state.phase in _BACK_TO_ORDERS or (state.phase is Phase.TARGET and not state.entry):
        state.phase = Phase.ORDERS
    if state.entry:
        _doubt(state, "KEY-1")
    state.entry = ()
    prompt(state).say(ear, "KEY-1")


def _doubt(state: State, requirement: str) -> None:
    if requirement not in state.doubts:
        state.doubts += (requirement,)
