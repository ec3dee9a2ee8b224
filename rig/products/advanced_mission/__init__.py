"""Advanced Mission: a talking console with two keypads, special weapons, and neither lights nor screen."""

from rig.products.advanced_mission.product import AdvancedMission

__all__ = ["AdvancedMission"]
