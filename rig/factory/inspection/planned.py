"""The limits that a plan gives to the checks of hardware."""

from rig.core.face import Face
from rig.core.measurements import Measurement
from rig.factory.inspection.checks import checks_for
from rig.factory.inspection.results import Limits
from rig.factory.plan import Plan
from rig.files.words import exact_number


def planned_limits(plan: Plan, face: Face) -> Limits:
    """A bound that the plan leaves out is the reading's own."""
    limits = {}
    for check in checks_for(face, linked=True):
        for name, _, low, high in check.readings:
            planned = plan.step(check.name).limits.get(name, Measurement(name)).limits
            exact = None if planned.equals is None else exact_number(planned.equals)
            limits[name] = (_first(planned.low, exact, low), _first(planned.high, exact, high))
    return limits


def _first(*bounds: float | None) -> float | None:
    return next((bound for bound in bounds if bound is not None), None)
