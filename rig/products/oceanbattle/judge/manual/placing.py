"""One console's fleet, up to Ready."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NoReturn

from rig.engine.fleets import Fault, Fleet, Ship, fleets_on, placing_fault, readings
from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.manual import LONGEST_PAUSE, NOTICED_WITHIN
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import SELECTED, SHIP
from rig.products.oceanbattle.setup import Setup, changed_switches

_LONGEST_FLOURISH = 3_000  # ms for which a console may make a show of placing or refusing a ship
_DEADLINES = ("reaction", "pulse", "layout", "bend", "listed", "ready")


class Placing:
    """`taken` are the keys of the placed ships, and `fleets` every way to read those as ships.

    Once inputs overlap, what is selected and what is placed can no longer be told apart. It is then not `sure`, and
    only the finished fleet is judged.
    """

    def __init__(self, scene: Scene, display: Display, setup: Setup, *, rematch: bool) -> None:
        self._scene, self.display, self.rules, self._manual = scene, display, setup.rules, setup.manual
        self._board, self._rematch = display.board, rematch
        self.white = self.taken = self._layout = frozenset[int]()
        self.fleets: tuple[Fleet, ...] = ((),)
        self.ship: str | None = None
        self.sure, self.by_hand = True, False
        self.stood_by, self.last_push, self.ready_at = False, scene.now, scene.now
        self._pressed = self._pulsed = self._pushed = self._told_of_bend = self._offered = False
        self._fault: tuple[object, Fault | None] = None, None  # the last that was asked for
        self._ignored: dict[object, int] = {}
        self._turns, self._touched_at = 0, -NOTICED_WITHIN
        self._unlisted = set(changed_switches(setup.switches))
        self._await_the_rules(lambda: None)

    @property
    def selection(self) -> frozenset[int]:
        return self.white - self.taken

    @property
    def unplaced(self) -> list[str]:
        placed = {ship.name for ship in self.fleets[0]}
        return [name for name in self.rules.names if name not in placed]

    def fault(self, selection: frozenset[int], ship: str | None = None) -> Fault | None:
        asked = self._manual.ships[ship or self.ship or ""], selection, self.taken
        if asked != self._fault[0]:
            cells = self._board.cells
            self._fault = asked, placing_fault(self.rules, asked[0], cells(selection), cells(self.taken))
        return self._fault[1]

    def close(self) -> None:
        for name in _DEADLINES:
            self._scene.deadlines.drop((name, self.display.unit))

    def changed(self) -> None:
        display, before = self.display, self.white
        self.white, page = display.white, display.page
        self.stood_by = self.stood_by or page.says("stand_by")
        self._told_of_bend = self._told_of_bend or page.says("bent")
        if not self._pushed or not self.selection:
            self.ship = page.ship or (self.ship if self.selection else None)
        if not self._offered and len(self.white) == sum(self.rules.ships) and page.offers("ready"):
            self._offered = self._scene.held(clauses.READY)
        if self._unlisted:
            self._unlisted -= page.rules_listed
            if not self._unlisted:
                self._scene.held(clauses.LISTED)
            elif self.white and not before and not self._layout:
                self._await_the_rules(self._not_listed)
        if self.white != before and not self.by_hand and self.sure and (fleets := self._read(self.white)):
            self.taken, self.fleets = self.white, fleets
        if self.white and (layout := self._scene.deadlines.open.get(("layout", display.unit))):
            layout.blocking = True
        watched = ("pulse", display.unit) in self._scene.deadlines.open
        if self.by_hand and self.sure and not watched and not self.stood_by:
            self._expect("pulse", _LONGEST_FLOURISH, self._pulses_rightly, self._pulses_wrongly)

    def touched(self, touch: Touch) -> None:
        key, page = touch.key, self.display.page
        if touch.bounce or (self.stood_by and page.says("stand_by")):
            return
        deadlines, unit = self._scene.deadlines, self.display.unit
        if unsure := touch.optional or ("reaction", unit) in deadlines.open or self._overlaps(touch):
            self.sure = False
            self.close()
        self._touched_at = touch.time
        self._take_stock()
        if key == DIAL:
            self.last_push = touch.time
            self._push(None if unsure else page.item)
        elif key is None:
            self._turns, self._pushed = self._turns + 1, False
        elif key in self._board.cell and self.sure:
            self._pressed, self._pushed = True, False
            self.by_hand |= not self.white and page.ship is not None
            if key in self.taken:
                self._lift(key)
            elif self.by_hand and self.ship and self.ship in self.unplaced:
                self._select(key)

    def finish(self) -> tuple[Fleet, ...]:
        """The battle begins. Gives every way to read the fleet."""
        self.close()
        scene, keys = self._scene, self._layout if self.sure else self._layout or self.white
        if len(keys) != sum(self.rules.ships):
            self._reject(clauses.READY if self.by_hand else clauses.AUTO, self.white)
        known = self.sure and keys == self.taken and not self.unplaced
        fleets = self.fleets if known else self._read(keys)
        if not fleets:
            self._reject(clauses.CONFIRM if self.by_hand else clauses.AUTO, keys)
        scene.held(clauses.READY, clauses.HOST_CHOOSES, *([] if self.rules.ships_can_touch else [clauses.APART]))
        return fleets

    def _overlaps(self, touch: Touch) -> bool:
        """Whether the screen may not yet show what the last input did."""
        recent = touch.time - self._touched_at < self._scene.profile.durations.response
        return recent and self.display.stamp.time <= self._touched_at and touch.key is not None

    def _take_stock(self) -> None:
        """A console may lay out, or clear, a whole fleet in ways of its own."""
        white = self.white
        if not white and (self.display.page.asks_method or not self.sure):
            self.taken, self.fleets, self.sure = white, ((),), True
            self.by_hand &= not self.display.page.asks_method
        elif white != self.taken and not self.by_hand and (fleets := self._read(white)):
            self.taken, self.fleets = white, fleets
        elif not self.taken <= white:
            self.sure = False

    def _push(self, item: str | None) -> None:
        if len(self.white) == sum(self.rules.ships):
            self._layout = self.white
        if item in ("ready", "ok", "confirm"):
            self.ready_at = self._scene.now
        if item == "auto" and not self.white:
            self.by_hand = False
            missed = lambda: self.display.page.asks_method or self._reject(clauses.AUTO, self.white)  # noqa: E731
            self._expect("layout", LONGEST_PAUSE, partial(self._laid_out, clauses.METHOD), missed, blocking=False)
        elif item == "manual" and not self.selection:
            self.by_hand, self._pressed = True, bool(self.white)
        elif item == "shuffle":
            self.by_hand, before = False, self.white
            self._react("shuffle", clauses.SHUFFLE, "another layout", lambda: self.white != before and self._shuffled())
        elif self.by_hand and self.sure and self.selection:
            self._confirm()

    def _shuffled(self) -> bool:
        self._expect("layout", LONGEST_PAUSE, self._laid_out, lambda: self._reject(clauses.AUTO, self.white))
        return True

    def _laid_out(self, *held: Clause) -> bool:
        if not (fleets := self._read(self.white)):
            return False
        self.taken, self.fleets = self.white, fleets
        return self._scene.held(clauses.AUTO, *held, *([] if self.rules.ships_can_touch else [clauses.APART]))

    def _read(self, keys: frozenset[int]) -> tuple[Fleet, ...]:
        return fleets_on(self.rules, self._board.cells(keys)) if len(keys) == sum(self.rules.ships) else ()

    def _reject(self, clause: Clause, keys: frozenset[int]) -> NoReturn:
        rules, square = self.rules, self.display.lit_square()
        saw = f"ships on {self._board.name(*sorted(keys)) or 'no cell'}"
        if square and square[0] != rules.rows and square[0] < 12:
            self._fail(clauses.HOST_CHOOSES, f"a {rules.size} board", f"a {square[0]}×{square[0]} board")
        if any(readings(replace(rules, ships_can_touch=True), self._board.cells(keys))):
            self._fail(clauses.APART, "a fleet in which no ships touch", saw)
        self._fail(clause, f"a legal fleet of {sum(rules.ships)} cells", saw)

    def _select(self, key: int) -> None:
        after, ship = self.selection ^ {key}, self.ship
        fault = self.fault(after)
        self._told_of_bend &= fault == "bent" == self.fault(self.selection)

        def toggled() -> bool:
            if (key in self.white) != (key in after):
                return False
            if fault is None and self._scene.profile.way("place_ship") == "by itself":
                self._place(after, ship)
            return self._scene.held(clauses.METHOD)

        # A console may refuse a cell that would make the ship wrong.
        wanted = f"{self._board.name(key)} {'white' if key in after else 'cleared'}"
        sound = key not in after or fault is None or (fault == "short" and len(after) == 1)
        self._react(key, clauses.SELECT, wanted, toggled, binding=sound)

    def _confirm(self) -> None:
        if not self.ship or self.ship not in self.unplaced:
            self.sure = False
            return
        selection, board = self.selection, self._board
        if (fault := self.fault(selection)) is None:
            self._place(selection, self.ship)
            return
        self._pushed = True
        self._scene.held(clauses.CONFIRM)  # or else the selection stops pulsing
        joined = all(not selection.isdisjoint(board.beside[key]) for key in selection)
        if fault == "bent" and joined and len(selection) == self._manual.ships[self.ship]:
            missed = lambda: self._fail(clauses.BEND, f'"{self._scene.profile.texts["bent"]}"', str(self.display.page))  # noqa: E731
            self._expect("bend", NOTICED_WITHIN, lambda: self._told_of_bend and self._scene.held(clauses.BEND), missed)

    def _place(self, keys: frozenset[int], name: str | None) -> None:
        assert name
        ship, order = Ship(name, self._board.cells(keys)), self.rules.names.index
        self.fleets = tuple(tuple(sorted((*each, ship), key=lambda one: order(one.name))) for each in self.fleets)
        self.taken, self._turns = self.taken | keys, 0
        self._scene.held(clauses.PICK)
        if not self.unplaced:
            self._layout = self.taken
            self._expect("ready", 2 * LONGEST_PAUSE, self._offers_ready, self._not_ready, blocking=False)

    def _offers_ready(self) -> bool:
        return self.stood_by or self.display.page.offers("ready") or self.display.page.offers("ok")

    def _not_ready(self) -> None:
        named = "ready" in self.display.page.text.casefold()  # by a word that the profile lacks
        if self._turns > len(self.rules.ships) and not self.unplaced and self.white == self.taken and not named:
            self._fail(clauses.READY, "Ready, as every ship is placed", str(self.display.page))

    def _lift(self, key: int) -> None:
        if self.selection:  # It may lift the ship, or refuse the cell.
            self._expect("reaction", NOTICED_WITHIN, partial(self._lifted, key, self.ship), lambda: None)
        else:
            wanted = f"the ship at {self._board.name(key)} lifted"
            self._react(key, clauses.LIFT, wanted, partial(self._lifted, key, self.ship))

    def _lifted(self, key: int, held_before: str | None) -> bool:
        """A lifted ship may vanish, pulse or only be named as the one in hand."""
        kinds, board, named = self.display.kinds, self._board, self.display.page.ship
        moved = board.cells(each for each in self.taken if kinds[each] != SHIP)
        if not moved and named in (None, held_before):
            return False
        found = [(ship, fleet) for fleet in self.fleets for ship in fleet if board.cell[key] in ship.cells]
        found = [each for each in found if moved in (each[0].cells, frozenset())]
        found = [each for each in found if each[0].name == named] or found
        self.by_hand, self._layout = True, frozenset()
        if len({ship for ship, _ in found}) == 1:
            self.fleets = tuple(tuple(each for each in fleet if each is not ship) for ship, fleet in found)
            self.taken -= board.keys(found[0][0].cells)
            self.ship = named
        else:
            self.sure = False
        return True

    def _pulses_rightly(self) -> bool:
        kinds, selection = self.display.kinds, self.selection
        if not self.sure or not self.by_hand or self.stood_by:
            return True
        if selection and not self._pressed:
            return False
        moved_on = self._pushed and self.display.page.ship != self.ship
        if moved_on and selection and all(kinds[key] == SHIP for key in selection):
            return False
        if self.ship and self.ship not in self.unplaced:  # which the console may pick out
            return True
        if SELECTED in map(kinds.__getitem__, self.taken):
            return False
        if selection and self.ship and (fault := self.fault(selection)):
            if any(kinds[key] != SELECTED for key in selection):
                return False
            self._pulsed = self._scene.held(clauses.PULSE, clauses.APART if fault == "touching" else clauses.SHAPE)
        return True

    def _pulses_wrongly(self) -> None:
        selection, name = self.selection, self._board.name
        if not self._pressed:
            self._fail(clauses.METHOD, "an empty board, to place by hand", f"white on {name(*sorted(selection))}")
        if pulsing := [key for key in sorted(self.taken) if self.display.kinds[key] == SELECTED]:
            self._fail(clauses.PULSE, f"{name(*pulsing)} solid white", f"{name(*pulsing)} pulsing", *pulsing)
        if (fault := self.fault(selection)) is None:
            self._fail(
                clauses.CONFIRM, f"the {self.ship} to be refused", f"it was placed on {name(*sorted(selection))}"
            )
        clause = clauses.APART if fault == "touching" else clauses.SHAPE if self._pulsed else clauses.PULSE
        if self._pushed and fault in ("long", "short"):
            clause = clauses.CONFIRM
        why = {"gap": "has a gap", "touching": "touches another ship", "bent": "is bent"}.get(
            fault or "", f"is too {fault}"
        )
        keys = sorted(selection)
        self._fail(
            clause, f"{name(*keys)} pulsing, as this {self.ship} {why}", "solid white, as if it were legal", *keys
        )

    def _await_the_rules(self, missed: Callable[[], None]) -> None:
        """They may scroll by, or first show once a way to place is chosen."""
        self._expect("listed", LONGEST_PAUSE, lambda: not self._unlisted, missed)

    def _not_listed(self) -> None:
        names = " and ".join(sorted(rule.replace("_", " ").title() for rule in self._unlisted))
        self._fail(clauses.LISTED, f"{names} on the screen", str(self.display.page))

    def _react(
        self, what: object, clause: Clause, wanted: str, met: Callable[[], bool], *, binding: bool = True
    ) -> None:
        """A console may be busy for a while, so only an input that it ignores again and again is a fault."""
        now = self._scene.now

        def ignored() -> None:
            if binding and now - self._ignored.setdefault(what, now) >= LONGEST_PAUSE:
                self._fail(clause, wanted, f"no such change, for {seconds(LONGEST_PAUSE)} of trying")

        def reacted() -> bool:
            if done := met():
                self._ignored.clear()
            return done and self._scene.held(clause)

        if what not in self._ignored:
            self._ignored.clear()
        self._expect("reaction", NOTICED_WITHIN, reacted, ignored)

    def _expect(
        self, name: str, within: int, met: Callable[[], bool], missed: Callable[[], object], *, blocking: bool = True
    ) -> None:
        self._scene.deadlines.set((name, self.display.unit), Deadline(self._scene.now + within, missed, met, blocking))

    def _fail(self, clause: Clause, expected: str, saw: str, *keys: int) -> NoReturn:
        if self._rematch and clause in (clauses.LISTED, clauses.HOST_CHOOSES):
            clause = clauses.NEW_GAME
        self._scene.fail(clause, self.display, expected, saw, wrong_lights=keys)
