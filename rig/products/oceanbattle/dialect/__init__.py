"""OceanBattle's part of the scenario language."""

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import ClassVar

from rig.core.cells import parse_cell
from rig.core.errors import InputError, suggest
from rig.core.events import DARK
from rig.engine.fleets import cells_of
from rig.engine.rules import SWITCHES, Rules
from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.harness.product import Product
from rig.harness.session import Session
from rig.harness.stand import Stand
from rig.products.oceanbattle.dialect import draws, twins
from rig.products.oceanbattle.dialect.given import Start, read_given, schema
from rig.products.oceanbattle.face import DIAL, GRID, LOUDEST, board_at
from rig.products.oceanbattle.judge.manual.aiming import DOUBLE_TAP
from rig.products.oceanbattle.manual import SAME_INSTANT
from rig.products.oceanbattle.player.console import LOOK_NAMES, Console, item_names
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.profile import BEATS, Profile
from rig.products.oceanbattle.profile.file import BLANKS, TEXTS
from rig.products.oceanbattle.profile.values import USUAL_LOOKS
from rig.products.oceanbattle.reader.lights import ARMED
from rig.products.oceanbattle.reader.page import SHOTS
from rig.products.oceanbattle.setup import MODES, Setup, read_board
from rig.scenarios.dialect import Dialect, Opening, Plain, Verb

Deed = Callable[[Table], object]
ConsoleDeed = Callable[[Table, Console], object]

_LONGEST_CATCHING_UP = 10_000


class OceanDialect(Dialect[Table]):
    # The first console hosts unless the steps see to it that the other does, so each has a neutral name too.
    actors: ClassVar = {"host": 0, "guest": 1, "console 1": 0, "console 2": 1}

    def __init__(self, product: Product, profile: Profile) -> None:
        super().__init__(product)
        self._profile, self.given_schema = profile, schema(profile.manual)
        ships = profile.manual.ships
        self._any_board = Rules(GRID, GRID, [*ships.values()], names=[*ships])
        durations = profile.durations
        self.press = durations.press
        self.pace = max(100, max(durations.press, durations.response) + durations.frame + 1)
        self.pace = self.pace if profile.menus else max(self.pace, DOUBLE_TAP + 50)
        self.looks = {name: {**USUAL_LOOKS, **profile.looks}.get(look, DARK) for name, look in LOOK_NAMES.items()}
        self.messages = _messages(profile)
        self.clip_roles = {beat: profile.beats.get(beat, "") for beat in BEATS}
        self.verbs = {
            "fire": self._verb("fire B2", "Two presses, then wait for the shot. Several cells make a volley.", _fire),
            "choose": self._verb("choose solo", "Turn to an item of the menu, and push.", self._choose),
            "set up": self._verb("set up 8", "From the title screen, host a game on this board.", self._set_up),
            "set volume": self._verb("set volume 0", "On the title screen, turn the dial to a level.", _set_volume),
            "pick": self._verb("pick Submarine", "In the editor, turn to a ship.", _pick),
            "place": self._verb("place Submarine A1-A3", "In the editor, pick, select and push.", _place),
            "get ready": self._verb(
                "get ready", "Take the fleet that shows, or an auto layout, and choose Ready.", _get_ready
            ),
            "press outside": self._verb("press outside G7", "Press a key that is off the board.", _press_outside),
            "play to the end": self._verb("play to the end", "Play on to the reveal. In a duel, win.", _play_on),
        }

    def openings(self, given: Node | None) -> Sequence[Opening[Table]]:
        return list(read_given(given, self._profile.manual))

    def players(self, session: Session) -> Table:
        return Table(session)

    def keys(self, opening: Opening[Table] | None, actor: str) -> Mapping[str, int]:
        size = self._rules(opening).rows if opening else GRID
        board = board_at(size, self._profile.origins.get(size, 0))
        return {**{str(cell): key for cell, key in board.key.items()}, "dial": DIAL}

    def rest(self, players: Table) -> None:
        """A console whose pauses are not pinned may take no input for a while after a shot, or between two screens."""
        if not self._profile.menus and (pause := self._profile.durations.transition):
            session = players.session
            changed = max(each.display.stamp.time for each in players.consoles)
            if not any(each.in_shot or ARMED in each.display.kinds for each in players.consoles):
                session.wait(max(0, changed + pause - session.now))

    def no_key(self, opening: Opening[Table], typed: str) -> str | None:
        try:
            self._rules(opening).cell(typed[:60])
        except InputError as error:
            return None if suggest(typed[:60], ["dial"]).endswith("?") else error.cause
        return None

    def compare(self, games: Sequence[Table], starts: Sequence[int], stand: Stand) -> None:
        twins.compare(games, starts, stand)

    def draw_given(self, random: Random) -> Plain | None:
        return draws.draw_given(self._profile.manual, random, pinned=self.product.has_own_conventions)

    def draw_steps(self, players: Table, random: Random) -> Sequence[Plain]:
        return draws.draw_steps(players, random)

    def draw_twin(self, players: Table, start: int, random: Random) -> Plain | None:
        return twins.draw_twin(players, start, random)

    def simpler(self, given: Plain) -> Sequence[Plain]:
        return list(draws.simpler(given))

    def shortcuts(self, given: Plain | None) -> Sequence[tuple[Plain | None, Sequence[Plain]]]:
        return list(draws.shortcuts(given))

    def _verb(self, example: str, help: str, read: Callable[[Rules, str], ConsoleDeed]) -> Verb:
        def read_for(opening: Opening[Table], actor: str, words: str) -> Deed:
            deed, unit = read(self._rules(opening), words), self.actors[actor]
            return lambda table: deed(table, table.consoles[unit])

        return Verb(example, help, read_for)

    def _choose(self, _: Rules, words: str) -> ConsoleDeed:
        items = item_names(self._profile)
        if (item := items.get(fold(words))) is None:
            raise InputError(f"no menu has an item {quoted(words)}; {suggest(words[:100], items)}")
        if item in ("new_game", "title"):
            return lambda table, console: table.choose_at_the_end(console, item)
        return lambda _, console: console.choose(item)

    def _set_up(self, _: Rules, words: str) -> ConsoleDeed:
        manual = self._profile.manual
        board = read_board(manual, words)

        def set_up(table: Table, console: Console) -> None:
            mode = "duel" if len(table.consoles) > 1 else "solo"
            table.await_discovery()
            table.set_up(Setup(int(board), mode, manual=manual), console)

        return set_up

    def _rules(self, opening: Opening[Table]) -> Rules:
        """Until the board is chosen, every cell and ship may come into play."""
        start: Start = opening.setup
        return start.setup.rules if start.reaches("rules") else self._any_board


