"""Tries each sensor by itself, with no unit powered."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack

from rig.core.diagnosis import Diagnosis
from rig.core.errors import BenchError, RigError
from rig.core.face import Face
from rig.sensors.board.physical import PhysicalSide
from rig.sensors.emulated import emulated_hearing, serve_instruments
from rig.sensors.real import real_hearing, real_meter, real_sight, real_supply
from rig.sensors.sensed import milliseconds
from rig.sensors.spec import Spec


def examine(specs: Sequence[Spec], face: Face) -> Iterator[Diagnosis]:
    tries: dict[str, Callable[[Spec, PhysicalSide, ExitStack], str]] = {
        "camera": _camera,
        "microphone": _microphone,
        "supply": _supply,
        "meter": _meter,
    }
    for unit, spec in enumerate(specs):
        for name, attempt in tries.items():
            if getattr(spec, name):
                try:
                    with ExitStack() as stack:
                        ok, found = True, attempt(spec, PhysicalSide(unit, face, 0, (), {}), stack)
                except RigError as error:
                    ok, found = False, str(error)
                yield Diagnosis(f"console {unit + 1} {name}", ok, found)


def _camera(spec: Spec, side: PhysicalSide, stack: ExitStack) -> str:
    from rig.sensors.camera.analysis.backdrop import BLANK, Backdrop

    assert spec.camera
    if spec.camera.device is None and not spec.camera.plugin:
        first, second, rate = side.optics.render(0), side.optics.render(0), "emulated"
    else:
        camera = real_sight(spec.camera, lambda: 0, stack).camera()
        first, second, rate = camera.capture(), camera.capture(), f"{1000 / camera.interval:.0f} frames a second"
    if (backdrop := Backdrop(first.image)).blank:
        raise BenchError(BLANK)
    backdrop.check(second.image)
    return f"a steady view, {first.image.shape[1]}×{first.image.shape[0]}, {rate}"


def _microphone(spec: Spec, side: PhysicalSide, stack: ExitStack) -> str:
    assert spec.microphone
    real = spec.microphone.calibration is not None
    hearing = real_hearing(spec.microphone, milliseconds, stack) if real else emulated_hearing(side)
    return f"the room is at {hearing.room(0):.0f} dBFS, and was at {hearing.calibration().noise_db:.0f} when calibrated"


def _supply(spec: Spec, side: PhysicalSide, stack: ExitStack) -> str:
    wanted = _served(spec, side, stack).supply
    assert wanted
    supply = stack.enter_context(real_supply(wanted))
    return f"{supply.identity}; {'its output' if wanted.plugin else f'channel {wanted.channel}'} is off"


def _meter(spec: Spec, side: PhysicalSide, stack: ExitStack) -> str:
    wanted = _served(spec, side, stack).meter
    assert wanted
    assert spec.supply
    meter = stack.enter_context(real_meter(wanted))
    return f"{meter.identity}; it reads {1000 * meter.amps(spec.supply.limit):.1f} mA"


def _served(spec: Spec, side: PhysicalSide, stack: ExitStack) -> Spec:
    return spec if spec.supply and not spec.supply.emulated else serve_instruments(spec, side, (), 0, stack)
