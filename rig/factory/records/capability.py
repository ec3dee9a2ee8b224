"""Process capability and Shewhart control charts. It needs only the standard library."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import NormalDist, fmean

from rig.core.errors import InputError

_LARGEST = 1e100  # so that squares and their sums stay finite
_STEP = 0.025
_NORMAL_CDF = [NormalDist().cdf(step * _STEP) for step in range(-280, 281)]


@dataclass(frozen=True)
class ControlChart:
    """Points in time order. Each has its own limits, which differ only if the subgroups differ in size."""

    points: tuple[float, ...]
    centres: tuple[float, ...]
    lower: tuple[float, ...]
    upper: tuple[float, ...]

    @property
    def beyond_limits(self) -> list[int]:
        """The indices of the points that are out of control."""
        limited = zip(self.lower, self.points, self.upper, strict=True)
        return [index for index, (low, point, high) in enumerate(limited) if not low <= point <= high]


@dataclass(frozen=True, kw_only=True)
class Capability:
    """An index is None if a limit that it needs is missing, or if the values show no spread to divide by.

    `location` is the X-bar chart and `spread` the R chart. With no subgroups, they chart individuals and moving ranges.
    """

    n: int
    subgroups: int | None
    mean: float
    sigma_within: float
    sigma_overall: float
    lsl: float | None
    usl: float | None
    out_of_spec: int
    cp: float | None
    cpk: float | None
    pp: float | None
    ppk: float | None
    location: ControlChart
    spread: ControlChart


def capability(
    values: Sequence[float],
    lsl: float | None = None,
    usl: float | None = None,
    subgroups: Sequence[Hashable] | None = None,
) -> Capability:
    """`values` are in time order, and `subgroups` labels each of them.

    Cp and Cpk use the mean range over d2. Pp and Ppk use the sample standard deviation.
    """
    if len(values) < 2:
        raise InputError(f"capability needs at least 2 values, not {len(values)}")
    require_finite([*values, *(limit for limit in (lsl, usl) if limit is not None)])
    if lsl is not None and usl is not None and lsl >= usl:
        raise InputError(f"the lower limit {lsl:.10g} must be below the upper limit {usl:.10g}")

    mean = exact_mean(values)
    overall = math.sqrt(math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1))
    groups = [] if subgroups is None else _grouped(values, subgroups)
    if ranges := [(max(group) - min(group), len(group)) for group in groups if len(group) > 1]:
        means = [(exact_mean(group), len(group)) for group in groups]
    else:
        groups = []
        ranges = [(abs(later - earlier), 2) for earlier, later in pairwise(values)]
        means = [(value, 1) for value in values]
    within = fmean(span / range_constants(size)[0] for span, size in ranges)

    cp, cpk = _indices(mean, within, lsl, usl)
    pp, ppk = _indices(mean, overall, lsl, usl)
    return Capability(
        n=len(values),
        subgroups=len(groups) or None,
        mean=mean,
        sigma_within=within,
        sigma_overall=overall,
        lsl=lsl,
        usl=usl,
        out_of_spec=sum((lsl is not None and value < lsl) or (usl is not None and value > usl) for value in values),
        cp=cp,
        cpk=cpk,
        pp=pp,
        ppk=ppk,
        location=_location_chart(means, mean, within),
        spread=_range_chart(ranges, within),
    )


def require_finite(values: Sequence[float]) -> None:
    for value in values:
        if not abs(value) < _LARGEST:  # written so that NaN lands here
            raise InputError(f"statistics need finite numbers below {_LARGEST:g}, not {value}")


def exact_mean(values: Sequence[float]) -> float:
    """Equal values give exactly that value, so that rounding cannot pass for spread."""
    first = values[0]
    return first + math.fsum(value - first for value in values) / len(values)


@cache
def range_constants(size: int) -> tuple[float, float]:
    """d2 and d3: the mean and deviation of the range of `size` normal values, to three places as tables print them."""
    mean = _STEP * math.fsum(1 - below**size - (1 - below) ** size for below in _NORMAL_CDF)
    # The mean square is twice the integral, over x < y, of the chance that the sample spans both x and y.
    grid = _NORMAL_CDF[::2]
    spans = math.fsum(
        (1 - y**size - (1 - x) ** size + (y - x) ** size) * (1 if offset else 0.5)
        for index, x in enumerate(grid)
        for offset, y in enumerate(grid[index:])
    )
    width = 2 * _STEP
    mean_square = 2 * spans * width**2 - width**2 / 6  # less the trapezoid rule's error along the diagonal
    return round(mean, 3), round(math.sqrt(mean_square - mean**2), 3)


def _grouped(values: Sequence[float], labels: Sequence[Hashable]) -> list[list[float]]:
    groups: dict[Hashable, list[float]] = {}
    for label, value in zip(labels, values, strict=True):
        groups.setdefault(label, []).append(value)
    return list(groups.values())


def _indices(mean: float, sigma: float, lsl: float | None, usl: float | None) -> tuple[float | None, float | None]:
    margins = [*([] if lsl is None else [mean - lsl]), *([] if usl is None else [usl - mean])]
    if not margins or sigma < 1 / _LARGEST:
        return None, None
    return sum(margins) / (6 * sigma) if len(margins) == 2 else None, min(margins) / (3 * sigma)


def _location_chart(means: list[tuple[float, int]], centre: float, sigma: float) -> ControlChart:
    reaches = [3 * sigma / math.sqrt(size) for _, size in means]
    return ControlChart(
        points=tuple(mean for mean, _ in means),
        centres=(centre,) * len(means),
        lower=tuple(centre - reach for reach in reaches),
        upper=tuple(centre + reach for reach in reaches),
    )


def _range_chart(ranges: list[tuple[float, int]], sigma: float) -> ControlChart:
    constants = [range_constants(size) for _, size in ranges]
    return ControlChart(
        points=tuple(span for span, _ in ranges),
        centres=tuple(d2 * sigma for d2, _ in constants),
        lower=tuple(max(0.0, (d2 - 3 * d3) * sigma) for d2, d3 in constants),
        upper=tuple((d2 + 3 * d3) * sigma for d2, d3 in constants),
    )
