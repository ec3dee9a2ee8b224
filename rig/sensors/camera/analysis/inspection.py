"""The optical test of one unit: show the cards, make sure of the bench, and only then judge the unit."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.backdrop import BLANK, CHANGED
from rig.sensors.camera.analysis.cards import DARK_CARD, GROUPS, Shots, groups, in_group, number_bits, places
from rig.sensors.camera.analysis.dies import DieReadings, judge_dies
from rig.sensors.camera.analysis.doubt import (
    BANDS,
    FLICKERS,
    STEADY,
    beyond_grain,
    cards_in_doubt,
    check_standing_bands,
    room_scatter,
)
from rig.sensors.camera.analysis.findings import Defect, Inspection, Thresholds
from rig.sensors.camera.analysis.grid import find_grid
from rig.sensors.camera.analysis.pixels import CLIPPED, SATURATED, linear_table, peak
from rig.sensors.camera.analysis.reader import (
    BLURRED,
    KeyReader,
    colour_mixing,
    colour_overlaps,
    evenness_of,
    measure_glow,
)
from rig.sensors.camera.analysis.room import DarkView, check_blank, check_glare, check_hidden, read_dark
from rig.sensors.camera.analysis.screen import ScreenReadings, judge_screen, read_screen
from rig.sensors.camera.analysis.series import FrameSeries
from rig.sensors.camera.analysis.tone import measure_gamma
from rig.sensors.camera.analysis.unlit import area_of_keys
from rig.sensors.camera.interface import DIES, Array, Card, Frame, Panel

LEAST_LEVEL = 0.08  # of the camera's full scale
MOST_GLOW = 0.23
MOST_FLICKER_TO_WATCH = 0.012  # of a die: half of what a watcher takes for noise

_MOST_SWING = 0.4
_BURST = 3  # frames
_DARK_FRAMES = 15  # in a flickering room, since every reading rests on them


class _Pass(NamedTuple):
    """One reading of all the frames so far."""

    reader: KeyReader
    readings: DieReadings
    dark: DarkView
    typical: Array
    glow: float


def inspect_panel(
    panel: Panel, show: Callable[[Card], Frame], thresholds: Thresholds | None = None, *, gamma: float = 2.2
) -> Inspection:
    """Test every die and screen cell. `show` puts a card on the unit and returns a fresh frame.

    A good unit in a steady view takes some 30 frames. Cards are shown again to confirm a fault, or to average out
    bands and flicker. Raises BenchError if the frames cannot be trusted.
    """
    thresholds = thresholds or Thresholds()
    shots = Shots(panel, show)
    try:
        grid = find_grid(shots, linear_table(gamma))
    except BenchError as error:
        _explain_lost_grid(shots, error)
        return Inspection([Defect("dark", "lights: few or none of them respond")])
    if max(np.mean(grid.clipped(frame)) for frame in shots.first(shots.dies)) > 0.5 / GROUPS:
        raise BenchError(SATURATED)
    if not shots.backdrop.blank:
        shots.check_white_balance()
        shots.check_exposure()
    gamma = measure_gamma(shots, grid, gamma)
    series = FrameSeries(shots, replace(grid, table=linear_table(gamma)))
    seen = _read_until_sure(series, thresholds)
    readings = seen.readings
    check_glare(series, seen.dark, readings, judge_dies(readings, thresholds), thresholds)
    check_hidden(series, seen.dark, readings, thresholds)
    check_standing_bands(series, readings, thresholds)
    defects = beyond_grain(readings, thresholds)
    if series.grid.mirrored:
        defects.append(Defect("miswired", "lights: the rows or the columns are in reverse order"))
    measurements, screen = _measurements(series, seen) | {"gamma": gamma}, None
    if panel.screen_lines:
        screen = _read_screen(series, thresholds)
        defects += judge_screen(screen, thresholds)
    if shots.backdrop.blank:
        check_blank(series, defects)
    sound = (readings.brightness >= thresholds.dim) & (readings.brightness <= thresholds.bright)
    reader = replace(seen.reader, trim=np.where(sound, readings.brightness, 1), unfit=_unfit(shots, measurements))
    if not screen:
        return Inspection(defects, measurements, readings.brightness, None, reader)
    measurements |= {
        "screen_level": screen.level,
        "screen_brightness_min": float(screen.brightness.min()),
        "screen_contrast_min": float(screen.contrast.min()),
    }
    return Inspection(defects, measurements, readings.brightness, screen.brightness, reader, screen.centres)


def _explain_lost_grid(shots: Shots, error: BenchError) -> None:
    """Returns only if the unit is to blame: its keys are in plain view, and hardly any of them lit in any frame."""
    whites = shots.frames[shots.white]
    if max(np.mean(peak(white) >= CLIPPED) for white in whites) > 0.01:
        raise BenchError(SATURATED) from error
    if shots.backdrop.blank:
        raise BenchError(BLANK) from error
    if shots.room_swing > _MOST_SWING:  # To allow for so much would hide lights that did respond.
        raise BenchError(CHANGED) from error

    def changed(before: Array, after: Array) -> int:
        ceiling = cv2.convertScaleAbs(before, alpha=1 + 2 * shots.room_swing)
        return int(np.count_nonzero(peak(cv2.subtract(after, ceiling)) > 30))

    lit = max(changed(shots.dark, frame) for frame in (*whites, *shots.first(shots.numbered + shots.dies)))
    if lit < area_of_keys(shots.panel, shots.dark) / 3 and changed(whites[0], whites[1]) <= lit / 4 + 8:
        return
    if max(changed(whites[0], whites[1]), changed(whites[1], whites[0])) > lit / 20 > 0:
        raise BenchError(f"{error}; it may be that {BANDS}") from error
    raise error


def _read_until_sure(series: FrameSeries, thresholds: Thresholds) -> _Pass:
    while True:
        seen, scatter = _read(series, thresholds), series.scatter()
        if series.count(DARK_CARD) < _DARK_FRAMES and room_scatter(series, seen.reader, scatter).max() > STEADY / 2:
            series.repeat(DARK_CARD, _DARK_FRAMES - series.count(DARK_CARD))
            continue
        if seen.glow > MOST_GLOW:
            raise BenchError(BLURRED)
        if not (cards := cards_in_doubt(series, seen.reader, seen.readings, thresholds)):
            return seen
        for card in cards:
            series.repeat(card, max(_BURST if scatter.banding > STEADY else 1, series.count(card) // 2))


def _read(series: FrameSeries, thresholds: Thresholds) -> _Pass:
    grid, shots, panel = series.grid, series.shots, series.grid.panel
    shown, numbered = series.mean(shots.dies), series.mean(shots.numbered) / shots.drive
    own = shown.reshape(3, GROUPS, panel.lights, 3)[:, groups(panel), np.arange(panel.lights)]
    if np.percentile(own.max(axis=(0, 2)), 90) < LEAST_LEVEL:
        raise BenchError("the lights are too faint in the picture to judge: lengthen the camera's exposure")
    driven = np.concatenate([number_bits(panel), np.tile(in_group(panel), (3, 1))])
    in_own_channel = shown[np.arange(len(shown)), :, np.arange(len(shown)) // GROUPS]
    glow = measure_glow(panel, np.concatenate([numbered.mean(axis=2) * 0.6, in_own_channel]), driven)
    total = own.sum(axis=(0, 2))
    alive = total >= 0.4 * np.percentile(total, 95)
    if not alive.any():  # The cards are darker than the dark unit was.
        raise BenchError(CHANGED)
    typical = np.median(own[:, alive], axis=1)
    mixing, evenness = colour_mixing(typical, np.median(series.dark, axis=0)), evenness_of(places(panel), total, alive)
    spread = np.eye(panel.lights) + glow
    reader = KeyReader(grid, shots.dark, series.dark, np.linalg.inv(spread), np.linalg.inv(mixing), evenness)
    dark = read_dark(series, reader, alive)
    stuck = dark.idle > thresholds.stuck
    # A stuck die is not the room's light, and later readings must still show it.
    reader = replace(reader, room=series.dark - spread @ (dark.idle * stuck * evenness[:, None]) @ mixing)
    # Much glow comes off the keys in the numbering cards, and with it some doubt.
    strays = (reader.shares(numbered) * ~stuck).max(axis=2) - 0.3 * number_bits(panel) @ glow
    shares = (reader.shares(shown) * ~stuck).reshape(3, GROUPS, panel.lights, 3)
    return _Pass(reader, DieReadings(panel, shares, dark.idle, strays), dark, typical, float(glow.max()))


def _read_screen(series: FrameSeries, thresholds: Thresholds) -> ScreenReadings | None:
    """A fault is looked at again, in fresh frames that are averaged if the view is not steady."""
    shots, scatter = series.shots, series.scatter()
    cards = [DARK_CARD, *shots.screen]
    screen = read_screen(series.grid, [shots.frames[card] for card in cards], scatter.flicker, thresholds)
    if not judge_screen(screen, thresholds):
        return screen
    times = 2 * _BURST if max(scatter) > STEADY else 1
    frames = [[shots.take(card).copy() for _ in range(times)] for card in cards]
    return read_screen(series.grid, frames, scatter.flicker / times**0.5, thresholds)


def _measurements(series: FrameSeries, seen: _Pass) -> dict[str, float]:
    readings, reader, scatter = seen.readings, seen.reader, series.scatter()
    white = series.mean([series.shots.white])[0] / series.shots.drive + series.dark
    figures = {f"{name}_level": seen.typical[die, die] for die, name in enumerate(DIES)} | {
        "brightness_min": readings.brightness.min(),
        "brightness_max": readings.brightness.max(),
        "idle_max": readings.idle.max(),
        "off_colour_max": readings.off_colour.max(),
        "leak_max": readings.leaks.max(),
        # The rest are of the view, and not of the unit.
        "evenness": reader.evenness.min() / reader.evenness.max(),
        "glow": seen.glow,
        "white_level": np.percentile(white.max(axis=1), 98),
        "pitch": series.grid.pitch,
        "barrel": series.grid.projection.barrel,
        "overlap": colour_overlaps(np.linalg.inv(reader.unmix), np.median(series.dark, axis=0)).max(),
        "glare": seen.dark.glare.max(),
        "grain": readings.grain,
        "banding": scatter.banding,
        "flicker": np.median(room_scatter(series, reader, scatter)),
    }
    return {name: float(value) for name, value in figures.items()}


def _unfit(shots: Shots, measurements: dict[str, float]) -> str:
    troubles = {
        "white keys saturate it: shorten its exposure": shots.white_clips,
        BANDS: measurements["banding"] > STEADY,
        FLICKERS: measurements["flicker"] > MOST_FLICKER_TO_WATCH,
    }
    return next((text for text, holds in troubles.items() if holds), "")
