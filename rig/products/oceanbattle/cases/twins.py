"""All that one console showed in a game, in a form that two games can be compared in."""

from itertools import zip_longest
from typing import NamedTuple

from rig.core.errors import UnsupportedError
from rig.core.events import Light, Lit, Observation, Screen, Sound
from rig.core.panel import PanelState
from rig.harness.session import Session
from rig.products.oceanbattle.face import CELLS

_REAL_TOLERANCE = 50


class Sight(NamedTuple):
    """`delay` is the time since the last input, which may be off by `margin`."""

    what: str
    delay: int
    margin: int
    time: int


Record = dict[str, list[Sight]]  # for each key, the screen and the speaker


def record_of(session: Session, unit: int, start: int) -> Record:
    """What showed at `start`, and every change from then on."""
    before = PanelState(unit, len(CELLS))
    before.follow(event for event in session.events if event.time < start)
    blur = 2 * max(event.uncertainty for event in session.events)
    margin = blur + (0 if session.virtual else _REAL_TOLERANCE)
    record = {
        str(cell): [Sight(_words(light, blur), 0, 0, start)] for cell, light in zip(CELLS, before.lights, strict=True)
    }
    record |= {"the screen": [Sight(repr(before.screen), 0, 0, start)], "the speaker": []}
    cause = start
    for event in session.events:
        if not isinstance(event, Observation):
            cause = event.time
        elif event.source == "sensed":
            raise UnsupportedError("two games can be compared only by what the consoles report, as sensors scatter")
        elif event.time >= start and event.unit == unit:
            value, timing = event.value, (event.time - cause, margin, event.time)
            if isinstance(value, Lit):
                for number in value.numbers:
                    record[str(CELLS[number])].append(Sight(_words(value.light, blur), *timing))
            elif isinstance(value, Screen):
                record["the screen"].append(Sight(repr(value.lines), *timing))
            else:
                heard = f"{value.clip} at volume {value.volume}" if isinstance(value, Sound) else "quiet"
                record["the speaker"].append(Sight(heard, *timing))
    return record


def first_difference(expected: Record, seen: Record) -> tuple[str, str, int] | None:
    """What was expected, what was seen, and when."""
    differences = []
    for part, sights in expected.items():
        for wanted, saw in zip_longest(sights, seen[part]):
            if not (wanted and saw and wanted.what == saw.what) or abs(wanted.delay - saw.delay) > max(
                wanted.margin, saw.margin
            ):
                differences.append((_tell(part, wanted), _tell(part, saw), (saw or wanted).time))
                break
    return min(differences, key=lambda difference: difference[2], default=None)


def _words(light: Light, blur: int) -> str:
    """A period that the rig had to measure differs a little from game to game."""
    return f"{light.colour} {light.pattern}" if blur else str(light)


def _tell(part: str, sight: Sight | None) -> str:
    return f"{part} {sight.what}, {sight.delay} ms after the last input" if sight else f"no change of {part}"
