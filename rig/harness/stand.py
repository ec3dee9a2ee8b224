"""What one test has to work with: a product on a bench, a seed, and as many sessions as it needs."""

from collections import Counter
from random import Random
from typing import Any, NoReturn

from rig.core.bench import Bench, Capability
from rig.core.errors import InputError, UnsupportedError
from rig.core.findings import EXPECT, Finding, Requirement, UnitFailure
from rig.core.results import HeatMap
from rig.harness.product import Case, Product
from rig.harness.session import Session, require
from rig.judging.clauses import Clause


class Stand:
    """`random` depends on the seed and the test's name alone, so a test plays the same whatever runs beside it.

    `brief` asks for the shortest game that still ends: muted, and with no dawdling. It is for benches in real time.
    """

    def __init__(self, product: Product, bench: Bench, seed: int, name: str = "", *, brief: bool = False) -> None:
        self.product, self.bench, self.seed, self.brief = product, bench, seed, brief
        self.random = Random(f"{seed}/{name}")
        self.sessions: list[Session] = []
        self.heat_maps: list[HeatMap] = []
        self.notes: list[str] = []  # what is odd, but no fault
        self.false_alarm = 0.0  # the chance that the statistics so far fail a fair unit
        self.scenario = ""  # a file that repeats the failure
        self._checks: Counter[str] = Counter()
        self._finding: Finding | None = None
        self._differences: list[Finding] = []

    @property
    def checks(self) -> Counter[str]:
        """For each requirement, the times that its check fired and held."""
        return sum((session.oracle.checks for session in self.sessions), self._checks.copy())

    @property
    def fatal(self) -> Finding | None:
        """The finding that ended the test."""
        return next((session.finding for session in self.sessions if session.finding), self._finding)

    @property
    def differences(self) -> list[Finding]:
        """The rulings that were broken on the way."""
        return [
            *(each for session in self.sessions for each in session.oracle.differences.values()),
            *self._differences,
        ]

    @property
    def finding(self) -> Finding | None:
        return self.fatal or next(iter(self.differences), None)

    def require(self, *capabilities: Capability, units: int = 1) -> None:
        require(self.bench, *capabilities, units=units)

    def session(self, units: int | None = None, seed: int | None = None) -> Session:
        """A fresh timeline, which finishes the one before it."""
        self._finish_session()
        seed = self.random.getrandbits(32) if seed is None else seed
        self.sessions.append(Session(self.bench, self.product, seed, units or self.product.units))
        return self.sessions[-1]

    def play(self, case: Case) -> None:
        self.require(*case.needs, units=case.units)
        try:
            case.play(self)
        except (InputError, UnsupportedError):
            if finding := self.finding:  # which is why the step made no sense
                raise UnitFailure(finding) from None
            raise
        self.finish()

    def passed(self, *requirements: str) -> None:
        """Count a check that the test made itself, such as one between two games."""
        self._checks.update(self.product.requirement(each).id for each in requirements)

    def fail(self, requirement: str | Requirement | Clause, expected: str, saw: str, **details: Any) -> NoReturn:
        """A finding of the test's own. `details` are further fields of `Finding`."""
        details = {"time": self.bench.now, **details}
        if isinstance(requirement, Clause):
            self._finding = requirement.finding(expected, saw, **details)
        else:
            broken = self.product.requirement(requirement) if isinstance(requirement, str) else requirement
            self._finding = Finding(broken, expected, saw, **details)
            if broken is EXPECT:  # A ruling that was broken on the way says more than the expectation that it spoilt.
                self._finding = next(iter(self.differences), self._finding)
        raise UnitFailure(self._finding)

    def differ(self, ruling: Clause, expected: str, saw: str, **details: Any) -> None:
        """A broken ruling that the test found itself. The test goes on, and fails at its end."""
        if not self.product.manual_only:
            self._differences.append(ruling.finding(expected, saw, **{"time": self.bench.now, **details}))

    def finish(self) -> None:
        """Judge what is still open, and raise the finding if there is one."""
        self._finish_session()
        if finding := self.finding:
            raise UnitFailure(finding)

    def _finish_session(self) -> None:
        if finding := self.fatal:
            raise UnitFailure(finding)
        if self.sessions:
            self.sessions[-1].finish()
