"""Every order in which a unit may have taken its inputs and timers. There is nearly always just one."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from rig.judging.touches import Touch

State = TypeVar("State")


class Orders(Generic[State]):
    """`readings` are the states that fit what the unit shows, each with the touches that it has yet to take.

    `state` and `waiting` are the reading that has taken the fewest touches.
    `moves(state, touch)` gives the states that a touch may lead to or, for no touch, a timer that may have run out.
    """

    def __init__(self, state: State, moves: Callable[[State, Touch | None], Iterable[State]]) -> None:
        self.readings: list[tuple[State, tuple[Touch, ...]]] = [(state, ())]
        self.state = state
        self.waiting: tuple[Touch, ...] = ()
        self._moves = moves

    def add(self, touch: Touch) -> None:
        self.readings = [(state, (*touches, touch)) for state, touches in self.readings]
        self.waiting += (touch,)

    def explain(self, fits: Callable[[State], bool], overdue: Touch | None = None) -> bool:
        """Keep the readings that fit, and that have taken `overdue`. If there are none, nothing changes."""
        reached, fitting, moves = [*self.readings], [], self._moves
        for reading in reached:  # which grows as it is read
            state, touches = reading
            for after in moves(state, None):
                if (after, touches) not in reached:
                    reached.append((after, touches))
            for after in moves(state, touches[0]) if touches else ():
                if (step := (after, touches[1:])) not in reached:
                    reached.append(step)
            if overdue not in touches and fits(state):
                fitting.append(reading)
        if not fitting:
            return False
        if len(fitting) > 1:
            fitting.sort(key=lambda each: -len(each[1]))
        self.readings = fitting
        self.state, self.waiting = fitting[0]
        return True
