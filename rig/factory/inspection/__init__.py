"""Checks of a unit's hardware, in the test port's test mode. They know a product only by its face.

See docs/sensors.md.
"""

from rig.factory.inspection.checks import checks_for
from rig.factory.inspection.inspector import Inspector
from rig.factory.inspection.results import Check, CheckResult, Guide, Limits, PartDefect, Reading

Defect, Operator, Result = PartDefect, Guide, CheckResult  # their released names

__all__ = ["Check", "CheckResult", "Defect", "Inspector", "Limits", "Operator", "Reading", "Result", "checks_for"]
