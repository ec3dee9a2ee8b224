"""The switch in a fixture's lid: opening it stops the test and the power, and closing it may start the next."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from rig.bench.actuator.interface import Actuator
from rig.core.errors import BenchError

GLANCE = 0.05  # s between two readings
_STEADY_READINGS = 4  # of a lid that has stopped bouncing


class LidOpenError(BenchError):
    def __init__(self) -> None:
        super().__init__("the fixture's lid is open, so the test was stopped; close it, and test again")


class LidGuard:
    """A thread reads the lid, so that the power goes off whatever the test is doing.

    A lid that cannot be read counts as open. Closing it again does not let the test go on.
    """

    def __init__(self, actuators: Sequence[Actuator], shutdown: Sequence[Callable[[], None]]) -> None:
        self._actuators, self._shutdown = actuators, shutdown
        self._trouble: BenchError | None = None
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._watch, name="lid", daemon=True)
        if actuators:
            self._thread.start()

    def check(self, *, afresh: bool = False) -> None:
        """Raise if the lid has been open. Unless `afresh`, it goes by the thread's readings."""
        if afresh or self._trouble:
            self._read()  # which also waits until the power is off
        if self._trouble:
            raise self._trouble

    def close(self) -> None:
        self._closed.set()
        if self._actuators:
            self._thread.join()

    def _watch(self) -> None:
        while not self._trouble and not self._closed.wait(GLANCE):
            self._read()

    def _read(self) -> None:
        with self._lock:
            if self._trouble:
                return
            try:
                require_closed(self._actuators)
            except BenchError as trouble:
                self._trouble = trouble  # first, so that nobody takes what follows for the unit's fault
                for step in self._shutdown:
                    with suppress(BenchError):  # closing the bench tries again, and reports it
                        step()


def require_closed(actuators: Sequence[Actuator]) -> None:
    if not all(actuator.lid_closed() for actuator in actuators):
        raise LidOpenError


def await_closing(actuator: Actuator, give_up: Callable[[float], bool], *, open_first: bool) -> bool:
    """`give_up` waits for that many seconds, and says whether to stop, as `threading.Event.wait` does."""
    steady = 0
    while steady < _STEADY_READINGS:
        if give_up(GLANCE):
            return False
        closed = actuator.lid_closed()
        open_first &= closed
        steady = steady + 1 if closed and not open_first else 0
    return True
