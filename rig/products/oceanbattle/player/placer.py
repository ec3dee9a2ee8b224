"""Gets through the menus and places a fleet, with the slips that a person makes."""

from collections.abc import Sequence
from itertools import filterfalse
from random import Random

from rig.core.cells import Cell
from rig.engine.fleets import berths, fleets_on, placing_fault, surroundings
from rig.engine.rules import SWITCHES
from rig.products.oceanbattle.face import CELLS, LOUDEST, beside
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.reader.lights import SHIP
from rig.products.oceanbattle.setup import Setup

_MOST_LIFTS = 6


def fidget(console: Console, random: Random) -> None:
    """Input for a console that should take none. Where the manual leaves the dial free, it is left alone."""
    pinned = console.session.product.has_own_conventions
    match random.randrange(3):
        case 0 if pinned or console.in_shot:
            console.push()
        case 1 if pinned:
            console.turn(random.choice((-1, 1)))
        case _:
            console.press(random.choice(CELLS))


class Placer:
    """`clumsiness` scales every chance of a slip. At 0 there are none."""

    def __init__(self, table: Table, clumsiness: float) -> None:
        self._table, self._random, self._clumsiness = table, table.random, clumsiness
        self._pinned = table.session.product.has_own_conventions

    def _slips(self, chance: float) -> bool:
        return self._random.random() < chance * self._clumsiness

    def set_up(self, setup: Setup, host: Console, volumes: Sequence[int | None]) -> None:
        for console in self._table.consoles if self._pinned else ():
            if self._slips(0.05):
                console.turn(self._random.choice((-LOUDEST, LOUDEST)))
            if self._slips(0.1):
                console.press(self._random.choice(CELLS))
        self._table.set_up(setup, host, volumes, lambda: self._wander(host, setup))

    def _wander(self, host: Console, setup: Setup) -> None:
        if not self._pinned:
            return
        if self._slips(0.1) and setup.mode == "duel" and self._table.guest.display.stage == "setup":
            fidget(self._table.guest, self._random)
        if "salvo" in host.display.page.values and self._slips(0.3):
            for switch in self._random.choices(SWITCHES, k=3):
                host.choose(switch)
        if self._slips(0.2):
            host.turn(self._random.choice((-2, -1, 2, 4, 7)))
        if self._slips(0.1):
            host.press(self._random.choice(CELLS))

    def place_fleets(self) -> None:
        consoles = self._random.sample(self._table.players, len(self._table.players))
        late = len(consoles) > 1 and self._slips(0.3)  # so that both are sometimes complete before either is ready
        for console in consoles:
            _Fleet(console, self._random, self._clumsiness).place()
            if console is consoles[-1] or not late:
                console.get_ready()
                if console is not consoles[-1] and self._slips(0.5) and self._pinned:
                    fidget(console, self._random)
        if late:
            consoles[0].get_ready()
        self._table.await_battle()


