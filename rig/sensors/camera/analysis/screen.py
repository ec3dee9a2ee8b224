"""Finds the screen by its test patterns, and judges each character cell. The screen is upright beside the grid."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.findings import Defect, Thresholds
from rig.sensors.camera.analysis.grid import Grid
from rig.sensors.camera.analysis.pixels import CLIPPED, LEAST_LIGHT, in_frame, peak, sample
from rig.sensors.camera.analysis.reader import evenness_of
from rig.sensors.camera.analysis.unlit import shows_glass
from rig.sensors.camera.interface import Array

LEAST_CELL = 2.5  # pixels
_LIKE_GLASS = 1.6  # a factor, either way
_HIDDEN = "part of the screen is hidden from the camera, outside its view or under glare: clear its view"


class ScreenReadings(NamedTuple):
    """By line and character. `brightness` is a share of a typical cell's, which is `level` of the full scale."""

    brightness: Array
    contrast: Array
    level: float
    centres: Array
    """Each cell's x and y in the picture."""


class _Span(NamedTuple):
    """A run of cells along one axis of the unit's face."""

    start: float
    end: float
    cells: int

    def points(self, each: int = 1) -> Array:
        return np.linspace(self.start, self.end, 2 * self.cells * each + 1)[1::2]

    def widened(self, before: float, after: float) -> "_Span":
        pitch = (self.end - self.start) / self.cells
        return _Span(self.start - before * pitch, self.end + after * pitch, round(self.cells + before + after))


def read_screen(
    grid: Grid, frames: Sequence[Sequence[Array]], flicker: float, thresholds: Thresholds
) -> ScreenReadings | None:
    """`frames` has some of each pattern, in order. `flicker` is the room's. None if the screen shows nothing."""
    dark, lit, chequer, inverse = (_mean_light(grid, each) for each in frames)
    gained, swing = lit - dark, chequer - inverse
    spans = _find_lit_part(grid, _off_the_keys(grid, gained - 3 * flicker * dark), gained, swing)
    if spans is None:
        if not shows_glass(frames[0][0], grid.panel.screen_lines * grid.panel.screen_characters * LEAST_CELL**2 / 2):
            raise BenchError("the camera cannot see the screen: check its aim, and that nothing covers it")
        return None
    across, down = _add_dead_edges(grid, dark, gained, *spans)
    centres = _pixels(grid, across.points(), down.points())
    if not in_frame(centres, dark):
        raise BenchError(_HIDDEN)
    if across.cells > 1 and np.linalg.norm(centres[0, 1] - centres[0, 0]) < LEAST_CELL:
        raise BenchError("the screen's characters are too small for the camera: move it closer")
    if np.mean(sample(peak(frames[1][0]), centres) >= CLIPPED) > 0.02:
        raise BenchError("the camera is saturated by the screen: shorten its exposure")
    light, idle = sample(gained, centres), sample(dark, centres)
    # Held against the brightest cells, so that a dim majority does not pass for typical.
    alive = light > 0.7 * np.percentile(light[light > 0], 95)
    level = float(np.median(light[alive]))
    line, character = np.indices(light.shape)
    evenness = evenness_of(np.stack([line.ravel(), character.ravel()], axis=1), light.ravel(), alive.ravel())
    brightness = light / level / evenness.reshape(light.shape)
    weak = brightness < thresholds.screen_dim
    if weak.any() and np.mean(_like_the_rest(idle, weak, alive, level)) < 0.5:
        raise BenchError(_HIDDEN)
    contrast = sample(swing, centres) * (-1) ** (line + character) / np.maximum(light, LEAST_LIGHT)
    return ScreenReadings(brightness, contrast * np.sign(np.median(contrast[alive])), level, centres)


def judge_screen(readings: ScreenReadings | None, thresholds: Thresholds) -> list[Defect]:
    if readings is None:
        return [Defect("screen", "screen: it does not show its test patterns")]
    weak = readings.brightness < thresholds.screen_dim
    faulty = weak | (readings.contrast < thresholds.screen_contrast)
    count, labels = cv2.connectedComponents(faulty.astype(np.uint8))
    defects = []
    for label in range(1, count):
        cells = np.argwhere(labels == label)
        where = f"{_range('line', cells[:, 0])}, {_range('character', cells[:, 1])}"
        what = "dead or dim" if weak[labels == label].any() else "not following the pattern"
        defects.append(Defect("screen", f"screen: {where}: {what}", cells=tuple((y, x) for y, x in cells.tolist())))
    return defects


def _mean_light(grid: Grid, frames: Sequence[Array]) -> Array:
    mean: Array = reduce(cv2.add, (cv2.LUT(peak(frame), grid.table / len(frames)) for frame in frames))
    return mean


def _range(noun: str, indexes: Array) -> str:
    first, last = indexes.min() + 1, indexes.max() + 1
    return f"{noun} {first}" if first == last else f"{noun}s {first}–{last}"


def _pixels(grid: Grid, xs: Array, ys: Array) -> Array:
    return grid.projection.to_pixels(np.stack(np.meshgrid(xs, ys), axis=-1))


def _like_the_rest(idle: Array, weak: Array, alive: Array, level: float) -> Array:
    """For each weak cell. Glare changes slowly across the glass, so the nearest cell that works is a guide too."""
    apart = np.abs(np.argwhere(weak)[:, None] - np.argwhere(alive)).sum(axis=2)
    nearest, usual = idle[alive][apart.argmin(axis=1)], float(np.median(idle[alive]))
    plain = np.percentile(idle[alive], 10)  # Glare may lie on most of the glass.
    like: Array = _is_screen(idle[weak], usual, level) | _is_screen(idle[weak], np.maximum(nearest, plain), level)
    return like


