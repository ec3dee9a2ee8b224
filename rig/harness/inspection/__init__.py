"""Checks of a unit's hardware, in the test port's test mode. They know a product only by its face.

See docs/sensors.md.
"""

from rig.harness.inspection.checks import checks_for
from rig.harness.inspection.inspector import Inspector
from rig.harness.inspection.results import Check, Defect, Limits, Operator, Reading, Result

__all__ = ["Check", "Defect", "Inspector", "Limits", "Operator", "Reading", "Result", "checks_for"]
