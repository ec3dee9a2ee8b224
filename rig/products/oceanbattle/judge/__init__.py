"""Holds what the reader makes of a timeline against the manual and, on top of that, the rulings."""

from rig.products.oceanbattle.judge.oracle import OceanBattleOracle

__all__ = ["OceanBattleOracle"]
