"""Follows a battle by what its consoles show, and holds each step to the rules."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple, NoReturn

from rig.core.cells import Cell
from rig.core.errors import UnsupportedError
from rig.engine.fleets import Fleet
from rig.engine.waters import Shot, Waters, earns_another, volley_size
from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.judge.manual.aiming import Aim, Aiming
from rig.products.oceanbattle.judge.manual.events import Listeners
from rig.products.oceanbattle.judge.manual.side import Objection, Side, Test
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.manual import LONGEST_PAUSE, QUICK
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import (
    ARMED,
    CALLED,
    COLOUR,
    EXPLODING,
    HIT,
    MISS,
    RESULTS,
    SHIP,
    WATER,
    describe,
    showing,
)
from rig.products.oceanbattle.reader.page import FLEET, SHOTS

COMPUTER = 1
_MOST_SOUNDS = 8  # in one pause; more are music, and excuse no wait

Phase = Literal["resting", "calling", "flying", "over"]


class Played(NamedTuple):
    player: int
    key: int
    hit: bool


class Battle:
    """Player 0 is the host. `sides` are the players' own fleets, and `displays` their consoles; the computer has none.

    A turn is `calling` from when its console shows it, and `flying` from its last call. From its last result the
    battle is `resting`, and `shooter` is already whoever is next. `volley` has the turn's keys, and `landed` those of
    them that have their result.
    """

    def __init__(self, scene: Scene, displays: Sequence[Display], fleets: Sequence[tuple[Fleet, ...]]) -> None:
        assert displays[0].setup
        self._scene, self.displays, self.rules, self.board = scene, displays, displays[0].setup.rules, displays[0].board
        self.solo = len(displays) == 1
        self.sides = [Side(self.rules, self.board, each) for each in (*fleets, ())[:2]]
        self.listeners = Listeners()
        self.history: list[Played] = []
        self.phase: Phase = "resting"
        self.shooter, self.judged = 0, True
        self.target, self.computers_turn = self.sides[1], False
        self.leaders = (displays[0], displays[-1])  # the console on which each player's shots are followed
        self.views = (SHOTS, FLEET if self.solo else SHOTS)  # and what it shows while that player fires
        self.aiming: Aiming | None = None
        self.volley: list[int] = []
        self.landed: list[int] = []
        self.flying: int | None = None
        self.winner: int | None = None
        self.on_over: Callable[[], None] = lambda: None
        self._turn_rule = clauses.HOST_FIRST
        self._either_next = self._lights_its_shots = self._board_shown = False
        self.sizes, self._fired_before = {1}, (0, 0)
        self._strays: list[tuple[Display, Touch]] = []
        self._recalled: dict[int, int] = {}  # called keys that were pressed again, with their codes
        self._resting_since = scene.now
        self._seen_afloat = [0, 0]  # how many blows each fleet was last seen to survive
        self._await_progress()

    def close(self) -> None:
        self.judged = False
        self._scene.deadlines.drop(("progress", self))
        self._stop_aiming()
        for close in self.listeners.close:
            close()

    def touched(self, display: Display, touch: Touch) -> None:
        for touched in self.listeners.touched:
            touched(display, touch)
        if self.aiming and self.phase == "calling" and display is self.displays[self.shooter]:
            if touch.key is not None and touch.key in self.aiming.aim.calls:
                self._recalled[touch.key] = display.codes[touch.key]
            self.aiming.touched(touch)
        elif touch.key is not None and touch.key != DIAL and not touch.bounce:
            self._strays = [*self._strays[-7:], (display, touch)]

    def changed(self, display: Display) -> None:
        if self._strays:
            self._check_strays(display)
        if self.phase != "over" and display.stage == "end":
            self._check_the_end(display)
        if self._either_next and not self.volley[len(self.landed) :]:
            self._take_either(display)
        if self.phase == "resting":
            self._open_turn(display)
        if self.phase in ("calling", "flying") and display is self.leaders[self.shooter]:
            if self.computers_turn:
                self._follow_the_computer(display)
            elif display.page.view == SHOTS:
                self._follow_a_person(display)
            elif self.phase == "flying" and display.page.view == FLEET and not self.landed:
                self._await_the_colour(display, self.volley[0])
            elif self.solo and not self.volley and ARMED in display.kinds:
                if keys := sorted(self.aiming.pressed if self.aiming else ()):
                    wanted = f"{self.board.name(*keys)} to flash yellow, before any shot"
                    self._fail(clauses.ARM, display, wanted, "no aim, and then the computer's turn", *keys)
                self._fail(self._turn_rule, display, "the player's turn", "the computer fires")
        if self.rules.one_hit_sink and self.history:
            self._note_wrecks(display)
        for changed in self.listeners.changed:
            changed(display)

    def end_if_sunk(self) -> bool:
        """With One-Hit Sink and no names, only the console may know that the last ship has sunk."""
        if self.phase == "over" or not self.history or (self.volley and not self.landed):
            return False
        player = self.history[-1].player
        if True not in self.sides[1 - player].fates():
            return False
        self._end(player)
        return True

    def narrow(self, side: Side, test: Test, clause: Clause, expected: str, saw: str) -> None:
        if objection := side.narrow(test, Objection(clause, expected, saw)):
            self._fail(objection.clause, self.leaders[self.shooter], objection.expected, objection.saw)

    def _open_turn(self, display: Display) -> None:
        player = self.shooter
        if display is not self.leaders[player] or display.page.view != self.views[player]:
            if self.solo and self.history and player != COMPUTER:
                self._check_computer_rests(display)
            elif self.computers_turn and self.history[-1].player == COMPUTER and display.page.view == SHOTS:
                self._fail(clauses.AGAIN, display, "another shot by the computer", "the player's turn")
            return
        if self.history and self.history[-1].player == player and display.kinds[self.history[-1].key] == EXPLODING:
            return
        self.phase, self.volley, self.landed, self.flying, self._board_shown = "calling", [], [], None, False
        target, self._recalled = self.target, {}
        self.sizes = set()
        for fired in {target.shots, len(target.marked)}:
            for power in self.sides[player].firepowers():
                self.sizes.add(volley_size(self.rules, power, fired))
        self.sizes.discard(0)
        if not self.sizes:
            self._fail(clauses.OVER, display, "the end of the game", "every cell fired at, and ships still afloat")
        self._scene.checks[clauses.TURN.id] += self._turn_rule is clauses.TURN
        if self.computers_turn:
            self._await_progress()
        else:
            self._scene.deadlines.drop(("progress", self))
            self.aiming = Aiming(self._scene, display, target.chart, max(self.sizes), self._aimed)
            if self._strays:
                self._requeue(display, self.aiming)
        for opened in self.listeners.opened:
            opened(player)

    def _take_either(self, display: Display) -> None:
        """Whether a shot at a wreck earns another is left open, so the console says."""
        last = self.history[-1].player
        if display is self.leaders[last] and display.page.view not in (None, self.views[last]):
            self._stop_aiming()
            self._rest(1 - last, clauses.TURN)
            self._await_progress()

    def _requeue(self, display: Display, aiming: Aiming) -> None:
        """A console may keep a press that came too early, and act on it now."""
        strays, self._strays = self._strays, []
        for where, touch in strays:
            if where is display and touch.time >= self._resting_since - LONGEST_PAUSE:
                touch.optional = True
                aiming.touched(touch)

    def _aimed(self, before: Aim, aim: Aim) -> None:
        if aim.key is not None and not before.calls:
            self._scene.held(self._turn_rule)
            self._turn_rule = clauses.TURN
        self.volley = [*aim.calls]
        if len(aim.calls) == max(self.sizes):
            self._stop_calling()
        for aimed in self.listeners.aimed:
            aimed(before, aim)

    def _stop_calling(self) -> None:
        self.phase = "flying"
        self._stop_aiming()
        self._await_progress()

    def _stop_aiming(self) -> None:
        if self.aiming:
            self.aiming.close()
            self.aiming = None

    def _follow_a_person(self, display: Display) -> None:
        kinds = display.kinds
        if self._recalled and self.aiming:
            self._check_calls_stand(display)
        if aiming := self.aiming:
            for aim, _ in aiming.orders.readings if self.rules.salvo else ():
                if not RESULTS.isdisjoint(map(kinds.__getitem__, aim.calls)):
                    self.volley = [*aim.calls]
                    self._stop_calling()
                    break
            else:
                aiming.changed()
        if self.volley and (self.phase == "flying" or len(self.volley) >= min(self.sizes)):
            self._follow_shots(display)

    def _follow_the_computer(self, display: Display) -> None:
        kinds, target = display.kinds, self.target
        if display.page.view != FLEET:
            if display.page.view == SHOTS:
                self._end_the_computers_turn(display)
            return
        for key in showing(kinds, ARMED) + showing(kinds, CALLED):
            # An aim may wander over fired cells, so only a shot at one counts.
            if (
                key not in self.volley
                and key in self.board.cell
                and (target.chart[key] == WATER or display.is_fast(key))
            ):
                self.volley.append(key)
                self._lights_its_shots = True
                self._await_progress()
        if not self._lights_its_shots:
            self._find_unlit_shots(display)
        self._follow_shots(display)

    def _find_unlit_shots(self, display: Display) -> None:
        own, seen = self.target.own, display.kinds.translate(COLOUR)
        fresh = [key for key in self.board.cell if seen[key] != own[key]]
        if self._board_shown and all(seen[key] == (HIT if own[key] == SHIP else MISS) for key in fresh):
            self.volley += [key for key in fresh if key not in self.volley][: 1 if self.rules.one_hit_sink else None]
        self._board_shown |= not fresh

    def _follow_shots(self, display: Display) -> None:
        kinds, player = display.kinds, self.shooter
        fast = []
        for key in self.volley:
            if key in self.landed:
                continue
            if kinds[key] in RESULTS:
                if self.shooter == player and self.phase in ("calling", "flying"):
                    self._land(display, key, hit=kinds[key] != MISS)
            elif kinds[key] == ARMED and display.is_fast(key):
                fast.append(key)
        if len(fast) == 1 and fast[0] != self.flying and self.phase in ("calling", "flying"):
            self.flying = fast[0]
            for launched in self.listeners.launched:
                launched(player, fast[0])

    def _land(self, display: Display, key: int, *, hit: bool) -> None:
        player, target, name = self.shooter, self.target, self.board.names[key]
        cell, repeated = self.board.cell[key], target.chart[key] != WATER
        if not self.landed:
            self._begin_volley()
        wreck = self.rules.one_hit_sink and key in target.wrecks()
        if not target.fleets:
            self.narrow(
                target, partial(_agrees, cell, hit), clauses.FIRE, *_answers(name, hit, "by the fleet revealed")
            )
        elif hit != (key in target.ships) and not wreck:
            self._fail(clauses.FIRE, display, *_answers(name, hit, "by the fleet placed"), key)
        unnamed = bool(target.hits) and not self.rules.announce_sunk
        if not repeated:
            target.mark(key, hit=hit)
        target.shots += not repeated
        target.blows += hit or wreck
        self.landed.append(key)
        self.history.append(Played(player, key, hit))
        self._scene.observer.shots += 1
        self._scene.held(clauses.FIRE)
        self._await_progress()
        if self.rules.one_hit_sink and hit:
            self._note_wrecks(display)
        for landed in self.listeners.landed:
            landed(player, key, hit=hit, wreck=wreck)
        self.flying = None
        if hit and target.fates() == {True}:
            self._end(player)
        elif not self.rules.salvo or (not self.computers_turn and len(self.landed) == len(self.volley)):
            again = earns_another(self.rules, Shot(cell, "hit" if hit else "miss"))
            self._rest(player if again else 1 - player, clauses.AGAIN if again else clauses.TURN)
            self._either_next = again and (wreck or (self.rules.one_hit_sink and not target.fleets and unnamed))

    def _begin_volley(self) -> None:
        """The game has gone on, so both fleets were afloat."""
        self._either_next = False
        if self.computers_turn:
            self._scene.held(self._turn_rule)
        if self.rules.one_hit_sink:
            for player, side in enumerate(self.sides):
                # A miss at a ship that was afloat fails by itself.
                if len(side.hits) >= len(self.rules.ships) and side.blows != self._seen_afloat[player]:
                    self._seen_afloat[player] = side.blows
                    shots = self.board.cells(each.key for each in self.history if each.player != player)
                    self.narrow(side, partial(_floats, shots), clauses.ONE_HIT, "the end", "the game went on")
        if self.rules.salvo and not self.computers_turn:
            self._check_volley(len(self.volley), self.target.shots, len(self.target.marked))
        self._fired_before = self.target.shots, len(self.target.marked)

    def _check_volley(self, size: int, *fired: int) -> None:
        def allowed(waters: Waters) -> bool:
            return size in map(partial(volley_size, self.rules, waters.firepower), fired)

        side = self.sides[self.shooter]
        if side.fleets and len(side.firepowers()) == 1 and allowed(side.waters()[0]):
            self._scene.checks[clauses.VOLLEY.id] += 1
            return
        sizes = " or ".join(map(str, sorted(self.sizes))) if side.fleets else "one for each ship afloat"
        self.narrow(side, allowed, clauses.VOLLEY, f"a volley of {sizes}", f"a volley of {size}")
        self._scene.checks[clauses.VOLLEY.id] += bool(side.fleets)

    def _end_the_computers_turn(self, display: Display) -> None:
        if not self.landed and not self._either_next:
            if self.end_if_sunk():
                return
            self._fail(self._turn_rule, display, "a shot by the computer", "the player's turn")
        if self.landed and (self._lights_its_shots or not self.rules.one_hit_sink):
            self._check_volley(len(self.landed), *self._fired_before)
        self._rest(0, clauses.TURN)
        self._open_turn(display)

    def _rest(self, shooter: int, rule: Clause) -> None:
        self.phase, self.shooter, self._turn_rule, self._resting_since = "resting", shooter, rule, self._scene.now
        self.target, self.computers_turn = self.sides[1 - shooter], self.solo and shooter == COMPUTER
        self._either_next = False

    def _end(self, winner: int) -> None:
        loser = self.sides[1 - winner]
        self.narrow(
            loser, lambda waters: waters.all_sunk, clauses.OVER, "the game to go on", "an end, with a ship afloat"
        )
        self._stop_aiming()
        self._scene.deadlines.drop(("progress", self))
        self.phase, self.winner, self._either_next = "over", winner, False
        self._scene.checks[clauses.ONE_HIT.id] += self.rules.one_hit_sink and bool(loser.fleets)
        self.on_over()

    def _check_the_end(self, display: Display) -> None:
        if display.page.ended and not self.end_if_sunk():
            self._fail(clauses.OVER, display, "the game to go on, as both fleets have ships afloat", str(display.page))

    def _note_wrecks(self, display: Display) -> None:
        """One hit may turn its whole ship red, and then all of it counts as fired."""
        player = self.history[-1].player
        if display is not self.leaders[player] or display.page.view != self.views[player] or display.stage != "battle":
            return
        target, kinds = self.sides[1 - player], display.kinds
        reached = [key for key in self.landed or [self.history[-1].key] if target.chart[key] == HIT]
        for key in reached:  # which grows as it is read
            for near in self.board.beside[key]:
                if near not in reached and near in self.volley and near not in self.landed:
                    reached += [near] * (near in target.ships or not target.fleets)
                elif (target.chart[near], COLOUR[kinds[near]]) == (WATER, HIT) and target.may_be_a_wreck(near):
                    target.mark_wreck(near)
                    reached.append(near)

    def _await_the_colour(self, display: Display, key: int) -> None:
        """The turn has passed with no result, unless a sensor is yet to report it."""
        wanted, count = f"{self.board.name(key)} red or green", len(self.history)
        missed = partial(self._fail, clauses.COLOURS, display, wanted, "neither, and then the other board", key)
        deadline = Deadline(self._scene.now + QUICK, missed, lambda: len(self.history) > count or not self.judged)
        self._scene.deadlines.open.setdefault(("colour", self), deadline)

    def _check_strays(self, display: Display) -> None:
        """A console that arms a cell when it is not its turn takes the turn for its own."""
        if display.page.view != SHOTS or self.phase == "flying" or (self.phase != "over" and self._may_fire(display)):
            return
        for where, touch in self._strays:
            key = touch.key
            assert key is not None
            if where is display and display.kinds[key] == ARMED and key not in self.volley and key in self.board.cell:
                clause = clauses.OVER if self.phase == "over" else self._turn_rule
                if self.rules.salvo and self.phase == "resting" and self.history[-1:]:
                    clause = clauses.VOLLEY
                wanted = "the end of the game" if self.phase == "over" else "the other player's turn"
                self._fail(clause, display, wanted, f"it arms {self.board.name(key)}", key)

    def _may_fire(self, display: Display) -> bool:
        return self._either_next or (not self.computers_turn and display is self.displays[self.shooter])

    def _check_calls_stand(self, display: Display) -> None:
        """The manual does not say whether a call can be taken back, so the game can be followed no further."""
        for key, code in self._recalled.items():
            kind = display.kinds[key]
            if display.codes[key] != code and (kind == WATER or (kind == ARMED and not display.is_fast(key))):
                self._scene.differ(clauses.CALLS, display, f"{self.board.name(key)} to stay called", describe(kind))
                raise UnsupportedError("the manual does not say what a press on a called cell does")

    def _check_computer_rests(self, display: Display) -> None:
        if display.page.view == FLEET and self.history[-1].player == COMPUTER:
            for key in showing(display.kinds, ARMED):
                if key in self.board.cell and key not in self.landed and display.is_fast(key):
                    self._fail(clauses.TURN, display, "the player's turn", "another shot by the computer", key)

    def _await_progress(self, sounds: int = 0) -> None:
        scene = self._scene
        missed = partial(self._stalled, scene.now, sounds)
        scene.deadlines.open["progress", self] = Deadline(scene.now + LONGEST_PAUSE, missed, None, False, not self.solo)

    def _stalled(self, since: int, sounds: int) -> None:
        """A pause counts from the end of the last sound."""
        last = [each.sounds[-1] for each in self.displays if each.sounds]
        if sounds < _MOST_SOUNDS and any(each.end is None or each.end > since for each in last):
            self._await_progress(sounds + any(each.start > since for each in last))
            return
        if self.end_if_sunk():
            return
        display, name, waited = self.leaders[self.shooter], self.board.name, seconds(LONGEST_PAUSE)
        waiting = [key for key in self.volley if key not in self.landed]
        if self.phase == "resting" or (self.computers_turn and self.landed):
            wanted = self._scene.profile.texts[
                SHOTS if self.landed and self.phase != "resting" else self.views[self.shooter]
            ]
            clause = clauses.VIEW if display.page.view is None else self._turn_rule
            self._fail(clause, display, f'"{wanted}"', f"{display.page} after {waited}")
        if not waiting:
            self._fail(clauses.SOLO, display, "a shot by the computer", f"none in {waited}")
        key = waiting[0]
        yellow = COLOUR[display.kinds[key]] == CALLED
        clause = clauses.COLOURS if not yellow else clauses.VOLLEY if self.rules.salvo else clauses.FIRE
        self._fail(clause, display, f"{name(key)} red or green", f"{display.light(key)} after {waited}", key)

    def _fail(self, clause: Clause, display: Display, expected: str, saw: str, *keys: int) -> NoReturn:
        chosen = self.displays[0].settings
        if clause in (clauses.TURN, clauses.VOLLEY) and chosen.get("salvo") == chosen.get("fire_again") == "on":
            clause = clauses.GREYED
        self._scene.fail(clause, display, expected, saw, wrong_lights=keys)


def _floats(shots: frozenset[Cell], waters: Waters) -> bool:
    """By the shots alone, since the wreck of the one that is landing may be red already."""
    return not Waters(waters.rules, waters.fleet, shots).all_sunk


def _agrees(cell: Cell, hit: bool, waters: Waters) -> bool:
    for ship in waters.fleet:
        if cell in ship.cells:
            return hit or waters.is_sunk(ship)
    return not hit


def _answers(name: str, hit: bool, how: str) -> tuple[str, str]:
    return f"a {'miss' if hit else 'hit'} at {name}, {how}", f"a {'hit' if hit else 'miss'}"
