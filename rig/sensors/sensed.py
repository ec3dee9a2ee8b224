"""A bench with sensors at its consoles. Its timeline is still the reported one."""

from collections.abc import Sequence
from contextlib import ExitStack
from time import perf_counter

from rig.core.bench import Bench
from rig.core.events import Event
from rig.core.layer import Layer
from rig.sensors.board.physical import PhysicalSide
from rig.sensors.sensor_set import SensorSet


def milliseconds() -> int:
    return round(1000 * perf_counter())  # On Windows, before Python 3.13, `monotonic` ticks in 16 ms.


class SensedBench(Layer):
    """`kits` has an entry for each unit. `origin` is what `milliseconds` gave at the bench's time 0."""

    def __init__(self, inner: Bench, sides: Sequence[PhysicalSide], opened: ExitStack) -> None:
        super().__init__(inner)
        self.kits = [SensorSet() for _ in range(inner.info.units)]
        self.origin = milliseconds() - inner.now
        self._sides, self._opened = sides, opened
        self._unreturned: list[Event] = []

    def reset(self, seed: int) -> None:
        self.inner.reset(seed)
        self.origin = milliseconds() - self.inner.now
        self._unreturned = []
        for side in self._sides:
            side.reset()

    def run(self, until: int) -> list[Event]:
        self._step(until)
        events, self._unreturned = self._unreturned, []
        return events

    def reach(self, time: int) -> None:
        """Let time pass for a sensor. What happens meanwhile comes from the next `run`."""
        while self.inner.horizon < time:
            self._step(max(time, self.inner.now + 1))

    def close(self) -> None:
        self._opened.close()

    def _step(self, until: int) -> None:
        events = self.inner.run(until)
        for side in self._sides:
            side.follow(events, self.inner.now)
        self._unreturned += events
