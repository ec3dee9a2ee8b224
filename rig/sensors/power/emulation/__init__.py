"""Stateful SCPI servers on loopback, which the real drivers reach through pyvisa. See docs/instruments.md."""

from rig.sensors.power.emulation.meter import EmulatedMeter
from rig.sensors.power.emulation.server import FAULTS
from rig.sensors.power.emulation.supply import EmulatedSupply

__all__ = ["FAULTS", "EmulatedMeter", "EmulatedSupply"]
