"""Tries and steps, and the rule that makes one outcome of them. It needs only the standard library."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rig.core.measurements import Failure, Limits, Measurement, Verdict, figure
from rig.factory.messages import Message

__all__ = ["Failure", "Limits", "Measurement", "Outcome", "Step", "Try", "Verdict", "outcome_of"]


class Outcome(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"  # the unit
    ERROR = "ERROR"  # the bench
    ABORTED = "ABORTED"
    REFUSED = "REFUSED"  # the unit was turned away, which says nothing of it or of the bench
    NOT_RUN = "NOT_RUN"  # only of a step


@dataclass(frozen=True, slots=True)
class Try:
    """One go at a step. `ended` is how its code ended (PASS if it raised nothing), and `message` says why.

    A try that `only_acted` came to its end with no check that could have failed.
    """

    ended: Outcome
    measurements: tuple[Measurement, ...] = ()
    failures: tuple[Failure, ...] = ()
    message: str = ""
    seconds: float = 0.0
    only_acted: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "ended", Outcome(self.ended))

    @property
    def outcome(self) -> Outcome:
        if self.ended in (Outcome.FAIL, Outcome.ERROR, Outcome.ABORTED, Outcome.REFUSED):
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
        measured = (_out_of_limits(each) for each in last.measurements if each.verdict is Verdict.FAIL)
        return (*last.failures, *measured) or (Failure(self.name, last.message or "failed"),)

    @property
    def refusal(self) -> str:
        """Why the step turned the unit away, if it did."""
        return self.tries[-1].message if self.outcome is Outcome.REFUSED else ""

    @property
    def trouble(self) -> str:
        """Why the step ended in ERROR or ABORTED, and otherwise empty."""
        if self.outcome not in (Outcome.ERROR, Outcome.ABORTED):
            return ""
        last = self.tries[-1]
        unusable = (each for each in last.measurements if each.verdict in (Verdict.INVALID, Verdict.UNSET))
        return last.message or ", ".join(f"{each.name} was {each.reading}" for each in unusable) or "did not finish"


def outcome_of(steps: Iterable[Step]) -> Outcome:
    """PASS only if there are steps and every one ran and held, and one at least checked something.

    ERROR outranks FAIL, because a bench that broke during the run may have caused the failure.
    """
    steps = list(steps)
    outcomes = {step.outcome for step in steps}
    for outcome in (Outcome.ABORTED, Outcome.ERROR, Outcome.REFUSED, Outcome.FAIL):
        if outcome in outcomes:
            return outcome
    held = outcomes == {Outcome.PASS} and not all(step.tries[-1].only_acted for step in steps)
    return Outcome.PASS if held else Outcome.ERROR


def _out_of_limits(taken: Measurement) -> Failure:
    low, high, facts = taken.limits.low, taken.limits.high, {"name": taken.name, "reading": taken.reading}
    if low is not None and high is None:
        message = Message("limits.at least", **facts, low=figure(low))
    elif low is None and high is not None:
        message = Message("limits.at most", **facts, high=figure(high))
    elif low is not None and high is not None and low != high:
        message = Message("limits.between", **facts, low=figure(low), high=figure(high))
    else:
        message = Message("limits.equals", **facts, expected=str(taken.limits))
    return message.failure(taken.part or taken.name, taken.key)
