"""The lights and the screen, which one series of test cards shows to the camera."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rig.core.errors import BenchError
from rig.core.face import Face
from rig.factory.inspection.results import CheckResult, Limits, PartDefect, defect
from rig.factory.messages import WORDING, Message
from rig.sensors.camera.interface import DIES
from rig.sensors.sensor_set import CameraInput
from rig.sensors.test_mode import Tester

if TYPE_CHECKING:
    from rig.sensors.camera.analysis import Inspection, Thresholds

# Each reading's name in the analysis.
_LIGHTS = {
    "dimmest die": "brightness_min",
    "brightest die": "brightness_max",
    "stray light": "idle_max",
    "off colour": "off_colour_max",
    "crosstalk": "leak_max",
    **{f"{die} level": f"{die}_level" for die in DIES},
}
_SCREEN = {
    "screen level": "screen_level",
    "dimmest cell": "screen_brightness_min",
    "screen contrast": "screen_contrast_min",
}
_FLOORS = {"dim": "dimmest die", "screen_dim": "dimmest cell", "screen_contrast": "screen contrast"}
_CEILINGS = {"bright": "brightest die", "stuck": "stray light", "wrong_colour": "off colour", "short": "crosstalk"}
_BALANCED = 1.5  # the most between the three colours of a good unit, as a factor


def check_panel(tester: Tester, sight: CameraInput, limits: Limits) -> dict[str, CheckResult]:
    tester.boot()
    return judge_panel(partial(tester.look, sight), tester.face, limits)


def judge_panel(look: Callable[[Thresholds], Inspection], face: Face, limits: Limits) -> dict[str, CheckResult]:
    from rig.sensors.camera.analysis import Thresholds

    bounds = {
        threshold: bound / 100
        for side, table in enumerate((_FLOORS, _CEILINGS))
        for threshold, name in table.items()
        if name in limits and (bound := limits[name][side]) is not None
    }
    seen = look(Thresholds(**bounds))
    results = {
        part: CheckResult(
            {name: 100 * seen.measurements[key] for name, key in names.items() if key in seen.measurements}
        )
        for part, names in (("lights", _LIGHTS), ("screen", _SCREEN))
    }
    _check_exposure(results["lights"].values, limits)
    for found in seen.defects:
        part = "screen" if found.kind == "screen" else "lights"
        places = tuple(face.keys[light].name for light in found.lights)
        message = _screen_message(found.cells) if part == "screen" else _light_message(found.kind, found.die, places)
        results[part].defects.append(PartDefect(part, found.kind, found.text, places, found.die, message))
    if seen.reader is None:
        results["screen"].defects.append(defect("screen", "unseen", Message("screen.unseen")))
    return results


def _light_message(kind: str, die: str | None, places: tuple[str, ...]) -> Message | None:
    values = ({"die": die} if die else {}) | ({"keys": " + ".join(places)} if kind == "short" else {})
    kind = f"{'die' if die else 'led' if places else 'lights'}.{kind}"
    return Message(kind, **values) if kind in WORDING else None


def _screen_message(cells: tuple[tuple[int, int], ...]) -> Message:
    if not cells:
        return Message("screen.blank")
    spans = (sorted({min(each) + 1, max(each) + 1}) for each in zip(*cells, strict=True))
    lines, characters = ("–".join(map(str, span)) for span in spans)
    return Message("screen.cells", lines=lines, characters=characters)


def _check_exposure(values: dict[str, float], limits: Limits) -> None:
    """One colour that is off is the unit's doing. All three together may as well be the camera's."""
    levels = {name: values[name] for die in DIES if (name := f"{die} level") in values}
    if not levels or max(levels.values()) > _BALANCED * min(levels.values()):
        return
    for name, level in levels.items():
        low, high = limits[name]
        if (low is not None and level < low) or (high is not None and level > high):
            raise BenchError(
                f"every colour is {'faint' if low and level < low else 'strong'} in the picture ({name} {level:.0f}%); "
                "check the camera's exposure and lens with a good unit"
            )
