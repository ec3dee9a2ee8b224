"""Reads the `actuator:` of a bench file."""

from collections.abc import Sequence
from importlib.metadata import entry_points

from rig.bench.actuator.interface import ActuatorSpec
from rig.bench.actuator.plugged import GROUP, PluggedActuatorSpec
from rig.bench.actuator.serial_driver import SerialActuatorSpec
from rig.drivers.driver import Driver
from rig.files.node import Node
from rig.files.words import fold

_EMULATED = {"driver": "serial", "port": "emulated", "lid": "yes"}


def read_actuators(node: Node, drivers: Sequence[Driver], *, virtual: bool) -> tuple[ActuatorSpec, ...]:
    """One for each console, in order. Console 2 may have none."""
    entries = node.one_or_more()
    if len(entries) > len(drivers):
        raise node.error(f"there are {len(entries)} actuators, for {len(drivers)} units")
    specs = tuple(map(_spec, entries))
    for entry, spec, driver in zip(entries, specs, drivers, strict=False):
        if spec.emulated and not driver.emulated:
            raise entry.error("an emulated actuator cannot press a real unit's keys; name a real one")
        if driver.emulated and not spec.emulated:
            raise entry.error("a real actuator cannot press an emulated unit's keys; write actuator: emulated")
        if virtual and not spec.emulated:
            raise entry.error("a real actuator moves in real time, so it needs clock: real")
    return specs


def emulated_actuator() -> ActuatorSpec:
    return SerialActuatorSpec(Node.of(_EMULATED))


def _spec(entry: Node) -> ActuatorSpec:
    if entry.is_scalar:
        entry.choice(["emulated"])
        return emulated_actuator()
    named = next((value for key, value in entry.entries() if fold(key.text()) == "driver"), None)
    if named is None:
        raise entry.error('"driver" is missing')
    name = fold(named.text())
    if name not in ("serial", "scpi"):  # looking through the installed packages is slow
        name = named.choice(["serial", "scpi", *sorted(entry_points(group=GROUP).names)])
    if name == "scpi":
        from rig.bench.actuator.scpi_driver import ScpiActuatorSpec

        return ScpiActuatorSpec(entry)
    return SerialActuatorSpec(entry) if name == "serial" else PluggedActuatorSpec(entry)
