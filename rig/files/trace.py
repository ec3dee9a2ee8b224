"""A trace as a file: JSON Lines under gzip. docs/traces.md gives the format."""

import gzip
import hashlib
import io
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import MISSING, fields
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, get_args

from rig.core import events
from rig.core.errors import BenchError, InputError
from rig.core.events import NEVER, Channel, Event, Lit, Observation, Source, Stimulus
from rig.core.trace import Recording, Trace
from rig.files.jsonl import json_lines
from rig.files.text import MIB, as_text, open_bytes
from rig.files.typed import plain, typed
from rig.files.words import quoted

T = TypeVar("T", Trace, Recording)

FORMAT = 1
SUFFIX = ".trace.gz"
FOLDER = "traces"
MOST_BYTES = 128 * MIB  # unpacked
MOST_LINES = 2_500_000
_SENSED = ("lights", "sound")
_GZIP = b"\x1f\x8b"
_MOST_UNITS = 16
# An oracle tries every order of events that their uncertainties allow, so with larger ones it might never end.
_MOST_UNCERTAINTY = 250  # ms; a bench allows 100
_MOST_FOR_A_SENSOR = 2000  # ms; the end of a blink or of a faint sound is harder to date
_MOST_EXCUSED = 32  # events that were held up while a unit died

_ACTIONS: dict[str, Any] = {
    "power": events.Power,
    "press": events.Press,
    "release": events.Release,
    "turn": events.Turn,
    "install": events.InstallClip,
    "link": events.LinkCondition,
    "illuminate": events.Illuminate,
    "fill": events.FillScreen,
    "play": events.Play,
    "transmit": events.Transmit,
}
_ACTION_NAMES = {kind: name for name, kind in _ACTIONS.items()}
_CHANNELS: dict[str, Any] = {
    "lights": Lit,
    "screen": events.Screen,
    "sound": events.Sound | None,
    "probe": events.Probe,
    "death": events.Death,
}
assert set(_ACTION_NAMES) == set(get_args(events.Action))
assert set(_CHANNELS) == set(get_args(Channel))


def encode(trace: Trace) -> bytes:
    """The same trace always gives the same bytes."""
    rows: list[object] = []
    for session in trace.sessions:
        rows.append({"session": _fields(session, "events", "steps")})
        rows += [(time, 0, unit, "step", text) for time, unit, text in session.steps]
        rows += [
            event if isinstance(event, Observation) else (*event[:3], _ACTION_NAMES[type(event.action)], event.action)
            for event in session.events
        ]
    head = {"rig": "trace", "format": FORMAT, **plain(_fields(trace, "sessions"))}
    head["bench"]["capabilities"] = sorted(trace.bench.capabilities)
    lines = map(json.JSONEncoder(separators=(",", ":")).encode, [head, *plain(rows), {"end": len(rows)}])
    return gzip.compress("\n".join([*lines, ""]).encode(), compresslevel=6, mtime=0)


def keep_trace(data: bytes, out: Path, test: str) -> str:
    """Save a test's trace with a run's reports, and return its path from there."""
    stem = re.sub(r"[^a-z0-9_+,-]+", "-", test.lower()).strip("-")[-80:]
    if stem != test:  # two tests must never share a file
        stem += "-" + hashlib.sha256(ascii(test).encode()).hexdigest()[:8]
    name = f"{FOLDER}/{stem}{SUFFIX}"
    try:
        (out / FOLDER).mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)
    except OSError as error:
        raise BenchError(f"cannot write {out / name}: {error.strerror}") from error
    return name


def kept_trace(out: Path, name: str) -> Path | None:
    """The file that `keep_trace` gave this name, if it is still there. A summary can name no other."""
    ours = re.fullmatch(rf"{FOLDER}/[a-z0-9_+,-]{{1,100}}{re.escape(SUFFIX)}", name)
    return out / name if ours and (out / name).is_file() else None


def read_trace(path: str | PathLike[str]) -> Trace:
    with open_bytes(path) as stream:
        return decode(stream.read(MOST_BYTES + 1), path)


def decode(data: bytes, name: str | PathLike[str] = "trace") -> Trace:
    """It takes a trace that has been unpacked, too."""
    trace, count, ended = None, 0, False
    for number, value in _values(data, name):
        try:
            if trace is None:
                trace = _head(value)
            elif ended:
                raise InputError("there is more after the trace's end")
            elif isinstance(value, dict) and "end" in value:
                if value["end"] != count:
                    raise InputError("lines of this trace have been lost or added")
                ended = True
            else:
                _add(trace, value)
                count += 1
        except InputError as error:
            cause = error.cause if trace is None else f"the trace is damaged: {error.cause}"
            raise InputError(cause, name, number) from None
    if trace is None or not ended:
        raise InputError("the file is empty" if trace is None else "the trace is cut short", name)
    for session in trace.sessions:
        _check_uncertainties(session, name)
    return trace


