"""Gets through the menus and places a fleet, with the slips that a person makes."""

from random import Random

from rig.core.cells import Cell
from rig.engine.fleets import berths, placing_fault, surroundings
from rig.engine.rules import SWITCHES
from rig.products.oceanbattle.console import Console
from rig.products.oceanbattle.face import CELLS, LOUDEST
from rig.products.oceanbattle.model.menus import RulesMenu
from rig.products.oceanbattle.model.placing import Editor, Placing, Yard
from rig.products.oceanbattle.setup import SHIPS, Setup
from rig.products.oceanbattle.table import Table


def fidget(console: Console, random: Random) -> None:
    """Input for a console that should take none."""
    match random.randrange(3):
        case 0:
            console.push()
        case 1:
            console.turn(random.choice((-1, 1)))
        case _:
            console.press(random.choice(CELLS))


class Placer:
    """`clumsiness` scales every chance of a slip. At 0 there are none."""

    def __init__(self, table: Table, clumsiness: float) -> None:
        self._table, self._random, self._clumsiness = table, table.random, clumsiness

    def _slips(self, chance: float) -> bool:
        return self._random.random() < chance * self._clumsiness

    def set_volume(self, console: Console, level: int) -> None:
        if self._slips(0.05):
            console.turn(self._random.choice((-LOUDEST, LOUDEST)))
        if self._slips(0.1):
            console.press(self._random.choice(CELLS))
        console.set_volume(level)

    def set_up(self, setup: Setup) -> None:
        host = self._table.host
        for choice in (setup.mode, setup.board):
            self._wander(host)
            host.choose(choice)
        if self._slips(0.3):
            for switch in self._random.choices(SWITCHES, k=3):
                host.choose(switch)
        self._wander(host)
        # Salvo comes first, as Fire Again cannot be set while it is on.
        for switch in ("salvo", *SWITCHES):
            assert isinstance(host.stage, RulesMenu)
            if (switch in host.stage.setup.switches) != (switch in setup.switches):
                host.choose(switch)
        host.choose("start")

    def _wander(self, console: Console) -> None:
        if self._slips(0.2):
            console.turn(self._random.choice((-2, -1, 2, 4, 7)))
        if self._slips(0.1):
            console.press(self._random.choice(CELLS))
        if self._slips(0.1) and (guests := self._table.players[1:]):
            fidget(guests[0], self._random)

    def place_fleets(self) -> None:
        consoles = self._random.sample(self._table.players, len(self._table.players))
        for console in consoles:
            self._place_fleet(console)
            if console is not consoles[-1] and self._slips(0.3):
                continue  # so that both are sometimes complete before either is ready
            console.push()
            if console is not consoles[-1] and self._slips(0.5):
                fidget(console, self._random)
        if isinstance(consoles[0].stage, Placing):
            consoles[0].push()

    def _place_fleet(self, console: Console) -> None:
        self._wander_on(console)
        if self._slips(0.4):
            console.choose("manual")
        else:
            console.choose("auto")
            while self._slips(0.4):
                console.choose("shuffle")
            self._wander_on(console)
            if self._slips(0.25):
                self._lift(console)
            else:
                console.choose("ok")
        self._finish_by_hand(console)
        if self._slips(0.2):
            self._wander_on(console)
            self._lift(console)
            self._finish_by_hand(console)

    def _wander_on(self, console: Console) -> None:
        """A turn too many, or a press on no ship."""
        if self._slips(0.2):
            console.turn(self._random.choice((-1, 2)))
        if self._slips(0.2):
            console.press(self._random.choice([cell for cell in CELLS if cell not in _yard(console).taken]))

    def _lift(self, console: Console) -> None:
        console.press(self._random.choice(sorted(_yard(console).taken)))

    def _finish_by_hand(self, console: Console) -> None:
        while isinstance(editor := console.stage, Editor):
            yard = editor.yard
            name = self._random.choice(yard.unplaced) if self._slips(0.3) else editor.ship
            if not (free := self._berths(yard, name)) or (yard.taken and self._slips(0.05)):
                self._lift(console)
                continue
            cells = self._random.choice(free)
            if self._slips(0.2):
                self._botch(console, name, cells)
                continue
            console.pick_ship(name)
            self._select(console, cells)
            console.push()

    def _berths(self, yard: Yard, name: str) -> list[frozenset[Cell]]:
        """Legal places, and often those hard against another ship, where a wrong rule would show."""
        rules, taken = yard.setup.rules, yard.taken
        denied = taken if rules.ships_can_touch else surroundings(taken)
        free = list(filter(denied.isdisjoint, berths(rules.rows, rules.columns, SHIPS[name])))
        near = surroundings(denied) if self._slips(0.4) else set()
        return [cells for cells in free if not near.isdisjoint(cells)] or free

    def _select(self, console: Console, cells: frozenset[Cell]) -> None:
        assert isinstance(console.stage, Editor)
        presses = sorted(cells ^ console.stage.selection)
        if self._slips(0.5):
            self._random.shuffle(presses)
        for cell in presses:
            console.press(cell)

    def _botch(self, console: Console, name: str, cells: frozenset[Cell]) -> None:
        """Select a wrong shape, try to confirm it, and leave it for the next attempt to mend."""
        yard, random = _yard(console), self._random
        rules, taken, length = yard.setup.rules, yard.taken, SHIPS[name]
        beside = sorted(filter(rules.on_board, surroundings(cells) - cells))
        shapes = [cells | {random.choice(beside)}, cells - {random.choice(sorted(cells))}, frozenset()]
        longer = random.choice(berths(rules.rows, rules.columns, length + 1))
        shapes += [longer, longer - {sorted(longer)[1]}]
        touching = (
            line
            for line in random.sample(berths(rules.rows, rules.columns, length), 12)
            if placing_fault(rules, length, line, taken) == "touching"
        )
        shapes += [*touching][:4]
        wrong = [each for each in shapes if taken.isdisjoint(each) and placing_fault(rules, length, each, taken)]
        console.pick_ship(name)
        self._select(console, random.choice(wrong))
        console.push()
        if self._slips(0.3):
            console.turn(random.choice((-1, 1, 8)))
        if self._slips(0.3) and (outside := [cell for cell in CELLS if not rules.on_board(cell)]):
            console.press(random.choice(outside))


def _yard(console: Console) -> Yard:
    assert isinstance(console.stage, Placing)
    return console.stage.yard
