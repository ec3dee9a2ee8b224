"""Puts events that are learnt late back in order of time."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import attrgetter

from rig.core.events import NEVER, Event, Observation

_TIME = attrgetter("time")


class Backlog:
    """Events of one time keep the order in which they were added. `horizon` is the time released so far."""

    def __init__(self) -> None:
        self.horizon = 0
        self._events: list[Event] = []

    def add(self, events: Iterable[Event]) -> None:
        """One dated before the horizon is moved up to it, and its uncertainty grows by as much."""
        for event in events:
            if (late := self.horizon - event.time) > 0:
                event = event._replace(time=self.horizon, uncertainty=event.uncertainty + late)
            self._events.append(event)
        self._events.sort(key=_TIME)

    @property
    def first_observed(self) -> int:
        """The time of the first observation that is held, or NEVER."""
        return next((event.time for event in self._events if type(event) is Observation), NEVER)

    def release(self, horizon: int) -> list[Event]:
        """Every event up to and including this time."""
        self.horizon = max(self.horizon, horizon)
        count = bisect_right(self._events, self.horizon, key=_TIME)
        due, self._events = self._events[:count], self._events[count:]
        return due

    def next_stop(self, horizon: int, known: int) -> int:
        """For a bench that lags: where its horizon goes next, if all is known up to `known`.

        It stops just before each observation, and then on it, so that a test can look at any moment.
        """
        first = self.first_observed
        return max(horizon, min(known, first if horizon >= first - 1 else first - 1))
