"""A person's turn, up to the last call: what each press does to the aim."""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline
from rig.judging.orders import Orders
from rig.judging.touches import DETENT, Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.manual import AIM_LEEWAY, LONGEST_PAUSE, NOTICED_WITHIN, QUICK
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import ARMED, CALLED, COLOUR, HIT, MISS, WATER, describe

DOUBLE_TAP = 300  # ms: a console may take a second press this soon for a slip
_FAST = 200  # ms: an aim that blinks as fast as this was more likely a shot
_REFUSAL_LOCK = 3_000  # ms for which a console may take no press after it has refused one


class Aim(Struct, frozen=True, gc=False):
    """`cause` is the touch that led here, or None for the aim's own timer. `since` is when `key` was pressed.

    It is not `sure` if another order of events would explain what shows just as well.
    """

    key: int | None = None
    calls: tuple[int, ...] = ()
    since: int = 0
    cause: Touch | None = None
    sure: bool = True

    def shows_as(self, other: "Aim") -> bool:
        return self.key == other.key and self.calls == other.calls


_NO_AIM = Aim()


class Aiming:
    """A console may rest before it takes the first press of a shot, and nothing need show that it does.

    So a press that would arm may go unnoticed, until an aim has shown that the console listens.
    """

    def __init__(
        self, scene: Scene, display: Display, chart: bytearray, most: int, moved: Callable[[Aim, Aim], None]
    ) -> None:
        self._scene, self._display, self._chart, self._most, self._moved = scene, display, chart, most, moved
        self._salvo = bool(display.setup and display.setup.rules.salvo)
        self.orders = Orders(_NO_AIM, self._moves)
        self.aim = self.orders.state
        self.flashing: dict[int, int] = {}  # each refused key, with the time by which its flash is over
        self._aim_code = 0
        self._turning: Touch | None = None
        self._due: dict[Touch, int] = {}
        self.pressed: set[int] = set()
        self._listening_from: int | None = None
        self._ignored_since: int | None = None
        self._least_aim = scene.profile.manual.aim - AIM_LEEWAY

    @property
    def idle(self) -> bool:
        return len(self.orders.readings) == 1 and not self.orders.waiting

    def close(self) -> None:
        for name in ("touch", "fade", "aim"):
            self._scene.deadlines.drop((name, self._display.unit))

    def touched(self, touch: Touch) -> None:
        key, aim = touch.key, self.aim
        if key is not None and key != DIAL and key in self._display.board.cell:
            if self._chart[key] == WATER:
                self.pressed.add(key)
            else:
                self._refuse(touch, key)
        turning, self._turning = self._turning, touch if key is None else None
        if self.idle and self._moves(aim, touch) == (aim,):
            return
        if key is None and self.orders.waiting and self.orders.waiting[-1].key is None:
            return  # A spin does no more than its first detent, and its orders would be past counting.
        # A press may overtake a detent that is still under way.
        overtaken = turning and key is not None and touch.time <= turning.time + DETENT + self._scene.margins.slack
        now = self._scene.now
        for each in (touch, Touch(touch.time, None, optional=True)) if overtaken else (touch,):
            self.orders.add(each)
            self._due[each] = (touch.time if touch.time > now else now) + NOTICED_WITHIN
        self._await_touch()

    def changed(self) -> None:
        scene, orders = self._scene, self.orders
        if orders.explain(self._fits):
            self._commit()
        elif self.aim.key is not None and COLOUR[self._display.kinds[self.aim.key]] in (HIT, MISS):
            key, display = self.aim.key, self._display
            wanted = f"{display.board.name(key)} to flash yellow until a second press, and then to blink faster"
            second = [touch for touch in orders.waiting if touch.key == key]
            clause = clauses.FIRE if second and display.aim_period > _FAST else clauses.ARM
            scene.fail(clause, display, wanted, f"a result: {describe(display.kinds[key])}", wrong_lights=(key,))
        elif ("aim", self._display.unit) not in scene.deadlines.open:
            missed = partial(self._fail, orders.waiting[0] if orders.waiting else None, scene.now)
            scene.deadlines.open["aim", self._display.unit] = Deadline(scene.now + NOTICED_WITHIN, missed)

    def _moves(self, aim: Aim, touch: Touch | None) -> tuple[Aim, ...]:
        if touch is None:
            if aim.key is not None and self._scene.now + self._scene.margins.grace >= aim.since + self._least_aim:
                return (Aim(None, aim.calls),)
            return ()
        key, calls = touch.key, aim.calls
        on_board = key in self._display.board.cell
        if aim.key is None:
            if key is None or not on_board or self._chart[key] != WATER or key in calls or len(calls) >= self._most:
                return (aim,)
            after = Aim(key, calls, touch.time, touch)
            optional = self._listening_from is None or touch.time < self._listening_from
        elif key == aim.key:
            after, optional = Aim(None, (*calls, aim.key), 0, touch), touch.time - aim.since < DOUBLE_TAP
        else:
            after, optional = Aim(None, calls, 0, touch), not on_board and key != DIAL
        return (after, aim) if optional or touch.optional else (after,)

    def _fits(self, aim: Aim, *, unseen: bool = False) -> bool:
        """Under Salvo a call may look just as its aim did, which is believed only once it is overdue and `unseen`."""
        display = self._display
        kinds, known = display.kinds, self.aim
        if aim.key is not None:
            if kinds[aim.key] != ARMED:
                return False
            if aim.key == known.key and self.orders.waiting and display.codes[aim.key] != self._aim_code:
                return False
        for key in aim.calls[len(known.calls) :]:
            if self._salvo:
                as_armed = display.codes[key] == self._aim_code or (kinds[key] == ARMED and not display.aim_period)
                if kinds[key] == WATER or (as_armed and not unseen):
                    return False
            elif kinds[key] != ARMED or not display.is_fast(key):
                return False
        if known.key is not None and kinds[known.key] == CALLED and known.key not in (aim.key, *aim.calls):
            return False
        for key in self.pressed:  # noqa: SIM110 (a generator would cost more than all the rest)
            if kinds[key] == ARMED and key != aim.key and key not in aim.calls:
                return False
        return True

    def _commit(self) -> None:
        scene, display, before, aim = self._scene, self._display, self.aim, self.orders.state
        scene.deadlines.drop(("aim", display.unit))
        self._await_touch()
        if aim.key is not None and (aim.key != before.key or not self.orders.waiting):
            self._aim_code = display.codes[aim.key]
        if aim == before:
            return
        self.aim, self._ignored_since = aim, None
        if aim.key is not None:
            if aim.key != before.key:
                display.aim_period = display.light(aim.key).period
            latest = aim.since + scene.profile.manual.aim + AIM_LEEWAY + scene.profile.durations.response
            scene.deadlines.open["fade", display.unit] = Deadline(latest, self._not_faded, blocking=False)
        else:
            scene.deadlines.drop(("fade", display.unit))
        self._listening_from = None if len(aim.calls) > len(before.calls) else self._listening_from or scene.now
        if clause := self._clause(before, aim.cause):
            scene.held(clause)
        self._moved(before, aim if self.idle else replace(aim, sure=False))

    def _clause(self, aim: Aim, touch: Touch | None) -> Clause | None:
        """The one that says what this touch does to this aim."""
        if touch is None or aim.key is None:
            return clauses.FADE if aim.key is not None else clauses.ARM
        if touch.key == aim.key:
            return clauses.FIRE
        return clauses.PUSH if touch.key == DIAL else clauses.STRAY if touch.key in self._display.board.cell else None

    def _await_touch(self) -> None:
        name, waiting = ("touch", self._display.unit), self.orders.waiting
        if waiting:
            self._scene.deadlines.open[name] = Deadline(self._due[waiting[0]], self._overdue)
        else:
            self._scene.deadlines.drop(name)

    def _overdue(self) -> None:
        touch, before = self.orders.waiting[0], self.aim
        if not (self.orders.explain(self._fits, touch) or self.orders.explain(partial(self._fits, unseen=True), touch)):
            self._fail(touch, touch.time)
        self._commit()
        if self.aim == before and before.key is None and not touch.optional and touch.key in self.pressed:
            if self._ignored_since is None:
                self._ignored_since = touch.time
            elif touch.time - self._ignored_since >= LONGEST_PAUSE:
                self._fail(touch, touch.time)

    def _not_faded(self) -> None:
        if self.orders.waiting:  # a press just in time, which has yet to show
            self._scene.deadlines.open["fade", self._display.unit] = Deadline(self._scene.now + QUICK, self._not_faded)
        elif (key := self.aim.key) is not None:
            wanted = f"the aim to fade after about {seconds(self._scene.profile.manual.aim)}"
            saw = f"{self._display.board.name(key)} still armed after {seconds(self._scene.now - self.aim.since)}"
            self._scene.fail(clauses.FADE, self._display, wanted, saw, wrong_lights=(key,))

    def _fail(self, touch: Touch | None, time: int) -> NoReturn:
        scene, display, aim = self._scene, self._display, self.aim
        name, kinds = display.board.name, display.kinds
        wanted = self._moves(aim, touch)[0] if touch else aim
        clause = self._clause(aim, touch) or clauses.STRAY
        looks = {key: ARMED if key == wanted.key else WATER for key in sorted(self.pressed - set(wanted.calls))}
        wrong = [key for key, look in looks.items() if (kinds[key] == ARMED) != (look == ARMED)]
        expected = ", ".join(f"{name(key)} {describe(looks[key])}" for key in wrong)
        if wanted.calls != aim.calls:
            wrong = [wanted.calls[-1]]
            expected = f"{name(*wrong)} {'called' if self._salvo else 'blinking yellow faster than the aim did'}"
        elif touch is None and aim.key in wrong:
            expected += f" for about {seconds(scene.profile.manual.aim)}, not {seconds(time - aim.since)}"
        elif touch and aim.key is None and aim.calls:
            clause, expected = clauses.VOLLEY, f"{expected}, as call {len(aim.calls) + 1} of {self._most}"
        saw = ", ".join(f"{name(key)} {describe(kinds[key])}" for key in wrong)
        picture = bytearray(kinds)
        for key in wrong:
            picture[key] = looks.get(key, ARMED)
        details = {
            "time": time,
            "expected_picture": scene.picture(picture, display.shown),
            "wrong_lights": tuple(wrong),
        }
        scene.fail(clause, display, expected, saw, **details)

    def _refuse(self, touch: Touch, key: int) -> None:
        scene, display = self._scene, self._display
        before, said_before = display.codes[key], display.page.says("already_fired")
        again, listening = self.flashing.get(key, 0) > touch.time, self._listening_from
        self.flashing[key] = over = max(touch.time, scene.now) + QUICK + NOTICED_WITHIN // 2
        self._listening_from = listening and touch.time + _REFUSAL_LOCK
        scene.deadlines.drop(("flash", key))
        scene.deadlines.drop(("refusal", display.unit))
        if again or touch.optional or not self.idle or self.aim.key is not None or len(self.aim.calls) >= self._most:
            return
        seen: set[str] = set()

        def refused() -> bool:
            seen.update(["flash"] * (display.codes[key] != before), ["text"] * display.page.says("already_fired"))
            if len(seen) == 2:
                ended = lambda: (display.codes[key] == before or not self.idle) and scene.held(clauses.REFUSE)  # noqa: E731
                scene.deadlines.set(("flash", key), Deadline(over, still_flashing, ended, blocking=False))
            return len(seen) == 2 or not self.idle

        def not_refused() -> None:
            text, cell = f'"{scene.profile.texts["already_fired"]}"', display.board.name(key)
            if seen - ({"text"} if said_before else set()) or (listening is not None and listening <= touch.time):
                saw = f"{'a' if 'flash' in seen else 'no'} flash, and {display.page}"
                scene.fail(clauses.REFUSE, display, f"a flash at {cell}, and {text}", saw, wrong_lights=(key,))

        def still_flashing() -> None:
            if display.stage == "battle" and self.aim.calls == calls:
                saw = f"{display.board.name(key)} still {describe(display.kinds[key])} after {seconds(QUICK)}"
                scene.fail(clauses.REFUSE, display, "a quick flash", saw, wrong_lights=(key,))

        calls = self.aim.calls
        scene.deadlines.set(("refusal", display.unit), Deadline(touch.time + NOTICED_WITHIN, not_refused, refused))
