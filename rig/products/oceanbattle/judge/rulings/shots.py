"""The pinned battle: every key and line of both consoles, beat by beat. The shooter's console leads."""

from collections.abc import Sequence
from functools import lru_cache, partial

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
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import ARMED, CALLED, DARK, EXPLODING, FIRING, REFUSED
from rig.products.oceanbattle.reader.page import FLEET, SHOTS

_WATCH = clauses.ruling(clauses.VIEW, "on their turn your grid shows their aim and their shot as theirs does")


class _Board:
    """A side's `chart` and `own`, with the keys beyond the board dark."""

    def __init__(self, side: Side) -> None:
        self.side, self.chart, self.own = side, side.chart.copy(), side.own.copy()
        self._drawn = 0
        for key in side.board.outside:
            self.chart[key] = self.own[key] = DARK

    @property
    def stale(self) -> bool:
        return self._drawn < len(self.side.marked)

    def catch_up(self) -> None:
        side = self.side
        for key in side.marked[self._drawn :]:
            self.chart[key] = self.own[key] = side.chart[key]
        self._drawn = len(side.marked)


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
        self._boards = [_Board(battle.sides[0]), _Board(battle.sides[1])]
        self._views: tuple[View, ...] = ()  # for each console, until there is news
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
        self._shooter, self._aim, self._waiting, self._views = player, None, [], ()

    def aimed(self, before: Aim, aim: Aim) -> None:
        self._aim, self._waiting, self._views = aim.key, [*aim.calls], ()
        if self._battle.rules.salvo and aim.calls != before.calls:
            self._scene.checks[clauses.CALLS.id] += 1

    def launched(self, player: int, key: int) -> None:
        battle, scene, display = self._battle, self._scene, self._battle.leaders[player]
        if self._result:
            self._end_result()
        elif battle.computers_turn:
            self._waiting = [*self._computer.calls]
        if key in self._waiting:
            if (first := self._waiting[0]) != key:
                name = battle.board.name
                scene.differ(clauses.ORDER, display, f"the shot at {name(first)}", f"the shot at {name(key)}")
            self._waiting = [each for each in self._waiting if each != key]
        if battle.landed:
            scene.checks[clauses.ORDER.id] += 1
        self._shooter, self._aim, self._flying, self._notice = player, None, key, None
        self._hits, self._named = len(battle.target.hits), len(battle.target.named)
        self._begin_beat("launch")

    def landed(self, player: int, key: int, *, hit: bool, wreck: bool) -> None:
        battle, scene, side = self._battle, self._scene, self._battle.sides[1 - player]
        if self._flying == key:
            self._end_beat("launch", None)
        if wreck and side.fleets:
            if not hit:
                scene.differ(clauses.WRECK, battle.leaders[player], f"a hit at {battle.board.name(key)}", "a miss")
            scene.held(clauses.WRECK)
        if key in self._waiting:
            self._waiting = [each for each in self._waiting if each != key]
        self._shooter, self._flying, self._result = player, None, Played(player, key, hit)
        self._begin_beat("hit" if hit else "miss")

    def changed(self, display: Display) -> None:
        battle, result = self._battle, self._result
        if result and display is battle.leaders[result.player]:
            if result.hit and battle.rules.announce_sunk and not self._notice:
                self._read_the_sinking(display, battle.sides[1 - result.player])
            if display.page.view != battle.views[result.player] or display.page.ended:
                self._end_result()
                self._shooter, self._waiting = battle.shooter, []
                if battle.phase == "over":
                    self._ending = Ending(self._scene, battle, self._watches, self._lines)
        elif battle.phase == "over" and display.page.ended and not (result or self._ending):
            # A blink that is read from plain colours may be dated as ending before the game does.
            self._ending = Ending(self._scene, battle, self._watches, self._lines)
        if self._ending:
            self._ending.changed(display)
            return
        if battle.computers_turn and self._beat is None and battle.phase == "calling":
            self._aim, self._waiting = self._computer.aim, self._computer.calls
        leads = display is battle.leaders[self._shooter]
        if leads or result is not self._result or not self._views or self._boards[1 - self._shooter].stale:
            self._views = self._draw()
        for player, each in enumerate(battle.displays):
            if each is display or leads or result is not self._result:
                self._check(player, follows=each is not display or not leads, changed=each is display)

    def _check(self, player: int, *, follows: bool, changed: bool) -> None:
        scene, battle = self._scene, self._battle
        durations = scene.profile.durations
        if self._waiting and battle.phase == "over":
            blame = clauses.ORDER
        else:
            blame = clauses.VIEW if not follows else clauses.TOGETHER if self._result else _WATCH
        within = durations.frame + durations.together if follows else durations.frame
        right = self._watches[player].check(self._views[player], within, blame, linked=not battle.solo)
        if right and follows and changed and scene.wire.changed_at:
            scene.checks[clauses.LINK.id] += scene.wire.troubled(scene.now - durations.link_recovery)

    def _draw(self) -> tuple[View, ...]:
        battle, result = self._battle, self._result
        board = self._boards[1 - self._shooter]
        if board.stale:
            board.catch_up()
        marks = dict.fromkeys((result.key, *board.side.hits[self._hits :]), EXPLODING) if result and result.hit else {}
        for key in self._waiting:
            marks[key] = CALLED
        if self._flying is not None:
            marks[self._flying] = FIRING
        elif self._aim is not None:
            marks[self._aim] = ARMED
        if battle.solo:
            return (self._view(0, board, marks),)
        return self._view(0, board, marks), self._view(1, board, marks)

    def _view(self, player: int, board: "_Board", marks: dict[int, int]) -> View:
        battle, profile, shooting = self._battle, self._scene.profile, player == self._shooter
        lights = board.chart.copy() if shooting else board.own.copy()
        for key in marks:
            lights[key] = marks[key]
        lines: tuple[str, ...] = (profile.texts[SHOTS if shooting else FLEET],)
        if self._notice:
            lines += self._lines(player)
        if shooting and (refused := self._inputs.refused) is not None and self._flying is None and self._aim is None:
            lights[refused] = REFUSED
            lines += (profile.texts["already_fired"],)
        if shooting and self._beat is None and battle.rules.salvo and battle.phase == "calling":
            still_open = len(battle.board.cell) - len(battle.target.marked)
            counts = [_shots_left(profile, min(size, still_open) - len(self._waiting)) for size in battle.sizes]
            lines += (next(filter(battle.displays[player].page.lines.__contains__, counts), counts[0]),)
        return View(lights, lines)

    def _lines(self, player: int) -> tuple[str, ...]:
        """An announced sinking shows from its result until the next launch, or through the reveal."""
        if (notice := self._notice) is None:
            return ()
        return (_sinking(self._scene.profile, "you_sank" if notice[0] == player else "they_sank", notice[1]),)

    def _read_the_sinking(self, display: Display, side: Side) -> None:
        if self._battle.solo and self._shooter == COMPUTER:
            for name in display.page.sinkings("they_sank"):
                if name not in side.named and not side.narrow(
                    partial(has_sunk, name), Objection(clauses.NAMED, "", "")
                ):
                    side.named.append(name)
        if len(side.named) > self._named:
            self._notice, self._views = (self._shooter, side.named[self._named]), ()

    def _displays(self) -> Sequence[Display]:
        """The leader first."""
        return self._battle.displays[::-1] if self._shooter else self._battle.displays

    def _begin_beat(self, beat: str) -> None:
        scene, leader = self._scene, self._battle.leaders[self._shooter]
        self._beat, self._meddled, self._views = leader.stamp, False, ()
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
        rules, side, display = battle.rules, battle.sides[1 - result.player], battle.leaders[result.player]
        named = side.named[self._named :]
        unnamed = result.hit and rules.announce_sunk and not named and side.fleets
        if unnamed and not any(map({*side.named}.issuperset, map(sunk, side.waters()))):
            owed = min(sunk(side.waters()[0]) - {*side.named})
            text = "an announced sinking is named on both consoles, from its result until the next launch"
            self._scene.differ(clauses.ruling(clauses.NAMED, text), display, f"the {owed} named", "no name")
        secret = result.hit and not rules.announce_sunk and result.key in side.wrecks()
        self._end_beat("sunk" if named else "hit" if result.hit else "miss", clauses.SECRET if secret else None)
        if rules.one_hit_sink and result.hit:
            length = self._scene.profile.manual.ships[named[0]] if named else 1
            red = len({result.key, *side.hits[self._hits :]})
            if red > length or red + len(self._waiting) < length:
                self._scene.differ(clauses.WRECK, display, f"{length} cells to turn red", f"{red}")
            self._scene.held(clauses.WRECK)


@lru_cache(maxsize=256)
def _shots_left(profile: Profile, count: int) -> str:
    return profile.say("shots_left", count=count)


@lru_cache(maxsize=256)
def _sinking(profile: Profile, text: str, ship: str) -> str:
    return profile.say(text, ship=profile.manual.name(ship))
