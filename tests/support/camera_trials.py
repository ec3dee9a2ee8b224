"""Emulated units before an emulated camera: good ones, faulty ones, and good ones in a spoilt view."""

from collections.abc import Iterable
from itertools import product
from math import inf
from random import Random
from typing import NamedTuple

from rig.core.errors import BenchError
from rig.sensors.camera.analysis import Defect, inspect_panel
from rig.sensors.camera.emulation import Optics
from rig.sensors.camera.faults import CameraFault, LedFault, OpticalFault, ScreenFault
from rig.sensors.camera.interface import DIES, Panel

PANEL = Panel(12, 12, 8, 32)
UNIT_FAULTS = ("dead", "dim", "stuck", "wrong colour", "short", "dead row", "dead column", "screen")
CAMERA_FAULTS = ("covered", "saturated", "moved", "frozen")


def defects_of(seed: int, faults: Iterable[OpticalFault] = ()) -> list[Defect] | BenchError:
    try:
        return inspect_panel(PANEL, Optics(PANEL, seed, faults).show).defects
    except BenchError as error:
        return error


def draw_fault(kind: str, chance: Random) -> LedFault | ScreenFault:
    if kind == "screen":
        lines, characters = (
            chance.choice([range(*sorted(chance.sample(range(most + 1), 2))), range(most), range(one, one + 1)])
            for most in (PANEL.screen_lines, PANEL.screen_characters)
            for one in [chance.choice([0, most - 1, chance.randrange(most)])]
        )
        return ScreenFault(lines, characters)
    light = chance.randrange(PANEL.lights)
    row, column = PANEL.cell(light)
    near = [other for other in range(PANEL.lights) if max(abs(other // 12 - row), abs(other % 12 - column)) == 1]
    other = chance.choice(near) if kind == "short" else None
    return LedFault(kind, light, chance.choice([0, 1, 2, None]), other=other)  # type: ignore[arg-type]


def is_located(fault: LedFault | ScreenFault, defects: list[Defect] | BenchError) -> bool:
    """Exactly one defect, which names the right kind, place and die."""
    if isinstance(defects, BenchError) or len(defects) != 1:
        return False
    defect = defects[0]
    if isinstance(fault, ScreenFault):
        cells = set(product(fault.lines, fault.characters))
        whole = len(cells) == PANEL.screen_lines * PANEL.screen_characters
        return defect.kind == "screen" and set(defect.cells) == (set() if whole else cells)
    row, column = PANEL.cell(fault.light)
    lights = {
        "dead row": {light for light in range(PANEL.lights) if PANEL.cell(light).row == row},
        "dead column": {light for light in range(PANEL.lights) if PANEL.cell(light).column == column},
        "short": {fault.light, fault.other},
    }.get(fault.kind, {fault.light})
    die = None if fault.die is None else DIES[fault.die]
    return (defect.kind, set(defect.lights), defect.die) == (fault.kind, lights, die)


class Mishap(NamedTuple):
    """A wrong verdict, or none."""

    verdict: bool
    text: str


def good_unit(seed: int) -> Mishap | None:
    """Each of these tries one unit, under conditions that its seed draws."""
    return Mishap(isinstance(found, list), f"{found}") if (found := defects_of(seed)) else None


def faulty_unit(seed: int) -> Mishap | None:
    fault = draw_fault(UNIT_FAULTS[seed % len(UNIT_FAULTS)], Random(seed))
    found = defects_of(seed, [fault])
    return None if is_located(fault, found) else Mishap(isinstance(found, list), f"{fault} gave {found}")


def faulty_camera(seed: int) -> Mishap | None:
    """Slight trouble may leave a true verdict possible, so a good unit may also pass."""
    chance = Random(seed)
    start = chance.choice([0, chance.randrange(30)])
    end = chance.choice([inf, start + chance.randint(1, 5)])
    fault = CameraFault(CAMERA_FAULTS[seed % len(CAMERA_FAULTS)], chance.random() ** 2, start, end)  # type: ignore[arg-type]
    found = defects_of(seed, [fault])
    return Mishap(True, f"{fault} gave {found[0]}") if isinstance(found, list) and found else None
