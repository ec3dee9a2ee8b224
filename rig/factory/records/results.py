"""Measurements, tries and steps, and the rule that makes one outcome of them. It needs only the standard library."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rig.core.errors import InputError

# SCPI instruments answer ±9.9E37 for an overload and 9.91E37 for "not a number". The margin covers float32 rounding.
_OVERLOAD = 9.8e37


class Outcome(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"  # the unit
    ERROR = "ERROR"  # the bench
    ABORTED = "ABORTED"
    NOT_RUN = "NOT_RUN"  # only of a step


class Verdict(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    INVALID = "INVALID"
    UNSET = "UNSET"


@dataclass(frozen=True, slots=True)
class Limits:
    """Inclusive bounds on a number, or the text that is expected. With none, any valid reading passes."""

    low: float | None = None
    high: float | None = None
    equals: str | None = None

    def __post_init__(self) -> None:
        for side in ("low", "high"):
            if (bound := getattr(self, side)) is not None:
                if not math.isfinite(bound) or self.equals is not None:
                    raise InputError(f"limits are finite numbers or one text, not {self!r}")
                object.__setattr__(self, side, float(bound))
        if self.low is not None and self.high is not None and self.low > self.high:
            raise InputError(f"the low limit {self.low} is above the high limit {self.high}")

    def __str__(self) -> str:
        if self.equals is not None:
            return f'"{self.equals}"'
        if self.low is None:
            return "any value" if self.high is None else f"at most {self.high:.10g}"
        return f"at least {self.low:.10g}" if self.high is None else f"{self.low:.10g} to {self.high:.10g}"

    def judge(self, value: float | str | None) -> Verdict:
        if value is None:
            return Verdict.UNSET
        if isinstance(value, str):
            if self.low is not None or self.high is not None:
                return Verdict.INVALID
            return Verdict.PASS if self.equals in (None, value) else Verdict.FAIL
        if self.equals is not None or not abs(value) < _OVERLOAD:  # written so that NaN lands here
            return Verdict.INVALID
        within = (self.low is None or value >= self.low) and (self.high is None or value <= self.high)
        return Verdict.PASS if within else Verdict.FAIL


@dataclass(frozen=True, slots=True)
class Measurement:
    """A reading with the limits in force. `part` and `key` say what is at fault if it fails; `None` is unset."""

    name: str
    value: float | str | None = None
    unit: str = ""
    limits: Limits = Limits()
    part: str = ""
    key: str = ""

    def __post_init__(self) -> None:
        if self.value is not None and not isinstance(self.value, str):
            object.__setattr__(self, "value", float(self.value))

    @property
    def verdict(self) -> Verdict:
        return self.limits.judge(self.value)

    @property
    def reading(self) -> str:
        if self.value is None:
            return "unset"
        return f'"{self.value}"' if isinstance(self.value, str) else f"{self.value:.10g} {self.unit}".rstrip()


@dataclass(frozen=True, slots=True)
class Failure:
    """`part` is a kind, such as "LED" or "speaker", which the Pareto chart counts. `key` is a place, such as "C7"."""

    part: str
    message: str
    key: str = ""

    def __str__(self) -> str:
        return f"{self.part} {self.key}: {self.message}" if self.key else f"{self.part}: {self.message}"


@dataclass(frozen=True, slots=True)
class Try:
    """One go at a step. `ended` is how its code ended (PASS if it raised nothing), and `message` says why."""

    ended: Outcome
    measurements: tuple[Measurement, ...] = ()
    failures: tuple[Failure, ...] = ()
    message: str = ""
    seconds: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "ended", Outcome(self.ended))

    @property
    def outcome(self) -> Outcome:
        if self.ended in (Outcome.FAIL, Outcome.ERROR, Outcome.ABORTED):
            return self.ended
        verdicts = {measurement.verdict for measurement in self.measurements}
        if self.failures or Verdict.FAIL in verdicts:
            return Outcome.FAIL
        # A reading that is invalid or missing says nothing about the unit.
        return Outcome.ERROR if self.ended is Outcome.PASS and verdicts - {Verdict.PASS} else self.ended


@dataclass(frozen=True, slots=True)
class Step:
    """Every try is kept, and the last one counts. A step with none was not run."""

    name: str
    tries: tuple[Try, ...] = ()

    @property
    def outcome(self) -> Outcome:
        return self.tries[-1].outcome if self.tries else Outcome.NOT_RUN

    @property
    def failures(self) -> tuple[Failure, ...]:
        """At least one if the step failed, and otherwise none."""
        if self.outcome is not Outcome.FAIL:
            return ()
        last = self.tries[-1]
        measured = tuple(
            Failure(each.part or each.name, f"{each.name} was {each.reading}, expected {each.limits}", each.key)
            for each in last.measurements
            if each.verdict is Verdict.FAIL
        )
        return (*last.failures, *measured) or (Failure(self.name, last.message or "failed"),)

    @property
    def trouble(self) -> str:
        """Why the step ended in ERROR or ABORTED, and otherwise empty."""
        if self.outcome not in (Outcome.ERROR, Outcome.ABORTED):
            return ""
        last = self.tries[-1]
        unusable = (each for each in last.measurements if each.verdict in (Verdict.INVALID, Verdict.UNSET))
        return last.message or ", ".join(f"{each.name} was {each.reading}" for each in unusable) or "did not finish"


def outcome_of(steps: Iterable[Step]) -> Outcome:
    """PASS only if there are steps and every one ran and held.

    ERROR outranks FAIL, because a bench that broke during the run may have caused the failure.
    """
    outcomes = {step.outcome for step in steps}
    for outcome in (Outcome.ABORTED, Outcome.ERROR, Outcome.FAIL):
        if outcome in outcomes:
            return outcome
    return Outcome.PASS if outcomes == {Outcome.PASS} else Outcome.ERROR
