"""In the battle an input acts at once or not at all, and a refusal shows for its pinned time."""

from functools import partial

from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline
from rig.judging.margins import Stamp
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.judge.manual.aiming import Aim
from rig.products.oceanbattle.judge.manual.battle import Battle
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.manual import NOTICED_WITHIN
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import REFUSED, WATER

_BOUNCE = clauses.ruling(clauses.ARM, "a key acts once, however it bounces")
_TURN = clauses.ruling(clauses.PUSH, "turning the dial does not cancel the aim")
_DROPPED = clauses.ruling(clauses.NO_SKIP, "input during a shot or out of turn is dropped, not queued")
_PROMPT = clauses.ruling(clauses.ARM, "a press shows within the profile's response time")
_REFUSAL = clauses.ruling(clauses.REFUSE, "a refusal shows for as long as the profile says, or until the next press")


class Inputs(Listener):
    """`refused` is the key that shows a refusal, if one was asked for. `dropped` are touches that must do nothing."""

    def __init__(self, scene: Scene, battle: Battle, dropped: set[Touch]) -> None:
        self._scene, self._battle, self._dropped = scene, battle, dropped
        self._response = scene.profile.durations.response
        self._inert: dict[Touch, Clause] = {}
        self._may_refuse: dict[int, Touch] = {}
        self._opened = self._pressed = 0
        self._refused_at = Stamp(0)
        self.refused: int | None = None

    def close(self) -> None:
        self._scene.deadlines.drop((self, "press"))
        self._scene.deadlines.drop((self, "refusal"))

    def opened(self, player: int) -> None:
        self._opened, self._may_refuse = self._scene.now, {}
        if not self._inert:
            return
        self._inert = {touch: why for touch, why in self._inert.items() if touch.time > self._opened - 60_000}
        for touch in self._inert:  # One just before the turn may count as in it.
            if (
                touch.key in self._battle.board.cell
                and touch.time >= self._opened - self._response - self._scene.margins.grace
            ):
                self._may_refuse[touch.key or 0] = touch

    def touched(self, display: Display, touch: Touch) -> None:
        battle, scene, key = self._battle, self._scene, touch.key
        aiming = battle.aiming if not battle.computers_turn and display is battle.displays[battle.shooter] else None
        if why := self._why_inert(touch, aiming is not None and battle.flying is None):
            self._inert[touch] = why
            scene.checks[why.id] += why is not _TURN or (aiming is not None and aiming.aim.key is not None)
            return
        assert aiming
        assert key is not None
        sure = aiming.idle and not touch.optional and touch.time > self._opened + scene.margins.grace
        aim, closed = aiming.aim, key != DIAL and battle.target.chart[key] != WATER
        self._pressed = touch.time if key != DIAL else self._pressed
        if closed and (aim.key is None or not sure or touch.time > aim.since + 4_000):
            self._may_refuse[key] = touch
            if key == self.refused:
                self._refused_at = Stamp(touch.time, self._response if sure else scene.profile.durations.refusal)
        if not sure or (aim.key is None and (key == DIAL or key in aim.calls)):
            scene.checks[clauses.CALLS.id] += key in aim.calls
            return
        if closed and aim.key is None:
            clause, met = _REFUSAL, lambda: self.refused == key
        else:
            clause, met = _PROMPT, lambda: aiming.aim != aim
        missed = partial(self._ignored, clause, display, touch.time, () if key == DIAL else (key,))
        scene.deadlines.set((self, "press"), Deadline(touch.time + NOTICED_WITHIN, missed, met))

    def _ignored(self, clause: Clause, display: Display, time: int, keys: tuple[int, ...]) -> None:
        wanted = f"{display.board.name(*keys) or 'the dial'} to act within {seconds(self._response)}"
        self._scene.differ(clause, display, wanted, "nothing", time=time, wrong_lights=keys)

    def aimed(self, before: Aim, aim: Aim) -> None:
        battle, scene, touch = self._battle, self._scene, aim.cause
        display = battle.leaders[battle.shooter]
        scene.deadlines.drop((self, "press"))
        if touch is None or not aim.sure or display.stamp.time != scene.now:
            return
        took = scene.now - touch.time
        late = took > self._response and took > scene.margins.around(self._response, display.stamp)
        if (why := _TURN if touch.key is None else self._inert.get(touch)) and (why is not _DROPPED or late):
            scene.differ(why, display, "no change", "the aim changed")
        elif late and not aim.shows_as(before):
            scene.differ(
                _PROMPT, display, f"a change within {seconds(self._response)}", seconds(scene.now - touch.time)
            )

    def changed(self, display: Display) -> None:
        battle, scene = self._battle, self._scene
        if not (self._may_refuse or self.refused is not None) or display is not battle.leaders[battle.shooter]:
            return
        looks, length = display.palette.looks, scene.profile.durations.refusal
        shown = next((key for key in self._may_refuse if looks[display.codes[key]] == REFUSED), None)
        if shown == self.refused:
            return
        lasted = display.stamp.time - self._refused_at.time
        pressed = display.stamp.time - self._pressed <= scene.margins.around(self._response, display.stamp)
        if self.refused is not None and not pressed:
            scene.observer.durations["refusal"].append(lasted)
            if abs(lasted - length) > scene.margins.around(scene.tolerance, display.stamp, self._refused_at):
                scene.differ(_REFUSAL, display, f"a refusal of {seconds(length)}", seconds(lasted))
            self._may_refuse.pop(self.refused, None)
        self.refused, self._refused_at = shown, display.stamp
        scene.timers["refusal"] = scene.now + length if shown is not None else 0

    def _why_inert(self, touch: Touch, on_turn: bool) -> Clause | None:
        if touch in self._dropped:
            return clauses.LINK_LOST
        if touch.bounce:
            return _BOUNCE
        if not on_turn:
            return _DROPPED
        if touch.key is None:
            return _TURN
        return clauses.CORNER if touch.key != DIAL and touch.key not in self._battle.board.cell else None
