"""Follows both consoles from screen to screen, and judges nothing. The judge and the player go by what it reads."""

from rig.core.events import Event, InstallClip, Lit, Power, Press, Release, Screen, Sound, Stimulus, Turn
from rig.core.oracle import Oracle
from rig.engine.rules import SWITCHES
from rig.judging.margins import Margins, Stamp
from rig.judging.touches import Touch, Touches
from rig.products.oceanbattle.face import DIAL, board_at
from rig.products.oceanbattle.manual import AIM_LEEWAY
from rig.products.oceanbattle.profile import Profile, Step
from rig.products.oceanbattle.reader.display import Display, Stage
from rig.products.oceanbattle.reader.lights import Palette
from rig.products.oceanbattle.reader.page import SHOTS, page_of
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, Setup

UNITS = (0, 1)
_INPUTS = (Press, Turn, Release)


class Observer(Oracle):
    """All that a console changes at one time is read together. A subclass is told through the methods `on_…`."""

    def __init__(self, profile: Profile, *, virtual: bool) -> None:
        super().__init__()
        self.profile, self._palette = profile, Palette(profile)
        self.displays = [Display(unit, profile, self._palette) for unit in UNITS]
        self.margins = Margins(max([profile.manual.aim + AIM_LEEWAY, *profile.clips.values()]), virtual=virtual)
        self._touches = [self._new_touches() for _ in UNITS]
        self._unread: dict[Display, int] = {}  # for each console that has changed, the doubt of its lights
        self._time = 0
        self._touched_at = [0, 0]

    @property
    def settled(self) -> bool:
        return not self._unread

    def who(self, unit: int) -> str:
        display = self.displays[unit]
        if display.partner is None:
            return super().who(unit)
        return "host" if display.host is display else "guest"

    def see(self, event: Event) -> None:
        if event.time > self._time:
            self.advance(event.time - 1)
            self._time = event.time
        if isinstance(event, Stimulus):
            if self._unread:
                self._read()
            if event.uncertainty or self.margins.slack:
                self.margins.allow_for(event.time, event.uncertainty)
            self._stimulate(event)
            return
        time, uncertainty, unit, channel, value, source = event
        display, unread = self.displays[unit], self._unread
        if uncertainty or self.margins.slack:
            doubt = self.margins.allow_for(time, uncertainty, light=channel == "lights")
            unread[display] = max(doubt, unread.get(display, 0))
        elif display not in unread:
            unread[display] = 0
        if type(value) is Lit:
            light, numbers = value
            if (code := self._palette.codes.get(light)) is None:
                code = self._palette.add(light, sensed=source == "sensed")
            codes = display.codes
            for number in numbers:
                codes[number] = code
        elif type(value) is Screen:
            display.shown, display.paged = value.lines, True
        elif channel == "sound":
            display.hear(time, value if type(value) is Sound else None, sensed=source == "sensed")

    def advance(self, time: int) -> None:
        if self._unread and time >= self._time:
            self._read()

    def on_change(self, display: Display) -> None:
        """It shows or sounds something else."""

    def on_stage(self, display: Display, before: Stage) -> None:
        """It has come to another stage."""

    def on_touch(self, display: Display, touch: Touch) -> None:
        """A key went down, or the dial moved."""

    def on_stimulus(self, stimulus: Stimulus) -> None:
        """The rig is about to do anything at all."""

    def _read(self) -> None:
        changed, self._unread = self._unread, {}
        for display, doubt in changed.items():
            display.stamp = Stamp(self._time, doubt)
            display.kinds = display.codes.translate(self._palette.kinds)
            if display.paged:
                page = page_of(self.profile, display.shown)
                display.views += page.view != display.page.view
                display.page = page
        for display in changed:
            if display.paged or display.stage != "battle":
                self._follow(display)
        for display in changed:
            self.on_change(display)
            display.paged = display.sounded = False

    def _follow(self, display: Display) -> None:
        page, stage = display.page, display.stage
        if stage == "off":
            return
        if page.title:
            self._enter(display, "title")
        elif stage == "battle":
            if page.ended:
                self._enter(display, "end", with_partner=True)
            elif page.asks_method:
                self._begin_placing(display)
        elif stage == "placing":
            if page.view == SHOTS:
                self._enter(display, "battle", with_partner=True)
        elif stage != "booting" and page.asks_method:
            self._begin_placing(display)
        elif stage == "title":
            self._enter(display, "setup")
        if page.values:
            self._note(display, pushed=False)

    def _enter(self, display: Display, stage: Stage, *, with_partner: bool = False) -> None:
        if (before := display.stage) == stage:
            return
        partner = display.partner
        both = [display, partner] if with_partner and partner and partner.stage == before else [display]
        for each in both:
            each.stage = stage
        for each in both:
            self.on_stage(each, before)
        if stage == "title":
            if before != "booting" and display.volume != self.profile.volume:
                display.volume = None  # it may have been put back
            display.forget()

    def _note(self, display: Display, *, pushed: bool) -> None:
        for setting, value in display.page.values.items():
            if (self.profile.controls[setting].way == "choose") != pushed:
                continue
            if setting == "volume":
                self._set_volume(display, int(value) if value.isdigit() else None)
            elif display.stage in ("title", "setup", "end"):
                display.settings[setting] = value

    def _begin_placing(self, display: Display) -> None:
        """A console that chose nothing is the guest of one that did."""
        peer = self.displays[1 - display.unit]
        host = display.host or (display if display.chose else peer if peer.chose else None)
        if host is not None and host is not display:
            host.guest = display
        display.host, display.setup = host, self._setup_of(host, display) if host else None
        if host and display.setup:
            size, square = display.setup.board, display.lit_square()
            display.board = board_at(
                size, square[1] if square and square[0] == size else self.profile.origins.get(size, 0)
            )
            if self.profile.way("volume_is_for") == "both":
                display.volume = host.volume
        self._enter(display, "placing")

    def _setup_of(self, host: Display, placing: Display) -> Setup | None:
        settings, manual = host.settings, self.profile.manual
        board = int(settings.get("board", 0)) or (host.lit_square() or placing.lit_square() or (0,))[0]
        if board not in manual.fleets:
            return None
        usual = {switch: "on" if switch in DEFAULT_SWITCHES else "off" for switch in SWITCHES}
        switches = frozenset(switch for switch in SWITCHES if settings.get(switch, usual[switch]) == "on")
        switches -= {"fire_again"} if "salvo" in switches else set()
        return Setup(board, settings.get("mode", "duel"), switches, manual)

    def _stimulate(self, stimulus: Stimulus) -> None:
        time, _, unit, action = stimulus
        display = self.displays[unit]
        self.on_stimulus(stimulus)
        if isinstance(action, _INPUTS):
            if display.stage != "off" and (touch := self._touches[unit].touch(time, action, self.margins.slack)):
                self.on_touch(display, touch)
                self._touched(display, touch)
        elif isinstance(action, Power):
            before, self._touches[unit] = display.stage, self._new_touches()
            display.power(time, on=action.on)
            display.stamp = Stamp(time)
            self.on_stage(display, before)
        elif isinstance(action, InstallClip):
            display.installed = {**display.installed, action.clip: action.length}
            self.margins.expect_interval(action.length)

    def _touched(self, display: Display, touch: Touch) -> None:
        stage, last, self._touched_at[display.unit] = display.stage, self._touched_at[display.unit], touch.time
        if touch.key == DIAL and stage in ("title", "setup", "end") and not display.page.at_volume:
            if display.asked is None and (stage == "title" or self.displays[1 - display.unit].asked is None):
                display.asked = touch.time
            display.chose |= display.asked is not None and display.page.in_menus
            self._note(display, pushed=True)
            soon = touch.time - last < self.profile.durations.frame + self.margins.slack
            overlaps = soon and display.stamp.time <= last
            if overlaps and "board" in display.page.values and self.profile.controls["board"].way == "choose":
                del display.settings["board"]  # the screen may be behind the dial, so the lights must tell
        elif touch.key is None and "volume" not in display.page.values and self._sets_volume_at(stage):
            self._set_volume(display, None if display.volume or touch.direction > 0 else display.volume)

    def _set_volume(self, display: Display, volume: int | None) -> None:
        display.volume = volume
        if display.partner and self.profile.way("volume_is_for") == "both":
            display.partner.volume = volume

    def _sets_volume_at(self, stage: Stage) -> bool:
        """Whether turning the dial there changes the volume, which may not show."""
        if stage == "battle":
            return not self.profile.menus
        control = self.profile.controls.get("volume")
        first = self.profile.routes.get("duel", ())[:1] == (Step(("volume",)),)
        return stage == "title" and first and control is not None and control.way == "dial"

    def _new_touches(self) -> Touches:
        return Touches(self.profile.durations.press, self.profile.durations.frame)
