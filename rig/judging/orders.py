"""Every order in which a unit may have taken its inputs and timers. There is nearly always just one."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from rig.judging.touches import Touch

State = TypeVar("State")


class Orders(Generic[State]):
    """`readings` are the states that fit what the unit shows, each with the touches that it has yet to take.

    `moves(state, touch)` gives the states that a touch may lead to or, for no touch, a timer that may have run out.
    """

    def __init__(self, state: State, moves: Callable[[State, Touch | None], Iterable[State]]) -> None:
        self.readings: list[tuple[State, tuple[Touch, ...]]] = [(state, ())]
        self._moves = moves

    @property
    def state(self) -> State:
        """The reading that has taken the fewest touches."""
        return self.readings[0][0]

    @property
    def waiting(self) -> tuple[Touch, ...]:
        return self.readings[0][1]

    def add(self, touch: Touch) -> None:
        self.readings = [(state, (*touches, touch)) for state, touches in self.readings]

    def explain(self, fits: Callable[[State], bool], overdue: Touch | None = None) -> bool:
        """Keep the readings that fit, and that have taken `overdue`. If there are none, nothing changes."""
        reached = [*self.readings]
        for state, touches in reached:  # which grows as it is read
            steps = [(after, touches) for after in self._moves(state, None)]
            if touches:
                steps += [(after, touches[1:]) for after in self._moves(state, touches[0])]
            reached += [step for step in steps if step not in reached]
        fitting = [each for each in reached if overdue not in each[1] and fits(each[0])]
        if len(fitting) > 1:
            fitting.sort(key=lambda each: -len(each[1]))
        self.readings = fitting or self.readings
        return bool(fitting)
