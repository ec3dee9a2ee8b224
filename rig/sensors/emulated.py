"""Emulated sensors before an emulated unit's physical side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache, partial
from math import ceil
from random import Random
from typing import TYPE_CHECKING

from rig.sensors.audio.conditions import Acoustics
from rig.sensors.audio.interface import MARK_VOLUME, SWEEP_VOLUME, DisturbedError, Signature
from rig.sensors.board.faults import Fault, severity_of
from rig.sensors.board.physical import SWEEP_LENGTH, PhysicalSide
from rig.sensors.camera.interface import Camera, Frame
from rig.sensors.sensed import SensedBench
from rig.sensors.sensor_set import CameraInput, MicrophoneInput
from rig.sensors.spec import InstrumentSpec, Spec

if TYPE_CHECKING:
    from rig.sensors.audio.analysis import Clip, Sweep

_INTERVAL = 1000 / 60
_REFERENCE_UNIT = 19  # a seed whose speaker is near the middle of the spread
_SIGNATURE = Signature(800)
# A sound instrument must not time out on a busy computer, and nobody should wait long for a broken one.
_PATIENT, _HASTY = 30, 0.2


def emulated_sight(side: PhysicalSide, bench: SensedBench) -> CameraInput:
    optics = side.optics

    def reach(time: int) -> None:
        bench.reach(time)
        side.show_until(time)

    def camera() -> Camera:
        from rig.sensors.camera.emulation import EmulatedCamera

        return EmulatedCamera(optics, lambda: bench.now, reach, 1000 / _INTERVAL)

    return CameraInput(camera, lambda: _EmulatedFrames(side))


class _EmulatedFrames:
    def __init__(self, side: PhysicalSide) -> None:
        self._side, self._next = side, 0

    def frames(self, until: int) -> Iterator[Frame]:
        while (time := ceil(self._next * _INTERVAL)) <= until:
            self._next += 1
            self._side.show_until(time)
            yield self._side.optics.render(time)

    def close(self) -> None:
        """There is no device to release."""


def emulated_hearing(side: PhysicalSide) -> MicrophoneInput:
    calibration = partial(_calibration, side.fixture, side.acoustics)
    return MicrophoneInput(side.microphone, calibration, _own_clip, random=Random(side.fixture))


@lru_cache(maxsize=4)
def _calibration(fixture: int, acoustics: Acoustics) -> Sweep:
    """As a real fixture is calibrated: by the sweep of a good unit, while the next fixture is idle."""
    from rig.sensors.audio.analysis import SWEEP_AFTER, SWEEP_BEFORE, calibrate
    from rig.sensors.audio.emulation import EmulatedMicrophone
    from rig.sensors.audio.signed_sweep import TRIES

    def sweep(time: int) -> Sweep:
        microphone = EmulatedMicrophone(
            _REFERENCE_UNIT, fixture=fixture, acoustics=replace(acoustics, neighbour_db=None)
        )
        microphone.play(time - _SIGNATURE.gap, "sweep", SWEEP_LENGTH, MARK_VOLUME)
        microphone.play(time, "sweep", SWEEP_LENGTH, SWEEP_VOLUME)
        samples = microphone.samples(time - _SIGNATURE.gap - SWEEP_BEFORE, time + SWEEP_AFTER)
        return calibrate(samples, microphone.rate, _SIGNATURE)

    for earlier in range(1, TRIES):
        with suppress(DisturbedError):
            return sweep(10_000 * earlier)
    return sweep(0)


@lru_cache(maxsize=16)
def _own_clip(name: str, length: int) -> Clip:
    from rig.sensors.audio.analysis import Clip
    from rig.sensors.audio.clips import RATE, synthesise

    return Clip(synthesise(name, length), RATE)


def serve_instruments(spec: Spec, side: PhysicalSide, faults: Sequence[Fault], seed: int, stack: ExitStack) -> Spec:
    """Start the supply and the meter on loopback. The spec that comes back has their addresses."""
    from rig.sensors.power.emulation import EmulatedMeter, EmulatedSupply
    from rig.sensors.power.emulation.server import Server

    def reached(wanted: InstrumentSpec, server: Server, role: str) -> InstrumentSpec:
        stack.enter_context(server)
        broken = [fault.name.removesuffix("-instrument") for fault in faults if fault.instrument == role]
        for name in broken:
            server.fail(name)
        return replace(wanted, address=server.address, timeout=_HASTY if broken else _PATIENT)

    assert spec.supply
    supply = EmulatedSupply(spec.supply.model, lambda: 0.0, spec.supply.channel, seed)
    if not severity_of(faults, "open-lead"):
        supply.load, supply.shown = side.amps, side.trailing_amps()
    spec = replace(spec, supply=reached(spec.supply, supply, "supply"))
    if spec.meter:
        amps = (lambda: 0.0) if severity_of(faults, "blown-fuse") else supply.amps
        spec = replace(spec, meter=reached(spec.meter, EmulatedMeter(spec.meter.model, amps, seed=seed), "meter"))
    return spec
