"""The fixture `measure`."""

import re
from collections.abc import Mapping
from types import MappingProxyType

import pytest

from rig.core.errors import BenchError, InputError, suggest
from rig.core.measurements import Failure, Limits, Measurement, Verdict, as_number
from rig.files.words import exact_number, fold, quoted

_WHOLE_IN_A_FLOAT = 2**53


class Measure:
    """Collects one try of a step. A reading outside its limits fails the step, which still runs on to its end.

    `planned` holds the measurements that the plan lists for the step, by folded name.
    """

    def __init__(self, planned: Mapping[str, Measurement] = MappingProxyType({})) -> None:
        self.planned = planned
        self.faults: list[Failure] = []
        self._untaken = dict(planned)
        self._taken: list[Measurement] = []
        self._over = False

    def __call__(
        self,
        name: str,
        value: float | str | None,
        unit: str = "",
        *,
        low: float | None = None,
        high: float | None = None,
        equals: float | str | None = None,
        part: str = "",
        key: str = "",
    ) -> None:
        """Each bound given here stands unless the plan gives that very bound. `part` and `key` say what to blame."""
        self._require_open()
        if value is not None and not isinstance(value, str):
            value = as_number(value, f'"{name}"')
        if planned := self.planned.get(folded := fold(name)):
            if unit and unit != planned.unit and (planned.unit or planned.limits.bounded):
                raise InputError(f"{quoted(name)} is measured in {unit}, but the plan has it in {quoted(planned.unit)}")
            self._untaken.pop(folded, None)
            name, unit, part, bounds = planned.name, planned.unit or unit, planned.part or part, planned.limits
            if low is None and high is None and equals is None and bounds.equals is None:
                self._taken.append(Measurement(name, value, unit, bounds, part, key))
                return
            low, high = (low if bounds.low is None else bounds.low), (high if bounds.high is None else bounds.high)
            equals = equals if bounds.equals is None else _as_read(bounds.equals, value)
        elif low is None and high is None and equals is None:
            known = [each.name for each in self.planned.values()]
            hint = suggest(name, known) if known else "give some, or use measure.note"
            raise InputError(f"{quoted(name)} has no limits; {hint}")
        limits = _limits(name, low, high, equals)
        if equals is not None and isinstance(value, float) and _WHOLE_IN_A_FLOAT <= abs(value) < 1e37:
            raise InputError(f"{quoted(name)} is a float that has lost its last digits; give an integer")
        self._taken.append(Measurement(name, value, unit, limits, part, key))

    def note(self, name: str, value: float | str, unit: str = "") -> None:
        """Keep a reading that needs no limits. If the plan has some for it, they apply."""
        if fold(name) in self.planned:
            self(name, value, unit)
        else:
            self._require_open()
            self._taken.append(Measurement(name, value, unit))

    def exactly(self, name: str, text: str, expected: str, part: str) -> None:
        """A comparison that no plan can loosen. Any limits that the plan has for it hold as well."""
        self._require_open()
        self._taken.append(Measurement(name, text, limits=Limits(equals=expected), part=part))
        if fold(name) in self.planned:
            self(name, text, part=part)

    def fault(self, part: str, message: str, key: str = "") -> None:
        """Fail the step. `part` is what the Pareto chart counts, and `key` is marked on the picture of the unit."""
        self.add(Failure(str(part), str(message), str(key)))

    def add(self, failure: Failure) -> None:
        self._require_open()
        self.faults.append(failure)

    def close(self) -> tuple[Measurement, ...]:
        """The readings, and last, unset, those that the plan lists but the step did not take."""
        self._over = True
        return (*self._taken, *self._untaken.values())

    def raise_if_bad(self) -> None:
        """For a test with no record to hold its readings. Each is reported once."""
        taken, faults, self._taken, self.faults = self._taken, self.faults, [], []
        if failures := [*faults, *(each for each in taken if each.verdict is Verdict.FAIL)]:
            pytest.fail("\n".join(map(str, failures)), pytrace=False)
        if unusable := [each for each in taken if each.verdict is not Verdict.PASS]:
            raise BenchError(", ".join(f"{each.name} was {each.reading}" for each in unusable))

    def _require_open(self) -> None:
        if self._over:
            raise InputError("this measure is that of a step which has ended; each step takes its own")


def _as_read(typed: str, value: float | str | None) -> float | str:
    """YAML has only text, so a plan's `equals` is a number exactly when a number is held against it."""
    if isinstance(value, str | None):
        return typed
    if re.fullmatch(r"0[xX][0-9a-fA-F]{1,250}", typed):
        return int(typed, 16)
    return typed if (number := exact_number(typed)) is None else number


def _limits(name: str, low: float | None, high: float | None, equals: float | str | None) -> Limits:
    try:
        if isinstance(equals, str | None):
            return Limits(low, high, equals)
        exact, around = Limits(equals, equals), Limits(low, high)
        if around.judge(exact.low) is Verdict.FAIL:
            raise InputError(f"no reading can be {exact} and also {around}")
    except InputError as error:
        raise InputError(f"the limits of {quoted(name)} cannot be used: {error}") from None
    return exact
