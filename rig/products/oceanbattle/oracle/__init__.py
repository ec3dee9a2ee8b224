"""Holds a timeline against the model. docs/architecture.md explains how."""

from rig.products.oceanbattle.oracle.judge import OceanBattleOracle

__all__ = ["OceanBattleOracle"]
