"""SCPI supplies and meters, through pyvisa. See docs/instruments.md."""

from rig.sensors.power.drivers.meters import open_meter
from rig.sensors.power.drivers.supplies import open_supply
from rig.sensors.power.tables import METERS, SUPPLIES

__all__ = ["METERS", "SUPPLIES", "open_meter", "open_supply"]
