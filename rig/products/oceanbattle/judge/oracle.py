"""Hands each fact to the checks that watch it, and runs their deadlines in order of time."""

from collections.abc import Hashable

from rig.core.errors import InputError, UnsupportedError
from rig.core.events import NEVER, LinkCondition, Stimulus
from rig.core.findings import UnitFailure
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.battle import Battle
from rig.products.oceanbattle.judge.manual.beats import Beats
from rig.products.oceanbattle.judge.manual.hunt import Hunt
from rig.products.oceanbattle.judge.manual.placing import Placing
from rig.products.oceanbattle.judge.manual.reveal import Reveal
from rig.products.oceanbattle.judge.manual.sinkings import Sinkings
from rig.products.oceanbattle.judge.manual.start import Start
from rig.products.oceanbattle.judge.manual.views import Views
from rig.products.oceanbattle.judge.rulings.computer import Computer
from rig.products.oceanbattle.judge.rulings.inputs import Inputs
from rig.products.oceanbattle.judge.rulings.link import Link
from rig.products.oceanbattle.judge.rulings.pins import Pins
from rig.products.oceanbattle.judge.rulings.screens import Screens
from rig.products.oceanbattle.judge.rulings.shots import Shots
from rig.products.oceanbattle.judge.rulings.sounds import Sounds
from rig.products.oceanbattle.judge.scene import LostError, Scene, seconds
from rig.products.oceanbattle.manual import QUICK
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.reader.display import Display, Stage
from rig.products.oceanbattle.reader.lights import HIT, MISS, SHIP
from rig.products.oceanbattle.reader.observer import Observer
from rig.products.oceanbattle.reader.page import FLEET, SHOTS

_BOOT = clauses.ruling(clauses.TITLE, "the title screen shows within the profile's boot time")
_CHOSEN_FIRST = clauses.ruling(clauses.HOST_CHOOSES, "placing begins only once the host has been through its menus")
_IDLE = 60_000  # ms after which a console may give a game up


