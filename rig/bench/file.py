"""Reads a bench file. docs/benches.md gives the format."""

from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING

from rig.core.bundled import FIXTURES
from rig.core.errors import InputError, suggest
from rig.drivers.built_in import BUILT_IN
from rig.drivers.driver import Driver
from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.files.yaml import check_format, read_yaml

if TYPE_CHECKING:
    from rig.bench.actuator.interface import ActuatorSpec

FORMAT = 1
GROUP = "rig.drivers"
DEFAULT_UNCERTAINTY = 50
MOST_UNCERTAINTY = 100  # the oracles wait this long for a change that is late
_MOST_UNITS = 2


@dataclass(frozen=True)
class BenchFile:
    name: str
    path: Path
    drivers: tuple[Driver, ...]
    virtual: bool
    tunnel: bool
    software_blink: bool
    uncertainty: int
    sensors: Node | None
    actuators: "tuple[ActuatorSpec, ...]" = ()

    @property
    def emulated(self) -> bool:
        return all(driver.emulated for driver in self.drivers)

    @property
    def private(self) -> bool:
        """Whether each run starts units of its own, so that two runs do not get in each other's way."""
        return self.emulated and not any(driver.shared for driver in self.drivers)


def find_bench(name: str) -> Path:
    """A file, or else the name of one that ships with the rig."""
    if Path(name).is_file():
        return Path(name)
    shipped = {path.stem: path for path in sorted((FIXTURES / "benches").glob("*.yaml"))}
    for stem, path in shipped.items():
        if fold(name) in (fold(stem), fold(path.name)):
            return path
    if Path(name).suffix or len(Path(name).parts) > 1:
        return Path(name)  # reading it says what is wrong
    raise InputError(f"no bench is called {quoted(name)}; {suggest(name, shipped)}")


def read_bench(name: str) -> BenchFile:
    path = find_bench(name)
    root = read_yaml(path)
    check_format(next((value for key, value in root.entries() if fold(key.text()) == "format"), None), FORMAT)
    fields = root.fields(["units"], ["format", "clock", "link", "blink", "uncertainty", "sensors", "actuator"])
    entries = fields["units"].items()
    if not 1 <= len(entries) <= _MOST_UNITS:
        raise fields["units"].error(f"a bench has one or two units, and this one has {len(entries)}")
    drivers = tuple(map(_driver, entries))

    def choice(key: str, default: str, other: str) -> str:
        return fields[key].choice((default, other)) if key in fields else default

    emulated = all(driver.emulated for driver in drivers)
    virtual = choice("clock", *(("virtual", "real") if emulated else ("real", "virtual"))) == "virtual"
    can_wire = all(driver.has_wire for driver in drivers) and len({driver.emulated for driver in drivers}) == 1
    if virtual or not can_wire:
        if choice("link", "tunnel", "wire") == "wire":
            why = "a virtual clock" if virtual else "these units have no wire between them, so the bench"
            raise fields["link"].error(f"{why} needs link: tunnel")
        tunnel = True
    else:
        tunnel = choice("link", "wire", "tunnel") == "tunnel"
    software_blink = choice("blink", "hardware", "software") == "software"
    uncertainty = _uncertainty(fields.get("uncertainty"))
    file = BenchFile(path.stem, path, drivers, virtual, tunnel, software_blink, uncertainty, fields.get("sensors"))
    if "actuator" not in fields:
        return file
    from rig.bench.actuator.spec import read_actuators

    return replace(file, actuators=read_actuators(fields["actuator"], drivers, virtual=virtual))


def _uncertainty(node: Node | None) -> int:
    if node is None:
        return DEFAULT_UNCERTAINTY
    if not 1 <= node.duration() <= MOST_UNCERTAINTY:
        raise node.error(f"the uncertainty must be from 1 ms to {MOST_UNCERTAINTY} ms")
    return node.duration()


def _driver(entry: Node) -> Driver:
    named = next((value for key, value in entry.entries() if fold(key.text()) == "driver"), None)
    if named is None:
        raise entry.error('"driver" is missing')
    # Looking through the installed packages is slow, and the rig's own drivers do not need it.
    if (kind := BUILT_IN.get(fold(named.text()))) is None:
        installed = entry_points(group=GROUP)
        kind = installed[named.choice(sorted({*BUILT_IN, *installed.names}))].load()
    return kind(entry, entry.fields(["driver"], kind.settings))
