"""Fights a battle to the reveal, with the slips that a person makes."""

from rig.core.cells import Cell
from rig.core.events import Press
from rig.products.oceanbattle.cases.placer import fidget
from rig.products.oceanbattle.console import LONGEST_TURN, Console
from rig.products.oceanbattle.face import CELLS, beside, key_of
from rig.products.oceanbattle.model.battle import Battle
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.oracle.hands import BOUNCE
from rig.products.oceanbattle.setup import SHIPS
from rig.products.oceanbattle.table import Table


def battle_on(console: Console) -> Battle:
    assert isinstance(console.stage, Fighting)
    return console.stage.battle


class Gunner:
    """In a duel the rig has seen both fleets, and `accuracy` is each player's chance of aiming at a ship."""

    def __init__(self, table: Table, clumsiness: float, accuracy: tuple[float, float]) -> None:
        self._table, self._random, self._clumsiness, self._accuracy = table, table.random, clumsiness, accuracy
        self._slips = (
            *(self._stray_press, self._stray_press, self._repeat_a_cell, self._repeat_a_cell, self._let_the_aim_fade),
            *(self._push_the_dial, self._turn_the_dial, self._press_out_of_turn, self._press_off_the_board),
            *(self._hold_a_key, self._bounce),
        )

    def fight(self, most_calls: int | None = None) -> None:
        calls = 0
        while calls != most_calls and (console := self._table.await_turn()):
            calls += 1
            cell = self._choose(battle_on(console))
            if self._random.random() < 0.12 * self._clumsiness:
                self._random.choice(self._slips)(console, cell)
            if battle_on(console).aim is None:
                console.press(cell)
            console.press(cell)
            if self._random.random() < 0.05 * self._clumsiness:
                self._meddle(console)

    def _choose(self, battle: Battle) -> Cell:
        target, random = battle.target, self._random
        closed = target.fired.union(battle.calls)
        if target.fleets:
            aims_well = random.random() < self._accuracy[battle.shooter]
            likely = target.cells - closed if aims_well else frozenset(battle.rules.cells) - target.cells - closed
        elif battle.rules.one_hit_sink or len(target.hits) == sum(SHIPS[name] for name in target.announced):
            likely = frozenset()
        else:
            likely = frozenset(filter(battle.rules.on_board, {c for hit in target.hits for c in beside(hit)} - closed))
        if likely:
            return random.choice(sorted(likely))
        cells = [cell for cell in battle.rules.cells if cell not in closed]
        return random.choice([cell for cell in cells if sum(cell) % 2] or cells)  # every ship lies on such a cell

    def _meddle(self, console: Console) -> None:
        """Input on either console while shots play out, or while the computer aims."""
        session, random = self._table.session, self._random
        session.wait_until(lambda: _is_busy_until(console) is None, random.randrange(3000))
        session.settle()
        if (end := _is_busy_until(console)) and end - session.now > 200:
            fidget(random.choice(self._table.players), random)

    def _stray_press(self, console: Console, cell: Cell) -> None:
        battle = battle_on(console)
        taken = sorted(battle.target.fired.union(battle.calls))
        others = taken if taken and self._random.random() < 0.5 else [c for c in battle.rules.cells if c != cell]
        console.press(cell)
        console.press(self._random.choice(others))

    def _repeat_a_cell(self, console: Console, cell: Cell) -> None:
        battle, random = battle_on(console), self._random
        if battle.calls and random.random() < 0.5:
            called = random.choice(battle.calls)
            console.press(called)
            console.press(called)
        elif battle.target.fired:
            for fired in random.choices(
                sorted(battle.target.fired)[:3] + sorted(battle.target.hits), k=random.randint(1, 2)
            ):
                console.press(fired)
            if random.random() < 0.3:
                fidget_with_the_dial = random.choice((console.push, lambda: console.turn(1)))
                fidget_with_the_dial()
            if random.random() < 0.5:
                self._table.session.wait_until(lambda: console.stage.timer is None, LONGEST_TURN)

    def _let_the_aim_fade(self, console: Console, cell: Cell) -> None:
        console.press(cell)
        self._table.session.note("let the aim fade", console.unit)
        self._table.session.wait_until(lambda: battle_on(console).aim is None, LONGEST_TURN)

    def _push_the_dial(self, console: Console, cell: Cell) -> None:
        console.press(cell)
        console.push()
        if self._random.random() < 0.3:
            console.push()

    def _turn_the_dial(self, console: Console, cell: Cell) -> None:
        console.press(cell)
        console.turn(self._random.choice((-1, 1)))

    def _press_out_of_turn(self, console: Console, cell: Cell) -> None:
        if self._random.random() < 0.5:
            console.press(cell)
        for other in self._table.players:
            if other is not console:
                other.press(cell)
                fidget(other, self._random)

    def _press_off_the_board(self, console: Console, cell: Cell) -> None:
        if outside := [each for each in CELLS if not battle_on(console).rules.on_board(each)]:
            console.press(cell)
            console.press(self._random.choice(outside))

    def _hold_a_key(self, console: Console, cell: Cell) -> None:
        console.hold(cell)
        self._table.wait(ms=self._random.randrange(100, 1000))
        console.release(cell)

    def _bounce(self, console: Console, cell: Cell) -> None:
        """The key closes again as it comes up, which must not fire the shot that it has just armed."""
        session, press = self._table.session, self._table.profile.durations.press
        if not session.virtual:
            return  # no host keeps time so finely
        session.note(f"press {cell}, which bounces", console.unit)
        for duration in (press, BOUNCE, BOUNCE):
            session.act(console.unit, Press(key_of(cell), duration))
            session.wait(duration + self._random.randint(1, BOUNCE))
        session.wait(press)
        session.settle()


def _is_busy_until(console: Console) -> int | None:
    """The soonest that the console's shot or the computer's press could be over."""
    stage = console.stage
    if not isinstance(stage, Fighting) or stage.takes_calls or stage.timer is None:
        return None
    return stage.timer.earliest if stage.battle.phase != "calling" else stage.timer.latest
