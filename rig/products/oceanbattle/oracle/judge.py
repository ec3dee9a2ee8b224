"""Hands each event to the part that judges it, and runs the parts' deadlines in order of time."""

from collections.abc import Hashable
from functools import lru_cache, partial

from rig.core.events import (
    DARK,
    NEVER,
    Event,
    InstallClip,
    LinkCondition,
    Lit,
    Observation,
    Power,
    Press,
    Release,
    Screen,
    Sound,
    Stimulus,
    Turn,
)
from rig.core.findings import Finding, Picture, UnitFailure
from rig.core.oracle import Oracle
from rig.core.panel import PanelState
from rig.files.words import printable
from rig.products.oceanbattle.face import CELLS, DIAL
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.model.menus import BoardMenu
from rig.products.oceanbattle.model.stage import (
    Beat,
    Became,
    Ended,
    Landed,
    Moment,
    Seat,
    Stage,
    Timer,
)
from rig.products.oceanbattle.model.title import Asking, Booting, Off
from rig.products.oceanbattle.model.view import NAMES, UNKNOWN
from rig.products.oceanbattle.oracle.blame import diagnose
from rig.products.oceanbattle.oracle.broken import Broken
from rig.products.oceanbattle.oracle.hands import Hands
from rig.products.oceanbattle.oracle.margins import Margins
from rig.products.oceanbattle.oracle.pairing import Pairing
from rig.products.oceanbattle.oracle.palette import Palette
from rig.products.oceanbattle.oracle.post import Post
from rig.products.oceanbattle.oracle.silence import Silence
from rig.products.oceanbattle.oracle.situation import lead_up, situation
from rig.products.oceanbattle.oracle.speaker import Speaker
from rig.products.oceanbattle.oracle.tracker import Hypothesis, Search, Tracker
from rig.products.oceanbattle.oracle.wire import Wire
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.requirements import REQUIREMENTS

UNITS = (0, 1)


