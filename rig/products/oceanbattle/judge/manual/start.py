"""From power-on to placing, and from the end of one game to the next."""

from functools import partial

from rig.engine.rules import SWITCHES
from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.judge.scene import LostError, Scene, seconds
from rig.products.oceanbattle.manual import LONGEST_PAUSE, QUICK, TITLE_WITHIN
from rig.products.oceanbattle.reader.display import Display, Stage
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES

_CROSSING = 200  # ms: two pushes this close may have crossed on the link
_CHOICES: dict[str | None, tuple[Clause, Stage, str]] = {
    "new_game": (clauses.NEW_GAME, "placing", "placing to begin"),
    "title": (clauses.START_OVER, "title", "the title screen"),
}


class Start:
    """For one console. `rematch` is whether its game came from New Game."""

    def __init__(self, scene: Scene, display: Display) -> None:
        self._scene, self._display, self._peer = scene, display, scene.displays[1 - display.unit]
        self._values: dict[str, str] = {}
        self._fresh = self._started_over = self.rematch = False
        self._pushed = -LONGEST_PAUSE

    def staged(self, before: Stage) -> None:
        scene, display = self._scene, self._display
        if display.stage in ("off", "booting"):
            self._values, self._fresh, self._started_over = {}, True, False
            for name in ("title", "host", "guest", "choice"):
                scene.deadlines.drop((name, display.unit))
                scene.deadlines.drop((name, self._peer.unit) if name != "title" else None)
            if display.stage == "booting":
                scene.deadlines.set(
                    ("title", display.unit), Deadline(scene.now + TITLE_WITHIN, self._no_title, self._titled)
                )
        elif display.stage == "title" and before != "booting":
            self._values, self._started_over = {}, self._started_over or before == "end"
            self._fresh &= before == "setup" and not display.chose
            self._check_who_chose(before, clauses.START_OVER)
            scene.checks[clauses.START_OVER.id] += ("choice", display.unit) in scene.deadlines.open
        elif display.stage == "placing":
            self.rematch, self._fresh = before in ("battle", "end"), False
            self._check_who_chose(before, clauses.NEW_GAME)
            if not self.rematch:
                self._check_the_host()

    def changed(self) -> None:
        scene, display, values = self._scene, self._display, self._values
        for switch, value in display.page.values.items():
            if switch not in SWITCHES or scene.profile.controls[switch].way == "choose":
                continue
            name, usual = switch.replace("_", " ").title(), "on" if switch in DEFAULT_SWITCHES else "off"
            if switch not in values and self._fresh:
                if value != usual:
                    scene.fail(clauses.DEFAULTS, display, f"{name} {usual}", f"{name} {value} in {display.page}")
                scene.held(clauses.DEFAULTS)
            elif (switch, values.get(switch), value, values.get("salvo")) == ("fire_again", "off", "on", "on"):
                scene.fail(clauses.GREYED, display, "Fire Again to stay off", str(display.page))
        values.update(display.page.values)

    def touched(self, touch: Touch) -> None:
        scene, display, peer = self._scene, self._display, self._peer
        if touch.key is None:
            scene.deadlines.drop(("choice", display.unit))
        if touch.key != DIAL or display.page.at_volume:
            return
        self._pushed = touch.time
        if display.stage == "title" == peer.stage and display.asked is None and peer.asked is None:
            offered = Deadline(touch.time + LONGEST_PAUSE, self._not_host, lambda: display.page.in_menus, False, True)
            scene.deadlines.set(("host", display.unit), offered)
        elif display.stage == "end" and display.host is display and display.page.item in _CHOICES:
            if not touch.optional:
                self._await_choice(*_CHOICES[display.page.item], touch.time)
        elif self._values.get("salvo") == "on" and (again := scene.profile.controls.get("fire_again")):
            scene.checks[clauses.GREYED.id] += display.page.has((again.item,) if again.item else ())

    def _titled(self) -> bool:
        return self._display.stage == "title" and self._scene.held(clauses.TITLE)

    def _no_title(self) -> None:
        if self._display.page.lines:
            raise LostError("the title screen", self._display)
        self._scene.fail(
            clauses.TITLE, self._display, "a title screen", f"no text {seconds(TITLE_WITHIN)} after power-on"
        )

    def _not_host(self) -> None:
        if self._peer.page.in_menus and self._peer.asked is None:
            clause = clauses.START_OVER if self._started_over else clauses.HOST
            self._scene.fail(clause, self._display, "the host's menus, as it was pushed first", str(self._display.page))

    def _check_the_host(self) -> None:
        scene, display, peer = self._scene, self._display, self._peer
        if display.host is peer and peer.asked is not None:
            lead = _CROSSING + 2 * scene.wire.longest_lag + scene.margins.slack
            if display.asked is not None and display.asked + lead < peer.asked and not scene.wire.changed_at:
                scene.fail(clauses.HOST, display, "it to host, as it was pushed first", "it is the guest")
            scene.held(clauses.HOST)
        elif display.host is display and display.settings.get("mode") == "duel" and peer.stage == "setup":
            missed = partial(scene.fail, clauses.METHOD, peer, "the choice of auto or manual", "no such choice")
            asked = Deadline(scene.now + LONGEST_PAUSE, missed, lambda: peer.stage != "setup", False, True)
            scene.deadlines.set(("guest", display.unit), asked)

    def _await_choice(self, clause: Clause, stage: Stage, wanted: str, time: int) -> None:
        scene, display = self._scene, self._display
        waiting = [each for each in (display, display.guest) if each and each.stage == "end"]

        def met() -> bool:
            if strayed := [each for each in waiting if each.stage not in ("end", stage)]:
                if stage == "placing" and strayed[0].stage == "title" and scene.upset:
                    return True  # as when its peer restarts
                scene.fail(clause, strayed[0], wanted, str(strayed[0].page))
            waiting[:] = [each for each in waiting if each.stage != stage]
            return not waiting and scene.held(clause)

        def missed() -> None:
            # A screen that the rig does not know may be a question that it failed to answer.
            if display not in waiting or display.page.item in _CHOICES:
                scene.fail(clause, waiting[0], wanted, str(waiting[0].page))

        scene.deadlines.set(("choice", display.unit), Deadline(time + LONGEST_PAUSE, missed, met, False, True))

    def _check_who_chose(self, before: Stage, clause: Clause) -> None:
        scene, display = self._scene, self._display

        def check() -> None:
            awaited = ("choice", self._peer.unit) in scene.deadlines.open
            if not awaited and self._peer.stage == "end" and not scene.wire.changed_at:
                scene.fail(clause, display, "the guest to wait for the host", str(display.page))

        if before == "end" and display.host is self._peer and scene.now - self._pushed < QUICK:
            scene.when_the_cause_is_due(("who chose", display.unit), check)
