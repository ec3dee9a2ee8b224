"""How far a view is from what the camera's analysis can bear, for `rig doctor`.

Each limit leaves room: an inspection itself goes on somewhat beyond it, with more frames or more errors.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rig.core.diagnosis import Diagnosis
from rig.sensors.camera.analysis import Inspection
from rig.sensors.camera.analysis.doubt import BANDS, FLICKERS, GRAINY
from rig.sensors.camera.analysis.reader import BLURRED
from rig.sensors.camera.analysis.room import GLARE_ADVICE
from rig.sensors.camera.interface import DIES


class _Margin(NamedTuple):
    part: str
    figure: str
    words: str
    low: float | None
    high: float | None
    mend: str
    form: str = ".0%"


_MARGINS = (
    _Margin("size", "pitch", "keys are {} pixels apart", 8, None, "move the camera closer", ".0f"),
    _Margin("exposure", "faintest", "the faintest colour is at {} of full scale", 0.2, None, "lengthen the exposure"),
    _Margin("headroom", "white_level", "white is at {} of full scale", None, 1, "shorten the exposure"),
    _Margin("lens", "barrel", "it bends the corners by {}", None, 0.15, "move back, and use a longer lens"),
    _Margin("evenness", "evenness", "the dimmest part gets {} of the light", 0.6, None, "face the unit squarely"),
    _Margin("colours", "overlap", "a die shows {} in another channel", None, 0.65, "raise the camera's saturation"),
    _Margin("glow", "glow", "a key shows {} in its neighbour", None, 0.18, BLURRED),
    _Margin("glare", "glare", "the brightest is {} of a die", None, 0.5, GLARE_ADVICE),
    _Margin("scan", "banding", "the LEDs vary by {} from frame to frame", None, 0.1, BANDS),
    _Margin("flicker", "flicker", "the room varies by {} of a die", None, 0.03, FLICKERS, ".1%"),
    _Margin("grain", "grain", "unlit keys read {} of a die", None, 0.04, GRAINY, ".1%"),
)


def margins(seen: Inspection) -> Iterator[Diagnosis]:
    figures = seen.measurements | {"faintest": min(seen.measurements[f"{die}_level"] for die in DIES)}
    for part, name, words, low, high, mend, form in _MARGINS:
        value = figures[name]
        ok = (low is None or value >= low) and (high is None or value <= high)
        limit = f"at least {low:{form}}" if high is None else f"at most {high:{form}}"
        yield Diagnosis(part, ok, f"{words.format(format(value, f'z{form}'))} ({limit})", "" if ok else mend)
