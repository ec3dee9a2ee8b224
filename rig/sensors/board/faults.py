"""A fault as `--fault` takes it: KIND[:WHERE][@SEVERITY]."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from string import ascii_uppercase

from rig.core.errors import InputError, suggest
from rig.core.face import Face
from rig.files.words import finite_number, fold, quoted
from rig.sensors.board.catalogue import KINDS, PLACES, FaultKind
from rig.sensors.camera.interface import DIES

_LONGEST = 200  # characters
_SPAN = re.compile(r"([0-9]{1,4})(?:\s*[-–]\s*([0-9]{1,4}))?")


@dataclass(frozen=True)
class Fault:
    """Places count from 0. A row or a column is given by the `key` at its start."""

    kind: FaultKind
    severity: float = 1
    key: int = 0
    other: int | None = None
    die: int | None = None
    lines: range = range(0)
    characters: range = range(0)
    count: int = 0
    instrument: str = ""

    @property
    def name(self) -> str:
        return self.kind.name


def parse_faults(texts: Iterable[str], face: Face) -> list[Fault]:
    faults: dict[Fault, Fault] = {}
    for text in texts:
        try:
            fault = _parse(text, face)
            if faults.setdefault(replace(fault, severity=1), fault) != fault:
                raise InputError("it is given twice, with two severities")
        except InputError as error:
            raise InputError(f"--fault {quoted(text)}: {error.cause}") from None
    return list(faults.values())


def severity_of(faults: Iterable[Fault], name: str) -> float:
    """0 if there is no such fault."""
    return next((fault.severity for fault in faults if fault.name == name), 0)


def _parse(text: str, face: Face) -> Fault:
    if len(text) > _LONGEST:
        raise InputError(f"a fault has at most {_LONGEST} characters")
    rest, graded, severity = text.partition("@")
    name, placed, where = rest.partition(":")
    kind = _kind(name)
    lacking = {"lights": not face.lights, "screen": not face.screen_lines, "dial": face.dial is None}
    if lacking.get("lights" if kind.part == "camera" else kind.part):
        raise InputError(f"this product has no {'lights for a camera to see' if kind.in_bench else kind.part}")
    fault = Fault(kind, _severity(kind, severity) if graded else kind.severity or 1)
    if not kind.place:
        if placed:
            hint = f"; for a severity, write {kind.name}@0.5" if kind.severity else ""
            raise InputError(f"{kind.name} takes no place{hint}")
        return fault
    try:
        if placed and not where.strip():
            raise InputError("nothing follows the colon")
        return _place(fault, where.strip() or PLACES[kind.place].default or face.keys[0].name, face)
    except InputError as error:
        raise InputError(f"{error.cause}; a place is such as {PLACES[kind.place].examples}") from None


def _kind(typed: str) -> FaultKind:
    if kind := KINDS.get(fold(typed).replace(" ", "-").replace("color", "colour")):
        return kind
    hint = suggest(typed.strip(), KINDS)
    hint = hint if hint.endswith("?") else "write KIND[:WHERE][@SEVERITY], one to each --fault."
    raise InputError(f"there is no such fault; {hint} To list them, run: rig faults")


def _severity(kind: FaultKind, typed: str) -> float:
    if kind.severity is None:
        raise InputError(f"{kind.name} is all or nothing, and takes no severity")
    typed = typed.strip()
    number = finite_number(typed.removesuffix("%"))
    if number is None or not 0 < (severity := number / 100 if typed.endswith("%") else number) <= 1:
        raise InputError(f"a severity is above 0 and at most 1, such as 0.5 or 50%, not {quoted(typed)}")
    return severity


def _place(fault: Fault, where: str, face: Face) -> Fault:
    head, narrowed, tail = (part.strip() for part in where.partition("/"))
    match fault.kind.place:
        case "key":
            return replace(fault, key=_key(where, face, len(face.keys)))
        case "instrument":
            return replace(fault, instrument=("supply", "meter")[_pick(where, ("supply", "meter"), "instrument")])
        case "count":
            if not re.fullmatch("[0-9]{1,9}", where) or (fault.name == "moved-camera" and not int(where)):
                raise InputError(f"{quoted(where)} is no count at which it could happen")
            return replace(fault, count=int(where))
        case "cells":
            across = _span(tail, face.screen_characters, "characters") if narrowed else range(face.screen_characters)
            return replace(fault, lines=_span(head, face.screen_lines, "lines"), characters=across)
    fault = replace(fault, die=_pick(tail, DIES, "die") if narrowed else None)
    match fault.kind.place:
        case "row":
            return replace(fault, key=_pick(head, ascii_uppercase[: face.rows], "row") * face.columns)
        case "column":
            return replace(fault, key=_pick(head, [str(number + 1) for number in range(face.columns)], "column"))
        case "pair" if "+" in head:
            key, other = (_key(name, face, face.lights) for name in head.split("+", 1))
            if key == other:
                raise InputError("an LED cannot be shorted to itself")
            return replace(fault, key=key, other=other)
    return replace(fault, key=_key(head, face, face.lights))


def _key(typed: str, face: Face, count: int) -> int:
    keys = face.keys[:count]
    for key in keys:
        if fold(key.name).replace(" ", "") == fold(typed).replace(" ", ""):
            return key.number
    raise InputError(f"{quoted(typed)} is not among the keys, which run from {keys[0].name} to {keys[-1].name}")


def _pick(typed: str, options: Iterable[str], noun: str) -> int:
    options = list(options)
    for index, option in enumerate(options):
        if fold(option) == fold(typed):
            return index
    raise InputError(f"there is no {noun} {quoted(typed)}, only {', '.join(options)}")


def _span(typed: str, most: int, noun: str) -> range:
    if (match := _SPAN.fullmatch(typed)) and 1 <= int(match[1]) <= int(match[2] or match[1]) <= most:
        return range(int(match[1]) - 1, int(match[2] or match[1]))
    raise InputError(f"the screen has {noun} 1 to {most}, not {quoted(typed)}")
