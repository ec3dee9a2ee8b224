"""Plays whole games, as clumsily as a person. It checks nothing: the oracle does."""

from rig.core.cells import Cell
from rig.engine.fleets import berths, random_fleet
from rig.products.advanced_mission.face import KEYPAD, PLANE_KEYS, TOP_ROW, keys_for
from rig.products.advanced_mission.model.dialogue import dead_keys
from rig.products.advanced_mission.model.orders import FLIGHT, SONAR, WEAPONS, Order
from rig.products.advanced_mission.model.state import Phase, Side
from rig.products.advanced_mission.setup import GRID, MISSIONS, Setup
from rig.products.advanced_mission.table import Keypad, Table
from rig.products.advanced_mission.tactics import choose_cell, choose_target

_MOST_MOVES = 5000  # a game of misses cannot last this long
_ASKING = (Phase.PLAYERS, Phase.SKILL, Phase.MISSION, Phase.FLEET)


class Player:
    """Works both keypads. `clumsiness` is the chance of a slip before each thing that it means to do."""

    def __init__(self, table: Table, clumsiness: float = 0.25) -> None:
        self._table, self._random, self._clumsiness = table, table.random, clumsiness

    @property
    def _keypad(self) -> Keypad:
        return self._table.on_turn

    def play(self, setup: Setup) -> None:
        table = self._table
        table.switch_on()
        for key in (setup.people, *([setup.skill] if setup.skill else []), MISSIONS.index(setup.mission) + 1):
            self._press(key)
        for _ in range(setup.people):
            self._place() if setup.placing == "custom" else self._press("2")
        for _ in range(_MOST_MOVES):
            if table.winner:
                break
            self._order()
        for name in ("fire", "cancel", "repeat", self._random.choice(KEYPAD)):
            self._random.choice(table.keypads).press(name)
        table.one.press("power")

    def _place(self) -> None:
        random, table = self._random, self._table
        self._press("1")
        fleet = random_fleet(GRID, random)
        for ship in fleet:
            ends = [min(ship.cells), max(ship.cells)]
            if self._slips():
                self._keypad.enter(*self._wrong_ends(len(ship.cells), table.state.own))
            self._enter(*random.sample(ends, 2))
        deck = random.sample(sorted(fleet[0].cells), 2) if table.state.advanced else []
        for placed, cell in enumerate(deck):
            if self._slips():
                elsewhere = random.choice([cell for cell in GRID.cells if cell not in fleet[0].cells])
                self._keypad.enter(random.choice([elsewhere, min(fleet[1].cells), *deck[:placed]]))
            self._enter(cell)

    def _wrong_ends(self, length: int, own: Side) -> tuple[Cell, Cell]:
        random = self._random
        crossing = [cells for cells in berths(GRID.rows, GRID.columns, length) if cells & own.cells]
        too_long, too_short = (berths(GRID.rows, GRID.columns, length + step) for step in (1, -1))
        if kind := random.choice([crossing, too_long, too_short, None]):
            cells = random.choice(kind)
            return max(cells), min(cells)
        row, column = random.randrange(GRID.rows - length), random.randrange(GRID.columns - length)
        return Cell(row, column), Cell(row + random.choice([1, length - 1]), column + length - 1)

    def _order(self) -> None:
        state, random = self._table.state, self._random
        if not state.advanced or random.random() < 0.4:
            self._enter(choose_cell(state.enemy, random))
            return
        key = random.choice([*TOP_ROW, "scan", "scan", "scan"])
        if key == "scan":
            self._keypad.tap("scan")
            self._keypad.press(random.choice(["submarine", *PLANE_KEYS]))
        else:
            self._press(key)
        while self._table.state.phase not in (Phase.ORDERS, Phase.OVER):
            self._go_on_with_order()

    def _go_on_with_order(self) -> None:
        self._slip()
        state, random = self._table.state, self._random
        if state.phase in (Phase.PATTERN, Phase.SURVEY):
            self._keypad.press(random.choice((1, 2)))
        elif state.phase is Phase.TARGET:
            self._keypad.enter(self._target(state.order, state.pattern), key=state.order.submit)
        elif state.phase is not Phase.ORDERS:
            self._keypad.press("scan" if state.phase is Phase.SWEEP else "fire")

    def _target(self, order: Order, pattern: int) -> Cell:
        if (order in WEAPONS.values() or order in (SONAR, FLIGHT)) and self._slips():
            return self._random.choice([cell for cell in GRID.cells if not order.cover(cell, pattern)])
        return choose_target(self._table.state, order, pattern, self._random)

    def _press(self, key: str | int) -> None:
        self._slip()
        self._keypad.press(key)

    def _enter(self, *cells: Cell) -> None:
        self._slip()
        self._keypad.enter(*cells)

    def _slips(self) -> bool:
        return self._random.random() < self._clumsiness

    def _slip(self) -> None:
        """Each of these leaves the entry empty, and the state as it was or nearer to Orders."""
        if self._slips():
            slips = (self._cancel, self._repeat, self._wrong_keypad, self._dead_key, self._garble, self._dawdle)
            self._random.choice(slips)()

    def _cancel(self) -> None:
        typing = self._table.state.phase not in (*_ASKING, Phase.PATTERN, Phase.SURVEY)
        keys = keys_for(self._random.choice(GRID.cells))[: self._random.randrange(3) if typing else 0]
        self._keypad.press(*keys, "cancel")

    def _repeat(self) -> None:
        """Keys that are pressed while the unit talks must be dropped."""
        keypad, random = self._random.choice(self._table.keypads), self._random
        keypad.tap("repeat")
        if self._table.session.virtual:
            self._table.wait(ms=random.randrange(100))
            self._keypad.tap(random.choice(KEYPAD))
        self._table.listen()

    def _wrong_keypad(self) -> None:
        keys = self._random.choice([(self._random.choice(KEYPAD),), keys_for(self._random.choice(GRID.cells))])
        self._table.keypads[1 - self._keypad.number].press(*keys)

    def _dead_key(self) -> None:
        if dead := dead_keys(self._table.state, self._table.profile):
            self._keypad.press(self._random.choice(dead))

    def _garble(self) -> None:
        state, random = self._table.state, self._random
        if state.phase in (Phase.SHIP, Phase.PLANE, Phase.ORDERS, Phase.TARGET):
            letter, number = keys_for(random.choice(GRID.cells))
            good = [letter, number] * (2 if state.phase is Phase.SHIP else 1)
            keys = random.choice([[], good[:-1], good[::-1], [*good, number], [letter, *good], good * 3, [letter] * 2])
            self._keypad.press(*keys, state.order.submit if state.phase is Phase.TARGET else "fire")

    def _dawdle(self) -> None:
        if self._table.session.virtual and self._table.profile.reminders:
            self._table.wait(ms=self._table.profile.reminders[0])
            self._table.session.wait(self._table.profile.durations.response + 1)
            self._table.listen()
