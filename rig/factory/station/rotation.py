"""Which slot takes the next unit. The page names it, and the unit is tested there and nowhere else."""

import threading
from collections.abc import Sequence

from rig.factory.station.slot import Slot


class Rotation:
    """The slots take turns. It moves when a test starts, when a slot is picked, and when the next slot stops."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        self._slots, self._next = list(slots), slots[0]
        self._picked_stopped = False  # as for testing a reference unit there
        self._lock = threading.Lock()

    @property
    def next(self) -> Slot:
        """A slot stops as its test ends, while the page says to wait for it, so nobody has put a unit in it yet."""
        with self._lock:
            if _is_stopped(self._next) and not self._picked_stopped:
                self._next = self._working_after(self._next)
            return self._next

    def pick(self, slot: Slot) -> None:
        with self._lock:
            self._next, self._picked_stopped = slot, _is_stopped(slot)

    def move_on(self, started: Slot) -> None:
        with self._lock:
            self._next, self._picked_stopped = self._working_after(started), False

    def _working_after(self, slot: Slot) -> Slot:
        place = self._slots.index(slot) + 1
        return next((each for each in self._slots[place:] + self._slots[:place] if not _is_stopped(each)), slot)


def _is_stopped(slot: Slot) -> bool:
    return (hold := slot.check.hold()) is not None and hold.is_stop
