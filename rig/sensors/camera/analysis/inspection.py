"""The optical test of one unit: show the cards, make sure of the bench, and only then judge the unit."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from rig.core.errors import BenchError
from rig.core.events import DARK, Light, Lit
from rig.sensors.camera.analysis.dies import GROUPS, DieReadings, groups, judge_dies
from rig.sensors.camera.analysis.findings import Defect, Inspection, Thresholds
from rig.sensors.camera.analysis.grid import Grid, find_grid, number_bits, places
from rig.sensors.camera.analysis.pixels import CLIPPED, SATURATED, Backdrop, linear_table, peak, sample
from rig.sensors.camera.analysis.reader import KeyReader, colour_mixing, evenness_of, measure_glow, smooth_surface
from rig.sensors.camera.analysis.screen import judge_screen, read_screen
from rig.sensors.camera.analysis.unlit import area_of_keys
from rig.sensors.camera.interface import DIES, Array, Card, Frame, Panel, ScreenPattern

_WHITE = Light(255, 255, 255)
_PRIMARIES = (Light(255, 0, 0), Light(0, 255, 0), Light(0, 0, 255))
_LEAST_LEVEL = 0.08  # of the camera's full scale
_MOST_GLOW = 0.15
_MOST_DRIFT = 0.15


class _Frames(NamedTuple):
    """In the order in which they are taken."""

    dark: Array
    white: Array
    numbered: list[Array]
    dies: list[Array]
    screen: list[Array]
    white_again: Array
    dark_again: Array


def inspect_panel(
    panel: Panel, show: Callable[[Card], Frame], thresholds: Thresholds | None = None, *, gamma: float = 2.2
) -> Inspection:
    """Test every die and screen cell in at most 30 frames. `show` puts a card on the unit and returns a fresh frame.

    Raises BenchError if the frames cannot be trusted.
    """
    thresholds = thresholds or Thresholds()
    frames = _take_frames(panel, show)
    try:
        grid = find_grid(panel, linear_table(gamma), frames.dark, frames.white, frames.numbered)
    except BenchError as error:
        if np.mean(peak(frames.white) >= CLIPPED) > 0.01:
            raise BenchError(SATURATED) from error
        if not _stays_dark(panel, frames):
            raise
        return Inspection([Defect("dark", "lights: few or none of them respond")])
    _check_exposure(grid, frames)
    reader, readings, measurements = _read_dies(grid, frames)
    _check_view(reader, readings, frames, thresholds)
    defects = judge_dies(readings, thresholds)
    if grid.mirrored:
        defects.append(Defect("miswired", "lights: the rows or the columns are in reverse order"))
    screen = None
    if panel.screen_lines:
        screen = read_screen(grid, [frames.dark, *frames.screen], thresholds)
        defects += judge_screen(screen, thresholds)
    if screen:
        measurements["screen_level"] = screen.level
        measurements["screen_brightness_min"] = float(screen.brightness.min())
        measurements["screen_contrast_min"] = float(screen.contrast.min())
    sound = (readings.brightness >= thresholds.dim) & (readings.brightness <= thresholds.bright)
    reader = replace(reader, trim=np.where(sound, readings.brightness, 1))
    return Inspection(defects, measurements, readings.brightness, screen.brightness if screen else None, reader)


def _take_frames(panel: Panel, show: Callable[[Card], Frame]) -> _Frames:
    dark = show(Card(Lit(DARK, b""))).image.copy()
    backdrop = Backdrop(dark)

    def take(light: Light, lights: Iterable[int] = (), screen: ScreenPattern = ScreenPattern.DARK) -> Array:
        image = show(Card(Lit(light, bytes(list(lights))), screen)).image.copy()
        backdrop.check(image)
        return image

    return _Frames(
        dark,
        take(_WHITE, range(panel.lights)),
        [take(_WHITE, np.flatnonzero(lit)) for lit in number_bits(panel)],
        [take(die, np.flatnonzero(groups(panel) == group)) for die in _PRIMARIES for group in range(GROUPS)],
        [take(DARK, screen=pattern) for pattern in ScreenPattern if pattern and panel.screen_lines],
        take(_WHITE, range(panel.lights)),
        take(DARK),
    )


def _stays_dark(panel: Panel, frames: _Frames) -> bool:
    """Whether the keys are in plain view, and hardly any of them lit in any frame."""
    lit = max(
        np.count_nonzero(peak(cv2.absdiff(frames.dark, frame)) > 30)
        for frame in (frames.white, frames.white_again, *frames.numbered, *frames.dies)
    )
    return bool(lit < area_of_keys(panel, frames.dark) / 3)


def _check_exposure(grid: Grid, frames: _Frames) -> None:
    for frame in (frames.white, frames.white_again, *frames.numbered, *frames.dies):
        clipped = (sample(frame, grid.caps) >= CLIPPED).mean(axis=1).max(axis=1) > 0.5
        if np.count_nonzero(clipped) > 2:  # one or two are too bright by their own fault
            raise BenchError(SATURATED)
    dark, white = grid.light(frames.dark), grid.light(frames.white)
    level = float(np.percentile((white - dark).max(axis=1), 90))
    if level < _LEAST_LEVEL:
        raise BenchError("the lights are too faint in the picture to judge: lengthen the camera's exposure")
    for before, after in ((dark, frames.dark_again), (white, frames.white_again)):
        if np.median(np.abs(grid.light(after) - before)) > _MOST_DRIFT * np.median(before) + 0.005:
            raise BenchError("the same card looked different twice: the exposure or the room's light is not steady")


def _read_dies(grid: Grid, frames: _Frames) -> tuple[KeyReader, DieReadings, dict[str, float]]:
    panel, everywhere = grid.panel, np.arange(grid.panel.lights)
    dark = grid.light(frames.dark)
    numbered, shown = (np.stack([grid.light(frame) - dark for frame in run]) for run in (frames.numbered, frames.dies))
    driven = np.concatenate([number_bits(panel), np.tile(groups(panel) == np.arange(GROUPS)[:, None], (3, 1))])
    glow = measure_glow(panel, np.concatenate([numbered.mean(axis=2), shown.sum(axis=2)]), driven)
    if glow.max() > _MOST_GLOW:
        raise BenchError("the keys blur into each other: focus the camera, and clean its lens")
    deglow = np.linalg.inv(np.eye(panel.lights) + glow)
    shown = shown.reshape(3, GROUPS, panel.lights, 3)
    own = shown[:, groups(panel), everywhere]
    total = own.sum(axis=(0, 2))
    alive = total >= 0.4 * np.percentile(total, 95)
    typical = np.median(own[:, alive], axis=1)
    room = np.stack([smooth_surface(places(panel), channel, alive) for channel in dark.T], axis=1)
    unmix, evenness = np.linalg.inv(colour_mixing(typical)), evenness_of(places(panel), total, alive)
    # Each cap has its own tint; but what stands far out is a stuck die, which later readings must still show.
    room = np.where(np.abs(dark - room) < 0.3 * room, dark, room)
    reader = KeyReader(grid, frames.dark, room, deglow, unmix, evenness)
    idle = np.maximum(reader.read(frames.dark), reader.read(frames.dark_again)) / 255
    readings = DieReadings(panel, reader.shares(shown), idle, reader.shares(numbered))
    measurements = {f"{name}_level": typical[die, die] for die, name in enumerate(DIES)} | {
        "brightness_min": readings.brightness.min(),
        "brightness_max": readings.brightness.max(),
        "idle_max": idle.max(),
        "off_colour_max": readings.off_colour.max(),
        "leak_max": readings.leaks.max(),
        "evenness": evenness.min() / evenness.max(),
        "glow": glow.max(),
    }
    return reader, readings, {name: float(value) for name, value in measurements.items()}


def _check_view(reader: KeyReader, readings: DieReadings, frames: _Frames, thresholds: Thresholds) -> None:
    """A dead key still shows its cap in the room's light. A hidden one does not."""
    grid = reader.grid
    weak = readings.brightness.max(axis=1) < thresholds.dim
    if weak.all() or not weak.any():
        return
    caps = grid.light(frames.dark).mean(axis=1)
    relief = caps / np.maximum(grid.light_between(frames.dark), 1e-4) - 1
    usual_relief = np.median(relief[~weak])
    shaded = caps < 0.7 * smooth_surface(places(grid.panel), caps, ~weak)
    flat = (relief < 0.3 * usual_relief) & (usual_relief > 0.3) & (readings.idle.max(axis=1) < 0.5)
    if (hidden := np.flatnonzero(weak & (shaded | flat))).size:
        raise BenchError(f"something hides {grid.panel.cell(int(hidden[0]))} from the camera")