class _Fleet:
    """One console's fleet as the player remembers it. `_placed` has the keys of each ship that it put there itself."""

    def __init__(self, console: Console, random: Random, clumsiness: float) -> None:
        assert console.display.setup
        self._console, self._display, self._random, self._clumsiness = console, console.display, random, clumsiness
        self._rules, self._board = console.display.setup.rules, console.display.board
        self._lengths = dict(zip(self._rules.names, self._rules.ships, strict=True))
        self._pinned = console.session.product.has_own_conventions
        self._by_push = console.profile.way("place_ship") == "push"
        self._unplaced: list[str] = []
        self._placed: dict[str, frozenset[int]] = {}
        self._taken: frozenset[int] = frozenset()
        self._in_hand: str | None = None

    def _slips(self, chance: float) -> bool:
        return self._random.random() < chance * self._clumsiness

    def place(self) -> None:
        console = self._console
        self._wander()
        if self._slips(0.4):
            console.choose("manual")
            self._unplaced = [*self._rules.names]
        else:
            console.choose("auto")
            while self._slips(0.4):
                console.choose("shuffle")
            self._taken = self._display.white
            self._wander()
            if self._slips(0.3):
                self._lift()
        self._finish_by_hand()
        if self._slips(0.2) and (self._placed or self._pinned):
            if self._display.page.offers("ok") and self._pinned:
                console.choose("ok")
            self._wander()
            self._lift()
            self._finish_by_hand()

    def _wander(self) -> None:
        """A turn too many, or a press on no ship."""
        if self._pinned and self._slips(0.2):
            self._console.turn(self._random.choice((-1, 2)))
        if self._pinned and self._slips(0.2):
            self._console.tap(self._random.choice([key for key in range(len(CELLS)) if key not in self._taken]))

    def _lift(self) -> None:
        """A lifted ship may vanish, or stay as the selection."""
        console, display, board = self._console, self._display, self._board
        key, page = self._random.choice(sorted(self._taken)), display.page
        whole = board.cells(self._taken) if not self._unplaced else frozenset()
        ships = {(ship.name, board.keys(ship.cells)) for fleet in fleets_on(self._rules, whole) for ship in fleet}
        ships = {each for each in {*self._placed.items()} if key in each[1]} or {
            each for each in ships if key in each[1]
        }
        if not self._pinned and len({keys for _, keys in ships}) != 1:
            return

        def moved() -> frozenset[int]:
            return frozenset(each for each in self._taken if display.kinds[each] != SHIP)

        if not console.insist(
            lambda: console.tap(key), lambda: moved() or (display.page is not page and display.page.ship)
        ):
            console.navigator.lost("how to lift a ship")
        console.await_(lambda: not ships or any(moved() in (keys, frozenset()) for _, keys in ships), 3_000)
        keys = next(iter(ships))[1] if len({keys for _, keys in ships}) == 1 else moved()
        names = sorted(name for name, each in ships if each == keys)
        name = display.page.ship if display.page.ship in names or not names else names[0]
        if name is None:
            console.navigator.lost("which ship was lifted")
        self._taken -= keys
        self._placed.pop(name, None)
        self._unplaced, self._in_hand = [*self._unplaced, name], name if display.page.ship == name else None

    def _finish_by_hand(self) -> None:
        console, lifts = self._console, 0
        while self._unplaced:
            shown = self._display.page.ship
            name = self._in_hand or (shown if shown in self._unplaced else self._unplaced[0])
            if self._slips(0.3) and (self._pinned or not self._in_hand):
                name = self._random.choice(self._unplaced)
            free = self._berths(name)
            if not free or (self._placed and self._pinned and lifts < _MOST_LIFTS and self._slips(0.05)):
                lifts += 1
                self._select(frozenset())
                self._lift()
                continue
            if name != self._in_hand or self._pinned:
                self._in_hand = console.pick_ship(name)
            cells = self._random.choice(free)
            if self._slips(0.25):
                self._botch(name, cells)
                continue
            self._select(self._board.keys(cells))
            console.confirm_ship()
            self._placed[name] = self._board.keys(cells)
            self._taken, self._in_hand = self._taken | self._placed[name], None
            self._unplaced.remove(name)

    def _berths(self, name: str) -> list[frozenset[Cell]]:
        """Legal places, and often those hard against another ship, where a wrong rule would show."""
        rules, taken = self._rules, self._board.cells(self._taken)
        denied = taken if rules.ships_can_touch else surroundings(taken)
        free = list(filter(denied.isdisjoint, berths(rules.rows, rules.columns, self._lengths[name])))
        near = surroundings(denied) if self._slips(0.4) else set()
        return [*filterfalse(near.isdisjoint, free)] or free

    def _select(self, keys: frozenset[int], *, wrong: bool = False) -> None:
        """A console may refuse a cell of a `wrong` shape."""
        console, selected = self._console, self._display.white - self._taken
        for key in sorted(selected - keys, reverse=True):
            console.select(key, on=False)
        presses = sorted(keys - selected)
        if self._slips(0.5) and self._pinned:
            self._random.shuffle(presses)
        for key in presses:
            console.tap(key) if wrong and key != presses[0] else console.select(key)

    def _botch(self, name: str, cells: frozenset[Cell]) -> None:
        """Select a wrong shape, try to confirm it, and leave it for the next attempt to mend."""
        console, random, rules, length = self._console, self._random, self._rules, self._lengths[name]
        taken, line = self._board.cells(self._taken), sorted(cells)
        around = sorted(filter(rules.on_board, surroundings(cells) - cells))
        elbows = [cell for cell in around if abs(cell.row - line[-2].row) + abs(cell.column - line[-2].column) == 1]
        longer = random.choice(berths(rules.rows, rules.columns, min(length + 1, rules.rows)))
        shapes = [cells - {random.choice((line[0], line[-1]))}, longer - {sorted(longer)[1]}]
        shapes += [cells - {line[-1]} | {elbow} for elbow in elbows]
        shapes += [cells | {random.choice(around)}, longer] if self._by_push else []
        near = surroundings(taken) if not rules.ships_can_touch else set()
        sides = {each for cell in taken for each in beside(cell)}
        free = filter(taken.isdisjoint, berths(rules.rows, rules.columns, length))
        touching = [*filterfalse(near.isdisjoint, free)] if near else []
        for some in (touching, [each for each in touching if sides.isdisjoint(each)]):  # the latter by a corner alone
            shapes += random.sample(some, min(2, len(some)))
        wrong = [each for each in shapes if taken.isdisjoint(each) and placing_fault(rules, length, each, taken)]
        self._select(frozenset()) if not self._pinned else None
        self._select(self._board.keys(random.choice(wrong)), wrong=True)
        if self._display.white != self._taken:
            console.confirm_ship()
        if self._pinned and self._slips(0.3):
            console.turn(random.choice((-1, 1, 8)))
        if self._pinned and self._slips(0.3) and self._board.outside:
            console.tap(random.choice(self._board.outside))
