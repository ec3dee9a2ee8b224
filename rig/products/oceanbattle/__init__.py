"""OceanBattle: two consoles with 12 × 12 lit keys, a dial and a screen, on a link."""

from rig.products.oceanbattle.product import OceanBattle

__all__ = ["OceanBattle"]
