"""What is kept of one test of one unit."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from rig.factory.records.results import Failure, Outcome, Step


class Kind(StrEnum):
    """Reference units check the station, and stay out of yield."""

    PRODUCTION = "production"
    KNOWN_GOOD = "known-good"
    KNOWN_BAD = "known-bad"


@dataclass(frozen=True)
class Instrument:
    role: str
    identity: str
    calibration_due: str = ""  # an ISO date


@dataclass(frozen=True)
class Approval:
    """What an engineer allowed, without which the test would have been refused."""

    what: str
    by: str

    def __str__(self) -> str:
        return f"{self.what} by {self.by}" if self.by else self.what


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What is known before the test starts. `plan` names the plan and its version."""

    serial: str
    product: str
    variant: str = ""
    kind: Kind = Kind.PRODUCTION
    operator: str = ""
    lot: str = ""
    station: str = ""
    slot: str = ""
    plan: str = ""


@dataclass(frozen=True, kw_only=True)
class Summary(Setup):
    """A record's line in a list. `started` is UTC; `seconds` is from the monotonic clock."""

    id: str
    outcome: Outcome
    started: datetime
    seconds: float
    firmware: str = ""


@dataclass(frozen=True, kw_only=True)
class Record(Summary):
    """`rig` is the rig's version, and `trouble` is why the run gave no verdict, where no step says so."""

    finished: datetime
    rig: str
    steps: tuple[Step, ...]
    instruments: tuple[Instrument, ...] = ()
    unsensed: tuple[str, ...] = ()
    approvals: tuple[Approval, ...] = ()
    trouble: str = ""
    trace: bytes = field(default=b"", repr=False)

    @property
    def failures(self) -> tuple[Failure, ...]:
        return tuple(failure for step in self.steps for failure in step.failures)

    @property
    def refusal(self) -> str:
        """Why a step turned the unit away, if one did."""
        return next((step.refusal for step in self.steps if step.refusal), "")

    @property
    def troubles(self) -> tuple[str, ...]:
        """Whatever kept the run from a verdict."""
        of_steps = (f"{step.name}: {step.trouble}" for step in self.steps if step.trouble)
        return (*filter(None, (self.trouble, self.refusal)), *of_steps)
