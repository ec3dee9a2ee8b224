"""Judges every die of every light.

Lighting one die of one group at a time shows each die alone, with all that it could be shorted to dark.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rig.sensors.camera.analysis.cards import groups, in_group, number_bits
from rig.sensors.camera.analysis.findings import Defect, Kind, Thresholds
from rig.sensors.camera.analysis.reader import squared_distances
from rig.sensors.camera.interface import DIES, Array, Panel


@dataclass(frozen=True, slots=True)
class DieReadings:
    """All are shares of a typical die at full drive."""

    panel: Panel
    shown: Array
    """By die driven, group driven, light and colour seen."""
    idle: Array
    """By light and colour, with nothing driven."""
    numbered: Array
    """By card and light: the strongest die that is not glow, under the cards that number the lights."""

    @property
    def own(self) -> Array:
        """By light, die driven and colour seen."""
        return self.shown[:, groups(self.panel), np.arange(self.panel.lights)].swapaxes(0, 1)

    @property
    def brightness(self) -> Array:
        return self.own.diagonal(axis1=1, axis2=2)

    @property
    def off_colour(self) -> Array:
        off_colour: Array = (self.own * (1 - np.eye(3))).max(axis=2)
        return off_colour

    @property
    def leaks(self) -> Array:
        """By die driven, group driven and light that should have stayed dark."""
        leaks: Array = self.shown.max(axis=3) * ~in_group(self.panel)
        return leaks

    @property
    def grain(self) -> float:
        """What nine readings in ten of an unlit key stay under. No fault of a few keys moves it."""
        return float(np.percentile(self.shown.max(axis=3)[:, ~in_group(self.panel)], 90))

    @property
    def strays(self) -> Array:
        """The most that each light gave under a numbering card that left it dark."""
        strays: Array = (self.numbered * ~number_bits(self.panel)).max(axis=0)
        return strays


def most_stray(thresholds: Thresholds) -> float:
    return 2 * thresholds.short


def judge_dies(readings: DieReadings, thresholds: Thresholds) -> list[Defect]:
    panel, brightness = readings.panel, readings.brightness
    stuck = readings.idle > thresholds.stuck
    wrong = readings.off_colour > thresholds.wrong_colour
    explained = stuck | wrong
    dead = (brightness < thresholds.dead) & ~explained
    dim = (brightness < thresholds.dim) & ~explained & ~dead
    defects = list(_dead_lines(panel, dead))
    for line in defects:
        dead[np.array(line.lights)[:, None], range(3) if line.die is None else [DIES.index(line.die)]] = False
    verdicts: list[tuple[Kind, str, Array, Array]] = [
        ("dead", "dead", dead, brightness),
        ("dim", "dim", dim, brightness),
        ("bright", "too bright", brightness > thresholds.bright, brightness),
        ("stuck", "stuck on", stuck, readings.idle),
        ("wrong colour", "the wrong colour", wrong, readings.off_colour),
    ]
    for kind, words, faulty, values in verdicts:
        for light in np.flatnonzero(faulty.any(axis=1)).tolist():
            for die in _dies(faulty[light]):
                share = max(values[light].mean() if die is None else values[light, DIES.index(die)], 0)
                part = f"{die} die" if die else "LED"
                defects.append(Defect(kind, f"{panel.cell(light)}: the {part} is {words} ({share:.0%})", (light,), die))
    defects += _shorts(readings, thresholds.short)
    # A light tied to a far one of its own group lights with it in every die card, but has another number.
    named = {light for defect in defects for light in defect.lights}
    for light in np.flatnonzero(readings.strays > most_stray(thresholds)).tolist():
        if light not in named:
            defects.append(Defect("miswired", f"{panel.cell(light)}: the LED lights with another key", (light,)))
    return defects


def _dies(faulty: Array) -> list[str | None]:
    return [None] if faulty.all() else [DIES[die] for die in np.flatnonzero(faulty)]


def _dead_lines(panel: Panel, dead: Array) -> Iterator[Defect]:
    if not dead.any():
        return
    numbers = np.arange(panel.lights).reshape(panel.rows, panel.columns)
    lines: list[tuple[Kind, str, Array]] = [("dead row", f"row {str(panel.cell(row[0]))[0]}", row) for row in numbers]
    lines += [("dead column", f"column {index + 1}", column) for index, column in enumerate(numbers.T)]
    for kind, name, lights in lines:
        for die in _dies(dead[lights].min(axis=0)):
            part = f"{die} die" if die else "LED"
            yield Defect(kind, f"{name}: every {part} is dead", tuple(lights.tolist()), die)


def _shorts(readings: DieReadings, threshold: float) -> Iterator[Defect]:
    panel, leaks = readings.panel, readings.leaks
    group_of, distances = groups(panel), squared_distances(panel)
    pairs: dict[tuple[int, ...], Array] = {}
    for die, group, light in np.argwhere(leaks > threshold).tolist():
        # The partner is the nearest light of the group that was driven; best, one that leaks in return.
        driven = np.flatnonzero(group_of == group)
        mutual = driven[leaks[die, group_of[light], driven] > threshold / 2]
        suspects = mutual if mutual.size else driven
        partner = int(suspects[distances[light, suspects].argmin()])
        shares = pairs.setdefault(tuple(sorted((light, partner))), np.zeros(3))
        shares[die] = max(shares[die], leaks[die, group, light])
    for lights, shares in sorted(pairs.items()):
        first, second = map(panel.cell, lights)
        for name in _dies(shares > 0):
            part = f"{name} dies" if name else "LEDs"
            yield Defect("short", f"{first} and {second}: the {part} are shorted ({shares.max():.0%})", lights, name)
