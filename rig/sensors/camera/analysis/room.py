"""Tells the room's doing from the unit's: glare from a die that is stuck on, and a hidden key from a dead one.

An LED lights its key's cap and little else. Glare and shadow fall on the body round the key as well.
"""

from dataclasses import dataclass

import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.backdrop import BLANK
from rig.sensors.camera.analysis.cards import GROUPS, groups, places
from rig.sensors.camera.analysis.dies import DieReadings
from rig.sensors.camera.analysis.findings import Defect, Thresholds
from rig.sensors.camera.analysis.pixels import SATURATED
from rig.sensors.camera.analysis.reader import KeyReader, smooth_surface
from rig.sensors.camera.analysis.series import FrameSeries
from rig.sensors.camera.interface import Array

GLARE_ADVICE = "move or shade the lamp that the cover reflects, or tilt the camera"
MOST_GLARE = 0.6  # of a die; above that, a fault under it is not believed


@dataclass(frozen=True, slots=True)
class DarkView:
    """Both are shares of a typical die."""

    idle: Array
    """By key and die: the light that comes from the LED."""
    glare: Array
    """By key: the most stray light on the body round it."""


def read_dark(series: FrameSeries, reader: KeyReader, alive: Array) -> DarkView:
    grid, caps, rims = series.grid, series.dark, series.dark_rims

    def excess(light: Array) -> Array:
        usual = np.stack([smooth_surface(places(grid.panel), channel, alive) for channel in light.T], axis=1)
        above: Array = light - usual
        return above

    spill, rim = _spill(series, alive), rims.mean(axis=1)
    on_caps = reader.shares(excess(caps))
    idle = np.minimum(on_caps, reader.shares(excess(caps - rim)) / (1 - spill))
    # The body differs from spot to spot round a key, but in the same way at each key.
    stray = rims - np.median(rims, axis=0)
    own = (on_caps * (idle > 0.05)).clip(0)
    glare = ((stray @ reader.unmix).mean(axis=2).max(axis=1) - 1.5 * spill * own.mean(axis=1)).clip(0)
    return DarkView(idle, glare)


def _spill(series: FrameSeries, alive: Array) -> float:
    """The share of a lit key's light that is seen on the body round it."""
    grid, shots = series.grid, series.shots
    cap = rim = 0.0
    for die in range(3):
        frame, lit = shots.frames[shots.dies[die * GROUPS]][0], alive & (groups(grid.panel) == 0)
        cap += (grid.light(frame) - series.dark)[lit, die].sum()
        rim += (grid.rim_light(frame) - series.dark_rims)[lit, :, die].mean(axis=1).sum()
    return float(np.clip(rim / max(cap, 1e-6), 0, 0.7))


def check_glare(
    series: FrameSeries, view: DarkView, readings: DieReadings, defects: list[Defect], limits: Thresholds
) -> None:
    blamed = np.zeros(len(view.glare), bool)
    blamed[[light for defect in defects if len(defect.lights) <= 2 for light in defect.lights]] = True
    # Glare is in every colour. And it adds to a driven die, whereas a die that is stuck on has less left to add.
    colourless = view.idle.min(axis=1) > 0.4 * view.idle.max(axis=1)
    spent = readings.brightness.max(axis=1) < limits.dim
    like_stuck = (view.idle.max(axis=1) > limits.stuck) & colourless & (view.glare > 0.4 * view.idle.max(axis=1))
    dazzled = (blamed | series.clipped) & (view.glare > MOST_GLARE)
    if (keys := np.flatnonzero(dazzled | like_stuck & ~spent)).size:
        cell = series.grid.panel.cell(int(keys[view.glare[keys].argmax()]))
        raise BenchError(f"there is glare on {cell}: {GLARE_ADVICE}")
    # A key that is too bright by its own fault is named as such. Any other that clips has not been measured.
    if np.count_nonzero(series.clipped) > 2 or (series.clipped & ~blamed & (view.glare > 0.2)).any():
        raise BenchError(SATURATED)


def check_hidden(series: FrameSeries, view: DarkView, readings: DieReadings, limits: Thresholds) -> None:
    """A dead key still shows its cap in the room's light. A hidden one does not."""
    grid = series.grid
    weak = (readings.brightness.max(axis=1) < limits.dim) & (view.idle.max(axis=1) < limits.stuck)
    if weak.all() or not weak.any():
        return
    caps, rims = series.dark.mean(axis=1), series.dark_rims.mean(axis=(1, 2))
    relief, usual = caps - rims, float(np.median((caps - rims)[~weak]))
    flat = (relief / usual < 0.3) if abs(usual) > 0.15 * np.median(rims[~weak]) else np.zeros_like(weak)
    # Glare only adds light, and a lamp in step with the camera dims whole lines of the picture.
    expected = np.minimum(smooth_surface(places(grid.panel), caps, ~weak), np.median(caps[~weak]))
    for key in np.flatnonzero(weak):
        in_line = ~weak & (np.abs(grid.centres[:, 1] - grid.centres[key, 1]) < 0.6 * grid.pitch)
        lamp = min(np.median((caps / expected)[in_line]), 1) if in_line.any() else 1
        if flat[key] or caps[key] < 0.7 * lamp * expected[key]:
            raise BenchError(f"something hides {grid.panel.cell(int(key))} from the camera: clear its view")


def check_blank(series: FrameSeries, defects: list[Defect]) -> None:
    """In a fixture too dark to show the unit, only a fault that nothing in the way could mimic is believed."""
    if not defects:
        return
    first, *_, last = series.each(series.shots.white).sum(axis=2)
    changed = np.abs(last - first) > 0.35 * np.median(first)
    if changed.any() or not all(each.kind == "stuck" or (each.die and each.kind != "short") for each in defects):
        raise BenchError(BLANK)
