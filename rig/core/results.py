"""What became of each test of a run, and the verdict that follows. `summary.json` stores these fields."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rig.core.bench import BenchInfo
from rig.core.errors import ExitStatus
from rig.core.findings import Requirement

# A test is skipped if it is beyond the bench's reach, and cut off if the run ended first. Neither was run.
Outcome = Literal["passed", "failed", "error", "skipped", "cut off"]
Standing = Literal["passed", "failed", "not checked"]
Verdict = Literal["PASS", "FAIL", "ERROR"]

STATUS: dict[Verdict, ExitStatus] = {
    "PASS": ExitStatus.PASSED,
    "FAIL": ExitStatus.FAILED,
    "ERROR": ExitStatus.NO_VERDICT,
}


class Spread(NamedTuple):
    """Durations of one kind, in ms."""

    samples: int
    least: int
    median: int
    most: int


class Shard(NamedTuple):
    """One of `total` parts of a run, counted from 1."""

    number: int
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"


class Place(NamedTuple):
    """Where a configuration is in the report's grid."""

    configuration: str
    row: str
    column: str


class Difference(NamedTuple):
    """A broken ruling. Those of one requirement and topic are the same difference, in whichever test."""

    requirement: Requirement
    topic: str
    expected: str
    saw: str


class HeatMap(NamedTuple):
    """For each cell of a board, by row, how many of the draws touched it."""

    title: str
    counts: tuple[tuple[int, ...], ...]
    draws: int


class Part(NamedTuple):
    """One of the runs in a report over several."""

    command: str
    verdict: Verdict
    counts: str
    seed: int
    started: str


@dataclass(frozen=True)
class Result:
    """A test starts out as cut off, so one that never reports is never a pass.

    `checks` counts the checks that fired and held, and `games` those judged to their end. `covers` is what the test's
    author says that it checks. `trace` is a path from the run's folder. `section` is where the manual says
    what it `broke`. `tickets` are of known bugs: those that it showed or, if it passed, those that it was expected to.
    """

    id: str
    title: str
    outcome: Outcome = "cut off"
    message: str = ""
    broke: Requirement | None = None
    again: str = ""
    place: Place | None = None
    covers: tuple[str, ...] = ()
    checks: dict[str, int] = field(default_factory=dict)
    durations: dict[str, Spread] = field(default_factory=dict)
    games: int = 0
    shots: int = 0
    bench_time: int = 0
    seconds: float = 0
    trace: str = ""
    differences: tuple[Difference, ...] = ()
    heat_maps: tuple[HeatMap, ...] = ()
    notes: tuple[str, ...] = ()
    false_alarm: float = 0  # the chance that its statistics fail a fair unit
    scenario: str = ""  # a file that repeats its failure
    section: str = ""
    tickets: tuple[str, ...] = ()

    @property
    def broken(self) -> list[Requirement]:
        return list(dict.fromkeys(filter(None, (self.broke, *(each.requirement for each in self.differences)))))

    @property
    def excused(self) -> bool:
        """It failed only by known bugs, and so counts as not run."""
        return self.outcome == "skipped" and bool(self.tickets)

    @property
    def standing(self) -> Standing:
        if self.outcome == "failed" or self.excused:
            return "failed"
        return "passed" if self.outcome == "passed" else "not checked"

    @property
    def reason(self) -> str:
        """The gist of the message, by which tests that say the same are told once. A traceback's is at its end."""
        lines = self.message.splitlines() or [""]
        return lines[-1] if lines[0].startswith("Traceback") else lines[0]

    @property
    def judged(self) -> bool:
        """After trouble with the bench, what seemed to hold is not to be trusted."""
        return self.outcome in ("passed", "failed")

    @property
    def uncovered(self) -> list[str]:
        return [each for each in self.covers if not self.checks.get(each)] if self.outcome == "passed" else []

    @property
    def text(self) -> str:
        again = f"\n  again:    {self.again}" if self.again else ""
        return self.message + again + (f"\n  scenario: {self.scenario}" if self.scenario else "")


@dataclass(frozen=True)
class Run:
    """`trouble` is what went wrong outside any test. Under `strict`, a run that skips a test cannot pass.

    Shards belong together if they have the same `plan`, a digest of all that decides what their tests do.
    `revision` names a changed manual, and `unchecked` says why the product could not check a requirement.
    `commit` is that of the firmware's source.
    """

    command: str
    product: str
    title: str
    seed: int
    specification: tuple[Requirement, ...]
    tests: tuple[Result, ...]
    bench: BenchInfo | None = None
    faults: tuple[str, ...] = ()
    trouble: str = ""
    strict: bool = False
    shard: Shard | None = None
    plan: str = ""
    started: str = ""
    seconds: float = 0
    manual_only: bool = False
    revision: str = ""
    warnings: tuple[str, ...] = ()
    unchecked: dict[str, str] = field(default_factory=dict)
    commit: str = ""
    parts: tuple[Part, ...] = ()

    @property
    def firmware(self) -> str:
        return ", ".join(sorted(set(self.bench.builds))) if self.bench else ""

    def full_id(self, test: Result) -> str:
        """An id that no test of another command has."""
        return test.id if self.parts else f"{self.command.split()[-1]}: {test.id}"

    @property
    def tally(self) -> Counter[Outcome]:
        return Counter(test.outcome for test in self.tests)

    @property
    def verdict(self) -> Verdict:
        tally = self.tally
        if tally["failed"]:
            return "FAIL"
        unfinished = tally["error"] or tally["cut off"] or (self.strict and tally["skipped"])
        return "ERROR" if self.trouble or unfinished or not tally["passed"] else "PASS"

    @property
    def status(self) -> ExitStatus:
        return STATUS[self.verdict]

    @property
    def configurations(self) -> int:
        return len({test.place for test in self.tests if test.place and test.judged and test.games})

    @property
    def false_alarm(self) -> float:
        return sum(test.false_alarm for test in self.tests)

    @property
    def shots(self) -> int:
        return sum(test.shots for test in self.tests)

    @property
    def requirements(self) -> dict[Requirement, Standing]:
        """The product's own in order, then any of the rig's that were broken."""
        fired = {name for test in self.tests if test.judged for name, times in test.checks.items() if times}
        listed = {each.id: each for each in self.specification}
        standings: dict[Requirement, Standing] = {
            each: "passed" if each.id in fired else "not checked" for each in self.specification
        }
        for test in self.tests:
            for broke in test.broken:
                standings[listed.get(broke.id, broke)] = "failed"
        return standings

    @property
    def not_checked(self) -> dict[str, str]:
        """For each requirement that was not checked, why not."""
        general = "no test of this run came to a situation in which it applies"
        if any(test.outcome != "passed" for test in self.tests):
            general += ", and some ended early or were not run"
        untrusted = {name for test in self.tests if not test.judged for name in (*test.checks, *test.covers)}
        reasons = dict.fromkeys(untrusted, "the tests that would check it have no verdict") | self.unchecked
        unchecked = (each.id for each, standing in self.requirements.items() if standing == "not checked")
        return {name: reasons.get(name, general) for name in unchecked}
