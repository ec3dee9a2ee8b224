"""Gage repeatability and reproducibility, by two-way ANOVA of a crossed study."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rig.core.errors import InputError, require_extra
from rig.factory.records.capability import exact_mean, require_finite
from rig.files.words import quoted

POOL_ABOVE = 0.05


class GageReading(NamedTuple):
    """`operator` is whatever differs between set-ups: a person, a station or a fixture."""

    part: str
    operator: str
    value: float


@dataclass(frozen=True)
class Variances:
    part: float
    operator: float
    interaction: float
    repeatability: float

    @property
    def reproducibility(self) -> float:
        return self.operator + self.interaction

    @property
    def grr(self) -> float:
        return self.repeatability + self.reproducibility

    @property
    def total(self) -> float:
        return self.grr + self.part


@dataclass(frozen=True, kw_only=True)
class GageStudy:
    """`interaction_p` is None with one operator. Above `POOL_ABOVE`, the interaction counts as repeatability."""

    parts: int
    operators: int
    trials: int
    variances: Variances
    interaction_p: float | None

    def percent(self, variance: float) -> float:
        """A source's share of the total variation. These are ratios of deviations, so they do not add up to 100."""
        return 100 * math.sqrt(variance / self.variances.total)

    @property
    def percent_grr(self) -> float:
        return self.percent(self.variances.grr)

    @property
    def ndc(self) -> int:
        """The number of distinct categories of part that the gage tells apart."""
        return max(1, math.floor(1.41 * math.sqrt(self.variances.part / self.variances.grr)))

    def percent_tolerance(self, lsl: float, usl: float) -> float:
        return 100 * 6 * math.sqrt(self.variances.grr) / (usl - lsl)


def gage_study(readings: Iterable[tuple[str, str, float]]) -> GageStudy:
    """Every operator must have measured every part the same number of times, and at least twice."""
    cells: dict[tuple[str, str], list[float]] = {}
    for part, operator, value in readings:
        cells.setdefault((part, operator), []).append(value)
    parts, operators = list(dict.fromkeys(p for p, _ in cells)), list(dict.fromkeys(o for _, o in cells))
    trials = _balanced_trials(cells, parts, operators)
    require_finite([value for values in cells.values() for value in values])

    means = {cell: exact_mean(values) for cell, values in cells.items()}
    grand = exact_mean(list(means.values()))
    of_part = {p: exact_mean([means[p, o] for o in operators]) - grand for p in parts}
    of_operator = {o: exact_mean([means[p, o] for p in parts]) - grand for o in operators}

    per_part, per_operator = len(operators) * trials, len(parts) * trials
    error_df, cross_df = len(cells) * (trials - 1), (len(parts) - 1) * (len(operators) - 1)
    error_ss = _squares(value - means[cell] for cell, values in cells.items() for value in values)
    cross_ss = trials * _squares(means[p, o] - grand - of_part[p] - of_operator[o] for p, o in cells)
    part_ms = per_part * _squares(of_part.values()) / (len(parts) - 1)
    operator_ms = per_operator * _squares(of_operator.values()) / max(1, len(operators) - 1)
    if not error_ss:
        raise InputError("no repeated reading differs, so the gage is too coarse for a study; record more digits")

    error_ms, cross_ms = error_ss / error_df, cross_ss / max(1, cross_df)
    interaction_p = _f_tail(cross_ms / error_ms, cross_df, error_df) if cross_df else None
    if interaction_p is None or interaction_p > POOL_ABOVE:
        error_ms = cross_ms = (error_ss + cross_ss) / (error_df + cross_df)
    variances = Variances(
        part=max(0.0, (part_ms - cross_ms) / per_part),
        operator=max(0.0, (operator_ms - cross_ms) / per_operator),
        interaction=max(0.0, (cross_ms - error_ms) / trials),
        repeatability=error_ms,
    )
    return GageStudy(
        parts=len(parts), operators=len(operators), trials=trials, variances=variances, interaction_p=interaction_p
    )


def _balanced_trials(cells: dict[tuple[str, str], list[float]], parts: list[str], operators: list[str]) -> int:
    if len(parts) < 2:
        raise InputError(f"a gage study needs at least 2 parts, not {len(parts)}")
    [(trials, _)] = Counter(map(len, cells.values())).most_common(1)
    for part in parts:
        for operator in operators:
            if (count := len(cells.get((part, operator), ()))) != trials:
                raise InputError(
                    f"part {quoted(part)} has {count} readings by operator {quoted(operator)}, where most have "
                    f"{trials}; every operator must measure every part equally often"
                )
    if trials < 2:
        raise InputError("each operator must measure each part at least twice, or repeatability cannot be told")
    return trials


def _squares(deviations: Iterable[float]) -> float:
    return math.fsum(deviation * deviation for deviation in deviations)


def _f_tail(ratio: float, numerator_df: int, denominator_df: int) -> float:
    """The chance that a variable with the F distribution exceeds `ratio`. SciPy is slow to load, so it waits."""
    return float(require_extra("scipy.special", "factory").fdtrc(numerator_df, denominator_df, ratio))
