"""A shot's animations against its sounds, and the two consoles against each other."""

from functools import partial

from msgspec import Struct

from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline
from rig.judging.margins import Stamp
from rig.judging.touches import DETENT, Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.battle import Battle
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.judge.manual.side import Objection
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.manual import QUICK, SAME_INSTANT
from rig.products.oceanbattle.reader.display import Display, Heard
from rig.products.oceanbattle.reader.lights import CALLED, COLOUR, EXPLODING, RESULTS
from rig.products.oceanbattle.reader.page import FLEET, SHOTS


class _Beat(Struct):
    """`code` is the light that animates it. It is `meddled` if an input came, whose own sound may cut the shot's."""

    name: str
    display: Display
    key: int
    start: Stamp
    volume: int | None
    own: bool
    code: int = 0
    named: int = 0
    meddled: bool = False


class Beats(Listener):
    """The manual binds two consoles only while their volumes and clips are the same.

    `usual` is each console's last undisturbed launch, by its clip and that clip's length. It outlasts a battle.
    """

    def __init__(self, scene: Scene, battle: Battle, usual: dict[object, int]) -> None:
        self._scene, self._battle, self._usual = scene, battle, usual
        self._beat: _Beat | None = None
        self._turning_until = -1
        self._lit: dict[int, Stamp] = {}  # when the console under fire showed each result

    def close(self) -> None:
        self._beat = None
        self._scene.deadlines.drop(("blink", self))

    def opened(self, player: int) -> None:
        self._lit.clear()

    def touched(self, display: Display, touch: Touch) -> None:
        if self._beat:
            self._beat.meddled = True
        if touch.key is None and not self._scene.profile.menus:  # it may set the volume
            self._turning_until = touch.time + DETENT + self._scene.profile.durations.response
            self.close()

    def launched(self, player: int, key: int) -> None:
        battle = self._battle
        display = battle.leaders[player]
        if self._beat and self._beat.name == "explosion":
            self._end(self._beat)
        self.close()
        if not self._in_step() or display.stamp.time <= self._turning_until:
            return
        if battle.rules.salvo:  # A call may blink fast too, long before its shot.
            heard = display.sounds_between(display.stamp.time - SAME_INSTANT, display.stamp.time)
            launch = self._scene.profile.beats.get("launch")
            if not self._scene.profile.menus and not any(each.sound.clip == launch for each in heard):
                return
        self._beat = _Beat("launch", display, key, display.stamp, display.volume, battle.views[player] == SHOTS)

    def landed(self, player: int, key: int, *, hit: bool, wreck: bool) -> None:
        battle, beat = self._battle, self._beat
        if not battle.solo and self._in_step() and not (battle.rules.salvo and battle.rules.one_hit_sink):
            self._await_the_other(battle.displays[player].stamp, battle.displays[1 - player], key)
        if beat is None or beat.name != "launch" or beat.key != key:
            self.close()
            return
        self._end(beat)
        if hit and not wreck:
            named = len(battle.sides[1 - player].named)
            self._beat = _Beat("explosion", beat.display, key, beat.display.stamp, beat.volume, beat.own, 0, named)
            self._await_blink(self._beat, SAME_INSTANT)

    def changed(self, display: Display) -> None:
        battle, beat = self._battle, self._beat
        if battle.volley and not battle.solo and display.page.view == FLEET:
            for key in battle.volley:
                if display.kinds[key] in RESULTS and key not in self._lit:
                    self._lit[key] = display.stamp
        if beat is None or beat.display is not display:
            return
        kind = display.kinds[beat.key]
        if beat.name == "launch":
            if COLOUR[kind] != CALLED:  # and the result is yet to come
                self._end(beat)
        elif not beat.code and kind == EXPLODING:
            beat.code = display.codes[beat.key]
            self._await_blink(beat, QUICK)
        elif beat.code and (kind != EXPLODING or display.stage != "battle"):
            self._end(beat)

    def _in_step(self) -> bool:
        if self._battle.solo:
            return True
        one, other = self._battle.displays
        if one.volume is None or other.volume is None or (not one.volume) != (not other.volume):
            return False
        return one.installed == other.installed and not self._scene.wire.troubled(self._scene.now)

    def _await_the_other(self, landed: Stamp, other: Display, key: int) -> None:
        scene, name = self._scene, self._battle.board.names[key]

        def lit() -> bool:
            if (stamp := self._lit.get(key)) is None:
                return not self._in_step()
            if abs(gap := stamp.time - landed.time) > scene.margins.around(SAME_INSTANT, stamp, landed):
                saw = f"{seconds(abs(gap))} {'later' if gap > 0 else 'sooner'}"
                scene.fail(
                    clauses.TOGETHER, other, f"the result at {name} as the shooter sees it", saw, wrong_lights=(key,)
                )
            return scene.held(clauses.TOGETHER)

        def unlit() -> None:
            if self._in_step():
                saw = f"{name} {other.light(key)} {seconds(QUICK)} later"
                scene.fail(clauses.TOGETHER, other, f"the result at {name}", saw, wrong_lights=(key,))

        scene.deadlines.set(("together", other.unit), Deadline(landed.time + QUICK, unlit, lit, linked=True))

    def _await_blink(self, beat: _Beat, within: int) -> None:
        self._scene.deadlines.open["blink", self] = Deadline(
            self._scene.now + within, partial(self._blinks_on, beat), blocking=False
        )

    def _blinks_on(self, beat: _Beat) -> None:
        """Either the blink has not begun, or it has not ended."""
        display = beat.display
        if not beat.code:
            self._beat = None
            sounds = display.sounds_between(beat.start.time - SAME_INSTANT // 2, beat.start.time + SAME_INSTANT)
            if sounds and beat.own and not self._has_sunk(beat) and display.stage == "battle":
                self._fail(
                    beat, Objection(clauses.EXPLOSION, f"a red blink during {sounds[0].sound.clip}", "a steady light")
                )
        elif display.sounding or (display.sounds and (display.sounds[-1].end or 0) > self._scene.now - QUICK):
            self._await_blink(beat, QUICK)
        else:
            self._end(beat, Stamp(self._scene.now))

    def _has_sunk(self, beat: _Beat) -> bool:
        """A sinking may have a show of its own after the explosion."""
        battle = self._battle
        side = battle.sides[battle.displays.index(beat.display) ^ beat.own]
        return (
            battle.phase == "over"
            or len(side.named) > beat.named
            or (battle.rules.announce_sunk and beat.key in side.wrecks())
        )

    def _end(self, beat: _Beat, end: Stamp | None = None) -> None:
        self.close()
        scene, end = self._scene, end or beat.display.stamp
        if not self._in_step():
            return
        open_ended = beat.name == "explosion" and self._has_sunk(beat)
        name = "beat", beat.display.unit, beat.name
        if not self._judge(beat, end, open_ended):
            scene.deadlines.drop(name)
            return
        judge = partial(self._judge, beat, end, open_ended)

        def missed() -> None:
            if objection := judge():
                self._fail(beat, objection, end.time)

        scene.deadlines.open[name] = Deadline(end.time + SAME_INSTANT + end.doubt, missed, lambda: not judge())

    def _judge(self, beat: _Beat, end: Stamp, open_ended: bool) -> Objection | None:
        scene, start = self._scene, beat.start
        near, length = scene.margins.around(SAME_INSTANT, start, end), end.time - start.time
        early = scene.margins.around(SAME_INSTANT // 2, start)
        late = min(early, length // 2)  # A sound that is nearer to its end belongs to the next beat.
        sounds = beat.display.sounds_between(start.time - early, max(end.time - near, start.time + late))
        while len(sounds) > 1 and sounds[1].start <= start.time + early:  # a key's click
            del sounds[0]
        if (
            beat.name == "explosion"
            and sounds
            and sounds[0].start < start.time
            and (sounds[0].end or end.time) <= start.time
        ):
            del sounds[0]
        if beat.volume == 0 and sounds and not beat.meddled:
            return Objection(clauses.MUTED, "silence", f"the sound {sounds[0].sound.clip}")
        if not sounds and beat.volume and beat.own and beat.name == "launch":
            return Objection(clauses.AS_LONG, "a firing sound", "silence")
        if not sounds and (beat.volume != 0 or open_ended):
            return None
        if not sounds and length > QUICK + near:
            return Objection(clauses.MUTED, f"a {beat.name} of at most {seconds(QUICK)}", seconds(length))
        if beat.name == "launch" and beat.own and (objection := self._compare(beat, sounds, length, near)):
            return objection
        if not sounds:
            scene.held(clauses.MUTED)
        if not sounds or beat.meddled:
            return None
        return self._cover(beat, sounds, end.time, near, open_ended)

    def _compare(self, beat: _Beat, sounds: list[Heard], length: int, near: int) -> Objection | None:
        """With the launches before it, which tells a skipped shot and a quiet beat that is not fixed."""
        kind = beat.display.unit, (sounds[0].sound.clip, sounds[0].installed) if sounds else None
        usual = self._usual.get(kind, sounds[0].installed if sounds else None)
        clause: Clause | None = clauses.NO_SKIP if beat.meddled else None if sounds else clauses.MUTED
        if not beat.meddled:
            self._usual.setdefault(kind, length)
        if clause and usual is not None:
            if usual - length > near or (length - usual > near and not beat.meddled):
                return Objection(clause, f"a launch of {seconds(usual)}, as before", seconds(length))
            self._scene.held(clause)
        return None

    def _cover(self, beat: _Beat, sounds: list[Heard], end: int, near: int, open_ended: bool) -> Objection | None:
        """One sound after another, each played whole, from the start of the animation to its end."""
        first, start = sounds[0], beat.start.time
        clause = clauses.AS_LONG
        for each in sounds:
            clause = clauses.SWAPPED if each.installed else clause
        colour, reached = "yellow" if beat.name == "launch" else "red", start
        for each in sounds[:1] if open_ended else sounds:
            if each.start > reached + near:
                break
            reached = each.start + each.installed if each.installed else each.end or end + 2 * near
        if reached > end + near or (reached < end - near and not open_ended):
            played = seconds(reached - start) if first.installed or sounds[-1].end else "longer"
            wanted = f"a {colour} blink for as long as {first.sound.clip} plays: {played}"
            return Objection(clause, wanted, f"it blinked for {seconds(end - start)}")
        if not open_ended:
            self._usual[beat.name] = end - start
        self._scene.held(clause, clauses.AS_LONG, *([clauses.EXPLOSION] if beat.name == "explosion" else []))
        return None

    def _fail(self, beat: _Beat, objection: Objection, time: int | None = None) -> None:
        battle = self._battle
        side = battle.sides[battle.displays.index(beat.display) ^ beat.own]
        if beat.name == "explosion" and not battle.rules.announce_sunk and side.fleets and beat.key in side.wrecks():
            objection = objection._replace(clause=clauses.SECRET if self._usual.get("explosion") else objection.clause)
        details = {"wrong_lights": (beat.key,), "time": time or beat.start.time}
        self._scene.fail(objection.clause, beat.display, objection.expected, objection.saw, **details)
