"""Reads each console's role off its screen, and puts that and the state of the link to the pairing's checks."""

from collections.abc import Callable
from functools import partial

from rig.core.events import NEVER
from rig.judging.deadlines import Deadline
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.judge.rulings.pairing import PAIRED, Became, BrokenError, Pairing, Role
from rig.products.oceanbattle.judge.rulings.silence import Silence
from rig.products.oceanbattle.judge.scene import Scene
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.page import Page

_RULINGS = {
    each.id: clauses.ruling(each, "two consoles pair at once, and leave the pairing together")
    for each in (clauses.HOST, clauses.ONE_HOST, clauses.MODE, clauses.START_OVER, clauses.LINK_LOST, clauses.RESTART)
}


class Link:
    """After its first difference the roles are in doubt, so it says no more. `dropped` touches must do nothing."""

    def __init__(self, scene: Scene) -> None:
        self._scene, durations = scene, scene.profile.durations
        self._pairing = Pairing(durations, scene.margins, scene.wire, scene.checks)
        self._silences = [Silence(unit, scene, self._pairing) for unit in (0, 1)]
        self._pages: list[Page | None] = [None, None]
        self._leaving = [-NEVER, -NEVER]
        self._recent: list[Touch] = []
        self._broken = False
        self.dropped: set[Touch] = set()

    def powered(self, display: Display) -> None:
        self._silences[display.unit].shown, self._pages[display.unit] = False, None
        self._try(partial(self._pairing.power, display.unit, display.stage != "off", self._scene.now))
        self.review()

    def review(self) -> None:
        """Call this when the link or a role has changed."""
        self._pairing.reschedule()
        for silence in self._silences:
            silence.review(self._scene.now)
        self._reschedule()

    def touched(self, display: Display, touch: Touch) -> None:
        silence, party = self._silences[display.unit], self._pairing.parties[display.unit]
        self._recent = [*self._recent[-3:], touch]
        touch.optional |= silence.shown or touch.time <= silence.changed_at + self._scene.margins.grace
        if silence.surely_drops_input(touch.time):
            self.dropped.add(touch)
        if touch.key != DIAL:
            return
        party.pushed = touch.time
        if display.stage == "end" and display.host is display:
            self._leaving[display.unit] = touch.time
        elif party.role == "free" and party.asking is None and not touch.optional:
            party.asking = touch.time
            self.review()

    def changed(self, display: Display) -> None:
        unit, page = display.unit, display.page
        if (before := self._pages[unit]) is page:
            return
        self._pages[unit], silence = page, self._silences[unit]
        if (lost := self._scene.profile.texts["link_lost"] in page.lines) != silence.shown:
            for touch in self._recent:
                if touch.time >= self._scene.now - self._scene.profile.durations.response - self._scene.margins.grace:
                    touch.optional = True
                    self.dropped.discard(touch)
            self._try(partial(silence.see, self._scene.now, lost))
        if display.stage in ("title", "setup") or page.lines == (self._scene.profile.texts["waiting"],):
            self._follow_the_role(display, before)

    def _follow_the_role(self, display: Display, before: Page | None) -> None:
        unit, page, profile = display.unit, display.page, self._scene.profile
        role = self._pairing.parties[unit].role
        if page.title:
            chosen = self._scene.now - self._leaving[unit] <= profile.durations.response + self._scene.margins.grace
            if role != "free":
                self._become(unit, "free", "LINK-3" if role == "off" else "END-5" if chosen else "")
        elif "mode" in page.values:
            if role == "free":
                self._become(unit, "host" if profile.menus["mode"]["duel"] in page.text else "alone", "START-2")
        elif page.in_menus:
            if role == "host" and before and "mode" in before.values and display.settings.get("mode") != "duel":
                self._become(unit, "alone", "START-6")
        elif role == "free" and self._scene.displays[1 - unit].asked is None:
            self._scene.when_the_cause_is_due((self, unit), partial(self._become, unit, "guest", "START-2"))
        elif role == "free":
            self._become(unit, "guest", "START-2")
        elif (
            role in PAIRED
            and before
            and before.lines[:1] != page.lines[:1]
            and page.lines == (profile.texts["waiting"],)
        ):
            self._become(unit, "free", "")  # It passed through the title screen too quickly to be seen there.
            self._become(unit, "guest", "START-2")

    def _become(self, unit: int, role: Role, binds_peer: str) -> None:
        self._try(partial(self._pairing.became, unit, Became(role, binds_peer), self._scene.now))
        self.review()

    def _reschedule(self) -> None:
        due = NEVER if self._broken else min(self._pairing.due, *(each.due for each in self._silences))
        if due < NEVER:
            self._scene.deadlines.open[self] = Deadline(due, self._judge, blocking=self._pairing.due < NEVER)
        else:
            self._scene.deadlines.drop(self)

    def _judge(self) -> None:
        for judge in (self._pairing.judge, *(each.judge for each in self._silences)):
            self._try(partial(judge, self._scene.now))

    def _try(self, check: Callable[[], None]) -> None:
        try:
            check()
        except BrokenError as broken:
            if not self._broken:
                self._report(*broken.args)
            self._broken = True
        self._reschedule()

    def _report(self, requirement: str, expected: str, saw: str, unit: int, time: int) -> None:
        display, lost = self._scene.displays[unit], self._scene.profile.texts["link_lost"]
        lines = [line for line in display.shown if line.strip() != lost]
        wanted = display.picture._replace(screen=(*lines, *[lost] * (len(lines) == len(display.shown))))
        picture = wanted if requirement == clauses.LINK_LOST.id else None
        garbled = requirement == clauses.RESTART.id and self._scene.wire.garbles
        self._scene.differ(
            clauses.LINK if garbled else _RULINGS[requirement],
            display,
            expected,
            saw,
            time=time,
            expected_picture=picture,
        )
