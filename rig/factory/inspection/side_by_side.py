"""Runs checks that do not disturb each other in the same stretch of the bench's time.

A check is plain code that acts and waits. One of them leads. The others each run in a greenlet, which gets its turn
whenever the leader has finished a wait. So no two ever act at once, and the order is the same in every run.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from greenlet import greenlet

from rig.core.errors import RigError
from rig.core.events import Action, Event, Stimulus
from rig.sensors.test_mode import Tester

_Result = TypeVar("_Result")
_Script = Callable[[Tester], _Result]


class _View(Tester):
    """Another check's way to the same tester. It does not reset the bench."""

    def __init__(self, shared: Tester) -> None:
        vars(self).update(vars(shared))
        self._shared = shared


class _Follower(_View, Generic[_Result]):
    """`due` is when it next has something to do. Its `result` may be the bench's trouble."""

    result: _Result | RigError

    def __init__(self, shared: Tester, check: _Script[_Result]) -> None:
        super().__init__(shared)
        self.due, self.task = 0, greenlet(lambda: self._run(check))
        self._own: list[Action] = []

    def act(self, action: Action, unit: int | None = None) -> None:
        self._own.append(action)
        super().act(action, unit)

    def boot(self, unit: int | None = None) -> list[Event]:
        return [] if unit in (None, self.unit) else super().boot(unit)  # the leader has started the unit

    def wait(self, duration: int) -> list[Event]:
        first, self.due = len(self.events), self.bench.now + duration
        scheduler: Any = self.task.parent
        scheduler.switch()
        return [event for event in self.events[first:] if type(event) is not Stimulus or event.action in self._own]

    def _run(self, check: _Script[_Result]) -> None:
        try:
            self.result = check(self)
        except RigError as trouble:
            self.result = trouble


class _Leader(_View):
    def __init__(self, shared: Tester, followers: list[_Follower[Any]]) -> None:
        super().__init__(shared)
        self.followers = followers

    def wait(self, duration: int) -> list[Event]:
        events = self._shared.wait(duration)
        for follower in self.followers:
            if follower.due <= self.bench.now:
                follower.task.switch()
        self.followers = [follower for follower in self.followers if not follower.task.dead]
        return events


def side_by_side(
    tester: Tester, lead: _Script[_Result], others: Mapping[str, _Script[_Result]]
) -> tuple[_Result, dict[str, _Result | RigError]]:
    """The leading check must begin by starting the unit. Its own trouble is raised, and ends the others."""
    followers = {name: _Follower(tester, check) for name, check in others.items()}
    leader = _Leader(tester, list(followers.values()))
    try:
        result = lead(leader)
        while leader.followers:
            leader.wait(max(min(follower.due for follower in leader.followers) - tester.bench.now, 0))
    finally:
        for follower in leader.followers:
            follower.task.throw()
    return result, {name: follower.result for name, follower in followers.items()}
