"""Paired games: all that one unit showed in a game, in a form that two games can be compared in."""

from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from rig.core.errors import UnsupportedError
from rig.core.events import Event, Light, Lit, Observation, Screen, Sound
from rig.core.face import Face
from rig.core.findings import Picture
from rig.core.panel import PanelState


class Change(NamedTuple):
    """`delay` is the time since the last input, which may be off by `margin`."""

    what: str
    delay: int
    margin: int
    time: int


class Showing:
    """What one unit showed at `start`, and every change from then on. `tolerance` is that of a duration."""

    def __init__(self, events: list[Event], face: Face, unit: int, start: int, tolerance: int) -> None:
        self._events, self._face, self.unit = events, face, unit
        before, blur = self.picture(start - 1), 2 * max(event.uncertainty for event in events)
        at_first = {light: Change(_words(light, blur), 0, 0, start) for light in {*before.lights}}
        self.parts: dict[int | str, list[Change]] = {
            number: [at_first[light]] for number, light in enumerate(before.lights)
        }
        self.parts |= {"the screen": [Change(repr(before.screen), 0, 0, start)], "the speaker": []}
        cause = start
        for event in events:
            if not isinstance(event, Observation):
                cause = event.time
            elif event.source == "sensed":
                raise UnsupportedError("two games can be compared only by what the consoles report, as sensors scatter")
            elif event.time >= start and event.unit == unit:
                value, timing = event.value, (event.time - cause, blur + tolerance, event.time)
                if isinstance(value, Lit):
                    change = Change(_words(value.light, blur), *timing)
                    for number in value.numbers:
                        self.parts[number].append(change)
                elif isinstance(value, Screen):
                    self.parts["the screen"].append(Change(repr(value.lines), *timing))
                else:
                    self.parts["the speaker"].append(Change(_heard(value), *timing))

    def picture(self, time: int) -> Picture:
        panel = PanelState(self.unit, self._face.lights)
        panel.follow(event for event in self._events if event.time <= time)
        return panel.picture

    def first_difference(self, other: "Showing") -> tuple[str, str, dict[str, Any]] | None:
        """What this game showed, what the other did, and the fields of a `Finding` that say when and where."""
        differences = []
        for part, changes in self.parts.items():
            for wanted, saw in zip_longest(changes, other.parts[part]):
                if not (wanted and saw and wanted.what == saw.what and _on_time(wanted, saw)):
                    differences.append(((saw or wanted).time, part, wanted, saw))
                    break
        if not differences:
            return None
        time, part, wanted, saw = min(differences, key=lambda difference: difference[0])
        name = self._face.keys[part].name if isinstance(part, int) else part
        details = {
            "time": time,
            "unit": self.unit,
            "expected_picture": self.picture((wanted or saw).time),
            "seen_picture": other.picture(time),
            "wrong_lights": tuple(each[1] for each in differences if each[0] == time and isinstance(each[1], int)),
        }
        return _tell(name, wanted), _tell(name, saw), details


def _on_time(wanted: Change, saw: Change) -> bool:
    return abs(wanted.delay - saw.delay) <= max(wanted.margin, saw.margin)


@lru_cache(maxsize=1024)
def _words(light: Light, blur: int) -> str:
    """A period that the rig had to measure differs a little from game to game."""
    return f"{light.colour} {light.pattern}" if blur else str(light)


def _heard(value: object) -> str:
    if not isinstance(value, Sound):
        return "quiet"
    return f"{repr(value.text) if value.text else value.clip} at volume {value.volume}"


def _tell(part: str, change: Change | None) -> str:
    return f"{part} {change.what}, {change.delay} ms after the last input" if change else f"no change of {part}"
