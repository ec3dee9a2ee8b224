"""The conventions that any profile may pin one by one: some looks, the aim's time, and the launch's sound and beat."""

from rig.judging.clauses import Clause
from rig.judging.margins import Stamp
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.aiming import Aim
from rig.products.oceanbattle.judge.manual.battle import Battle
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.manual import QUICK, SAME_INSTANT
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import NAMES
from rig.products.oceanbattle.reader.page import SHOTS

_FADE = clauses.ruling(clauses.FADE, "the aim lasts as long as the profile says")
_QUIET = clauses.ruling(clauses.MUTED, "with the volume off a beat lasts as long as the profile says")
_CLIP = clauses.ruling(clauses.EXPLOSION, "each beat plays the clip that the profile names")


class Pins(Listener):
    """A profile that pins every screen has its looks and beats checked more closely elsewhere."""

    def __init__(self, scene: Scene, battle: Battle) -> None:
        self._scene, self._battle, self._profile = scene, battle, scene.profile
        self._armed = Stamp(0)
        self._launch: tuple[Stamp, int | None] | None = None

    def aimed(self, before: Aim, aim: Aim) -> None:
        battle, scene, durations = self._battle, self._scene, self._profile.durations
        display = battle.leaders[battle.shooter]
        if aim.key is not None:
            shown = aim.key != before.key
            self._armed = display.stamp if shown else Stamp(aim.since, durations.response)
            self._armed = self._armed if aim.sure else Stamp(aim.since, QUICK)
            if shown and not scene.exact:
                self._check_look(display, aim.key, "armed", clauses.ARM)
                flashing = battle.aiming.flashing if battle.aiming else ()
                for key in [each for each in battle.target.misses[:-1] if each not in flashing][:1]:
                    if not battle.rules.salvo:
                        self._check_look(display, key, "miss", clauses.COLOURS)
        elif aim.sure and aim.cause is None and aim.calls == before.calls and display.stamp.time == scene.now:
            lasted = display.stamp.time - self._armed.time
            scene.observer.durations["aim"].append(lasted)
            near = scene.margins.around(durations.aim_tolerance, display.stamp, self._armed)
            if durations.aim and abs(lasted - durations.aim) > near:
                scene.differ(_FADE, display, f"the aim to fade after {seconds(durations.aim)}", seconds(lasted))

    def launched(self, player: int, key: int) -> None:
        battle, display = self._battle, self._battle.leaders[player]
        self._launch = None
        if not (self._scene.exact or battle.rules.salvo) and battle.views[player] == SHOTS:
            self._check_look(display, key, "firing", clauses.FIRE)
            if len({(each.volume, *each.installed.items()) for each in battle.displays}) == 1:
                self._launch = display.stamp, display.volume

    def touched(self, display: Display, touch: object) -> None:
        self._launch = None

    def landed(self, player: int, key: int, *, hit: bool, wreck: bool) -> None:
        if self._launch is None:
            return
        (start, volume), self._launch = self._launch, None
        scene, display, quiet = self._scene, self._battle.leaders[player], self._profile.durations.quiet_beat
        lasted, clip = display.stamp.time - start.time, self._profile.beats.get("launch")
        heard = [each.sound.clip for each in display.sounds_between(start.time - SAME_INSTANT, display.stamp.time - 1)]
        if volume == 0 and quiet and abs(lasted - quiet) > scene.margins.around(scene.tolerance, start, display.stamp):
            scene.differ(_QUIET, display, f"a launch of {seconds(quiet)}", seconds(lasted))
        if heard and clip and clip not in heard:
            scene.differ(_CLIP, display, f"the sound {clip}", f"the sound {heard[0]}")

    def _check_look(self, display: Display, key: int, name: str, beside: Clause) -> None:
        if name in self._profile.looks and display.palette.looks[display.codes[key]] != NAMES.index(name):
            clause = clauses.ruling(beside, "each key has the look that the profile pins")
            wanted, saw = f"{name} as {self._profile.looks[name]}", str(display.light(key))
            self._scene.differ(clause, display, wanted, saw, topic=f"{name} shown as {saw}", wrong_lights=(key,))