def _is_screen(idle: Array, glass: "float | Array", level: float) -> Array:
    """Whether a spot that does not light looks like the rest of the glass, or is stuck lit."""
    is_screen: Array = (idle > glass / _LIKE_GLASS) & (idle < glass * _LIKE_GLASS) | (idle > glass + 0.7 * level)
    return is_screen


def _off_the_keys(grid: Grid, light: Array) -> Array:
    """A key that is stuck on may come and go with its scan, and is no part of the screen."""
    return cv2.fillConvexPoly(light, cv2.convexHull(np.rint(grid.rims.reshape(-1, 2)).astype(np.int32)), (0,))


def _find_lit_part(grid: Grid, surely_gained: Array, gained: Array, swing: Array) -> tuple[_Span, _Span] | None:
    smooth = cv2.blur(surely_gained, (3, 3))
    bright = smooth[smooth > max(LEAST_LIGHT, float(smooth.max()) / 8)]
    if not bright.size:
        return None
    level = float(np.percentile(bright, 80))
    outlines = cv2.findContours(
        (smooth > max(0.3 * level, LEAST_LIGHT)).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )[0]
    spots = grid.projection.to_face(np.concatenate(outlines)[:, 0])
    most = (grid.panel.screen_characters, grid.panel.screen_lines)
    xs, ys = (
        np.linspace(low - 0.2, high + 0.2, 16 * cells)
        for low, high, cells in zip(spots.min(axis=0), spots.max(axis=0), most, strict=True)
    )
    points = _pixels(grid, xs, ys)
    light, pattern = sample(gained, points) / level, sample(swing, points)
    if np.abs(pattern).max() < 0.2 * level:
        return None
    return _find_span(xs, light, pattern, most[0]), _find_span(ys, light.T, pattern.T, most[1])


def _find_span(places: Array, light: Array, pattern: Array, most: int) -> _Span:
    """The lit part's edges, and the number of chequers between them that fits best."""
    profile = np.sort(light, axis=0)[-max(len(light) // 16, 1) :].mean(axis=0)
    inside = np.flatnonzero(profile > 0.4 * min(profile.max(), 1))
    start, end = places[inside[0]], places[inside[-1]]
    along = (places[inside] - start) / max(end - start, 1e-6)
    waves = np.sin(np.pi * along[:, None] * np.arange(1, most + 1))
    cells = _best_wave(pattern[:, inside], waves) + 1
    if cells < 4:
        return _Span(start, end, cells)
    # An edge may be partly hidden, so the chequers have the last word on where the cells are.
    before, after = (shifts.ravel() for shifts in np.meshgrid(*[np.linspace(-0.15, 0.6, 6)] * 2))
    best = _best_wave(pattern[:, inside], np.sin(np.pi * (along[:, None] * (cells - before - after) + before)))
    pitch = (end - start) / (cells - before[best] - after[best])
    return _Span(start - before[best] * pitch, end + after[best] * pitch, cells)


def _best_wave(pattern: Array, waves: Array) -> int:
    return int(((pattern @ waves) ** 2).sum(axis=0).argmax())


def _goes_on(idle: Array, beyond: int, plain: float, level: float) -> Array:
    """Whether the last `beyond` spots carry on the glass before them: level, or fading with glare, or stuck lit."""
    inside, outside = idle[:-beyond][-14:-2], idle[-beyond:]  # the very edge may be what is hidden
    guesses = [np.full(beyond, max(float(np.median(inside)), plain))]
    if len(inside) == 12:
        guesses.append(np.polyval(np.polyfit(np.arange(-14, -2), inside, 1), np.arange(beyond)).clip(plain))
    close = np.abs(outside - np.array(guesses)).min(axis=0) < (_LIKE_GLASS - 1) * plain
    glass: Array = close | (outside > guesses[0] + 0.7 * level)
    return glass


def _add_dead_edges(grid: Grid, dark: Array, gained: Array, across: _Span, down: _Span) -> tuple[_Span, _Span]:
    """Too few cells lit means a dead edge. The unlit glass shows on which side it is."""
    centres = _pixels(grid, across.points(), down.points())
    light = sample(gained, centres)
    level = float(np.percentile(light, 90))
    plain = float(np.percentile(sample(dark, centres)[light >= level / 2], 10))  # glass with no glare on it
    whole = []
    for axis, span, cells in ((0, across, grid.panel.screen_characters), (1, down, grid.panel.screen_lines)):
        missing, each = cells - span.cells, 4
        if not missing:
            whole.append(span)
            continue
        reach = missing + 2
        line = span.widened(reach, reach).points(each)
        points = _pixels(grid, line, down.points()) if axis == 0 else _pixels(grid, across.points(), line)
        idle = np.median(sample(dark, points), axis=axis)
        sides = [_goes_on(outward[reach * each :], reach * each, plain, level) for outward in (idle[::-1], idle)]
        before, after = (np.cumprod(side | (np.arange(len(side)) == 0)).sum() / each for side in sides)
        if max(before, after) < 0.6 or before + after < 0.6 * missing:
            raise BenchError(_HIDDEN)
        extra = int(np.clip(round((missing + before - after) / 2), 0, missing))
        whole.append(span.widened(extra, missing - extra))
    return whole[0], whole[1]
