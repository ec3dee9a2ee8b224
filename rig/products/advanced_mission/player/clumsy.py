"""Plays whole games, as clumsily as a person."""

from rig.core.cells import Cell
from rig.core.errors import UnsupportedError
from rig.engine.fleets import berths, random_fleet
from rig.products.advanced_mission.face import KEYPAD, LETTERS, NUMBERS, PLANE_KEYS, TOP_ROW, keys_for
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.orders import GUN, TORPEDO, on_edge
from rig.products.advanced_mission.player.listener import Listener
from rig.products.advanced_mission.player.table import Keypad, Table
from rig.products.advanced_mission.player.tactics import choose_cell, choose_target
from rig.products.advanced_mission.setup import Setup
from rig.products.advanced_mission.speech import ORDERING, TYPING, Phase

_MOST_MOVES = 5000  # a game of misses cannot last this long
_CHOICES = {Phase.PLAYERS: 2, Phase.SKILL: 3, Phase.MISSION: 4, Phase.FLEET: 2, Phase.PATTERN: 2, Phase.SURVEY: 2}


def idle_keys(heard: Listener) -> list[str]:
    """Those to which the manual gives no meaning at this prompt."""
    phase, meant = heard.phase, ["cancel", "repeat", *NUMBERS[: _CHOICES.get(heard.phase, 0)]]
    if phase in TYPING:
        meant += [*LETTERS, *NUMBERS, heard.order.submit if phase is Phase.TARGET else "fire"]
    if phase is Phase.ORDERS and heard.mission == "advanced":
        meant += [*TOP_ROW, "scan"]
    meant += {Phase.CONFIRM: ["fire"], Phase.SWEEP: ["scan"], Phase.OPTION: KEYPAD}.get(phase, [])
    return [key for key in KEYPAD if key not in meant]


