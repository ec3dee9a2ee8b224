"""All that one test did and saw: enough to judge it again, and to draw it with no product at hand."""

from dataclasses import dataclass, field

from rig.core.bench import BenchInfo
from rig.core.events import Event, Light
from rig.core.face import Face
from rig.core.findings import Finding
from rig.core.results import Outcome


@dataclass(frozen=True)
class Recording:
    """One session. `who` has each unit's part in the game, and a step is a time, a unit and what was done.

    One that is not `judged` is no oracle's business, as the factory's inspection in test mode.
    """

    seed: int
    who: tuple[str, ...]
    judged_until: int
    finished: bool
    events: list[Event] = field(default_factory=list)
    steps: list[tuple[int, int | None, str]] = field(default_factory=list)
    judged: bool = True


@dataclass(frozen=True)
class Trace:
    """`by_oracle` is false for a failure that the test found by itself, which no replay can find again."""

    product: str
    profile: str
    title: str
    seed: int
    bench: BenchInfo
    face: Face
    looks: list[tuple[Light, str]]
    outcome: Outcome
    message: str = ""
    finding: Finding | None = None
    by_oracle: bool = False
    sessions: list[Recording] = field(default_factory=list)
    manual_only: bool = False
    failed_session: int | None = None  # the one that the finding is in, from 0; with none, the last
