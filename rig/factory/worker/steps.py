"""Pytest's tests as a plan's steps: which they are, in what order, and whose fault each exception is."""

import traceback
from collections.abc import Sequence
from pathlib import Path

import pytest

from rig.core.errors import InputError, RigError, UnsupportedError, suggest
from rig.core.findings import ALIVE, ShortCircuit, UnitFailure
from rig.factory.messages import Message
from rig.factory.plan import STANDARD_SUITE, Plan
from rig.factory.records.results import Failure, Outcome, Try
from rig.files.words import fold, quoted
from rig.harness.conclusion import is_expectation


def arrange(plan: Plan, items: Sequence[pytest.Item]) -> dict[str, pytest.Item]:
    """By step name: those that the plan lists, in its order, and then the user's other tests."""
    standard = {fold(_name(item)): item for item in items if item.path == STANDARD_SUITE}
    own: dict[str, pytest.Item] = {}
    for item in (item for item in items if item.path != STANDARD_SUITE):
        if (first := own.setdefault(fold(_name(item)), item)) is not item:
            raise InputError(f"two tests make the step {quoted(_name(item))}: {first.nodeid} and {item.nodeid}")
    if empty := set(plan.suites) - {item.path for item in items}:
        raise InputError("this suite has no tests", min(empty))
    tests, steps = standard | own, {}
    for key, step in plan.steps.items():
        if key not in tests:
            raise InputError(f"no test is called {quoted(step.name)}; {suggest(key, tests)}", plan.path, step.line)
        if not step.waived:
            steps[step.name] = tests[key]
    steps |= {_name(item): item for key, item in own.items() if key not in plan.steps}
    if not steps:
        raise InputError("the plan has no step to run", plan.path)
    return steps


def ending(error: BaseException, phase: str) -> Try:
    """Only a finding of the oracle, or an assertion in the step itself, is held against the unit."""
    if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception | UnsupportedError):
        return Try(Outcome.NOT_RUN, message=str(error) or "skipped")
    if isinstance(error, UnitFailure):
        finding = error.finding
        if finding.unit and finding.requirement == ALIVE:
            return Try(Outcome.ERROR, message=f"the bench's own console, at the link's other end, died: {finding.saw}")
        return Try(Outcome.FAIL, failures=(_failure(error),), message=finding.describe())
    if isinstance(error, RigError):
        return Try(Outcome.ERROR, message=str(error))
    frames = traceback.extract_tb(error.__traceback__)
    # Pytest itself calls `fail` on an async step that nothing can run.
    failed = isinstance(error, pytest.fail.Exception) and all(each.name != "async_fail" for each in frames)
    if phase == "call" and (failed or is_expectation(error)):
        return Try(Outcome.FAIL, message=str(error) or "an assertion failed")
    place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}"
    return Try(Outcome.ERROR, message=f"{type(error).__name__}: {error} ({place})")


def _failure(error: UnitFailure) -> Failure:
    if isinstance(error, ShortCircuit):
        return Message("supply.shorted", amps=round(error.amps, 2), volts=round(error.volts, 1)).failure("supply")
    finding, (requirement, source, rule) = error.finding, error.finding.requirement
    facts = {"requirement": requirement, "source": source, "rule": rule}
    return Message("firmware.broke", **facts, expected=finding.expected, saw=finding.saw).failure("firmware")


def _name(item: pytest.Item) -> str:
    return item.name.removeprefix("test").replace("_", " ").strip()