def _check_uncertainties(session: Recording, name: str | PathLike[str]) -> None:
    def limit(event: Event) -> int:
        return _MOST_FOR_A_SENSOR if isinstance(event, Observation) and event.channel in _SENSED else _MOST_UNCERTAINTY

    beyond = [event for event in session.events if not 0 <= event.uncertainty <= limit(event)]
    died = any(isinstance(event, Observation) and event.channel == "death" for event in session.events)
    if beyond and not (died and len(beyond) <= _MOST_EXCUSED):
        first = beyond[0]
        doubt = f"the event at {first.time:,} ms is unsure by {first.uncertainty:,} ms"
        raise InputError(f"{doubt}; a trace can be judged only if no uncertainty passes {limit(first):,} ms", name)


def _values(data: bytes, name: str | PathLike[str]) -> Iterator[tuple[int, object]]:
    def unpacked() -> Any:
        return gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)

    # Measured first, so that a file past a limit is refused before the cost of parsing it.
    size = lines = 0
    try:
        with unpacked() as stream:
            while block := stream.read(MIB):
                size, lines = size + len(block), lines + block.count(b"\n") + block.count(b"\r")
                if size > MOST_BYTES or lines > MOST_LINES:
                    raise InputError(f"it is past the limit of {MOST_BYTES // MIB} MiB or {MOST_LINES:,} lines", name)
    except (OSError, EOFError, zlib.error):
        raise InputError("the trace is damaged or cut short", name) from None
    for place, line in enumerate(json_lines(as_text(io.BufferedReader(unpacked())))):
        if line.fault and place:
            raise InputError(f"the trace is damaged: {line.fault}", name, line.number)
        yield line.number, line.value


def _fields(value: Trace | Recording, *apart: str) -> dict[str, object]:
    """The fields named `apart` have lines of their own."""
    return {name: each for name, each in vars(value).items() if name not in apart}


def _built(kind: type[T], value: object, *apart: str) -> T:
    given, known = typed(value, dict[str, Any]), [field for field in fields(kind) if field.name not in apart]
    if lacking := [field.name for field in known if field.default is MISSING and field.name not in given]:
        raise InputError(f"{quoted(lacking[0])} is missing")
    types: dict[str, Any] = {field.name: field.type for field in known if field.name in given}
    return kind(**{name: typed(given[name], each) for name, each in types.items()})


def _head(value: object) -> Trace:
    if not isinstance(value, dict) or value.get("rig") != "trace":
        raise InputError("this is not a trace; a run keeps them in the folder traces, beside its report")
    if value.get("format") != FORMAT:
        raise InputError(f"this trace has format {quoted(str(value.get('format')))}, and this rig reads {FORMAT}")
    trace = _built(Trace, value, "sessions")
    if not 0 <= trace.face.lights <= min(256, len(trace.face.keys)):
        raise InputError("the trace is damaged: its face has more lights than keys")
    return trace


def _add(trace: Trace, value: object) -> None:
    if isinstance(value, dict):
        session = _built(Recording, value.get("session"), "events", "steps")
        if not 0 < len(session.who) <= _MOST_UNITS or not 0 <= session.judged_until < NEVER:
            raise InputError("a session's units or time are out of range")
        trace.sessions.append(session)
    elif not trace.sessions or not isinstance(value, list) or len(value) < 5:
        raise InputError("this line is no event of a session")
    elif value[3] == "step":
        trace.sessions[-1].steps.append(typed([value[0], value[2], value[4]], tuple[int, int | None, str]))
    else:
        session, event = trace.sessions[-1], _event(value)
        if not (session.events[-1].time if session.events else 0) <= event.time < NEVER:
            raise InputError("the times are out of order")
        if not 0 <= event.unit < len(session.who) or not _fits(event, trace):
            raise InputError("there is no such unit, light or key")
        session.events.append(event)


def _event(row: list[object]) -> Event:
    time, uncertainty, unit, kind = typed(row[:4], tuple[int, int, int, str])
    if kind in _ACTIONS:
        return Stimulus(time, uncertainty, unit, typed(row[4], _ACTIONS[kind]))
    if kind not in _CHANNELS:
        raise InputError(f"no event is called {quoted(kind)}")
    channel, source = typed([kind, row[-1]], tuple[Channel, Source])
    return Observation(time, uncertainty, unit, channel, typed(row[4], _CHANNELS[kind]), source)


def _fits(event: Event, trace: Trace) -> bool:
    detail = event.value if isinstance(event, Observation) else event.action
    if isinstance(detail, events.Press | events.Release):
        return 0 <= detail.key < len(trace.face.keys)
    return not isinstance(detail, Lit) or all(number < trace.face.lights for number in detail.numbers)
