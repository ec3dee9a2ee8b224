"""OceanBattle's part of the scenario language."""

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, ClassVar

from rig.core.cells import parse_cell
from rig.core.errors import InputError, suggest
from rig.core.events import DARK
from rig.engine.fleets import cells_of
from rig.engine.rules import Rules
from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.harness.session import Session
from rig.harness.stand import Stand
from rig.products.oceanbattle import dialect_draws, dialect_given, dialect_twins
from rig.products.oceanbattle.cases.gunner import Gunner
from rig.products.oceanbattle.console import LOOK_NAMES, Console
from rig.products.oceanbattle.face import CELLS, DIAL, GRID, LOUDEST, key_of
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.model.reveal import Reveal
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.table import Table
from rig.scenarios.dialect import Dialect, Opening, Plain, Verb

if TYPE_CHECKING:
    from rig.products.oceanbattle.product import OceanBattle

Deed = Callable[[Table], object]
ConsoleDeed = Callable[[Table, Console], object]

_LARGEST = Setup(GRID).rules
_LONGEST_CATCHING_UP = 10_000


class OceanDialect(Dialect[Table]):
    # The first console hosts unless the steps see to it that the other does, so each has a neutral name too.
    actors: ClassVar = {"host": 0, "guest": 1, "console 1": 0, "console 2": 1}
    given_schema = dialect_given.SCHEMA

    def __init__(self, product: "OceanBattle") -> None:
        super().__init__(product)
        self._profile = profile = product.profile
        durations = profile.durations
        self.press = durations.press
        self.pace = max(100, max(durations.press, durations.response) + durations.frame + 1)
        self.looks = {name: profile.looks.get(look, DARK) for name, look in LOOK_NAMES.items()}
        self.messages = {name.replace("_", " "): text for name, text in profile.texts.items() if "{" not in text}
        self.verbs = {
            "fire": self._verb("fire B2", "Two presses, then wait for the shot. Several cells make a volley.", _fire),
            "choose": self._verb("choose solo", "Turn to an item of the menu, and push.", self._choose),
            "set volume": self._verb("set volume 0", "On the title screen, turn the dial to a level.", _set_volume),
            "place": self._verb("place Submarine A1-A3", "In the editor, pick, select and push.", _place),
            "get ready": self._verb("get ready", "Take an auto layout, and push Ready.", _get_ready),
            "press outside": self._verb("press outside G7", "Press a key that is off the board.", _press_outside),
            "play to the end": self._verb("play to the end", "Play on to the reveal. In a duel, win.", _play_on),
        }

    def openings(self, given: Node | None) -> Sequence[Opening[Table]]:
        return list(dialect_given.read_given(given))

    def players(self, session: Session) -> Table:
        return Table(session)

    def keys(self, opening: Opening[Table] | None, actor: str) -> Mapping[str, int]:
        cells = _rules(opening).cells if opening else CELLS
        return {**{str(cell): key_of(cell) for cell in cells}, "dial": DIAL}

    def no_key(self, opening: Opening[Table], typed: str) -> str | None:
        try:
            _rules(opening).cell(typed[:60])
        except InputError as error:
            return None if suggest(typed[:60], ["dial"]).endswith("?") else error.cause
        return None

    def compare(self, games: Sequence[Table], starts: Sequence[int], stand: Stand) -> None:
        dialect_twins.compare(games, starts, stand)

    def draw_given(self, random: Random) -> Plain | None:
        return dialect_draws.draw_given(random)

    def draw_steps(self, players: Table, random: Random) -> Sequence[Plain]:
        return dialect_draws.draw_steps(players, random)

    def draw_twin(self, players: Table, start: int, random: Random) -> Plain | None:
        return dialect_twins.draw_twin(players, start, random)

    def simpler(self, given: Plain) -> Sequence[Plain]:
        return list(dialect_draws.simpler(given))

    def shortcuts(self, given: Plain | None) -> Sequence[tuple[Plain | None, Sequence[Plain]]]:
        return list(dialect_draws.shortcuts(given))

    def _verb(self, example: str, help: str, read: Callable[[Rules, str], ConsoleDeed]) -> Verb:
        def read_for(opening: Opening[Table], actor: str, words: str) -> Deed:
            deed, unit = read(_rules(opening), words), self.actors[actor]
            return lambda table: deed(table, table.consoles[unit])

        return Verb(example, help, read_for)

    def _choose(self, _: Rules, words: str) -> ConsoleDeed:
        items = {"ready": "ready"}
        for menu in self._profile.menus.values():
            items |= {spelling: name for name, label in menu.items() for spelling in (fold(label), fold(name))}
        if (item := items.get(fold(words))) is None:
            raise InputError(f"no menu has an item {quoted(words)}; {suggest(words[:100], items)}")
        return lambda _, console: console.choose(item)


def _rules(opening: Opening[Table]) -> Rules:
    """Until the board is chosen, every cell and ship may come into play."""
    start: dialect_given.Start = opening.setup
    return start.setup.rules if start.reaches("rules") else _LARGEST


def _nothing_more(words: str) -> None:
    if words:
        raise InputError(f"nothing follows this verb, but found {quoted(words)}")


def _fire(rules: Rules, words: str) -> ConsoleDeed:
    cells = [rules.cell(name[:60]) for name in re.split(r"[ ,]+", re.sub("(?i)^at ", "", words))]

    def fire(table: Table, console: Console) -> None:
        for cell in cells:
            table.await_turn()
            console.fire(cell)

    return fire


def _set_volume(_: Rules, words: str) -> ConsoleDeed:
    if not re.fullmatch("[0-9]{1,2}", words) or int(words) > LOUDEST:
        raise InputError(f"the volume is 0 to {LOUDEST}, not {quoted(words)}")
    return lambda _, console: console.set_volume(int(words))


def _place(rules: Rules, words: str) -> ConsoleDeed:
    if not (match := re.fullmatch(r"(\D{1,40}) ([A-Za-z][0-9]+ ?[-–] ?[A-Za-z][0-9]+)", words)):
        raise InputError(f'expected a ship and its ends, such as "Submarine A1-A3", but found {quoted(words)}')
    names = {fold(name): name for name in rules.names}
    if (ship := names.get(fold(match[1]))) is None:
        raise InputError(f"no ship {quoted(match[1])} in this fleet; {suggest(match[1], rules.names)}")
    cells = cells_of(rules, match[2])
    return lambda _, console: console.place_ship(ship, cells)


def _get_ready(_: Rules, words: str) -> ConsoleDeed:
    _nothing_more(words)

    def get_ready(_: Table, console: Console) -> None:
        console.place_fleet()
        console.push()

    return get_ready


def _press_outside(rules: Rules, words: str) -> ConsoleDeed:
    cell = parse_cell(words[:60], GRID, GRID)
    if rules is not _LARGEST and rules.on_board(cell):
        raise InputError(f'{cell} is on the board; did you mean "press {cell}"?')
    return lambda _, console: console.press(cell)


def _play_on(_: Rules, words: str) -> ConsoleDeed:
    _nothing_more(words)

    def play(table: Table, console: Console) -> None:
        if not isinstance(console.stage, Fighting):
            raise InputError(f"no battle is under way; the screen shows {' / '.join(console.screen)}")
        winner = console.stage.seat.player
        Gunner(table, 0, (1 - winner, winner)).fight(most_calls=2 * len(console.stage.battle.rules.cells))
        if not table.session.wait_until(lambda: isinstance(console.stage, Reveal), _LONGEST_CATCHING_UP):
            raise InputError(f"the battle could not be played on; the screen shows {' / '.join(console.screen)}")

    return play
