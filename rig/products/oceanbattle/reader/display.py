"""All that one console shows, and what it has shown of its set-up."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from rig.core.events import Light, Sound
from rig.core.findings import Picture
from rig.judging.margins import Stamp
from rig.products.oceanbattle.face import CELLS, GRID, Board, board_at
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.reader.lights import ARMED, SELECTED, SHIP, Palette, showing
from rig.products.oceanbattle.reader.page import page_of
from rig.products.oceanbattle.setup import Setup

Stage = Literal["off", "booting", "title", "setup", "placing", "battle", "end"]


class Heard(Struct, gc=False):
    """`installed` is the clip's length, if the rig put it there."""

    sound: Sound
    start: int
    installed: int | None
    sensed: bool
    end: int | None = None


class Display:
    """`settings` has each value as it was last shown or chosen. `asked` is when it was pushed on the title screen.

    From placing on, `setup` and `board` are those of the game, and `host` is the console that chose them.
    `paged` and `sounded` say whether the change that is being read has a new screen, and a new sound.
    """

    def __init__(self, unit: int, profile: Profile, palette: Palette) -> None:
        self.unit, self._profile, self.palette = unit, profile, palette
        self.installed: Mapping[str, int] = {}
        self.sounds: list[Heard] = []
        self.sounding = self.sounded = False
        self.stamp = Stamp(0)
        self.views = 0  # how often the screen has gone from one board to the other
        self._white = bytearray(), board_at(GRID), frozenset[int]()
        self.power(0, on=False)

    def power(self, time: int, *, on: bool) -> None:
        self.codes, self.kinds = bytearray(len(CELLS)), bytearray(len(CELLS))
        self.shown: tuple[str, ...] = ()
        self.paged = True
        self.page = page_of(self._profile, ())
        self.stage: Stage = "booting" if on else "off"
        self.volume: int | None = self._profile.volume
        self.aim_period = 0
        self.hear(time, None, sensed=False)
        self.forget()

    def forget(self) -> None:
        self.settings: dict[str, str] = {}
        self.asked: int | None = None
        self.chose = False
        self.setup: Setup | None = None
        self.board: Board = board_at(GRID)
        self.host: Display | None = None
        self.guest: Display | None = None

    @property
    def partner(self) -> "Display | None":
        return self.guest if self.host is self else self.host

    @property
    def picture(self) -> Picture:
        return Picture(tuple(map(self.palette.lights.__getitem__, self.codes)), self.shown)

    @property
    def white(self) -> frozenset[int]:
        if self._white[0] != self.kinds or self._white[1] is not self.board:
            keys = frozenset(showing(self.kinds, SHIP) + showing(self.kinds, SELECTED))
            self._white = self.kinds.copy(), self.board, keys & self.board.inside
        return self._white[2]

    def light(self, key: int) -> Light:
        return self.palette.lights[self.codes[key]]

    def is_fast(self, key: int) -> bool:
        """Whether a key flashes yellow, and faster than the last aim did."""
        return self.kinds[key] == ARMED and self.palette.lights[self.codes[key]].period < 0.9 * self.aim_period

    def hear(self, time: int, sound: Sound | None, *, sensed: bool) -> None:
        if self.sounding:
            self.sounds[-1].end, self.sounding = time, False
        if sound and (sound.volume or sensed):
            self.sounds.append(Heard(sound, time, self.installed.get(sound.clip), sensed))
            self.sounding = self.sounded = True

    def sounds_between(self, first: int, last: int) -> list[Heard]:
        """Those that started then."""
        found: list[Heard] = []
        for each in reversed(self.sounds):
            if each.start < first:
                break
            if each.start <= last:
                found.insert(0, each)
        return found

    def lit_square(self) -> tuple[int, int] | None:
        """The size and origin of the lit keys, if they make a square."""
        lit = bytes(map(bool, self.kinds))
        origin, size = lit.find(1), round(lit.count(1) ** 0.5)
        if not 0 < size <= GRID - max(divmod(origin, GRID)) or lit.count(1) != size * size:
            return None
        return (size, origin) if all(map(lit.__getitem__, board_at(size, origin).cell)) else None
