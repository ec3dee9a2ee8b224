"""Pytest's tests as a plan's steps: which they are, in what order, and what each exception comes to."""

import traceback
from collections.abc import Sequence
from pathlib import Path

import pytest

from rig.core.errors import InputError, RigError, suggest
from rig.core.findings import Finding, ShortCircuit, UnitFailure
from rig.factory.messages import Message
from rig.factory.plan import SETTING_OF, STANDARD_SUITE, Plan, PlannedStep
from rig.factory.records.results import Failure, Outcome, Try
from rig.files.words import fold, quoted
from rig.harness.conclusion import Ending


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
            _check_settings(plan, step, standard=key not in own)
            steps[step.name] = tests[key]
    steps |= {_name(item): item for key, item in own.items() if key not in plan.steps}
    if not steps:
        raise InputError("the plan has no step to run", plan.path)
    return steps


def _check_settings(plan: Plan, step: PlannedStep, *, standard: bool) -> None:
    """A setting that no step reads, or a step with nothing to do, would pass for work that was not done."""
    setting, given = SETTING_OF.get(fold(step.name)), bool(step.image or step.write or step.send)
    if setting and standard and not given:
        raise InputError(f'the standard step {step.name} needs "{setting}"', plan.path, step.line)
    if given and not standard:
        cause = f'your own test replaces the standard step {step.name}, so nothing would carry out its "{setting}"'
        raise InputError(cause, plan.path, step.line)


def as_try(end: Ending, error: BaseException) -> Try:
    """What a record keeps of it: a part to blame, and no traceback."""
    if end.outcome == "skipped":
        return Try(Outcome.NOT_RUN, message=end.message)
    if end.outcome != "failed":
        return Try(Outcome.ERROR, message=end.message if isinstance(error, UnitFailure) else describe(error))
    if end.finding is None:
        return Try(Outcome.FAIL, message=str(error) or "an assertion failed")
    return Try(Outcome.FAIL, failures=(_failure(end.finding, error),), message=end.message)


def describe(error: BaseException) -> str:
    if isinstance(error, RigError):
        return str(error)
    last = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(last.filename).name}:{last.lineno})"


def _failure(finding: Finding, error: BaseException) -> Failure:
    if isinstance(error, ShortCircuit):
        return Message("supply.shorted", amps=round(error.amps, 2), volts=round(error.volts, 1)).failure("supply")
    facts = dict(zip(("requirement", "source", "rule"), finding.requirement, strict=False))
    return Message("firmware.broke", **facts, expected=finding.expected, saw=finding.saw).failure("firmware")


def _name(item: pytest.Item) -> str:
    return item.name.removeprefix("test").replace("_", " ").strip()
