"""Looks that are over too soon for a camera to name.

The first tenth of a pulse is a steady light, to any camera. To call it one would fail a good unit. So for such a
stretch the firmware's word stands, and is marked as reported. Whatever follows it is sensed again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rig.core.events import DARK, Light, Lit, Source
from rig.sensors.camera.blink import Onset

_SHORTEST_STEADY = 200  # ms
_FEWEST_PERIODS = 1.5
_BLUR = 150  # ms on each side of a brief look, in which a camera may date what it made of it


class Look(NamedTuple):
    time: int
    uncertainty: int
    source: Source
    light: Light


class _Brief(NamedTuple):
    look: Look
    end: int


class BriefLooks:
    """Give it one unit's reported and sensed changes, and take the merged ones from `release`."""

    def __init__(self, interval: int) -> None:
        self.horizon = -1
        self._interval = interval
        self._young: dict[int, Look] = {}  # reported, and still able to turn out brief
        self._briefs: defaultdict[int, list[_Brief]] = defaultdict(list)
        self._sensed: defaultdict[int, list[Look]] = defaultdict(list)
        self._last_sensed: dict[int, Light] = {}

    def report(self, time: int, uncertainty: int, lit: Lit) -> None:
        self._end(time, lit.numbers)
        self._young |= dict.fromkeys(lit.numbers, Look(time, uncertainty, "reported", lit.light))

    def switch(self, time: int) -> None:
        """The unit was switched on or off."""
        self._end(time, list(self._young))

    def sense(self, change: Onset) -> None:
        for number in change.lit.numbers:
            self._sensed[number].append(Look(change.time, change.uncertainty, "sensed", change.lit.light))

    def release(self, reported_until: int, sensed_until: int) -> list[tuple[Look, bytes]]:
        """Each look up to the new horizon, with its lights."""
        self._young = {number: look for number, look in self._young.items() if _named_at(look) > reported_until}
        undecided = [look.time - _BLUR for look in self._young.values()]
        undecided += [b.end for briefs in self._briefs.values() for b in briefs if b.end + _BLUR > sensed_until]
        since = self.horizon
        self.horizon = max(since, min(sensed_until, reported_until - _BLUR, *(each - 1 for each in undecided)))
        groups: defaultdict[Look, list[int]] = defaultdict(list)
        for number in sorted({number for table in (self._sensed, self._briefs) for number in table if table[number]}):
            for look in self._merge(number, since):
                groups[look].append(number)
        return [(look, bytes(numbers)) for look, numbers in sorted(groups.items())]

    def _end(self, time: int, numbers: Iterable[int]) -> None:
        for number in numbers:
            if (look := self._young.pop(number, None)) and look.time < time < _named_at(look):
                self._briefs[number].append(_Brief(look, time))

    def _merge(self, number: int, since: int) -> Iterator[Look]:
        briefs = self._briefs[number]
        while briefs and briefs[0].look.time - _BLUR <= self.horizon:
            look, end = briefs[0]
            yield from self._take(number, look.time - _BLUR - 1)
            if since < look.time <= self.horizon:
                yield look
            if end > self.horizon:
                return
            del briefs[0]
            self._take(number, end + _BLUR)
            if not (briefs and briefs[0].look.time == end):
                yield Look(end, self._interval, "sensed", self._last_sensed.get(number, DARK))
        yield from self._take(number, self.horizon)

    def _take(self, number: int, until: int) -> list[Look]:
        taken = [look for look in self._sensed[number] if look.time <= until]
        del self._sensed[number][: len(taken)]
        if taken:
            self._last_sensed[number] = taken[-1].light
        return taken


def _named_at(look: Look) -> float:
    return look.time + max(_SHORTEST_STEADY, _FEWEST_PERIODS * look.light.period)