def _messages(profile: Profile) -> dict[str, str]:
    """The manual's own texts are known on every console."""
    texts = {name: profile.texts.get(name, "") for name in TEXTS if name not in BLANKS}
    for menu, items in (("mode", MODES), ("rules", SWITCHES)):
        texts |= {item: profile.menus.get(menu, {}).get(item, "") for item in items}
    if not profile.menus:
        texts["title"] = max(re.split(r"\{\w*\}", profile.signs["title"][0].text), key=len).strip()
        texts["ready"] = next(
            (each.bare.text for each in profile.items.get("ready", ()) if "{" not in each.bare.text), ""
        )
    for ship in profile.manual.ships:
        texts[ship.lower()] = profile.manual.name(ship)
        texts[f"you sank {ship.lower()}"] = profile.say("you_sank", ship=profile.manual.name(ship))
    return {name.replace("_", " "): text for name, text in texts.items()}


def _nothing_more(words: str) -> None:
    if words:
        raise InputError(f"nothing follows this verb, but found {quoted(words)}")


def _fire(rules: Rules, words: str) -> ConsoleDeed:
    cells = [rules.cell(name[:60]) for name in re.split(r"[ ,]+", re.sub("(?i)^at ", "", words))]

    def fire(table: Table, console: Console) -> None:
        for cell in cells:
            table.await_turn()
            console.fire(cell)
        if not table.session.product.has_own_conventions:  # whose judge would have waited for the other console
            _await_the_other(table, console)

    return fire


def _await_the_other(table: Table, console: Console) -> None:
    displays = [each.display for each in table.players]
    if len(displays) > 1:
        console.await_(
            lambda: (
                all(each.stage != "battle" for each in displays)
                or [each.page.view for each in displays].count(SHOTS) == 1
            )
        )
        table.session.wait(SAME_INSTANT)


def _set_volume(_: Rules, words: str) -> ConsoleDeed:
    if not re.fullmatch("[0-9]{1,2}", words) or int(words) > LOUDEST:
        raise InputError(f"the volume is 0 to {LOUDEST}, not {quoted(words)}")
    return lambda _, console: console.set_volume(int(words))


def _place(rules: Rules, words: str) -> ConsoleDeed:
    if not (match := re.fullmatch(r"(\D{1,40}) ([A-Za-z][0-9]+ ?[-–] ?[A-Za-z][0-9]+)", words)):
        raise InputError(f'expected a ship and its ends, such as "Submarine A1-A3", but found {quoted(words)}')
    ship, cells = _ship(rules, match[1]), cells_of(rules, match[2])
    return lambda _, console: console.place_ship(ship, cells)


def _pick(rules: Rules, words: str) -> ConsoleDeed:
    ship = _ship(rules, words[:100])
    return lambda _, console: console.pick_ship(ship)


def _ship(rules: Rules, typed: str) -> str:
    names = {fold(name): name for name in rules.names}
    if (ship := names.get(fold(typed))) is None:
        raise InputError(f"no ship {quoted(typed)} in this fleet; {suggest(typed, rules.names)}")
    return ship


def _get_ready(_: Rules, words: str) -> ConsoleDeed:
    _nothing_more(words)

    def get_ready(_: Table, console: Console) -> None:
        if not console.display.white:
            console.place_fleet()
        console.get_ready()

    return get_ready


def _press_outside(rules: Rules, words: str) -> ConsoleDeed:
    cell = parse_cell(words[:60], GRID, GRID)
    if rules.rows < GRID and rules.on_board(cell):
        raise InputError(f'{cell} is on the board; did you mean "press {cell}"?')
    return lambda _, console: console.press(cell)


def _play_on(_: Rules, words: str) -> ConsoleDeed:
    _nothing_more(words)

    def play(table: Table, console: Console) -> None:
        display = console.display
        if display.stage != "battle":
            raise InputError(f"no battle is under way; the screen shows {' / '.join(console.screen)}")
        winner = display.host is not display
        Shooter(table, 0, (1 - winner, winner)).fight(most_calls=2 * len(display.board.cell))
        if not console.await_(lambda: display.stage == "end", _LONGEST_CATCHING_UP) and console.profile.menus:
            raise InputError(f"the battle could not be played on; the screen shows {' / '.join(console.screen)}")
        if not console.profile.menus:
            table.watch_the_reveal()

    return play
