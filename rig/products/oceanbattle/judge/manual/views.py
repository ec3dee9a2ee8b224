"""Each console's grid through the battle: the right board for the turn, with every hit, miss and ship on it."""

from functools import partial

from rig.judging.deadlines import Deadline
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.battle import Battle
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.judge.manual.pictures import check_contrast, reject, wrong_keys
from rig.products.oceanbattle.judge.scene import Scene
from rig.products.oceanbattle.manual import LONGEST_PAUSE, SAME_INSTANT
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import COLOUR, SELECTED, SHIP, showing
from rig.products.oceanbattle.reader.page import FLEET, SHOTS

_LONGEST_SHOW = 3_000  # ms for which an animation may cover a board that has been shown


class Views(Listener):
    """A key is wrong only if it is never right, since an animation may pass over the board.

    `plain` gathers the codes of the lights that an ordinary board has.
    """

    def __init__(self, scene: Scene, battle: Battle) -> None:
        self._scene, self._battle = scene, battle
        self._wrong: dict[Display, set[int]] = {}
        self._shown: set[Display] = set()  # those that have had it right in this turn
        self._contrast: set[int] = set()
        self._player = 0
        self.plain: set[int] = set()

    def close(self) -> None:
        for display in self._battle.displays:
            for name in ("view", "white"):
                self._scene.deadlines.drop((name, display.unit))

    def opened(self, player: int) -> None:
        battle = self._battle
        if battle.solo and self._player != player == 0 and (wrong := self._wrong.get(battle.displays[0])):
            reject(self._scene, battle.displays[0], FLEET, battle.sides[0], wrong, clauses.TURN)
        self.close()
        self._player, self._wrong, self._shown = player, {}, set()
        for display in battle.displays:
            if display is not battle.leaders[player]:
                self.changed(display)

    def changed(self, display: Display) -> None:
        battle, deadlines, name = self._battle, self._scene.deadlines, ("view", display.unit)
        white = SHIP in display.kinds or SELECTED in display.kinds
        if white and display.page.view == SHOTS and display in self._shown and battle.phase != "over":
            self._check_no_white(display)
        computer = battle.computers_turn
        if battle.phase != "calling" or (computer and (display in self._shown or display.page.view != FLEET)):
            deadlines.drop(name)
            return
        view = battle.views[battle.shooter] if display is battle.leaders[battle.shooter] else FLEET
        busy, aiming = battle.volley, battle.aiming
        if aiming and (aiming.aim.key is not None or aiming.flashing):
            busy = [*busy] if aiming.aim.key is None else [*busy, aiming.aim.key]
            for key, over in aiming.flashing.items():
                busy += [key] * (over > self._scene.now)
        wrong = wrong_keys(display, view, battle.target, busy)
        if display in self._wrong:
            wrong &= self._wrong.pop(display)
        if not wrong:
            deadlines.drop(name)
            if display not in self._shown:
                self._first_right(display, view)
            return
        self._wrong[display] = wrong
        if name not in deadlines.open and not computer:
            time = self._scene.now + (_LONGEST_SHOW if display in self._shown else LONGEST_PAUSE)
            deadlines.open[name] = Deadline(time, partial(self._reject, display, view), None, True, not battle.solo)

    def _first_right(self, display: Display, view: str) -> None:
        battle, scene = self._battle, self._scene
        self._shown.add(display)
        scene.held(clauses.VIEW)
        if len(battle.history) < 12 or not battle.history[-1].hit:
            self.plain.update(display.codes.translate(None, bytes(self.plain)))
        if view == SHOTS:
            scene.held(clauses.NO_WHITE)
            side = battle.target
            if side.hits and battle.shooter not in self._contrast and check_contrast(scene, display, side):
                self._contrast.add(battle.shooter)

    def _reject(self, display: Display, view: str) -> None:
        battle = self._battle
        if display.sounding and display.sounds[-1].installed:  # it is still playing the last shot out
            self.changed(display)
        elif not battle.end_if_sunk():
            extra_shot = clauses.VOLLEY if battle.rules.salvo else clauses.TURN
            reject(self._scene, display, view, battle.target, self._wrong[display], extra_shot)

    def _check_no_white(self, display: Display) -> None:
        scene, name = self._scene, ("white", display.unit)
        if display is self._battle.leaders[self._player]:
            keys = [key for key in showing(display.kinds.translate(COLOUR), SHIP) if key in display.board.cell]
            if keys and name not in scene.deadlines.open and self._battle.phase != "resting":
                saw = f"white on {display.board.name(*keys[:8])}"
                missed = partial(scene.fail, clauses.NO_WHITE, display, "no white", saw, wrong_lights=tuple(keys))
                gone = lambda: display.page.view != SHOTS or display.stage != "battle" or not display.white  # noqa: E731
                scene.deadlines.open[name] = Deadline(scene.now + SAME_INSTANT, missed, gone)
