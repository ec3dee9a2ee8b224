"""The only sounds are those of a shot: each beat has its clip, and the shooter sets the pace."""

from collections.abc import Mapping, Sequence
from functools import partial

from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline
from rig.judging.margins import LATEST_WORD, Stamp
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.reader.display import Display, Heard

_STRAY = clauses.ruling(clauses.EXPLOSION, "the only sounds are those of a shot")
_CLIP = clauses.ruling(clauses.EXPLOSION, "each beat plays the clip that the profile names")
_LENGTH = "a beat lasts as long as the shooter's clip, or the quiet beat, and its sound starts and stops with it"
_TIMING = clauses.ruling(clauses.AS_LONG, _LENGTH)


class Sounds:
    """It outlasts a battle. On a link that has been troubled, the beats that each console plays are not known."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._counted = [0, 0]
        self._unclaimed: list[tuple[Display, Heard]] = []
        self._lengths: dict[int, Mapping[str, int]] = {}
        self._began: dict[Display, Stamp] = {}
        self.silent_in: set[Display] = set()  # consoles whose battle was cut short

    def changed(self, display: Display) -> None:
        if len(display.sounds) > self._counted[display.unit]:
            for heard in display.sounds[self._counted[display.unit] :]:
                self._unclaimed.append((display, heard))
            self._counted[display.unit] = len(display.sounds)
            if self not in self._scene.deadlines.open and not self._claimed():
                self._await_claims()

    def beat(self, displays: Sequence[Display], clip: str, start: Stamp, end: Stamp, why: Clause | None) -> None:
        """One that is over. The leader is the first console."""
        scene, leader = self._scene, displays[0]
        quiet, lasted = leader.volume == 0, end.time - start.time
        length = (
            scene.profile.durations.quiet_beat
            if quiet
            else self._lengths[leader.unit].get(clip, scene.profile.clips[clip])
        )
        name = "quiet beat" if quiet else clip if length == scene.profile.clips[clip] else "swapped clip"
        scene.observer.durations[name].append(lasted)
        if leader.volume is not None and lasted != length and abs(lasted - length) > self._near(start, end):
            broken = why or (clauses.MUTED if quiet else clauses.AS_LONG if name == clip else clauses.SWAPPED)
            clause = clauses.ruling(broken, _LENGTH)
            scene.differ(clause, leader, f"{name} for {seconds(length)}", seconds(lasted), topic=name, time=end.time)
        for display in displays:
            if display.volume and (len(displays) == 1 or not scene.wire.changed_at):
                judge = partial(self._judge, display, clip, start, end, display is not leader)
                if judge():
                    self._expect(judge, display, end, why)

    def begin(self, displays: Sequence[Display], start: Stamp) -> None:
        """A beat is under way, so any sound that starts with it is its own to judge."""
        for display in displays:
            self._lengths[display.unit], self._began[display] = display.installed, start

    def _near(self, *stamps: Stamp) -> int:
        return self._scene.margins.around(self._scene.tolerance, *stamps)

    def _expect(
        self, judge: "partial[tuple[Clause, str, str] | None]", display: Display, end: Stamp, why: Clause | None
    ) -> None:
        def missed() -> None:
            if found := judge():
                clause = clauses.ruling(why, found[0].text) if why else found[0]
                self._scene.differ(clause, display, found[1], found[2], time=end.time)

        time = end.time + self._near(end) + self._scene.profile.durations.together
        self._scene.deadlines.open[self, display.unit, end] = Deadline(time, missed, lambda: not judge())

    def _judge(
        self, display: Display, clip: str, start: Stamp, end: Stamp, follows: bool
    ) -> tuple[Clause, str, str] | None:
        scene, lag = self._scene, self._scene.profile.durations.together * follows
        near = scene.tolerance + scene.margins.slack
        sounds = display.sounds_between(start.time - near - start.doubt, start.time + near + start.doubt + lag)
        for heard in sounds:
            if heard.sound.clip == clip:
                break
        else:
            saw = f"the sound {sounds[-1].sound.clip}" if sounds else "none that starts with the lights"
            return _CLIP if sounds else _TIMING, f"the sound {clip}", saw
        if heard.sound.volume != display.volume and not heard.sensed:
            return clauses.VOLUME, f"volume {display.volume}", f"volume {heard.sound.volume}"
        stop = min(heard.start + (heard.installed or scene.profile.clips[clip]), end.time)
        if heard.end is None or not -near - end.doubt <= heard.end - stop <= near + end.doubt + lag:
            saw = "it played on" if heard.end is None else f"it played for {seconds(heard.end - heard.start)}"
            return clauses.PACE if follows else _TIMING, f"{clip} to play for {seconds(stop - heard.start)}", saw
        if follows and display.partner and display.partner.volume != display.volume:
            scene.checks[clauses.PACE.id] += 1
        return None

    def _await_claims(self) -> None:
        deadline = Deadline(self._scene.now + LATEST_WORD, self._stray, self._claimed)
        deadline.blocking = not any(text == _STRAY.text for text, _ in self._scene.observer.differences)
        self._scene.deadlines.set(self, deadline)

    def _claimed(self) -> bool:
        self._unclaimed = [*filter(self._is_stray, self._unclaimed)]
        return not self._unclaimed

    def _is_stray(self, sound: tuple[Display, Heard]) -> bool:
        display, heard = sound
        if display.volume == 0 or (start := self._began.get(display)) is None:
            return True
        return abs(heard.start - start.time) > self._near(start) + self._scene.profile.durations.together

    def _stray(self) -> None:
        scene, (display, heard) = self._scene, self._unclaimed[0]
        if scene.now >= heard.start + LATEST_WORD:
            del self._unclaimed[0]
            if not scene.wire.changed_at and display not in self.silent_in:
                clause = clauses.ruling(clauses.MUTED, _STRAY.text) if display.volume == 0 else _STRAY
                name = heard.sound.clip
                scene.differ(clause, display, "no new sound", f"the sound {name}", time=heard.start, topic=name)
        self._await_claims()
