"""What a person would call a light, and the looks that a profile may pin."""

import re
from colorsys import rgb_to_hsv
from typing import Literal

from rig.core.errors import InputError
from rig.core.events import Light
from rig.files.node import Node
from rig.files.words import quoted
from rig.products.oceanbattle.profile.values import LOOKS, USUAL_LOOKS, Tolerances

Colour = Literal["dark", "red", "yellow", "green", "white", "dim", "bright"]

_RANGES = {"hue": (0.001, 0.3), "brightness": (1.01, 4), "period": (0.001, 0.5), "hit_contrast": (0.001, 100)}
_IN_THE_MANUAL = ("miss", "hit", "ship", "selected", "armed", "firing", "exploding")
_BRIGHTEST_WATER = 127  # half of the brightest hit


def colour_of(light: Light) -> Colour:
    """Any colour that the manual does not name is only dim or bright."""
    turn, saturation, peak = rgb_to_hsv(*light[:3])
    hue = 360 * turn
    if not peak:
        return "dark"
    if saturation < 0.4:
        return "white"
    if hue < 20 or hue > 338:
        return "red"
    if 30 <= hue <= 172:
        return "yellow" if hue < 75 else "green"
    return "dim" if peak <= _BRIGHTEST_WATER else "bright"


def read_tolerances(section: Node | None) -> Tolerances:
    given = section.fields(optional=_RANGES) if section else {}
    return Tolerances(**{name: node.number(*_RANGES[name]) for name, node in given.items()})


def read_looks(given: dict[str, Node], tolerances: Tolerances, warnings: list[str]) -> dict[str, Light]:
    looks: dict[str, Light] = {}
    for name, node in given.items():
        light = _light(node)
        for other, look in looks.items():
            if min(tolerances.error(light, look), tolerances.error(look, light)) <= 1:
                raise node.error(f"{name} looks just like {other}, so the rig could not tell them apart")
        if wanted := _unlike_the_manual(name, light):
            warnings.append(str(node.error(f"the manual has {name} {wanted}, and that is what the rig expects")))
            light = USUAL_LOOKS[name]
        looks[name] = light
    return {name: looks[name] for name in LOOKS if name in looks}


def _unlike_the_manual(name: str, light: Light) -> str:
    usual = USUAL_LOOKS[name]
    if name == "water":
        return "dim, and neither red nor yellow" if not is_water(light) else ""
    steady = usual.pattern == "steady"
    if name in _IN_THE_MANUAL and (colour_of(light), light.pattern == "steady") != (colour_of(usual), steady):
        return f"{'steady' if steady else 'flashing'} {colour_of(usual)}"
    return ""


def is_water(light: Light) -> bool:
    """Whether a console may show water so. A grey must be too dim to pass for a ship."""
    colour = colour_of(light)
    return colour in ("dim", "bright", "dark") or (colour in ("white", "green") and light.red < light.blue < 64)


def _light(node: Node) -> Light:
    given = node.fields(["colour"], ["blink", "pulse"])
    light = given["colour"].parse(_colour)
    if "blink" in given and "pulse" in given:
        raise node.error("a look can blink or pulse, but not both")
    if "blink" in given:
        return light._replace(pattern="blink", period=positive(given["blink"]))
    return light._replace(pattern="pulse", period=positive(given["pulse"])) if "pulse" in given else light


def positive(node: Node) -> int:
    if not (duration := node.duration()):
        raise node.error("this time must be at least 1 ms")
    return duration


def _colour(typed: str) -> Light:
    if not (match := re.fullmatch(r"#?([0-9A-Fa-f]{6})", typed.strip())) or not int(match[1], 16):
        raise InputError(f'expected a colour other than black, such as "#FF0000", but found {quoted(typed)}')
    red, green, blue = bytes.fromhex(match[1])
    return Light(red, green, blue)