class OceanBattleOracle(Oracle):
    def __init__(self, profile: Profile, *, virtual: bool) -> None:
        super().__init__()
        self._profile, durations = profile, profile.durations
        self._margins = Margins(profile, virtual=virtual)
        self._wire = Wire(durations)
        self._pairing = Pairing(durations, self._margins, self._wire, self.checks)
        self._silences = [
            Silence(unit, durations, self._margins, self._wire, self._pairing, self.checks) for unit in UNITS
        ]
        self._palettes = [Palette(unit, profile, self.checks) for unit in UNITS]
        self._clips = [dict(profile.clips) for _ in UNITS]
        self._hands = [Hands(durations) for _ in UNITS]
        self._speakers = [Speaker(unit, self._margins, self.checks) for unit in UNITS]
        self._trackers: list[Tracker] = []
        self._post = Post(self._trackers, self._wire, self._pairing)
        self._trackers += [self._track(unit, Off(Seat("off", 0))) for unit in UNITS]
        self._events: list[Event] = []
        self._started_over = False
        self._due = NEVER

    def stage(self, unit: int) -> Stage:
        """Where the console stands, as far as it has been judged."""
        return self._trackers[unit].hypotheses[0].stage

    @property
    def due(self) -> int:
        return self._due

    @property
    def settled(self) -> bool:
        (first, second), (one, other) = self._trackers, self._speakers
        return first.settled and second.settled and one.settled and other.settled and self._pairing.due == NEVER

    @property
    def situation(self) -> Hashable:
        return tuple(situation(self.stage(unit), self._silences[unit].shown) for unit in UNITS), self._wire.disturbed

    @property
    def timers(self) -> tuple[int, ...]:
        timers = (self.stage(unit).timer for unit in UNITS)
        return tuple((timer.earliest + timer.latest) // 2 for timer in timers if timer)

    def who(self, unit: int) -> str:
        role = self._pairing.parties[unit].role
        return role if role in ("host", "guest") else super().who(unit)

    def see(self, event: Event) -> None:
        if self._due < event.time:
            self.advance(event.time - 1)
        self._events.append(event)
        doubt = 0
        if event.uncertainty or self._margins.slack:
            light = isinstance(event, Observation) and event.channel == "lights"
            doubt = self._margins.allow_for(event.time, event.uncertainty, light=light)
        try:
            if isinstance(event, Observation):
                self._observe(event, doubt)
            else:
                self._stimulate(event)
        except Broken as broken:
            raise self._failure(broken) from None

    def advance(self, time: int) -> None:
        try:
            while self._due <= time and self._due < NEVER:
                self._judge_next(self._due)
        except Broken as broken:
            raise self._failure(broken) from None

    def _judge_next(self, time: int) -> None:
        for unit, tracker in enumerate(self._trackers):
            if tracker.due <= time and tracker.changed is None:
                tracker.reschedule()  # the slack may have grown
            if tracker.due <= time and (failed := tracker.judge(time)):
                raise self._diagnose(unit, failed)
        parts: tuple[Speaker | Pairing | Silence, ...] = (*self._speakers, self._pairing, *self._silences)
        for part in parts:
            if part.due <= time:
                waits_for = [tracker.due for tracker in self._trackers if tracker.failed]
                if waits_for:  # which may yet explain it, and otherwise says more
                    part.due = max(*waits_for, time + 1)
                else:
                    part.judge(time)
        self._reschedule()

    def _reschedule(self) -> None:
        (first, second), (one, other), (near, far) = self._trackers, self._speakers, self._silences
        self._due = min(first.due, second.due, one.due, other.due, self._pairing.due, near.due, far.due)

    def _observe(self, event: Observation, doubt: int) -> None:
        time, unit, value = event.time, event.unit, event.value
        tracker = self._trackers[unit]
        if type(value) is Lit:
            palette, lights = self._palettes[unit], tracker.lights
            if (code := palette.codes.get(value.light)) is None:
                code = palette.learn(value.light, time, sensed=event.source == "sensed")
            if failed := tracker.will_change(time, doubt):
                raise self._diagnose(unit, failed)
            for number in value.numbers:
                lights[number] = code
        elif type(value) is Screen:
            lines, lost = _read_screen(value.lines, self._profile.texts["link_lost"])
            if lost != self._silences[unit].shown:
                self._silences[unit].see(time, lost)
                self._excuse_touches(unit)
            if lines != tracker.lines:
                if failed := tracker.will_change(time):
                    raise self._diagnose(unit, failed)
                tracker.lines = lines
        elif event.channel == "sound":
            self._speakers[unit].hear(time, value if type(value) is Sound else None, sensed=event.source == "sensed")
        self._reschedule()

    def _stimulate(self, event: Stimulus) -> None:
        time, unit, action = event.time, event.unit, event.action
        if isinstance(action, Press | Release | Turn):
            if (changed := self._trackers[unit].changed) is not None:
                self._trackers[unit].judge(time, hurry=time > changed + self._margins.slack)
            if touch := self._hands[unit].touch(time, action, self._margins.slack):
                silence = self._silences[unit]
                touch.optional |= silence.shown
                touch.dropped = silence.surely_drops_input(time)
                self._trackers[unit].add(touch)
                if touch.key == DIAL:
                    self._pairing.parties[unit].pushed = time
        else:
            self._judge_what_shows(time)
            if isinstance(action, Power):
                self._power(unit, action, time)
            elif isinstance(action, InstallClip):
                self._clips[unit][action.clip] = action.length
                self._margins.expect_interval(action.length)
            elif isinstance(action, LinkCondition):
                self._wire.change(time, action)
                self._review_link(time)
        self._reschedule()

    def _judge_what_shows(self, time: int) -> None:
        """Changes that came before a change to the bench are judged by the bench as it was."""
        for unit in sorted(UNITS, key=lambda unit: self._trackers[unit].changed or 0):
            tracker = self._trackers[unit]
            if tracker.changed is not None:
                tracker.judge(time, hurry=True)
            if tracker.failed:
                raise self._diagnose(unit, tracker.failed[1])

    def _power(self, unit: int, power: Power, time: int) -> None:
        durations, seat = self._profile.durations, Seat("off", self._profile.volume)
        booting = Booting(seat, Timer("start-up", time, time, time + durations.boot, ("START-1",)))
        self._trackers[unit] = self._track(unit, booting if power.on else Off(seat))
        self._hands[unit], self._speakers[unit] = Hands(durations), Speaker(unit, self._margins, self.checks)
        self._silences[unit].shown = False
        self._pairing.power(unit, power.on, time)
        self._review_link(time)

    def _track(self, unit: int, stage: Stage) -> Tracker:
        accept, stall = partial(self._accept, unit), partial(self._post.hint, unit)
        return Tracker(stage, self._profile, self._margins, self._clips[unit], accept, stall)

    def _excuse_touches(self, unit: int) -> None:
        for hypothesis in self._trackers[unit].hypotheses:
            for touch in hypothesis.touches:
                touch.optional, touch.dropped = True, False

    def _review_link(self, time: int) -> None:
        self._pairing.reschedule()
        for silence in self._silences:
            silence.review(time)
        self._post.review(time)

    def _accept(self, unit: int, hypothesis: Hypothesis, at: Moment) -> None:
        tracker = self._trackers[unit]
        for effect in hypothesis.effects:
            if isinstance(effect, Beat):
                self._speakers[unit].beat(effect, at)
            elif isinstance(effect, Timer):
                self.durations[effect.name].append(at.first - effect.started)
            elif isinstance(effect, Landed):
                self.shots += 1
            elif isinstance(effect, Ended):
                self.games.append(effect.log)
            elif isinstance(effect, Became):
                self._change_role(unit, effect, at)
            else:
                self._post.send(unit, effect, at)
        # A check counts only once no other hypothesis is left that did without it.
        if len(tracker.hypotheses) == 1:
            checks = self.checks
            for requirement in hypothesis.checks:
                checks[requirement] += 1
            hypothesis.checks = ()
        asks = [each.stage.since for each in tracker.hypotheses if type(each.stage) is Asking]
        if len(asks) == len(tracker.hypotheses):
            self._pairing.parties[unit].asking = max(asks)
            self._pairing.reschedule()

    def _change_role(self, unit: int, change: Became, at: Moment) -> None:
        self._started_over |= change.requirement == "END-5"
        self._pairing.became(unit, change, at.first)
        if change.role == "free":
            for hypothesis in self._trackers[unit].hypotheses:
                hypothesis.letters = ()
        self._review_link(at.last)

    def _diagnose(self, unit: int, search: Search) -> Broken:
        if (earlier := self._trackers[1 - unit].failed) and earlier[1].at.first < search.at.first:
            unit, search = 1 - unit, earlier[1]  # the peer went wrong first, and this console only followed it
        tracker, lights = self._trackers[unit], self._panel(unit, search.at.last).lights
        strange = {key: str(lights[key]) for key, code in enumerate(tracker.lights) if code == UNKNOWN}
        broken = diagnose(tracker, search, unit, strange)
        if (
            isinstance(tracker.stage, BoardMenu)
            and self._started_over
            and self._profile.texts["choose_rules"] in search.at.lines
        ):
            broken.requirement = "END-5"  # the rules menu opened, and not at its defaults
        following = isinstance(stage := tracker.stage, Fighting) and not stage.shooting and stage.seat.role != "alone"
        if self._wire.troubled(broken.time - self._profile.durations.link_recovery) and (
            following or tracker.hypotheses[0].letters
        ):
            broken.requirement = "LINK-1"
        return broken

    def _panel(self, unit: int, time: int) -> PanelState:
        panel = PanelState(unit, len(CELLS))
        panel.follow(event for event in self._events if event.time <= time)
        return panel

    def _failure(self, broken: Broken) -> UnitFailure:
        unit, tracker = broken.unit, self._trackers[broken.unit]
        view = broken.view or tracker.hypotheses[0].view
        expected = tuple(self._profile.looks.get(NAMES[code], DARK) for code in view.lights)
        return UnitFailure(
            Finding(
                REQUIREMENTS[broken.requirement],
                printable(broken.expected),
                printable(broken.saw),
                time=broken.time,
                unit=unit,
                who=self.who(unit),
                after=lead_up(self._events, broken.time, unit, tracker.stage, self.who),
                expected_picture=Picture(expected, (*view.lines, *view.menu)),
                seen_picture=self._panel(unit, max(broken.time, tracker.last_change)).picture,
                wrong_lights=tuple(key for key, code in enumerate(tracker.lights) if code != view.lights[key]),
            )
        )


@lru_cache(maxsize=4096)
def _read_screen(shown: tuple[str, ...], link_lost: str) -> tuple[tuple[str, ...], bool]:
    """The lines that say something, and whether the one about a lost link was among them."""
    lines = [line for line in map(str.strip, shown) if line]
    return tuple(line for line in lines if line != link_lost), link_lost in lines
