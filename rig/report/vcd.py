"""A trace as a value change dump, for GTKWave or PulseView. Its sessions follow one another on one time axis."""

import io
import re
from collections.abc import Iterator
from typing import Any

from vcd import VCDWriter

from rig.core.events import DARK, Event, Light, Lit, Observation, Power, Press, Release, Screen, Sound, Turn
from rig.core.face import Face
from rig.core.trace import Recording, Trace

_BETWEEN_SESSIONS = 1000  # ms
_PATTERNS = {"steady": 0, "blink": 1, "pulse": 2}

# A signal is a scope and a name. A change is a time, a signal and a value.
Signal = tuple[str, str]
Change = tuple[int, Signal, int | str]


def vcd(trace: Trace, *, wires_only: bool = False) -> str:
    """PulseView reads single wires best, and GTKWave reads vectors and strings too."""
    changes: list[Change] = []
    start = end = 0
    for session in trace.sessions:
        own = list(_session_changes(trace.face, session))
        if trace.finding and session is trace.sessions[-1]:
            own.append((max(trace.finding.time, 0), ("rig", "failed"), 1))
        end = start + max([session.judged_until, *(time for time, _, _ in own)]) + 1
        changes += sorted(((start + time, signal, value) for time, signal, value in own), key=lambda each: each[0])
        start = end + _BETWEEN_SESSIONS
    text = io.StringIO()
    writer = VCDWriter(text, timescale="1 ms", date="", version="rig")
    variables: dict[Signal, Any] = {}
    for signal, value in dict(sorted({signal: value for _, signal, value in changes}.items(), key=_natural)).items():
        scope, name = signal
        size = 24 if scope.endswith(".colours") else 2 if scope.endswith(".patterns") else 8 if name == "volume" else 1
        name = f"{scope}.{name}".replace(".", "_")  # PulseView drops the scopes, so each name must stand alone.
        if isinstance(value, str) and not wires_only:
            variables[signal] = writer.register_var(scope, name, "string", init="-")
        elif isinstance(value, int) and (size == 1 or not wires_only):
            variables[signal] = writer.register_var(scope, name, "wire", size, init=0)
    for time, signal, value in changes:
        if signal in variables:
            writer.change(variables[signal], time, value)
    writer.close(end)
    return text.getvalue()


def _session_changes(face: Face, session: Recording) -> Iterator[Change]:
    lit: dict[int, set[int]] = {unit: set() for unit in range(len(session.who))}
    for event in session.events:
        if isinstance(event, Observation) and isinstance(event.value, Lit):
            lit[event.unit].update(event.value.numbers)
        for delay, group, name, value in _changes(face, event, lit[event.unit]):
            yield event.time + delay, (f"console{event.unit + 1}{group}", name), value
    for unit, numbers in lit.items():  # the bench switches every unit off between sessions
        if session.finished:
            for _, group, name, value in _changes(face, None, numbers):
                yield session.judged_until + 1, (f"console{unit + 1}{group}", name), value


def _changes(face: Face, event: Event | None, lit: set[int]) -> Iterator[tuple[int, str, str, int | str]]:
    """Each has a delay from the event, a group within the unit, a name and a value."""
    detail = Power(False) if event is None else event.value if isinstance(event, Observation) else event.action
    if isinstance(detail, Power):
        yield 0, "", "power", int(detail.on)
        yield from _lights(face, DARK, lit)
        yield from _screen(face, ())
        yield from _sound(None)
    elif isinstance(detail, Press | Release):
        name = _word(face.keys[detail.key].name)
        yield 0, ".keys", name, int(isinstance(detail, Press))
        if isinstance(detail, Press) and detail.duration is not None:
            yield max(detail.duration, 0), ".keys", name, 0
    elif isinstance(detail, Turn):
        name = "clockwise" if detail.direction > 0 else "anticlockwise"
        yield from ((0, ".dial", name, 1), (1, ".dial", name, 0))
    elif isinstance(detail, Lit):
        yield from _lights(face, detail.light, set(detail.numbers))
    elif isinstance(detail, Screen):
        yield from _screen(face, detail.lines)
    elif isinstance(event, Observation) and event.channel == "sound":
        yield from _sound(detail if isinstance(detail, Sound) else None)
    elif isinstance(event, Observation) and event.channel == "death":
        yield 0, "", "dead", 1


def _lights(face: Face, light: Light, numbers: set[int]) -> Iterator[tuple[int, str, str, int]]:
    colour = (light.red & 255) << 16 | (light.green & 255) << 8 | light.blue & 255
    for number in numbers:
        name = _word(face.keys[number].name)
        yield from ((0, ".colours", name, colour), (0, ".patterns", name, _PATTERNS[light.pattern]))


def _screen(face: Face, lines: tuple[str, ...]) -> Iterator[tuple[int, str, str, str]]:
    for number in range(min(face.screen_lines, 64)):
        yield 0, ".screen", f"line{number + 1}", _word(lines[number] if number < len(lines) else "")


def _sound(sound: Sound | None) -> Iterator[tuple[int, str, str, int | str]]:
    yield 0, ".sound", "playing", int(sound is not None)
    yield 0, ".sound", "clip", _word((sound.text or sound.clip) if sound else "")
    yield 0, ".sound", "volume", sound.volume & 255 if sound else 0


def _word(text: str) -> str:
    """A dump is words of printable ASCII, in which $ starts a keyword."""
    return re.sub(r"[^!-~]|[$\\]", "_", text.strip()) or "-"


def _natural(item: tuple[Signal, object]) -> tuple[str, str]:
    (scope, name), _ = item
    return scope, re.sub(r"[0-9]+", lambda digits: digits[0].zfill(4), name)
