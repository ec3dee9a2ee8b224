"""One console in a test's hands. Every method presses real keys, and the oracle judges all that follows."""

from collections.abc import Iterable
from typing import NamedTuple

from rig.core.cells import Cell
from rig.core.errors import InputError, suggest
from rig.core.events import InstallClip, Light, Press, Release, Turn
from rig.engine.fleets import FleetPlan, cells_of, make_fleet
from rig.files.words import fold, quoted
from rig.harness.session import Session
from rig.products.oceanbattle.face import CELLS, DIAL, LOUDEST, key_of
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.model.placing import Editor, Method, Placing
from rig.products.oceanbattle.model.stage import Stage
from rig.products.oceanbattle.model.title import Booting, Title
from rig.products.oceanbattle.oracle import OceanBattleOracle
from rig.products.oceanbattle.oracle.hands import DETENT
from rig.products.oceanbattle.profile import LOOKS, Profile
from rig.products.oceanbattle.reading import detents_to

# The manual's words for some looks.
LOOK_NAMES = {
    **{look: look for look in ("dark", *LOOKS)},
    "flashing yellow": "armed",
    "pulsing white": "selected",
    "solid yellow": "called",
    "white": "ship",
    "red": "hit",
    "green": "miss",
}
LONGEST_TURN = 24 * 3_600_000  # the oracle has its own deadlines, so this is only a backstop


def read_look(typed: str) -> str:
    if fold(typed) not in LOOK_NAMES:
        raise InputError(f"no look {quoted(typed)}; {suggest(typed, LOOK_NAMES)}")
    return LOOK_NAMES[fold(typed)]


class KeyState(NamedTuple):
    """`look` is None for a light that the profile does not know."""

    cell: Cell
    light: Light
    look: str | None

    def looks(self, name: str) -> bool:
        return self.look == read_look(name)

    def __repr__(self) -> str:
        return f"<{self.cell} {self.look or self.light}>"


class Console:
    def __init__(self, session: Session, unit: int, profile: Profile) -> None:
        assert isinstance(session.oracle, OceanBattleOracle)
        self.session, self.unit = session, unit
        self._oracle, self._profile = session.oracle, profile
        durations = profile.durations
        self._pause = max(durations.press, durations.response) + durations.frame + 1

    def __repr__(self) -> str:
        return f"<{self._oracle.who(self.unit)}: {' / '.join(self.screen)}>"

    @property
    def stage(self) -> Stage:
        return self._oracle.stage(self.unit)

    @property
    def screen(self) -> list[str]:
        return [line.strip() for line in self.session.panel(self.unit).screen if line.strip()]

    def shows(self, text: str) -> bool:
        """Whether the text is on one of the screen's lines."""
        return any(text.casefold() in line.casefold() for line in self.screen)

    def key(self, cell: Cell | str) -> KeyState:
        number = key_of(cell)
        light = self.session.panel(self.unit).lights[number]
        return KeyState(CELLS[number], light, self._profile.look(light, sensed=True))

    def power_on(self) -> None:
        self.session.power(self.unit)
        self.session.wait(0)
        self.session.settle()
        self.session.wait_until(lambda: not isinstance(self.stage, Booting), LONGEST_TURN)

    def power_off(self) -> None:
        self.session.power(self.unit, on=False)
        self.session.settle()

    def install(self, clip: str, length: int) -> None:
        """Swap a clip for one of this many ms."""
        if clip not in self._profile.clips:
            raise InputError(f"no clip {quoted(clip)}; {suggest(clip, self._profile.clips)}")
        self.session.note(f"install {clip} of {length / 1000:g} s", self.unit)
        self.session.act(self.unit, InstallClip(clip, length))

    def press(self, cell: Cell | str) -> None:
        key = key_of(cell)
        self._act(f"press {CELLS[key]}", Press(key, self._profile.durations.press))

    def hold(self, cell: Cell | str) -> None:
        self._act(f"hold {CELLS[key_of(cell)]}", Press(key_of(cell), None))

    def release(self, cell: Cell | str) -> None:
        self._act(f"release {CELLS[key_of(cell)]}", Release(key_of(cell)))

    def push(self) -> None:
        self._act("push dial", Press(DIAL, self._profile.durations.press))

    def turn(self, detents: int) -> None:
        if not detents:
            return
        self.session.note(f"turn dial {detents}", self.unit)
        for _ in range(abs(detents)):
            self.session.act(self.unit, Turn(1 if detents > 0 else -1))
            self.session.wait(DETENT + self._profile.durations.frame + 1)
        self.session.settle()

    def fire(self, cell: Cell | str) -> None:
        """Two presses, and then wait until the shot has played out. Under Salvo, that is after the volley's last."""
        self.press(cell)
        self.press(cell)
        self.session.wait_until(lambda: not self.in_shot, LONGEST_TURN)
        self.session.settle()

    @property
    def in_shot(self) -> bool:
        return isinstance(stage := self.stage, Fighting) and stage.battle.phase != "calling"

    def set_volume(self, level: int) -> None:
        if not 0 <= level <= LOUDEST:
            raise InputError(f"the volume is 0 to {LOUDEST}, not {level}")
        if not isinstance(self.stage, Title):
            raise InputError("the volume is set on the title screen")
        self.turn(level - self.stage.seat.volume)

    def choose(self, item: str | int) -> None:
        """Turn to a menu's item and push. It is named as in the profile, such as "solo" or 8, or by its label."""
        self.point_at(item)
        self.push()

    def point_at(self, item: str | int) -> None:
        self.turn(detents_to(self._profile, self.screen, str(item)))

    def pick_ship(self, name: str) -> None:
        if not isinstance(editor := self.stage, Editor):
            raise InputError(f"no ship can be picked now; the screen shows {' / '.join(self.screen)}")
        names = [fold(each) for each in editor.yard.unplaced]
        if fold(name) not in names:
            raise InputError(f"no ship {quoted(name)} is waiting to be placed; {suggest(name, editor.yard.unplaced)}")
        self.turn(names.index(fold(name)) - names.index(fold(editor.ship)))

    def place_ship(self, name: str, cells: str | Iterable[Cell | str]) -> None:
        """`cells` are listed, or are the ends, as "A1-A3". The console decides whether the ship is legal."""
        self.pick_ship(name)
        assert isinstance(self.stage, Editor)
        for cell in cells_of(self.stage.yard.setup.rules, cells):
            self.press(cell)
        self.push()

    def place_fleet(self, fleet: FleetPlan | None = None) -> None:
        """By hand, or by auto if there is no fleet. It stops short of Ready."""
        if not isinstance(stage := self.stage, Placing):
            raise InputError(f"no fleet can be placed now; the screen shows {' / '.join(self.screen)}")
        if fleet is None:
            self.choose("auto")
            self.choose("ok")
            return
        ships = make_fleet(stage.yard.setup.rules, fleet)
        if isinstance(stage, Method):
            self.choose("manual")
        for ship in ships:
            self.place_ship(ship.name, sorted(ship.cells))

    def _act(self, words: str, action: Press | Release) -> None:
        session = self.session
        session.note(words, self.unit)
        session.act(self.unit, action)
        session.wait(self._pause)
        session.settle()
