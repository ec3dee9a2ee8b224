"""Decides which cards must be shown again before their readings can be believed.

Scanned LEDs and a flickering lamp make each frame a sample. A reading stands once it is clear of its limit by several
standard errors. A fault must also be seen more than once, so that one spoilt frame fails no unit.
"""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.cards import DARK_CARD, GROUPS, groups, in_group, number_bits
from rig.sensors.camera.analysis.dies import DieReadings, judge_dies, most_stray
from rig.sensors.camera.analysis.findings import Defect, Thresholds
from rig.sensors.camera.analysis.pixels import sample
from rig.sensors.camera.analysis.reader import KeyReader
from rig.sensors.camera.analysis.series import FrameSeries, Scatter
from rig.sensors.camera.interface import Array, Card

STEADY = 0.03  # a scatter below this, as a share of a die, needs no averaging
MOST_BANDING = 0.45
MOST_GRAIN = 0.07
BANDS = (
    "the LEDs' scan shows as bands in the picture: "
    "make the exposure a whole number of scans, or make it longer and close the lens down"
)
FLICKERS = "the room's light flickers: light the fixture with a lamp on direct current, and shade it from the room"
GRAINY = "the picture is too grainy: move the camera closer, and turn down its compression, sharpening and gain"

_CLEAR = 2.5  # standard errors
_FINE = 0.02  # a standard error that no more frames are spent on
_MOST_SPREAD = 0.13  # a standard deviation between dies, beyond which bands could hide a dim one
_MOST_FRAMES = 25  # of one card
_TO_CONFIRM, _TO_CONFIRM_UNSTEADY = 2, 10


class _Reading(NamedTuple):
    """Shares of a die under one card, by key and colour, each against one limit."""

    inside: Array
    """How far within the limit it is."""
    scanned: Array
    """The LED light that it would be made of at the limit, which is what banding acts on."""


def room_scatter(series: FrameSeries, reader: KeyReader, scatter: Scatter) -> Array:
    """What the room's flicker adds to one frame's reading of each key, in shares of a die."""
    added: Array = scatter.flicker * np.abs(reader.room @ reader.unmix).max(axis=1) / reader.evenness
    return added


def cards_in_doubt(series: FrameSeries, reader: KeyReader, readings: DieReadings, thresholds: Thresholds) -> list[Card]:
    """Raises BenchError for a reading that more frames would not settle."""
    scatter = series.scatter()
    if scatter.banding > MOST_BANDING:
        raise BenchError(BANDS)
    room = room_scatter(series, reader, scatter)[:, None]
    stuck = readings.idle > thresholds.stuck
    to_confirm = _TO_CONFIRM_UNSTEADY if max(scatter.banding, 2 * room.max()) > STEADY else _TO_CONFIRM
    # The dark view is what every other is held against, so a die that is stuck on is confirmed in it.
    if stuck.any() and series.count(DARK_CARD) < 2 + to_confirm:
        return [DARK_CARD]
    doubted = []
    for card, (inside, scanned) in _against_limits(series, reader, readings, thresholds).items():
        frames, drive = series.count(card), max(card.lit.light[:3]) / 255
        inside = np.where(stuck, np.inf, inside)
        spread = np.hypot(scatter.banding * scanned, room / drive)
        if frames > 1:  # one frame of a fault and one without is no half fault
            own = reader.shares(series.each(card)).std(axis=0, ddof=1) / drive
            spread = np.where(inside < 0, np.maximum(spread, own), spread)
        error = spread / np.sqrt(frames)
        near = (np.abs(inside) < _CLEAR * error) & (error > _FINE)
        if frames >= _MOST_FRAMES:
            if (near & (inside < error)).any():
                raise BenchError(BANDS if scatter.banding * thresholds.dim > room.max() else FLICKERS)
        elif near.any() or (frames < to_confirm and (inside < 0).any()):
            doubted.append(card)
    return doubted


