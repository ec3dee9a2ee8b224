"""Stateful SCPI servers on loopback, which the real drivers reach through pyvisa. See docs/instruments.md."""

from rig.emulation.instruments.meter import EmulatedMeter
from rig.emulation.instruments.server import FAULTS
from rig.emulation.instruments.supply import EmulatedSupply

__all__ = ["FAULTS", "EmulatedMeter", "EmulatedSupply"]
