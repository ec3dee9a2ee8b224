"""What changed between two runs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import median_low

from rig.core.errors import ExitStatus, InputError
from rig.core.results import Result, Run


@dataclass(frozen=True)
class Changes:
    """Ids of tests, or of requirements."""

    newly_failing: list[str]
    still_failing: list[str]
    mended: list[str]
    no_longer_checked: list[str]
    newly_checked: list[str]


@dataclass(frozen=True)
class Move:
    """A duration that the consoles showed, as a median in ms."""

    name: str
    before: int
    after: int


@dataclass(frozen=True)
class Comparison:
    """`complete` is false if the later run has no verdict."""

    tests: Changes
    requirements: Changes
    durations: list[Move]
    complete: bool

    @property
    def status(self) -> ExitStatus:
        if self.tests.newly_failing or self.requirements.newly_failing:
            return ExitStatus.FAILED
        if self.tests.no_longer_checked or self.requirements.no_longer_checked or not self.complete:
            return ExitStatus.NO_VERDICT
        return ExitStatus.PASSED


def compare(before: Run, after: Run, tolerance: float) -> Comparison:
    """A duration has moved if it differs by more than `tolerance`, a share of what it was."""
    if before.product != after.product:
        raise InputError(f"one run is of {before.title} and the other of {after.title}")
    # Only tests that passed both times, since a failure cuts a test's durations short.
    shared = {test.id for test in before.tests if test.outcome == "passed"}
    shared &= {test.id for test in after.tests if test.outcome == "passed"}
    old, new = (_medians(test for test in run.tests if test.id in shared) for run in (before, after))
    stands = {each.id: standing for each, standing in after.requirements.items()}
    # The rig's own requirements are listed only when they fail, so one that has gone is not one that went unchecked.
    stood = {each.id: was for each, was in before.requirements.items() if each.kind != "rig" or each.id in stands}
    return Comparison(
        _changes(*({test.id: test.standing for test in run.tests} for run in (before, after))),
        _changes(stood, stands),
        [Move(name, was, new[name]) for name, was in old.items() if abs(new.get(name, was) - was) > tolerance * was],
        after.verdict != "ERROR" and not after.trouble,
    )


def _changes(before: Mapping[str, str], after: Mapping[str, str]) -> Changes:
    changes = Changes([], [], [], [], [])
    kinds = {
        ("passed", "failed"): changes.newly_failing,
        (None, "failed"): changes.newly_failing,
        ("failed", "failed"): changes.still_failing,
        ("failed", "passed"): changes.mended,
        ("passed", None): changes.no_longer_checked,
        ("failed", None): changes.no_longer_checked,
        (None, "passed"): changes.newly_checked,
    }
    for name in {**after, **before}:
        was, now = (side.get(name) if side.get(name) in ("passed", "failed") else None for side in (before, after))
        kinds.get((was, now), []).append(name)
    return changes


def _medians(tests: Iterable[Result]) -> dict[str, int]:
    medians = defaultdict(list)
    for test in tests:
        for name, spread in test.durations.items():
            medians[name].append(spread.median)
    return {name: median_low(values) for name, values in sorted(medians.items())}
