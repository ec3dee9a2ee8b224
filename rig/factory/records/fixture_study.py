"""Whether a fixture's readings of a few units, all known to be good, fit the limits with room to spare."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from statistics import fmean, stdev

from rig.core.errors import InputError
from rig.factory.records.record import Record
from rig.factory.records.results import Limits, Measurement, Outcome, Verdict

FEWEST_UNITS = 3
MOST_TESTS = 1000
_CONFIDENT = 1.2816  # standard deviations, for 90% on one side


class Fit(IntEnum):
    """From best to worst."""

    FITS = 0
    UNSURE = 1
    MISFITS = 2


@dataclass(frozen=True)
class ReadingFit:
    """`ppk` is the room to the nearer limit, over three standard deviations. It is None if no reading differed."""

    name: str
    unit: str
    limits: Limits
    units: int
    mean: float
    sigma: float
    ppk: float | None
    outside: int

    @property
    def least_ppk(self) -> float | None:
        """Bissell's lower confidence bound, which is what makes a few units count for less than many."""
        if self.ppk is None:
            return None
        return self.ppk - _CONFIDENT * math.sqrt(1 / (9 * self.units) + self.ppk**2 / (2 * (self.units - 1)))

    @property
    def fit(self) -> Fit:
        if self.outside or (self.ppk is not None and self.ppk < 1):
            return Fit.MISFITS
        return Fit.UNSURE if self.least_ppk is not None and self.least_ppk < 1 else Fit.FITS


@dataclass(frozen=True)
class FixtureStudy:
    """`mishaps` are the tests that did not pass. With good units, each is the fixture's doing."""

    units: int
    readings: list[ReadingFit]
    mishaps: list[str]

    @property
    def fit(self) -> Fit:
        return Fit.MISFITS if self.mishaps else max(each.fit for each in self.readings)


def study_fixture(records: Iterable[Record]) -> FixtureStudy:
    """A unit's first reading counts, whatever its test's outcome. To take only passes would hide what does not fit."""
    taken: defaultdict[tuple[str, str], dict[str, Measurement]] = defaultdict(dict)
    mishaps, fixtures, serials = [], set(), set()
    for count, record in enumerate(records, 1):
        if count > MOST_TESTS:
            raise InputError(f"these are over {MOST_TESTS} tests; choose those of the good units with --lot or --since")
        if record.outcome in (Outcome.REFUSED, Outcome.ABORTED):
            continue
        fixtures.add(f"{record.product} {record.variant} in slot {record.slot} of {record.station}")
        serials.add(record.serial)
        if record.outcome is not Outcome.PASS:
            mishaps.append(f"{record.serial} {record.outcome}: {next(iter((*record.troubles, *record.failures)), '')}")
        for each in (each for step in record.steps for attempt in step.tries for each in attempt.measurements):
            if each.verdict in (Verdict.PASS, Verdict.FAIL) and each.limits.bounded and each.limits.equals is None:
                taken[each.name, each.unit].setdefault(record.serial, each)
    if len(fixtures) > 1:
        raise InputError(f"these tests are of {', and of '.join(sorted(fixtures))}; choose with --lot or --slot")
    readings = [_fit(list(each.values())) for each in taken.values() if len(each) >= FEWEST_UNITS]
    if not readings and not mishaps:
        raise InputError(f"a study needs readings of at least {FEWEST_UNITS} good units, and there are {len(serials)}")
    return FixtureStudy(len(serials), readings, mishaps)


def _fit(taken: list[Measurement]) -> ReadingFit:
    values, last = [float(each.value or 0) for each in taken], taken[-1]
    mean, sigma, limits = fmean(values), stdev(values), last.limits
    rooms = [way * (mean - bound) for way, bound in ((1, limits.low), (-1, limits.high)) if bound is not None]
    outside = sum(limits.judge(value) is not Verdict.PASS for value in values)
    return ReadingFit(
        last.name, last.unit, limits, len(values), mean, sigma, min(rooms) / 3 / sigma if sigma else None, outside
    )