class Player:
    """Works both keypads. `clumsiness` is the chance of a slip before each thing that it means to do.

    Where the profile does not say what a slip leads to, Cancel follows it, as it would with a careful person.
    """

    def __init__(self, table: Table, clumsiness: float = 0.25) -> None:
        self._table, self._random, self._clumsiness = table, table.random, clumsiness
        self._grid, self._pins, self._exact = table.grid, table.profile.pins, table.profile.script is not None

    @property
    def _keypad(self) -> Keypad:
        return self._table.on_turn

    def play(self, setup: Setup) -> None:
        table = self._table
        self.set_up(setup)
        self.fight(_MOST_MOVES)
        if not table.winner:
            table.lose_the_way("to end the game")
        for name in ("fire", "cancel", "repeat", self._random.choice(KEYPAD)):
            self._random.choice(table.keypads).press(name)
        table.one.press("power")

    def set_up(self, setup: Setup) -> None:
        table = self._table
        if table.phase is Phase.OFF:
            table.switch_on()
        for key in (setup.people, MISSIONS.index(setup.mission) + 1):
            self._press(key)
            if table.phase is Phase.SKILL and self._exact:
                self.slip()
            table.answer_skill(setup)
        for keypad in table.keypads[: setup.people]:
            if setup.placing == "custom":
                self._place()
            elif not keypad.take_second_option():
                raise UnsupportedError("the unit offers no second way to place a fleet")
        table.answer_skill(setup)

    def fight(self, orders: int) -> None:
        for _ in range(orders):
            if self._table.winner:
                return
            self._order()

    def _place(self) -> None:
        random, table = self._random, self._table
        self._press("1")
        fleet = random_fleet(self._grid, random)
        for ship in fleet:
            if self._slips():
                self._keypad.enter(*self._wrong_ends(len(ship.cells), table.heard.own.cells))
            self._enter(*random.sample([min(ship.cells), max(ship.cells)], 2))
        for cell in random.sample(sorted(fleet[0].cells), 2) if table.phase is Phase.PLANE else []:
            if self._slips():
                elsewhere = random.choice([cell for cell in self._grid.cells if cell not in fleet[0].cells])
                self._keypad.enter(random.choice([elsewhere, min(fleet[1].cells)]))
            self._enter(cell)

    def _wrong_ends(self, length: int, taken: frozenset[Cell]) -> tuple[Cell, Cell]:
        random, rows, columns = self._random, self._grid.rows, self._grid.columns
        crossing = [cells for cells in berths(rows, columns, length) if not cells.isdisjoint(taken)]
        too_long, too_short = (berths(rows, columns, length + step) for step in (1, -1))
        if kind := random.choice([crossing, too_long, too_short, None]):
            cells = random.choice(kind)
            return max(cells), min(cells)
        down = random.choice([1, min(length, rows) - 1])
        row, column = random.randrange(rows - down), random.randrange(columns - length)
        return Cell(row, column), Cell(row + down, column + length - 1)

    def _order(self) -> None:
        table, random = self._table, self._random
        if table.heard.mission != "advanced" or random.random() < 0.4:
            self.slip()
            old_misses = self._pins.get("shot_at_old_miss") == "allowed" or table.heard.mission != "salvo"
            cell = choose_cell(self._grid, table.heard, random, old_misses=old_misses)
            self._keypad.fire(cell)
            if not table.heard.heard("hit", "miss") and not table.heard.called:
                self._keypad.press("cancel")
            return
        key = random.choice([*TOP_ROW, "scan", "scan", "scan"])
        self.slip()
        keypad = self._keypad
        keypad.press(*([key, random.choice(["submarine", *PLANE_KEYS])] if key == "scan" else [key]))
        for _ in range(12):
            if table.phase in ORDERING:
                self._go_on_with_order()
        if table.phase in ORDERING or not (self._exact or table.heard.heard("orders", "victory") or table.winner):
            keypad.back_out()

    def _go_on_with_order(self) -> None:
        self.slip()
        heard = self._table.heard
        if heard.phase in (Phase.PATTERN, Phase.SURVEY):
            self._keypad.press(self._random.choice((1, 2)))
        elif heard.phase is Phase.TARGET:
            self._keypad.enter(self._target(heard), key=heard.order.submit)
            if self._table.phase is Phase.TARGET and not heard.heard("incorrect"):
                self._keypad.press("cancel")
        elif heard.phase in ORDERING:
            self._keypad.press("scan" if heard.phase is Phase.SWEEP else "fire")

    def _target(self, heard: Listener) -> Cell:
        grid, order, pattern = self._grid, heard.order, heard.pattern
        if order is not GUN and self._slips():
            fitting = set(order.targets(grid, pattern))
            unfit = [cell for cell in grid.cells if cell not in fitting]
            if order is TORPEDO and self._pins.get("torpedo_along_edge") != "refused":
                unfit = [cell for cell in unfit if not on_edge(grid, cell)]
            return self._random.choice(unfit)
        return choose_target(grid, heard, order, pattern, self._random)

    def _press(self, key: str | int) -> None:
        self.slip()
        self._keypad.press(key)

    def _enter(self, *cells: Cell) -> None:
        self.slip()
        self._keypad.enter(*cells)

    def _slips(self) -> bool:
        return self._random.random() < self._clumsiness

    def slip(self) -> None:
        """Now and then. Each leaves the entry empty, and the phase as it was or nearer to Orders."""
        if self._slips() and not self._table.heard.called:
            slips = (self._cancel, self._repeat, self._wrong_keypad, self._idle_key, self._garble, self._dawdle)
            self._random.choice(slips)()

    def _cancel(self) -> None:
        keys = keys_for(self._random.choice(self._grid.cells))
        self._keypad.press(*keys[: self._random.randrange(3) if self._table.phase in TYPING else 0], "cancel")

    def _repeat(self) -> None:
        table, random = self._table, self._random
        keypad = random.choice(table.keypads)
        dropped = self._pins.get("keys_while_talking") == "dropped" and self._pins.get("other_repeat") == "works"
        if not (dropped and table.session.virtual and self._exact):
            keypad.press("repeat")
            return
        keypad.tap("repeat")
        table.wait(ms=random.randrange(100))
        self._keypad.tap(random.choice(KEYPAD))
        table.listen()

    def _wrong_keypad(self) -> None:
        keypad = self._keypad
        if self._pins.get("other_keypad") == "dead":
            cell = keys_for(self._random.choice(self._grid.cells))
            self._table.keypads[1 - keypad.number].press(*self._random.choice([[self._random.choice(KEYPAD)], cell]))

    def _idle_key(self) -> None:
        table = self._table
        if (self._exact or table.phase not in ORDERING) and (keys := idle_keys(table.heard)):
            self._keypad.press(self._random.choice(keys))
            if not self._exact:
                self._keypad.press("cancel")

    def _garble(self) -> None:
        heard, random = self._table.heard, self._random
        if heard.phase in TYPING:
            letter, number = keys_for(random.choice(self._grid.cells))
            good = [letter, number] * (2 if heard.phase is Phase.SHIP else 1)
            wrong = [[], good[:-1], [letter] * 2]
            if self._exact:
                wrong += [good[::-1], [*good, number], [letter, *good], good * 3]
            self._keypad.press(*random.choice(wrong), heard.order.submit if heard.phase is Phase.TARGET else "fire")
            if not self._exact:
                self._keypad.press("cancel")

    def _dawdle(self) -> None:
        table, reminders = self._table, self._table.profile.manual.reminders
        if table.session.virtual and reminders and (self._exact or table.phase not in ORDERING):
            table.wait(ms=reminders[0] + 5000)
            table.listen()
            if not self._exact:
                self._keypad.press("repeat")
