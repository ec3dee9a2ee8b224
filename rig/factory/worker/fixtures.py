"""What a factory step is given: `measure`, to take named readings, and `operator`, to speak to the person."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import pytest

from rig.core.errors import InputError, UnsupportedError, suggest
from rig.factory.messages import Message
from rig.factory.plan import PlannedStep
from rig.factory.records.results import Failure, Limits, Measurement, Outcome, Step, Try
from rig.files.words import finite_number, fold, quoted


class Measure:
    """Collects one try of a step. A reading outside its limits fails the step, which still runs on to its end."""

    def __init__(self, step: PlannedStep) -> None:
        self._declared = step.limits
        self._untaken = dict(step.limits)
        self._taken: list[Measurement] = []
        self._faults: list[Failure] = []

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
        """The plan's limits for `name` come before those given here. `part` and `key` say what to blame."""
        folded = fold(name)
        if declared := self._declared.get(folded):
            if unit and unit != declared.unit:
                raise InputError(
                    f"{quoted(name)} is measured in {unit}, but the plan has it in {quoted(declared.unit)}"
                )
            self._untaken.pop(folded, None)
            name, unit, limits, part = declared.name, declared.unit, declared.limits, declared.part or part
        elif low is None and high is None and equals is None:
            known = [each.name for each in self._declared.values()]
            hint = suggest(name, known) if known else "give some, or use measure.note"
            raise InputError(f"{quoted(name)} has no limits; {hint}")
        else:
            limits = Limits(low, high, equals) if isinstance(equals, str | None) else Limits(equals, equals)
        if limits.equals is not None and not isinstance(value, str):
            number = finite_number(limits.equals)  # a plan's `equals` is text until a number is held against it
            limits = limits if number is None else Limits(number, number)
        self._taken.append(Measurement(name, value, unit, limits, part, key))

    def note(self, name: str, value: float | str, unit: str = "") -> None:
        """Keep a reading that needs no limits. If the plan has some for it, they apply."""
        if fold(name) in self._declared:
            self(name, value, unit)
        else:
            self._taken.append(Measurement(name, value, unit))

    def fault(self, part: str, message: str, key: str = "") -> None:
        """Fail the step. `part` is what the Pareto chart counts, and `key` is marked on the picture of the unit."""
        self._faults.append(message.failure(part, key) if isinstance(message, Message) else Failure(part, message, key))

    def result(self, ended: Try) -> Try:
        """`ended` with the readings added, and those that the plan lists but the step did not take."""
        measurements = (*self._taken, *self._untaken.values())
        return replace(ended, measurements=measurements, failures=(*self._faults, *ended.failures))


class Operator:
    """The person at the station. `rig accept` and plain pytest have none, and there `present` is false."""

    def __init__(self, tell: Callable[[str, list[str], bool], bool] | None = None) -> None:
        self._tell = tell

    @property
    def present(self) -> bool:
        return self._tell is not None

    def show(self, text: str, keys: Iterable[str] = ()) -> None:
        """Give an instruction, which stays until the next or the step's end. `keys` are marked on the picture."""
        if self._tell:
            self._tell(text, list(keys), False)

    def ask(self, question: str, keys: Iterable[str] = ()) -> bool:
        """Wait for a yes or a no."""
        if self._tell is None:
            raise UnsupportedError(f"only rig station has an operator to ask {quoted(question)}")
        return self._tell(question, list(keys), True)


def standalone_measure() -> Iterator[Measure]:
    """The fixture under plain pytest, with no plan. What would bar a PASS at a station is an error of the test."""
    measure = Measure(PlannedStep(""))
    yield measure
    step = Step("", (measure.result(Try(Outcome.PASS)),))
    if step.outcome is not Outcome.PASS:
        pytest.fail(step.trouble or "\n".join(map(str, step.failures)), pytrace=False)


def standalone_operator() -> Operator:
    return Operator()
