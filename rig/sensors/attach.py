"""Joins a bench to its sensors, and an emulated one to its faults. See docs/sensors.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from types import MappingProxyType

from rig.core.bench import LACKING, Bench, Capability
from rig.core.diagnosis import Diagnosis
from rig.core.errors import BenchError, InputError
from rig.core.face import Face
from rig.core.findings import ShortCircuit
from rig.core.transport import Transport
from rig.files.node import Node
from rig.sensors.board.faults import Fault, parse_faults
from rig.sensors.board.physical import PhysicalSide
from rig.sensors.board.port_cable import FaultyCable
from rig.sensors.emulated import emulated_hearing, emulated_sight, serve_instruments
from rig.sensors.power.interface import Supply
from rig.sensors.real import open_feed, real_hearing, real_sight
from rig.sensors.sensed import SensedBench
from rig.sensors.sensor_set import PowerFeed
from rig.sensors.spec import ALL_EMULATED, Spec, read_specs
from rig.sensors.switched import SwitchedBench

__all__ = ["attach", "checks", "validate"]

Wire = Callable[[Transport], Transport]

_SENSOR_FOR = {
    **dict.fromkeys(("lights", "screen", "camera"), "camera"),
    **dict.fromkeys(("speaker", "clock", "microphone"), "microphone"),
    **dict.fromkeys(("supply current", "instruments"), "supply"),
}
_CAPABILITY_FOR: dict[str, Capability] = {"keys": "switches", "dial": "switches", "link": "link-faults"}


def validate(
    sensors: Node | None, *, face: Face, emulated: bool, faults: Sequence[str] = (), inspecting: bool = False
) -> tuple[list[Spec], list[Fault]]:
    """Raise `InputError` for a mistake, or for a fault that would go unsensed. It opens nothing."""
    specs = read_specs(sensors, emulated=emulated) or ([ALL_EMULATED] if emulated and inspecting else [])
    if not face.lights:
        specs = [replace(spec, camera=None) for spec in specs]
    parsed = parse_faults(faults, face)
    for fault in parsed:
        if not emulated:
            raise InputError("--fault breaks an emulated unit, and this bench has a real one; use --bench emulated")
        if fault.kind.shown_by == "inspection" and not inspecting:
            raise InputError(
                f"no game can show --fault {fault.name}; the factory's inspection does: "
                f"rig accept SERIAL --bench sensed --fault {fault.name}"
            )
        sensor = "meter" if fault.name == "blown-fuse" else fault.instrument or _SENSOR_FOR.get(fault.kind.part)
        if sensor and not (specs and getattr(specs[0], sensor)):
            raise InputError(
                f"this bench has no {sensor} at console 1, so it would not notice --fault {fault.name}; "
                "use --bench sensed"
            )
    return specs, parsed


def attach(
    open_units: Callable[[Wire], Bench],
    sensors: Node | None,
    *,
    face: Face,
    emulated: bool,
    faults: Sequence[str] = (),
    seed: int = 0,
    clips: Mapping[str, int] = MappingProxyType({}),
    inspecting: bool = False,
    fit: Callable[[Bench, Sequence[Supply]], Bench] = lambda bench, supplies: bench,
    retest: int = 0,
) -> Bench:
    """Switch on any supply, call `open_units`, and wrap the bench that it gives. Faults are in console 1.

    `open_units` passes console 1's transport through the function that it is given. `clips` has the product's clips
    and their lengths. For a game, lights and sounds are sensed. When `inspecting` they stay reported, and the sensors
    are left to `rig.factory.inspection`. `fit` adds what works the switches, and may cut the supplies.
    """
    specs, parsed = validate(sensors, face=face, emulated=emulated, faults=faults, inspecting=inspecting)
    if not specs and not parsed:
        with ExitStack() as undo:
            bench = fit(undo.enter_context(closing(open_units(lambda transport: transport))), ())
            undo.pop_all()
        return bench
    if inspecting and emulated:  # Console 2 is only the link's other end.
        del specs[1:]
    sides = [
        PhysicalSide(unit, face, seed, () if unit else parsed, clips, retest, on_a_line=inspecting)
        for unit in range(len(specs))
        if emulated
    ]
    with ExitStack() as stack:
        if emulated and inspecting and specs[0].supply:
            specs[0] = serve_instruments(specs[0], sides[0], parsed, seed + (retest << 32), stack)
        feeds = [open_feed(spec, stack) if spec.supply and not spec.supply.emulated else None for spec in specs]
        bench = _open_powered(open_units, feeds, seed, parsed)
        stack.callback(bench.close)
        if emulated:
            _check_capabilities(bench, parsed)
            bench = SwitchedBench(bench, seed, parsed)
        bench = fit(bench, [feed.supply for feed in feeds if feed])
        stack.callback(bench.close)
        opened = ExitStack()
        bench = sensed = SensedBench(bench, sides, opened)
        for unit, (kit, spec, feed) in enumerate(zip(sensed.kits, specs, feeds, strict=False)):
            kit.feed = feed
            if spec.camera and emulated:
                kit.sight = emulated_sight(sides[unit], sensed)
            elif spec.camera:
                kit.sight = real_sight(spec.camera, lambda: sensed.origin, stack)
            if spec.microphone and emulated:
                kit.hearing = emulated_hearing(sides[unit])
            elif spec.microphone:
                kit.hearing = real_hearing(spec.microphone, lambda: sensed.origin, stack)
        if not inspecting and any(kit.sight or kit.hearing for kit in sensed.kits):
            from rig.sensors.watched import WatchedBench

            bench = WatchedBench(sensed, face, clips)
        opened.push(stack.pop_all())
    return bench


def checks(section: Node | None, face: Face, *, emulated: bool) -> Iterable[Diagnosis]:
    """For `rig doctor`: one for each sensor."""
    from rig.sensors.doctor import examine

    return examine(validate(section, face=face, emulated=emulated)[0], face)


def _open_powered(
    open_units: Callable[[Wire], Bench], feeds: Sequence[PowerFeed | None], seed: int, faults: Sequence[Fault]
) -> Bench:
    in_cable = [fault for fault in faults if fault.kind.part == "cable"]
    try:
        return open_units(lambda transport: FaultyCable(transport, seed, in_cable) if in_cable else transport)
    except BenchError:
        # A unit that pulls its supply down cannot answer, and that is its own fault.
        if feeds and feeds[0] and (output := feeds[0].supply.read()).limited:
            raise ShortCircuit(output.amps, output.volts) from None
        raise


def _check_capabilities(bench: Bench, faults: Sequence[Fault]) -> None:
    for fault in faults:
        if (needed := _CAPABILITY_FOR.get(fault.kind.part)) and needed not in bench.info.capabilities:
            raise InputError(
                f"--fault {fault.name} needs {LACKING[needed]}, which the bench {bench.info.name} lacks for this "
                "product; use --bench emulated, with a product that has this part"
            )
