"""The pinned battle: every key and line of both consoles, beat by beat. The shooter's console leads."""

from functools import partial

from rig.judging.clauses import Clause
from rig.judging.margins import Stamp
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.aiming import Aim
from rig.products.oceanbattle.judge.manual.battle import COMPUTER, Battle, Played
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.judge.manual.side import Objection, Side, has_sunk, sunk
from rig.products.oceanbattle.judge.rulings.computer import Computer
from rig.products.oceanbattle.judge.rulings.ending import Ending
from rig.products.oceanbattle.judge.rulings.inputs import Inputs
from rig.products.oceanbattle.judge.rulings.sounds import Sounds
from rig.products.oceanbattle.judge.rulings.watch import View, Watch
from rig.products.oceanbattle.judge.scene import Scene
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import ARMED, CALLED, DARK, EXPLODING, FIRING, REFUSED
from rig.products.oceanbattle.reader.page import FLEET, SHOTS

_WATCH = clauses.ruling(clauses.VIEW, "on their turn your grid shows their aim and their shot as theirs does")


class Shots(Listener):
    """A shot is two beats: its launch, and its result. The shooter's turn shows until the last has ended."""

    def __init__(self, scene: Scene, battle: Battle, inputs: Inputs, computer: Computer, sounds: Sounds) -> None:
        self._scene, self._battle, self._inputs, self._computer, self._sounds = scene, battle, inputs, computer, sounds
        self._watches = [Watch(scene, display) for display in battle.displays]
        self._ending: Ending | None = None
        self._shooter = 0
        self._aim: int | None = None
        self._waiting: list[int] = []
        self._flying: int | None = None
        self._result: Played | None = None
        self._beat: Stamp | None = None
        self._hits = self._named = 0  # of the target, before this shot
        self._notice: tuple[int, str] | None = None
        self._boards: dict[tuple[int, str], tuple[int, bytes]] = {}
        self._meddled = False

    def close(self) -> None:
        for watch in self._watches:
            watch.close()

    def touched(self, display: Display, touch: Touch) -> None:
        self._meddled = self._beat is not None
        if self._ending:
            self._ending.touched(display, touch)

    def opened(self, player: int) -> None:
        if self._result:
            self._end_result()
        self._shooter, self._aim, self._waiting = player, None, []

    def aimed(self, before: Aim, aim: Aim) -> None:
        self._aim, self._waiting = aim.key, [*aim.calls]
        self._scene.checks[clauses.CALLS.id] += self._battle.rules.salvo and aim.calls != before.calls

    def launched(self, player: int, key: int) -> None:
        battle, scene, display = self._battle, self._scene, self._battle.leader(player)
        if self._result:
            self._end_result()
        elif battle.computers_turn:
            self._waiting = [*self._computer.calls]
        if self._waiting[:1] != [key] and key in self._waiting:
            name = battle.board.name
            scene.differ(clauses.ORDER, display, f"the shot at {name(self._waiting[0])}", f"the shot at {name(key)}")
        scene.checks[clauses.ORDER.id] += bool(battle.landed)
        self._waiting = [each for each in self._waiting if each != key]
        self._shooter, self._aim, self._flying, self._notice = player, None, key, None
        self._hits, self._named = len(battle.target.hits), len(battle.target.named)
        self._begin_beat("launch")

    def landed(self, player: int, key: int, *, hit: bool, wreck: bool) -> None:
        battle, scene, side = self._battle, self._scene, self._battle.sides[1 - player]
        if self._flying == key:
            self._end_beat("launch", None)
        if wreck and side.fleets:
            if not hit:
                scene.differ(clauses.WRECK, battle.leader(player), f"a hit at {battle.board.name(key)}", "a miss")
            scene.held(clauses.WRECK)
        self._waiting = [each for each in self._waiting if each != key]
        self._shooter, self._flying, self._result = player, None, Played(player, key, hit)
        self._begin_beat("hit" if hit else "miss")

    def changed(self, display: Display) -> None:
        battle, result = self._battle, self._result
        if result and display is battle.leader(result.player):
            if result.hit and battle.rules.announce_sunk and not self._notice:
                self._read_the_sinking(display, battle.sides[1 - result.player])
            if display.page.view != battle.view_of(result.player) or display.page.ended:
                self._end_result()
                self._shooter, self._waiting = battle.shooter, []
                if battle.phase == "over":
                    self._ending = Ending(self._scene, battle, self._watches, self._lines)
        if self._ending:
            self._ending.changed(display)
            return
        if battle.computers_turn and self._beat is None and battle.phase == "calling":
            self._aim, self._waiting = self._computer.aim, self._computer.calls
        wire = self._scene.wire
        durations, leader = self._scene.profile.durations, battle.leader(self._shooter)
        for player, (each, watch) in enumerate(zip(battle.displays, self._watches, strict=True)):
            if each is display or display is leader or result is not self._result:
                follows = each is not display or each is not leader
                within = durations.frame + durations.together * follows
                right = watch.check(self._view(player, each), within, self._blame(follows), linked=not battle.solo)
                if right and wire.changed_at and each is display is not leader:
                    self._scene.checks[clauses.LINK.id] += wire.troubled(self._scene.now - durations.link_recovery)

    def _blame(self, follows: bool) -> Clause:
        if self._battle.phase == "over" and self._waiting:
            return clauses.ORDER
        return clauses.TOGETHER if follows and self._result else _WATCH if follows else clauses.VIEW

    def _view(self, player: int, display: Display) -> View:
        battle, shooting = self._battle, player == self._shooter
        view, side = SHOTS if shooting else FLEET, battle.sides[1 - self._shooter]
        lights = bytearray(self._board(side, view))
        lines = (self._scene.profile.texts[view], *self._lines(player))
        if (result := self._result) and result.hit:
            for key in (result.key, *side.hits[self._hits :]):
                lights[key] = EXPLODING
        for key in self._waiting:
            lights[key] = CALLED
        if self._flying is not None:
            lights[self._flying] = FIRING
        elif self._aim is not None:
            lights[self._aim] = ARMED
        elif shooting and (refused := self._inputs.refused) is not None:
            lights[refused] = REFUSED
            lines += (self._scene.profile.texts["already_fired"],)
        if battle.rules.salvo and shooting and self._beat is None and battle.phase == "calling":
            counts = [self._scene.profile.say("shots_left", count=size - len(self._waiting)) for size in battle.sizes]
            lines += (next((line for line in counts if line in display.page.lines), counts[0]),)
        return View(bytes(lights), lines)

    def _board(self, side: Side, view: str) -> bytes:
        marks, name = len(side.hits) + len(side.misses), (id(side), view)
        if name not in self._boards or self._boards[name][0] != marks:
            lights = bytearray(side.chart if view == SHOTS else side.own)
            for key in side.board.outside:
                lights[key] = DARK
            self._boards[name] = marks, bytes(lights)
        return self._boards[name][1]

    def _lines(self, player: int) -> tuple[str, ...]:
        """An announced sinking shows from its result until the next launch, or through the reveal."""
        if (notice := self._notice) is None:
            return ()
        profile = self._scene.profile
        return (profile.say("you_sank" if notice[0] == player else "they_sank", ship=profile.manual.name(notice[1])),)

    def _read_the_sinking(self, display: Display, side: Side) -> None:
        if self._battle.solo and self._shooter == COMPUTER:
            for name in display.page.sinkings("they_sank"):
                if name not in side.named and not side.narrow(
                    partial(has_sunk, name), Objection(clauses.NAMED, "", "")
                ):
                    side.named.append(name)
        if names := side.named[self._named :]:
            self._notice = self._shooter, names[0]

    def _displays(self) -> list[Display]:
        leader = self._battle.leader(self._shooter)
        return [leader, *(each for each in self._battle.displays if each is not leader)]

    def _begin_beat(self, beat: str) -> None:
        scene, leader = self._scene, self._battle.leader(self._shooter)
        self._beat, self._meddled = leader.stamp, False
        self._sounds.begin(self._displays(), leader.stamp)
        clip = leader.sounds[-1].sound.clip if leader.sounding else scene.profile.beats[beat]
        length = leader.installed.get(clip, scene.profile.clips.get(clip, 0))
        scene.timers["beat"] = scene.now + (length if leader.volume else scene.profile.durations.quiet_beat)

    def _end_beat(self, beat: str, why: Clause | None) -> None:
        start, self._beat, displays = self._beat, None, self._displays()
        if start and displays[0].stamp.time == self._scene.now:
            clip = self._scene.profile.beats[beat]
            early = self._meddled and self._scene.now < self._scene.timers["beat"] - self._scene.tolerance
            self._sounds.beat(displays, clip, start, displays[0].stamp, clauses.NO_SKIP if early else why)

    def _end_result(self) -> None:
        battle, result, self._result = self._battle, self._result, None
        assert result
        rules, side, display = battle.rules, battle.sides[1 - result.player], battle.leader(result.player)
        named = side.named[self._named :]
        if result.hit and rules.announce_sunk and not named:
            owed = [sunk(each) - {*side.named} for each in side.waters()]
            if owed and all(owed):
                text = "an announced sinking is named on both consoles, from its result until the next launch"
                self._scene.differ(clauses.ruling(clauses.NAMED, text), display, f"the {min(owed[0])} named", "no name")
        secret = result.hit and not rules.announce_sunk and result.key in side.wrecks()
        self._end_beat("sunk" if named else "hit" if result.hit else "miss", clauses.SECRET if secret else None)
        if rules.one_hit_sink and result.hit:
            length = self._scene.profile.manual.ships[named[0]] if named else 1
            red = len({result.key, *side.hits[self._hits :]})
            if red > length or red + len(self._waiting) < length:
                self._scene.differ(clauses.WRECK, display, f"{length} cells to turn red", f"{red}")
            self._scene.held(clauses.WRECK)
