"""The checks that a product's face calls for, with their readings."""

from math import isfinite

from rig.core.errors import BenchError
from rig.core.face import Face
from rig.factory.inspection.results import Check, CheckResult, Limits, Reading, defect
from rig.factory.messages import Message
from rig.sensors.camera.interface import DIES

_IDLE, _LIT = Reading("idle current", "mA", 45, 80), Reading("lights current", "mA", 600, 780)
_SOUNDING = Reading("speaker current", "mA", 25, 50)
_LIGHTS = (
    Reading("dimmest die", "%", low=65),
    Reading("brightest die", "%", high=150),
    Reading("stray light", "%", high=10),
    Reading("off colour", "%", high=20),
    Reading("crosstalk", "%", high=12),
    *(Reading(f"{die} level", "%", 20, 60) for die in DIES),
)
_SCREEN = (
    Reading("screen level", "%", 10, 60),
    Reading("dimmest cell", "%", low=65),
    Reading("screen contrast", "%", low=25),
)
_SPEAKER = (
    Reading("speaker level", "dB", -4, 4),
    Reading("speaker response", "dB", high=3),
    Reading("speaker distortion", "%", high=4),
    Reading("speaker delay", "ms", high=20),
)


def checks_for(face: Face, *, linked: bool) -> list[Check]:
    """In the order to run them: the current first, since a unit that draws too much should not stay on."""
    table: list[tuple[object, str, tuple[Reading, ...]]] = [
        (True, "supply current", (_IDLE, _LIT, _SOUNDING) if face.lights else (_IDLE, _SOUNDING)),
        (face.lights, "lights", _LIGHTS),
        (face.screen_lines, "screen", _SCREEN),
        (face.keys, "keys", (Reading("faulty keys", "", high=0), Reading("longest bounce", "ms", high=5))),
        (face.dial is not None, "dial", (Reading("detents miscounted", "", high=0),)),
        (True, "speaker", _SPEAKER),
        (True, "clock", (Reading("clock error", "ppm", -2000, 2000),)),
        (linked, "link", (Reading("link errors", "bytes", high=0),)),
    ]
    return [Check(name, readings) for applies, name, readings in table if applies]


def hold_to_limits(check: Check, result: CheckResult, limits: Limits) -> CheckResult:
    """A reading outside its limits is a defect of the whole part, unless the check has located one."""
    located = bool(result.defects)
    for name, unit, _, _ in check.readings:
        value = result.values.get(name)
        if (value is None and not located) or (value is not None and not isfinite(value)):
            raise BenchError(f"the {name} could not be measured")
        low, high = limits[name]
        if value is None or located:
            continue
        for kind, limit, beyond in (("low", low, -1), ("high", high, 1)):
            if limit is not None and beyond * (value - limit) > 0:
                figure, most = (f"{each:.5g} {unit}".rstrip() for each in (round(value, 1), limit))
                message = Message(f"reading.{kind}", name=name, reading=figure, limit=most)
                result.defects.append(defect(check.name, kind, message))
    return result
