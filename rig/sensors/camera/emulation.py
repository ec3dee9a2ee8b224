"""What a camera would see of an emulated console.

For speed the console's face is lit on a small canvas, which is then warped into the frame.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from math import ceil, hypot

from rig.core.errors import InputError, require_extra
from rig.core.events import DARK, Lit
from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.faults import CameraFault, LedFault, OpticalFault, ScreenFault
from rig.sensors.camera.interface import Array, Card, Frame, Panel, ScreenPattern

require_extra("cv2", "camera")

import cv2  # noqa: E402
import numpy as np  # noqa: E402

from rig.sensors.camera.shutter import Shutter  # noqa: E402

_PITCH, _CELL_WIDTH, _CELL_HEIGHT = 8, 3, 4  # canvas pixels
_CAP = np.array([0, 0.8, 1, 1, 1, 1, 0.8, 0])
_BODY, _KEY, _GLASS, _TABLE = 0.25, 0.55, 0.1, 0.06  # shares of the room's light that they reflect
_DIE_SPREAD = 0.05
_EXPOSURE_MOMENTS = np.arange(4) * 1.5  # ms before a frame's time
_NOISE_FRAMES_APART = 4096
_VIEWS_KEPT = 64


class Optics:
    """One unit before one camera.

    The seed draws the unit's spread, its pose and the fixture's conditions. `rotation`, in degrees, and `conditions`
    pin those. Each `take` of the same unit has other noise.
    """

    def __init__(
        self,
        panel: Panel,
        seed: int = 0,
        faults: Iterable[OpticalFault] = (),
        *,
        size: tuple[int, int] = (320, 240),
        rotation: float | None = None,
        conditions: Conditions | None = None,
        take: int = 0,
    ) -> None:
        self.conditions = conditions or Conditions.draw(seed)
        self.panel, self._size = panel, size
        self._faults = list(faults)
        for fault in self._faults:
            _validate(fault, panel)
        self._chance = np.random.default_rng(seed)
        self._colours = np.zeros((panel.lights, 3))
        self._periods, self._since = np.zeros(panel.lights), np.zeros(panel.lights)
        self._pulsing = np.zeros(panel.lights, bool)
        self._screen = ScreenPattern.DARK
        self._frames, self._take = 0, take
        self._last: Array | None = None
        self._views: dict[Hashable, Array] = {}
        self._lay_out()
        self._draw_unit()
        self._draw_pose(rotation)
        self._draw_light()
        self._draw_sensor()

    def set_lights(self, time: int, lit: Lit) -> None:
        """A blink or pulse starts at its brightest."""
        lights = list(lit.numbers)
        self._colours[lights] = np.array(lit.light[:3]) / 255
        self._periods[lights] = 0 if lit.light.pattern == "steady" else lit.light.period
        self._pulsing[lights] = lit.light.pattern == "pulse"
        self._since[lights] = time

    def set_screen(self, pattern: ScreenPattern) -> None:
        self._screen = pattern

    def show(self, card: Card, time: int = 0) -> Frame:
        """Put up a card and take a frame, with no firmware in between."""
        self.set_lights(time, Lit(DARK, bytes(range(self.panel.lights))))
        self.set_lights(time, card.lit)
        self.set_screen(card.screen)
        return self.render(time)

    def render(self, time: int) -> Frame:
        trouble: dict[str, float] = {
            fault.kind: fault.severity
            for fault in self._faults
            if isinstance(fault, CameraFault) and fault.holds(self._frames)
        }
        self._frames += 1
        if "frozen" in trouble and self._last is not None:
            return Frame(time, self._last)
        drive = self._drive(time)
        scene = (drive.tobytes(), self._screen, *trouble.items())
        if self.conditions.flicker or self.conditions.scan:
            self._shutter.advance()
            self._views.clear()
        if scene not in self._views:  # A game has few scenes, and shows each in many frames.
            if len(self._views) == _VIEWS_KEPT:
                del self._views[next(iter(self._views))]
            self._views[scene] = self._view(drive, trouble)
        image = self._views[scene]
        # Any stretch of one long run of noise is fresh enough, and costs nothing to draw.
        offset = (self._frames * 1237 + self._take * 1001) % _NOISE_FRAMES_APART
        noise = self._noise[offset : offset + image.size].reshape(image.shape)
        self._last = self._compress(cv2.add(image, noise, dtype=cv2.CV_8U))
        return Frame(time, self._last)

    def _view(self, drive: Array, trouble: Mapping[str, float]) -> Array:
        width, height = self._size
        exposure = 1 + 7 * trouble.get("saturated", 0)
        light = self._light_face(drive)
        veil = self.conditions.bloom / 4 * np.array(cv2.mean(light)[:3], np.float32)
        room = self._shutter.room_gain(self._depth)
        face = self._develop(cv2.add(light + self._unlit * cv2.merge([room] * 3), (*veil.tolist(), 0)) * exposure)
        table = self._room * _TABLE * self._shutter.room_gain(np.linspace(0, 1, height, dtype=np.float32))
        image = cv2.resize(self._develop((table[:, None, None] + veil) * exposure), self._size)
        shift = 2 * _PITCH * trouble.get("moved", 0)
        sources = _fixed_point(self._sources - np.array([0.8, 0.6], np.float32) * shift) if shift else self._at_rest
        cv2.remap(face, *sources, cv2.INTER_LINEAR, image, cv2.BORDER_TRANSPARENT)
        image[:, : round(width * trouble.get("covered", 0))] = 4
        if amount := self.conditions.sharpening:
            image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (5, 5), 0), -amount, 0)
        return image

    def _develop(self, light: Array) -> Array:
        return cv2.LUT(cv2.convertScaleAbs(cv2.pow(light, 1 / self._gamma), alpha=255), self._tones)

    def _compress(self, image: Array) -> Array:
        if not self.conditions.jpeg:
            return image
        packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, self.conditions.jpeg])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))

    def _lay_out(self) -> None:
        panel = self.panel
        screen_height, screen_width = panel.screen_lines * _CELL_HEIGHT, panel.screen_characters * _CELL_WIDTH
        self._width = max(panel.columns * _PITCH, screen_width) + 2 * _PITCH
        self._grid_top = _PITCH + (screen_height + _PITCH if screen_height else 0)
        self._height = self._grid_top + (panel.rows + 1) * _PITCH
        self._grid_left = (self._width - panel.columns * _PITCH) // 2
        left = (self._width - screen_width) // 2
        self._glass = (slice(_PITCH, _PITCH + screen_height), slice(left, left + screen_width))

    def _draw_unit(self) -> None:
        panel, chance = self.panel, self._chance
        batch = chance.normal(1, 0.04, 3).clip(0.88, 1.12)
        self._strength = batch * chance.normal(1, _DIE_SPREAD, (panel.lights, 3))
        down = _caps(self._height, self._grid_top, panel.rows)
        across = _caps(self._width, self._grid_left, panel.columns)
        self._albedo = _BODY + down @ (chance.normal(_KEY, 0.015, (panel.rows, panel.columns)) - _BODY) @ across.T
        if panel.screen_lines:
            self._albedo[tuple(slice(side.start - 1, side.stop + 1) for side in self._glass)] = _GLASS
        glow = chance.uniform(0.04, 0.1)
        self._down, self._across = (
            (caps + glow * cv2.GaussianBlur(caps, (1, 0), 0, sigmaY=0.7 * _PITCH)).astype(np.float32)
            for caps in (down, across)
        )
        self._across = np.kron(self._across.T, np.eye(3, dtype=np.float32))
        self._cells = chance.normal(chance.uniform(0.6, 0.8), 0.015, (panel.screen_lines, panel.screen_characters))
        for fault in self._faults:
            if isinstance(fault, ScreenFault):
                self._cells[np.ix_(fault.lines, fault.characters)] *= 1 - fault.severity

    def _draw_pose(self, rotation: float | None) -> None:
        chance, size = self._chance, np.array(self._size)
        angle = chance.uniform(0, 360)
        turn = np.radians(angle if rotation is None else rotation)
        half = np.array([self._width, self._height]) / 2
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half
        tilted = corners * (1 + corners / half @ chance.uniform(-0.06, 0.06, 2))[:, None]
        turned = tilted @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        scale = chance.uniform(0.9, 0.96) * min(self._size) / 2 / hypot(*half)
        seen = turned * scale + size * (0.5 + chance.uniform(-0.01, 0.01, 2))
        pose = cv2.getPerspectiveTransform((corners + half).astype(np.float32), seen.astype(np.float32))
        axis = (size * (0.5 + chance.uniform(-0.02, 0.02, 2))).astype(np.float32)
        x, y = _pixel_places(*self._size, axis)
        stretch = 1 + (x * x + y * y) * (self.conditions.barrel / (hypot(*self._size) / 2) ** 2)
        straight = cv2.merge([x * stretch + axis[0], y * stretch + axis[1]])
        self._sources = cv2.perspectiveTransform(straight, np.linalg.inv(pose))
        self._at_rest = _fixed_point(self._sources)
        canvas = cv2.merge(_pixel_places(self._width, self._height, np.zeros(2, np.float32)))
        self._depth = cv2.perspectiveTransform(canvas, pose)[..., 1] / self._size[1]

    def _draw_light(self) -> None:
        chance, conditions = self._chance, self.conditions
        # The exposure is set to keep white in range, as far as the plan's limits on a die's level allow.
        white = (1 + 2 * conditions.overlap) * (1 + 4 * conditions.bleed) * (1 + conditions.bloom)
        self._room, level = chance.uniform(0.07, 0.13), chance.uniform(0.34, np.clip(0.7 / white, 0.34, 0.42))
        y, x = np.meshgrid(np.linspace(-1, 1, self._height), np.linspace(-1, 1, self._width), indexing="ij")
        lamp, lean = (1 + slopes[0] * x + slopes[1] * y for slopes in chance.uniform(-1, 1, (2, 2)) * [[0.2], [0.08]])
        lens = lean * (1 - chance.uniform(0.03, 0.12) * (x * x + y * y))
        spot = chance.uniform(-0.8, 0.8, 2)
        away = np.hypot((x - spot[0]) * self._width, (y - spot[1]) * self._height) / 2 / _PITCH
        glare = conditions.glare * level * np.exp(-((away / conditions.glare_width) ** 2) / 2)
        self._unlit = np.dstack([(self._room * self._albedo * lamp + glare) * lens] * 3).astype(np.float32)
        self._gain = np.dstack([level * lens] * 3).astype(np.float32)
        self._bloom_width = chance.uniform(1, 3) * _PITCH

    def _draw_sensor(self) -> None:
        chance, conditions = self._chance, self.conditions
        self._gamma = conditions.gamma
        tones = np.linspace(0, 1, 256)
        bent = tones + conditions.contrast * (tones * tones * (3 - 2 * tones) - tones)
        self._tones = np.rint(255 * bent).astype(np.uint8)
        # Green overlaps both of the others, which overlap each other less. The columns are in the frame's order.
        overlaps = np.array([[0, 1, 0.3], [1, 0, 1], [0.3, 1, 0]]) * chance.uniform(0.5, 1, (3, 3))
        self._filters = (np.eye(3) + conditions.overlap * overlaps)[:, ::-1]
        self._shutter = Shutter(conditions, self.panel.rows, chance)
        count = 3 * self._size[0] * self._size[1] + _NOISE_FRAMES_APART
        self._noise = np.rint(chance.standard_normal(count, np.float32) * chance.uniform(1, 2)).astype(np.int8)

    def _light_face(self, drive: Array) -> Array:
        light = self._light_keys(drive)
        if self._screen != ScreenPattern.DARK:
            odd = np.indices(self._cells.shape).sum(axis=0) % 2
            lit = {ScreenPattern.LIT: 1, ScreenPattern.CHEQUER: 1 - odd, ScreenPattern.INVERSE: odd}[self._screen]
            light[self._glass] += (self._cells * lit).repeat(_CELL_HEIGHT, 0).repeat(_CELL_WIDTH, 1)[..., None]
        light *= self._gain
        coarse = cv2.resize(light, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        haze = cv2.GaussianBlur(coarse, (0, 0), self._bloom_width / 4, borderType=cv2.BORDER_CONSTANT)
        return cv2.scaleAdd(cv2.resize(haze, (self._width, self._height)), self.conditions.bloom, light)

    def _light_keys(self, drive: Array) -> Array:
        """Light that bleeds into the row above or below is scanned with the row that it came from."""
        rows, columns, bleed = self.panel.rows, self.panel.columns, self.conditions.bleed
        keys = np.zeros((rows + 2, columns + 2, 3), np.float32)
        keys[1:-1, 1:-1] = (self._emit(drive) @ self._filters).reshape(rows, columns, 3)
        along = keys[1:-1, 1:-1] + bleed * (keys[1:-1, :-2] + keys[1:-1, 2:])
        row, middle = np.arange(rows)[:, None], _PITCH // 2
        depth = self._depth[self._grid_top + middle :: _PITCH, self._grid_left + middle :: _PITCH][:rows, :columns]
        above, below = (self._shutter.scan_gain(row + way, depth)[..., None] for way in (-1, 1))
        across = bleed * (keys[:-2, 1:-1] * above + keys[2:, 1:-1] * below)
        if not self.conditions.scan:
            return self._spread(along + across)
        row_at = ((np.arange(self._height)[:, None] - self._grid_top) // _PITCH).astype(np.float32)
        light: Array = self._spread(along) * cv2.merge([self._shutter.scan_gain(row_at, self._depth)] * 3)
        light += self._spread(across)
        return light

    def _spread(self, keys: Array) -> Array:
        light: Array = self._down @ (keys.astype(np.float32).reshape(self.panel.rows, -1) @ self._across)
        return light.reshape(self._height, self._width, 3)

    def _drive(self, time: int) -> Array:
        if not self._periods.any():
            return self._colours.copy()
        turn = (time - _EXPOSURE_MOMENTS[:, None] - self._since).clip(0) / self._periods.clip(1) % 1
        share = np.where(self._pulsing, (1 + np.cos(2 * np.pi * turn)) / 2, turn < 0.5).mean(axis=0)
        drive: Array = self._colours * np.where(self._periods > 0, share, 1)[:, None]
        return drive

    def _emit(self, drive: Array) -> Array:
        columns = self.panel.columns
        for fault in self._faults:
            if not isinstance(fault, LedFault):
                continue
            light, dies = fault.light, np.arange(3) if fault.die is None else np.array([fault.die])
            severity = (0.6 if fault.kind == "dim" else 1) if fault.severity is None else fault.severity
            driven = drive[light, dies]
            match fault.kind:
                case "dead" | "dim":
                    drive[light, dies] *= 1 - severity
                case "dead row":
                    drive[light - light % columns :][:columns, dies] *= 1 - severity
                case "dead column":
                    drive[light % columns :: columns, dies] *= 1 - severity
                case "stuck":
                    drive[light, dies] = np.maximum(driven, severity)
                case "wrong colour":
                    drive[light, dies] -= severity * driven
                    drive[light, (dies + 1) % 3] += severity * driven
                case "short":
                    beside = light - 1 if (light + 1) % columns == 0 else light + 1
                    other = beside if fault.other is None else fault.other
                    drive[light, dies] = np.maximum(driven, severity * drive[other, dies])
                    drive[other, dies] = np.maximum(drive[other, dies], severity * driven)
        emitted: Array = drive * self._strength
        return emitted


class EmulatedCamera:
    """A `Camera` on a virtual clock. `run_until` must bring the bench, and so the optics, up to the time given."""

    def __init__(
        self, optics: Optics, now: Callable[[], int], run_until: Callable[[int], object], rate: float = 60
    ) -> None:
        self._optics, self._now, self._run_until = optics, now, run_until
        self.interval = 1000 / rate
        self._frame = 0

    def capture(self) -> Frame:
        self._frame = max(self._frame, ceil(self._now() / self.interval))
        return self.read()

    def read(self) -> Frame:
        self._frame = max(self._frame + 1, int(self._now() / self.interval) + 1)
        time = ceil(self._frame * self.interval)
        self._run_until(time)
        return self._optics.render(time)

    def close(self) -> None:
        """There is no device to release."""


def _fixed_point(places: Array) -> tuple[Array, Array]:
    return cv2.convertMaps(places, np.empty(0), cv2.CV_16SC2)


def _pixel_places(width: int, height: int, origin: Array) -> list[Array]:
    x, y = (np.arange(length, dtype=np.float32) - start for length, start in zip((width, height), origin, strict=True))
    return list(np.meshgrid(x, y))


def _caps(length: int, start: int, keys: int) -> Array:
    """How much of each key's cap lies on each pixel along one side of the canvas."""
    caps = np.zeros((length, keys))
    caps[start : start + keys * _PITCH] = np.kron(np.eye(keys), _CAP[:, None])
    return caps


def _validate(fault: OpticalFault, panel: Panel) -> None:
    if fault.severity is not None and not 0 <= fault.severity <= 1:
        raise InputError(f"a fault's severity is from 0 to 1, not {fault.severity}")
    if isinstance(fault, LedFault):
        if any(light is not None and not 0 <= light < panel.lights for light in (fault.light, fault.other)):
            raise InputError(f"the lights are numbered from 0 to {panel.lights - 1}: {fault}")
        if fault.die not in (None, 0, 1, 2):
            raise InputError(f"the dies are numbered from 0 to 2, not {fault.die}")
    if isinstance(fault, ScreenFault):
        sides = ((fault.lines, panel.screen_lines), (fault.characters, panel.screen_characters))
        if not all(cells and cells[0] in range(most) and cells[-1] in range(most) for cells, most in sides):
            raise InputError(f"the screen has {panel.screen_lines} lines of {panel.screen_characters}: {fault}")
