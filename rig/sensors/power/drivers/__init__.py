"""Power supplies and meters, through pyvisa with pyvisa-py. See docs/instruments.md."""

from rig.sensors.power.drivers.meters import METERS, open_meter
from rig.sensors.power.drivers.supplies import SUPPLIES, open_supply

__all__ = ["METERS", "SUPPLIES", "open_meter", "open_supply"]
