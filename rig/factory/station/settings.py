"""A station file: the slots, the rules of the line, and how the station checks itself."""

import re
import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from rig.core.bundled import FIXTURES
from rig.core.errors import InputError
from rig.factory.evidence.folder import EvidenceFolder, read_folder
from rig.factory.records.repair_codes import repair_code
from rig.factory.records.serials import DEFAULT_PATTERN, normalise_serial
from rig.factory.station.gate import Gate
from rig.factory.station.label import LabelPrinter
from rig.factory.station.programs import Program
from rig.factory.station.words import CATALOGUES, ENGLISH
from rig.files.words import quoted
from rig.files.yaml import Node, check_format, read_yaml

FORMAT = 1
_MOST_SLOTS = 16


@dataclass(frozen=True)
class References:
    """The serial numbers of two units that are kept for checking the station, and the faults of the bad one."""

    good: str
    bad: str
    faults: tuple[str, ...]
    every: timedelta


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`slots` gives each slot's bench. `emulated_faults` breaks the emulated units whose serials match a pattern."""

    name: str = field(default_factory=socket.gethostname)
    slots: Mapping[str, str]
    path: Path | None = None
    product: str = ""
    plan: Path | None = None
    variant: str = ""
    language: str = ENGLISH
    translations: tuple[Path, ...] = ()
    serial_pattern: str = DEFAULT_PATTERN
    retests: int | None = 2
    stop_after_errors: int | None = 3
    needs_operator: bool = False
    needs_lot: bool = False
    reopen_lid: bool = False
    users: Path | None = None
    repair_codes: tuple[str, ...] = ()
    gate: Gate | None = None
    label: LabelPrinter | None = None
    after_test: Program | None = None
    references: References | None = None
    calibration: Mapping[str, date] = field(default_factory=dict)
    evidence: EvidenceFolder = field(default_factory=EvidenceFolder)
    forward: str = ""
    webhook: str = ""
    emulated_faults: Mapping[str, str] = field(default_factory=dict)

    def faults_of(self, serial: str) -> list[str]:
        return [fault for pattern, fault in self.emulated_faults.items() if re.fullmatch(pattern, serial, re.I)]


def read_settings(typed: str) -> Settings:
    """From a file, or by the name of one that ships with the rig."""
    shipped = FIXTURES / "stations" / f"{typed}.yaml"
    path = shipped if re.fullmatch(r"[\w-]+", typed) and shipped.is_file() else Path(typed)
    texts = ("name", "product", "variant", "forward", "webhook")
    readers: dict[str, Callable[[Node], object]] = {
        **dict.fromkeys(texts, Node.text),
        "plan": lambda node: _beside(path, node),
        "users": lambda node: _beside(path, node),
        "language": lambda node: node.choice(_languages(path, found.get("translations"))),
        "translations": lambda node: tuple(_beside(path, each) for each in node.one_or_more()),
        "repair_codes": lambda node: tuple(each.parse(repair_code) for each in node.one_or_more()),
        "gate": lambda node: Gate.read(node, path.parent),
        "label": lambda node: LabelPrinter.read(node, path.parent),
        "after_test": lambda node: Program.read(node, path.parent),
        "evidence": lambda node: read_folder(node, path.parent),
        "reopen_lid": Node.boolean,
        "serial_pattern": _pattern,
        "retests": lambda node: node.integer(low=0),
        "stop_after_errors": lambda node: node.integer(low=1),
        "needs_operator": Node.boolean,
        "needs_lot": Node.boolean,
        "references": _references,
        "calibration": lambda node: {key.text(): value.parse(_date) for key, value in node.entries()},
        "emulated_faults": lambda node: {_pattern(key): value.text() for key, value in node.entries()},
        "slots": lambda node: _slots(node, path.parent),
    }
    found = read_yaml(path).fields(("slots",), ("format", *readers))
    check_format(found.pop("format", None), FORMAT)
    values: dict[str, Any] = {key: readers[key](node) for key, node in found.items()}
    return Settings(**values, path=path)


def _beside(file: Path, node: Node) -> Path:
    return file.parent / node.text().replace("\\", "/")


def _languages(file: Path, own: Node | None) -> list[str]:
    catalogues = [
        *sorted(CATALOGUES.glob("*.po")),
        *(_beside(file, each) for each in (own.one_or_more() if own else ())),
    ]
    return [ENGLISH, *(catalogue.stem for catalogue in catalogues)]


def _slots(node: Node, folder: Path) -> dict[str, str]:
    slots: dict[str, str] = {}
    for name, bench in node.entries():
        if not re.fullmatch(r"[A-Za-z0-9-]{1,12}", name.text()):
            raise name.error("a slot's name is up to 12 letters and digits, so that it can be scanned")
        typed = bench.text().replace("\\", "/")
        slots[name.text().upper()] = str((folder / typed).resolve()) if "/" in typed or "." in typed else typed
    if not 1 <= len(slots) <= _MOST_SLOTS:
        raise node.error(f"a station has 1 to {_MOST_SLOTS} slots")
    return slots


def _references(node: Node) -> References:
    found = node.fields(("known_good", "known_bad", "must_find"), ("every",))
    good, bad = (found[key].parse(lambda text: normalise_serial(text, ".+")) for key in ("known_good", "known_bad"))
    if good == bad:
        raise found["known_bad"].error("one unit cannot be both good and bad")
    listed = found["must_find"]
    faults = tuple(each.text() for each in (listed.items() if listed.is_list else [listed]))
    if not faults:
        raise listed.error("name a fault of the known-bad unit, such as LED C7")
    every = timedelta(milliseconds=found["every"].duration()) if "every" in found else timedelta(hours=12)
    return References(good, bad, faults, every)


def _pattern(node: Node) -> str:
    try:
        re.compile(node.text(), re.ASCII)
    except (re.error, ValueError) as error:
        raise node.error(f"{quoted(node.text())} is not a regular expression: {error}") from None
    return node.text()


def _date(text: str) -> date:
    try:
        if parts := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text.strip()):
            return date(*map(int, parts.groups()))
    except ValueError:
        pass
    raise InputError(f"{quoted(text)} is not a date with the year first, such as 2027-03-01")
