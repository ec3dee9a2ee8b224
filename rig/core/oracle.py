"""The judge of one timeline. It does no I/O and reads no clock, so a trace can be judged again."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any

from rig.core.events import NEVER, Event
from rig.core.findings import Finding, UnitFailure

MOST_DIFFERENCES = 50


class Oracle(ABC):
    """`see` and `advance` raise `UnitFailure`. The verdict depends on the events, and not on when `advance` is called.

    `checks` counts, for each requirement, the times that its check fired and held. `durations` are in ms, by name.
    `games` has one entry for each game judged to its end: its log for `rig referee`, or None if it has no such form.
    A broken ruling does not end the game: it goes to `differ`, and fails the test at its end.
    """

    stops_at_a_ruling = False  # for a caller that wants only to know whether the test fails

    def __init__(self) -> None:
        self.checks: Counter[str] = Counter()
        self.durations: defaultdict[str, list[int]] = defaultdict(list)
        self.shots = 0
        self.games: list[dict[str, Any] | None] = []
        self.differences: dict[tuple[str, str], Finding] = {}

    def differ(self, finding: Finding) -> None:
        """Keep the first difference on each topic."""
        if self.stops_at_a_ruling:
            raise UnitFailure(finding)
        if len(self.differences) < MOST_DIFFERENCES:
            self.differences.setdefault((finding.requirement.text, finding.topic), finding)

    @abstractmethod
    def see(self, event: Event) -> None:
        """Take the next event. Events come in order of time."""

    @abstractmethod
    def advance(self, time: int) -> None:
        """Nothing more was observed up to and including this time."""

    @property
    def due(self) -> int:
        """The next time at which `advance` has something to decide."""
        return NEVER

    @property
    @abstractmethod
    def settled(self) -> bool:
        """Whether every input and every observation so far has been judged."""

    @property
    def situation(self) -> Hashable:
        """A coarse name for the state of play. The explorer prefers those that it has not seen."""
        return None

    @property
    def timers(self) -> tuple[int, ...]:
        """The times at which the units should next act by themselves. The explorer aims at these."""
        return ()

    @property
    def hint(self) -> str:
        """For `rig play`: what a person could press next, if the unit itself does not show it."""
        return ""

    def who(self, unit: int) -> str:
        """The unit's part in the game."""
        return f"console {unit + 1}"
