"""A bench whose presses and turns go through an actuator, and so through the unit's own switches."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from rig.bench.actuator.interface import Actuator
from rig.bench.actuator.lid import LidGuard
from rig.core.bench import Bench, BenchInfo
from rig.core.errors import BenchError
from rig.core.events import NEVER, Action, Event, Input, Observation, Power, Press, Release, Stimulus, Turn
from rig.core.layer import Layer
from rig.testport.actions import NOTHING

_REST = 15  # ms for which a key stays up before it is pressed again, so that debouncing takes it for a new press
_LID_EVERY = 100  # ms of the bench's time


class FittedActuator(NamedTuple):
    """Only an emulated one has `moves`, which the bench passes on to its emulated unit."""

    actuator: Actuator
    moves: deque[Input] | None


class ActuatedBench(Layer):
    """A movement is dated at its order, and is unsure by as long as it took. In a game, `limit` is the most for that.

    An input for a console with no actuator is injected as usual. Closing this bench closes `opened`.
    """

    def __init__(
        self,
        inner: Bench,
        fitted: Sequence[FittedActuator],
        lid: LidGuard,
        limit: int,
        opened: ExitStack,
        timer: Callable[[], float] = time.perf_counter,
    ) -> None:
        super().__init__(inner)
        self._fitted, self._lid, self._limit, self._opened, self._timer = fitted, lid, limit, opened, timer
        self._info = replace(inner.info, capabilities=inner.info.capabilities | {"switches"})
        self._begin()

    def _begin(self) -> None:
        self._releases: dict[tuple[int, int], int] = {}  # when each key of each unit is to go up
        self._rested: dict[tuple[int, int], int] = {}  # and when it may go down again
        self._ordered: list[deque[tuple[Input | None, int]]] = [deque() for _ in self._fitted]
        self._playing: set[int] = set()
        self._unreturned: list[Event] = []
        self._busy_until = self._next_lid_reading = 0

    @property
    def info(self) -> BenchInfo:
        return self._info

    def reset(self, seed: int) -> None:
        self._next_lid_reading = 0
        with self._lid_closed():
            for actuator, moves in self._fitted:
                actuator.rest()
                if moves:
                    moves.clear()
            self.inner.reset(seed)
        self._begin()

    def act(self, unit: int, action: Action) -> None:
        with self._lid_closed():
            if isinstance(action, Press | Release | Turn) and unit < len(self._fitted):
                self._work(unit, action)
                return
            if isinstance(action, Power):
                (self._playing.add if action.on and not action.test_mode else self._playing.discard)(unit)
            self.inner.act(unit, action)

    def run(self, until: int) -> list[Event]:
        with self._lid_closed():
            self._step(min(until, self.now) if self._unreturned else until)
        events, self._unreturned = self._unreturned, []
        return events

    def close(self) -> None:
        self._lid.close()
        with self._opened:
            self.inner.close()

    @contextmanager
    def _lid_closed(self) -> Iterator[None]:
        """Opening the lid cuts the power, so it comes before whatever else went wrong, or was seen, meanwhile."""
        self._lid.check()
        try:
            yield
        except BenchError:
            self._lid.check(afresh=True)
            for actuator, _ in self._fitted:
                with suppress(BenchError):
                    actuator.rest()  # a coil that is left on gets hot
            raise
        if afresh := self.now >= self._next_lid_reading:
            self._next_lid_reading = self.now + _LID_EVERY
        self._lid.check(afresh=afresh)

    def _step(self, until: int) -> None:
        """Run the bench up to that time at most, letting keys go when they are due. It stops at an observation."""
        while True:
            events = self.inner.run(min(until, *self._releases.values(), NEVER))
            self._keep(events)
            if not (due := [place for place, time in self._releases.items() if time <= self.now]):
                return
            for unit, key in due:
                self._let_go(unit, key)
            if self.now >= until or any(type(event) is Observation for event in events):
                return

    def _work(self, unit: int, action: Input) -> None:
        if isinstance(action, Press):
            while self.now < (rested := self._rested.get((unit, action.key), 0)):
                self._step(rested)
        start, arrived = self._move(unit, action, told=replace(action, switch=True))
        self._check_delay(arrived - start, "to move")
        if isinstance(action, Press) and action.duration is not None:
            self._releases[unit, action.key] = arrived + action.duration
        elif not isinstance(action, Turn):
            self._releases.pop((unit, action.key), None)
        while self.now < arrived:
            self._step(arrived)

    def _let_go(self, unit: int, key: int) -> None:
        due = self._releases.pop((unit, key))
        _, arrived = self._move(unit, Release(key), told=None)
        self._check_delay(arrived - due, "to let a key go")

    def _move(self, unit: int, action: Input, told: Input | None) -> tuple[int, int]:
        """Returns when the movement was ordered, and by when it was complete. The timeline shows `told` for it."""
        actuator, moves = self._fitted[unit]
        while self.now < self._busy_until:  # The last movement took this long, so this one is not late.
            self._keep(self.inner.run(self._busy_until))
        self.inner.act(unit, NOTHING)  # so that the bench dates this moment
        start, began = self.now, self._timer()
        self._ordered[unit].append((None, 0))  # unless it moves
        if isinstance(action, Turn):
            actuator.turn(action.direction)
        else:
            (actuator.down if isinstance(action, Press) else actuator.up)(action.key)
        arrived = start + ceil(1000 * (self._timer() - began))
        if moves is not None:
            while moves:
                self.inner.act(unit, moves.popleft())
            arrived = self.now
        self._ordered[unit][-1], self._busy_until = (told, arrived - start), arrived
        if isinstance(action, Release):
            self._rested[unit, action.key] = arrived + _REST
        return start, arrived

    def _check_delay(self, delay: int, doing: str) -> None:
        if self._playing and delay > self._limit:
            raise BenchError(
                f"the actuator took {delay} ms {doing}, and the limit is {self._limit} ms; "
                'check it, close busy programs, or raise "uncertainty" in the bench file'
            )

    def _keep(self, events: list[Event]) -> None:
        for event in events:
            if type(event) is not Stimulus or event.unit >= len(self._fitted):
                self._unreturned.append(event)
            elif event.action is NOTHING:
                action, took = self._ordered[event.unit].popleft()
                if action:
                    self._unreturned.append(event._replace(action=action, uncertainty=event.uncertainty + took))
            elif not isinstance(event.action, Press | Release | Turn):  # those are an emulated actuator's own moves
                self._unreturned.append(event)
