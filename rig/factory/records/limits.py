"""Limits that good units would meet with a stated Cpk. It needs only the standard library."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from statistics import NormalDist, median

from rig.core.errors import InputError
from rig.factory.records.capability import exact_mean, require_finite

DEFAULT_CPK = 1.67
ENOUGH_UNITS = 30
FEWEST_UNITS = 2
_MAD_TO_SIGMA = 1 / NormalDist().inv_cdf(0.75)
_OUTLIER_SIGMAS = 4.5  # a normal process strays this far about once in 150,000 units
_ROUNDS = 10


@dataclass(frozen=True)
class ProposedLimits:
    """`mean` and `sigma` are of the `units` that were kept. `outliers` are the places of the values that were not."""

    low: float
    high: float
    mean: float
    sigma: float
    units: int
    outliers: tuple[int, ...]


def propose_limits(values: Sequence[float], cpk: float = DEFAULT_CPK) -> ProposedLimits:
    """The mean, less and plus 3 × `cpk` standard deviations, once the outliers are left out. Rounded outward."""
    if len(values) < FEWEST_UNITS:
        raise InputError(f"limits need at least {FEWEST_UNITS} units, not {len(values)}")
    require_finite(values)
    # The median and the deviations from it make the first cut, since outliers cannot drag them.
    mean = median(values)
    sigma = _MAD_TO_SIGMA * median(abs(value - mean) for value in values) or _resolution(values, mean)
    # From a few units that deviation is itself rough, and good units would be taken for outliers.
    reach = _OUTLIER_SIGMAS * (1 + 10 / len(values))
    kept: list[float] = []
    for _ in range(_ROUNDS):
        centre, spread = mean, reach * sigma
        if (within := [value for value in values if abs(value - centre) <= spread]) == kept:
            break
        kept, mean = within, exact_mean(within)
        sigma = math.sqrt(math.fsum((value - mean) ** 2 for value in kept) / max(1, len(kept) - 1))
    if not sigma:
        raise InputError("the readings do not vary")
    step = Decimal(1).scaleb(math.floor(math.log10(sigma)) - 1)
    return ProposedLimits(
        low=_rounded(mean - 3 * cpk * sigma, step, ROUND_FLOOR),
        high=_rounded(mean + 3 * cpk * sigma, step, ROUND_CEILING),
        mean=mean,
        sigma=sigma,
        units=len(kept),
        outliers=tuple(place for place, value in enumerate(values) if abs(value - centre) > spread),
    )


def _resolution(values: Sequence[float], centre: float) -> float:
    """Where most readings are equal, the meter is coarse: the nearest reading that differs shows its step."""
    return min((abs(value - centre) for value in values if value != centre), default=0.0)


def _rounded(value: float, step: Decimal, rounding: str) -> float:
    return float((Decimal(value) / step).to_integral_value(rounding) * step)
