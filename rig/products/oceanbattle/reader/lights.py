"""A grid is one byte a key: the code of a light, or its kind, or the look that the profile pins for it."""

from functools import lru_cache

from rig.core.events import DARK as UNLIT
from rig.core.events import Light
from rig.products.oceanbattle.profile import LOOKS, Profile
from rig.products.oceanbattle.profile.colours import colour_of, is_water

NAMES = ("dark", *LOOKS)
DARK, WATER, MISS, HIT, SHIP, UNFOUND, CALLED, SELECTED, ARMED, FIRING, EXPLODING, REFUSED, UNKNOWN = range(13)

# A light's kind is the look that any person would take it for: a flashing yellow is ARMED, however fast, and a bright
# colour that the manual does not name is UNFOUND. Its colour leaves out the pattern as well.
_KINDS = {
    "dark": (DARK, DARK),
    "dim": (WATER, WATER),
    "bright": (UNFOUND, UNFOUND),
    "green": (MISS, MISS),
    "red": (HIT, EXPLODING),
    "white": (SHIP, SELECTED),
    "yellow": (CALLED, ARMED),
}
_COLOURS = {DARK: WATER, UNFOUND: WATER, EXPLODING: HIT, SELECTED: SHIP, ARMED: CALLED}
COLOUR = bytes(_COLOURS.get(kind, kind) for kind in range(256))
RESULTS = frozenset(kind for kind in range(256) if COLOUR[kind] in (HIT, MISS))

_DARKEST_SEEN = 6  # a camera's noise, in linear levels
_FREE_CODES = 160  # the rest are kept for lights unlike any so far


@lru_cache(maxsize=4096)
def classify(profile: Profile, light: Light, sensed: bool) -> tuple[int, int]:
    """Its kind, and the nearest pinned look within the tolerances."""
    if max(light[:3]) <= (_DARKEST_SEEN if sensed else 0):
        return DARK, DARK
    near = [
        (error, name) for name, look in profile.looks.items() if (error := profile.tolerances.error(light, look)) <= 1
    ]
    name = min(near)[1] if near else None
    if name == "water" and is_water(profile.looks[name]):
        return WATER, WATER
    colour = colour_of(profile.looks[name] if name and sensed else light)
    return _KINDS[colour][light.pattern != "steady"], NAMES.index(name) if name else UNKNOWN


class Palette:
    """Numbers each light as it is first seen. `kinds` and `looks` translate the codes."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.lights, self.codes = [UNLIT], {UNLIT: 0}
        self.kinds, self.looks = bytearray(256), bytearray(256)

    def add(self, light: Light, *, sensed: bool) -> int:
        (kind, look), code = classify(self._profile, light, sensed), len(self.lights)
        if code >= _FREE_CODES:
            unlike = [
                (self.kinds[each] != kind, self.looks[each] != look, abs(old.period - light.period) > light.period / 8)
                for each, old in enumerate(self.lights)
            ]
            if code > 255 or not any(min(unlike)):
                self.codes[light] = unlike.index(min(unlike))
                return self.codes[light]
        self.lights.append(light)
        self.codes[light], self.kinds[code], self.looks[code] = code, kind, look
        return code


def showing(grid: bytes | bytearray, value: int) -> list[int]:
    """The keys at which a grid has this value."""
    keys, key = [], grid.find(value)
    while key >= 0:
        keys.append(key)
        key = grid.find(value, key + 1)
    return keys


def describe(kind: int) -> str:
    return {ARMED: "flashing yellow", CALLED: "yellow", SELECTED: "pulsing white", SHIP: "white"}.get(kind, NAMES[kind])