class OceanBattleOracle(Observer):
    """`placings` and `battles` are by console. `hunts` has whether each first hit was followed up."""

    def __init__(self, profile: Profile, *, virtual: bool, manual_only: bool = False) -> None:
        super().__init__(profile, virtual=virtual)
        scene = self._scene = Scene(self, virtual=virtual, manual_only=manual_only)
        scene.doing = self._doing
        self._deadlines = scene.deadlines
        self._starts = [Start(scene, display) for display in self.displays]
        self.placings: list[Placing | None] = [None, None]
        self.battles: list[Battle | None] = [None, None]
        self.hunts: list[bool] = []
        self._reveals: dict[Battle, Reveal] = {}
        self._launches: dict[object, int] = {}
        self._screens = [Screens(scene, display) for display in self.displays] if scene.exact else []
        self._link = Link(scene) if scene.exact else None
        self._sounds = Sounds(scene) if scene.exact else None
        self._powered = [0, 0]
        self._fired_on: list[bool] = [False, False]
        self._due = NEVER

    @property
    def due(self) -> int:
        return self._time if self._unread else self._due

    @property
    def settled(self) -> bool:
        return not self._unread and self._deadlines.settled

    @property
    def revealing(self) -> bool:
        """Whether a game has ended, and not all of its fleets have been seen yet."""
        return any(each.open for each in self._reveals.values())

    @property
    def situation(self) -> Hashable:
        return tuple(map(self._situation, self.displays)), self._scene.wire.disturbed

    @property
    def timers(self) -> tuple[int, ...]:
        times = {*self._scene.timers.values()}
        for battle in filter(None, self.battles):
            if battle.aiming and battle.aiming.aim.key is not None:
                times.add(battle.aiming.aim.since + (self.profile.durations.aim or self.profile.manual.aim))
        for heard in (display.sounds[-1] for display in self.displays if display.sounding):
            times.add(heard.start + (heard.installed or self.profile.clips.get(heard.sound.clip, 0)))
        return tuple(sorted(time for time in times if time > self._scene.now))

    def explain_a_loss(self, display: Display, looking_for: str) -> None:
        """On a screen that the profile pins, either the console has broken a ruling or the test asked for nonsense."""
        if self._screens and self._screens[display.unit].known:
            if self.differences:
                raise UnitFailure(next(iter(self.differences.values())))
            raise InputError(f"there is no way to reach {looking_for} from {display.page}")

    def expect_battle(self, host: Display) -> None:
        """The player has done all that should start one. A host that has put its fleet away has begun unnamed."""
        displays = [each for each in (host, host.guest) if each]
        if host.guest and host.page.says("stand_by"):
            if host.guest.page.says("stand_by"):
                self._scene.fail(clauses.STAND_BY, host, "the battle, as both are ready", "both consoles stand by")
            if self._scene.exact and host.guest.page.lines == (self.profile.texts[FLEET],):
                self._scene.fail(clauses.STAND_BY, host, "the battle, as the guest has begun it", "it still stands by")
        if not any(each.page.item or each.page.ship for each in displays) and SHIP not in host.kinds:
            wanted = f'"{self.profile.texts[SHOTS]}"'
            self._scene.fail(clauses.VIEW, host, f"the first turn, with {wanted}", str(host.page))

    def advance(self, time: int) -> None:
        if self._unread and time >= self._time:
            self._read()
        while self._due <= time and self._due < NEVER:
            if (due := self._deadlines.due) <= time:  # its margins may have grown
                self._scene.now = max(self._scene.now, due)
                self._deadlines.expire()
            self._due = self._deadlines.due

    def _stimulate(self, stimulus: Stimulus) -> None:
        Observer._stimulate(self, stimulus)
        self._due = self._deadlines.due

    def _read(self) -> None:
        self._scene.now = self._time
        Observer._read(self)
        self._due = self._deadlines.due

    def on_stimulus(self, stimulus: Stimulus) -> None:
        scene = self._scene
        scene.now, scene.last = stimulus.time, stimulus
        if type(condition := stimulus.action) is LinkCondition:
            if not self._link and condition != LinkCondition():
                raise UnsupportedError("the manual says nothing of a troubled link, and no ruling on it is checked")
            self._scene.upset = True
            scene.wire.change(stimulus.time, condition)
            if self._link:
                self._link.review()

    def on_touch(self, display: Display, touch: Touch) -> None:
        unit = display.unit
        if self._link:
            self._link.touched(display, touch)
        self._starts[unit].touched(touch)
        if self._link:
            self._screens[unit].touched(touch, dropped=touch in self._link.dropped)
        if battle := self.battles[unit]:
            battle.touched(display, touch)
        elif placing := self.placings[unit]:
            placing.touched(touch)
        if self._screens and not battle:
            self._screens[unit].await_the_answer()

    def on_change(self, display: Display) -> None:
        unit = display.unit
        if self._link and display.paged:
            self._link.changed(display)
        if battle := self.battles[unit]:
            battle.changed(display)
        elif placing := self.placings[unit]:
            placing.changed()
            self._fired_on[unit] = display.page.view == FLEET and (HIT in display.kinds or MISS in display.kinds)
            self._fired_on[unit] &= SHIP in display.kinds and len(placing.white) > sum(placing.rules.ships) - 9
        if display.stage in ("title", "setup", "end") and display.page.values:
            self._starts[unit].changed()
        if self._sounds and display.sounded:
            self._sounds.changed(display)
        if self._deadlines.open:
            self._deadlines.review()
        if self._screens and not battle:
            self._screens[unit].changed()

    def on_stage(self, display: Display, before: Stage) -> None:
        unit, stage = display.unit, display.stage
        self._starts[unit].staged(before)
        if stage == "end":
            return
        if stage in ("off", "booting"):
            self._scene.upset |= before != "off"
            self._powered[unit] = self._scene.now
        elif before == "booting":
            self._check_the_boot(display)
            self._check_the_first_volume(display)
        elif stage == "title" and before == "battle":
            self._check_the_game_ended(display)
        if stage == "battle":
            self._begin_battle(display)
        else:
            self._leave(display)
        if stage == "placing":
            self._begin_placing_checks(display)
        if self._link:
            if stage in ("off", "booting"):
                self._link.powered(display)
            if stage in ("off", "booting", "battle"):
                self._screens[unit].changed()

    def _check_the_first_volume(self, display: Display) -> None:
        shown, usual = display.page.values.get("volume"), self.profile.volume
        untouched = self._touched_at[display.unit] <= self._powered[display.unit]
        if self._scene.exact and untouched and shown not in (None, str(usual)):
            self._scene.differ(clauses.VOLUME, display, f"volume {usual} at power-on", str(display.page))

    def _check_the_boot(self, display: Display) -> None:
        took, most = self._scene.now - self._powered[display.unit], self.profile.durations.boot
        self.durations["start-up"].append(took)
        if most and took > most + self.margins.slack:
            self._scene.differ(_BOOT, display, f"the title screen within {seconds(most)}", seconds(took))

    def _check_the_game_ended(self, display: Display) -> None:
        battle, last = self.battles[display.unit], self._scene.last
        if battle and battle.phase != "over" and not self._scene.upset and last and self._scene.now - last.time < _IDLE:
            self._scene.fail(clauses.OVER, display, "the game to go on", "the title screen")

    def _leave(self, display: Display) -> None:
        """A battle that one console has left is over for the other too."""
        if battle := self.battles[display.unit]:
            battle.close()
            self._reveals.pop(battle, None)
            self.battles = [None if each is battle else each for each in self.battles]
            if self._sounds and battle.phase != "over":
                self._sounds.silent_in.update(battle.displays)
        if placing := self.placings[display.unit]:
            placing.close()
            self.placings[display.unit] = None

    def _begin_placing_checks(self, display: Display) -> None:
        scene, unit = self._scene, display.unit
        if display.setup is None and not self._scene.upset:
            if scene.exact and not (display.host or self.differences):  # Every screen so far was known to the letter.
                scene.fail(_CHOSEN_FIRST, display, "the host to choose a board first", str(display.page))
            raise LostError("the board that was chosen", display)
        if display.setup:
            self.placings[unit] = Placing(scene, display, display.setup, rematch=self._starts[unit].rematch)
            if display.board.origin != (pinned := self.profile.origins.get(display.board.size, 0)):
                scene.differ(
                    clauses.CORNER, display, f"the board from key {pinned}", f"from key {display.board.origin}"
                )
        if self._screens:
            self._screens[unit].placing = self.placings[unit]

    def _begin_battle(self, display: Display) -> None:
        scene, host = self._scene, display.host
        if self.battles[display.unit]:  # which began with its partner's
            return
        displays = [each for each in (host, host and host.guest) if each]
        placings = [placing for each in displays if (placing := self.placings[each.unit])]
        if not placings or len(placings) < len(displays) or any(each.stage != "battle" for each in displays):
            if not self._scene.upset:
                raise LostError("the other console's fleet", display)
            self._leave(display)
            return
        fleets = [placing.finish() for placing in placings]
        first = displays[0]
        if first.page.view != SHOTS or (len(displays) == 1 and self._fired_on[first.unit]):
            scene.fail(clauses.HOST_FIRST, first, "the first turn", "the other side has it")
        if len(placings) == 2:
            self._check_stand_by(*sorted(placings, key=lambda each: each.ready_at))
        battle = Battle(scene, displays, fleets)
        self._listen_to(battle)
        for each in displays:
            self.placings[each.unit], self.battles[each.unit] = None, battle
        if self._sounds:
            self._sounds.silent_in.difference_update(displays)

    def _check_stand_by(self, first: Placing, last: Placing) -> None:
        if first.stood_by or last.stood_by:
            self._scene.held(clauses.STAND_BY)
        elif last.ready_at - first.last_push > QUICK:
            self._scene.fail(clauses.STAND_BY, first.display, f'"{self.profile.texts["stand_by"]}"', "no such words")

    def _listen_to(self, battle: Battle) -> None:
        scene, views = self._scene, Views(self._scene, battle)
        reveal = self._reveals[battle] = Reveal(scene, battle, views.plain)
        battle.on_over = reveal.begin
        battle.listeners.add(Sinkings(scene, battle), views, Beats(scene, battle, self._launches), reveal)
        if battle.solo:
            battle.listeners.add(Hunt(battle, self.hunts))
        if not scene.manual_only:
            battle.listeners.add(Pins(scene, battle))
        if self._link and self._sounds:
            inputs, computer = Inputs(scene, battle, self._link.dropped), Computer(scene, battle)
            shots = Shots(scene, battle, inputs, computer, self._sounds)
            battle.listeners.add(inputs, *[computer] * battle.solo, shots)

    def _doing(self, display: Display) -> str:
        if (battle := self.battles[display.unit]) is None:
            return ""
        if battle.aiming and battle.aiming.aim.key is not None and display is battle.leaders[battle.shooter]:
            return f"while aiming at {battle.board.name(battle.aiming.aim.key)}"
        key = battle.flying if battle.flying is not None else battle.landed[-1] if battle.landed else None
        return f"during the shot at {battle.board.name(key)}" if key is not None and battle.phase != "calling" else ""

    def _situation(self, display: Display) -> Hashable:
        detail: Hashable = display.page.item or tuple(display.page.values)[:1]
        if (placing := self.placings[display.unit]) and placing.ship:
            detail = placing.fault(placing.selection), len(placing.unplaced) == 1
        elif (battle := self.battles[display.unit]) and display.stage == "battle":
            aim = battle.aiming.aim if battle.aiming else None
            marks = aim and (aim.key is not None, bool(aim.calls)), display.page.says("already_fired")
            detail = display.page.view, battle.phase, any(each.hit for each in battle.history[-1:]), marks
        lost = self.profile.texts.get("link_lost") in display.page.lines
        return display.stage, self.who(display.unit), bool(display.volume), lost, detail