def _against_limits(
    series: FrameSeries, reader: KeyReader, readings: DieReadings, thresholds: Thresholds
) -> dict[Card, _Reading]:
    panel, glow, found = readings.panel, reader.glow, {}
    for index, card in enumerate(series.shots.dies):
        die, group = divmod(index, GROUPS)
        shown, lit = readings.shown[die, group], in_group(panel)[group]
        limit = np.where(lit[:, None], thresholds.wrong_colour, thresholds.short) * np.ones(3)
        own = shown[lit, die]
        limit[lit, die] = np.where(own < np.sqrt(thresholds.dim * thresholds.bright), thresholds.dim, thresholds.bright)
        inside = limit - shown
        inside[lit, die] = np.minimum(own - thresholds.dim, thresholds.bright - own)
        found[card] = _Reading(inside, limit + (glow @ lit)[:, None])
    for card, shown, lit in zip(series.shots.numbered, readings.numbered, number_bits(panel), strict=True):
        stray = most_stray(thresholds)
        found[card] = _Reading(np.where(lit, np.inf, stray - shown)[:, None], np.full((panel.lights, 1), stray))
    return found


def beyond_grain(readings: DieReadings, thresholds: Thresholds) -> list[Defect]:
    """The faults that compression cannot have made. It spoils a card in the same way each time that it is shown."""
    grain = readings.grain
    wider = replace(
        thresholds,
        dim=min(thresholds.dim, max(1 - 12 * grain, 0.2)),
        bright=max(thresholds.bright, 1 + 14 * grain),
        wrong_colour=max(thresholds.wrong_colour, 8 * grain),
        short=max(thresholds.short, 4.5 * grain),
    )
    defects = judge_dies(readings, wider)
    if grain > MOST_GRAIN or (not defects and judge_dies(readings, thresholds)):
        raise BenchError(GRAINY)
    return defects


def check_standing_bands(series: FrameSeries, readings: DieReadings, thresholds: Thresholds) -> None:
    """A scan in step with the camera gives bands that stand still, which no averaging removes.

    They make many keys too dim or too bright in all three dies alike. So can a faulty unit; but bands cut across the
    caps, or waver, or come again further down.
    """
    panel, brightness = readings.panel, readings.brightness
    working = (readings.idle.max(axis=1) <= thresholds.stuck) & (brightness.max(axis=1) > thresholds.dead)
    if np.count_nonzero(working) < 6:
        return
    off = working & ((brightness < thresholds.dim) | (brightness > thresholds.bright)).any(axis=1)
    level = np.median(brightness, axis=1)
    uneven = working & (np.abs(np.log(level.clip(0.01))) > 0.25)
    many = max(0.04 * panel.lights, 3)
    regions = cv2.connectedComponents(uneven.reshape(panel.rows, panel.columns).astype(np.uint8))[0] - 1
    banding, mimics = series.scatter().banding, np.count_nonzero(off & uneven)
    if banding > STEADY or _keys_cut(series, working) >= many / 2:
        by_chance = banding**2 * np.mean([1 / series.count(card) for card in series.shots.dies])
        in_limits = brightness[working & ~off]
        spread = np.ptp(np.percentile(in_limits, [10, 90])) / 2.56 if in_limits.size else np.inf
        if (mimics >= many / 2 and regions > 1) or spread**2 - by_chance > _MOST_SPREAD**2:
            raise BenchError(BANDS)
    elif mimics and regions > 1 and np.count_nonzero(uneven) >= 2 * max(panel.rows, panel.columns):
        raise BenchError(BANDS)


def _keys_cut(series: FrameSeries, working: Array) -> int:
    """How many more caps are lopsided down the picture than across it."""
    grid, shots = series.grid, series.shots
    points = grid.centres[:, None] + 0.18 * grid.pitch * np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])
    dark, *lit = (grid.table[sample(frame, points)].sum(axis=2) for frame in (shots.dark, *shots.first(shots.dies)))
    own = (np.reshape(lit, (3, GROUPS, -1, 4)) - dark).sum(axis=0)[groups(grid.panel), np.arange(len(points))][working]
    tilts = (own[:, ::2] - own[:, 1::2]) / (own[:, ::2] + own[:, 1::2]).clip(1e-3)
    down, across = (np.abs(tilts - np.median(tilts, axis=0)) > 0.1).sum(axis=0)
    return int(down - 2 * across)
