"""Power supplies and meters, through pyvisa with pyvisa-py. See docs/instruments.md."""

from rig.drivers.instruments.meters import METERS, open_meter
from rig.drivers.instruments.supplies import SUPPLIES, open_supply

__all__ = ["METERS", "SUPPLIES", "open_meter", "open_supply"]
