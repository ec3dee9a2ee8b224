"""Supplies, meters, cameras and microphones from plug-ins. The rig checks each reply, and keeps the rules of power."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from typing import TYPE_CHECKING, Any

from rig.core.errors import BenchError
from rig.core.signals import always
from rig.drivers.plugins import Clock, GuardedDevice, Plugin
from rig.files.words import printable
from rig.sensors.audio.interface import Microphone
from rig.sensors.camera.interface import Camera, Frame
from rig.sensors.power.interface import LARGEST_READING, Identity, Meter, Output, Supply, checked_output

if TYPE_CHECKING:
    from rig.sensors.audio.analysis.signals import Samples


@contextmanager
def plugged_supply(plugin: Plugin, clock: Clock) -> Iterator[Supply]:
    """Its output is off at the start of the block, and goes off on every way out."""
    with plugin.open(clock) as guarded:
        supply = _PluggedSupply(guarded)
        with always(supply.off):
            supply.off()
            supply.identity = _identity(guarded)
            yield supply


@contextmanager
def plugged_meter(plugin: Plugin, clock: Clock) -> Iterator[Meter]:
    with plugin.open(clock) as guarded:
        yield _PluggedMeter(guarded)


@contextmanager
def plugged_camera(plugin: Plugin, clock: Clock) -> Iterator[Camera]:
    with plugin.open(clock) as guarded:
        yield _PluggedCamera(guarded)


@contextmanager
def plugged_microphone(plugin: Plugin, clock: Clock) -> Iterator[Microphone]:
    with plugin.open(clock) as guarded:
        yield _PluggedMicrophone(guarded, clock)


class _PluggedSupply:
    identity: Identity

    def __init__(self, guarded: GuardedDevice) -> None:
        self._guarded, self._device = guarded, guarded.device
        self._volts = self._limit = 0.0

    def on(self, volts: float, limit: float) -> None:
        self._volts, self._limit = volts, limit
        # A slow driver may switch on after the rig has given up and switched off.
        self._guarded.call("switch on", lambda: self._device.on(volts, limit), if_late=lambda: self._device.off())

    def off(self) -> None:
        for last_try in (False, True):
            try:
                self._guarded.call("switch off", lambda: self._device.off())
                return
            except BenchError as error:
                if last_try:
                    name = self._guarded.name
                    raise BenchError(f"THE OUTPUT MAY STILL BE ON: switch off {name} by hand. {error}") from error

    def read(self) -> Output:
        reply = self._guarded.call("give a reading", lambda: self._device.read())
        if not (isinstance(reply, tuple) and len(reply) == 3 and all(map(_is_reading, reply[:2]))):
            raise self._guarded.nonsense(reply, "a reading")
        volts, amps = float(reply[0]), float(reply[1])
        if reply[2]:
            return Output(volts, amps, limited=True)
        return checked_output(self._guarded.name, volts, amps, self._volts, self._limit)


class _PluggedMeter:
    def __init__(self, guarded: GuardedDevice) -> None:
        self._guarded = guarded
        self.identity = _identity(guarded)

    def amps(self, up_to: float, samples: int = 1) -> float:
        return self._read("amps", up_to, samples)

    def volts(self, up_to: float, samples: int = 1) -> float:
        return self._read("volts", up_to, samples)

    def _read(self, method: str, up_to: float, samples: int) -> float:
        reply = self._guarded.call("give a reading", lambda: getattr(self._guarded.device, method)(up_to, samples))
        if not _is_reading(reply):
            raise self._guarded.nonsense(reply, "a reading")
        return float(reply)


class _PluggedCamera:
    def __init__(self, guarded: GuardedDevice) -> None:
        self._guarded = guarded
        self._shape: tuple[int, ...] | None = None
        self.interval = _figure(guarded, "interval", 1, 1000, "the ms between frames")

    def capture(self) -> Frame:
        return self._checked(self._guarded.call("give a frame", lambda: self._guarded.device.capture()))

    def read(self) -> Frame:
        return self._checked(self._guarded.call("give a frame", lambda: self._guarded.device.read()))

    def close(self) -> None:
        """The device outlasts a session."""

    def _checked(self, reply: Any) -> Frame:
        pair: tuple[Any, Any] = reply if isinstance(reply, tuple) and len(reply) == 2 else (None, None)
        time, image = pair
        shape = getattr(image, "shape", ())
        is_picture = shape[2:] == (3,) and all(shape) and image.dtype == "uint8" and self._shape in (None, shape)
        if not (_is_reading(time) and is_picture):
            raise self._guarded.nonsense(reply, "a time and a picture of one size, in bytes of blue, green and red")
        self._shape = shape
        return Frame(round(time), image.copy())  # Many drivers fill the same buffer again.


class _PluggedMicrophone:
    def __init__(self, guarded: GuardedDevice, clock: Clock) -> None:
        self._guarded, self._clock = guarded, clock
        self.rate = round(_figure(guarded, "rate", 16_000, 384_000, "a sample rate of 16000 or more"))

    def samples(self, start: int, end: int) -> Samples:
        import numpy as np

        def record() -> Samples:
            return np.array(self._guarded.device.samples(start, end), dtype=np.float64)

        reply = self._guarded.call("give its samples", record, max(end - self._clock(), 0) / 1000)
        count = (end - start) * self.rate / 1000
        if reply.ndim != 1 or abs(len(reply) - count) > 2 or not (abs(reply) <= 1.5).all():
            raise self._guarded.nonsense(reply, f"{count:.0f} mono samples with a full scale of 1")
        return reply

    def close(self) -> None:
        """The device outlasts a session."""


def _identity(guarded: GuardedDevice) -> Identity:
    reply = guarded.call("say what it is", lambda: guarded.device.identity)
    if not (isinstance(reply, tuple) and len(reply) == len(Identity._fields)):
        raise guarded.nonsense(reply, "a maker, a model, a serial number and a firmware")
    return Identity(*(printable(str(each)) for each in reply))


def _figure(guarded: GuardedDevice, name: str, low: float, high: float, wanted: str) -> float:
    reply = guarded.call(f"give its {name}", lambda: getattr(guarded.device, name))
    if not (_is_reading(reply) and low <= reply <= high):
        raise guarded.nonsense(reply, wanted)
    return float(reply)


def _is_reading(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.fabs(value) < LARGEST_READING
