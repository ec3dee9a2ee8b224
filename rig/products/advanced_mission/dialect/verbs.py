"""What a player can do in a scenario, beyond pressing one key. Each verb only presses keys, so it suits any state."""

import re
from collections.abc import Callable
from typing import Any

from rig.core.errors import InputError
from rig.engine.rules import Rules
from rig.files.words import fold, quoted
from rig.products.advanced_mission.dialect.given import SEATS
from rig.products.advanced_mission.face import keys_for
from rig.products.advanced_mission.player.table import Keypad, Table, read_weapon
from rig.products.advanced_mission.speech import Phase
from rig.scenarios.dialect import Opening, Verb

Move = Callable[[Keypad], object]

_BLANKS = {"CELL": r"([a-z] ?[0-9]+)", "PLANE": r"recon ?([12])", "PATTERN": r"pattern ([12])", "WORD": r"([a-z]+)"}


def _verb(example: str, help_text: str, form: str, read: Callable[..., Move]) -> Verb:
    """`form` is a regular expression with `_BLANKS` in it, and `read` is called with the grid and what fills them."""
    pattern = re.compile(re.sub("|".join(_BLANKS), lambda blank: _BLANKS[blank[0]], form))

    def read_words(opening: Opening[Any], actor: str, words: str) -> Callable[[Table], object]:
        if not (match := pattern.fullmatch(fold(words.replace("–", "-")))):
            raise InputError(f'expected something like "{example}", but found {quoted(words)}')
        move = read(opening.setup.grid, *(group.upper() for group in match.groups() if group))
        return lambda table: move(table.keypads[SEATS.index(actor)])

    return Verb(example, help_text, read_words)


def _enter(grid: Rules, *names: str) -> Move:
    cells = list(map(grid.cell, names))
    return lambda keypad: keypad.enter(*cells)


def _type(grid: Rules, name: str) -> Move:
    keys = keys_for(grid.cell(name))
    return lambda keypad: keypad.press(*keys)


def _launch(grid: Rules, name: str, target: str, pattern: str = "") -> Move:
    weapon, cell = read_weapon(name), grid.cell(target)
    if bool(pattern) != (len(weapon.patterns) > 1):
        needs = "has no patterns" if pattern else 'needs "pattern 1" or "pattern 2" after its cell'
        raise InputError(f"the {weapon.name} {needs}")
    return lambda keypad: keypad.launch(weapon, cell, int(pattern or 1))


def _at_cell(method: Callable[..., object]) -> Callable[..., Move]:
    def read(grid: Rules, *words: str) -> Move:
        arguments = (*map(int, words[:-1]), grid.cell(words[-1]))
        return lambda keypad: method(keypad, *arguments)

    return read


def _survey(_: Rules, plane: str, pattern: str) -> Move:
    return lambda keypad: keypad.survey(int(plane), int(pattern))


def _play_on(keypad: Keypad) -> None:
    if keypad.table.phase is not Phase.ORDERS:
        raise InputError("the unit is not awaiting orders, so there is no battle to play on")
    keypad.table.play_to_the_end(keypad)


VERBS = {
    "fire": _verb("fire B3", "Type the cell and press Fire.", "CELL", _enter),
    "enter": _verb("enter A1-A5", "Type a cell, or a ship's two ends, and press Fire.", "CELL(?: CELL)?", _enter),
    "type": _verb("type B3", "Type the cell, and no more.", "CELL", _type),
    "miss": _verb("miss", "Fire where no ship is known to be.", "", lambda _: Keypad.miss),
    "launch": _verb("launch exocet E4 pattern 2", "All the keys of a weapon.", "WORD CELL(?: PATTERN)?", _launch),
    "sonar": _verb("sonar E4", "All the keys of a sonar sweep.", "CELL", _at_cell(Keypad.sonar)),
    "fly": _verb("fly recon-1 E4", "All the keys that move a plane.", "PLANE CELL", _at_cell(Keypad.fly)),
    "survey": _verb("survey recon-1 pattern 2", "All the keys of a plane's scan.", "PLANE PATTERN", _survey),
    "gun": _verb("gun E4", "All the keys that fire the gun.", "CELL", _at_cell(Keypad.gun)),
    "play to the end": _verb("play to the end", "Fire until the game is over. In a duel, win.", "", lambda _: _play_on),
}
