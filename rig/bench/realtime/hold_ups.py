"""Measures how far a bench in real time was held up, and says when that is too far. No I/O; times are in ms."""

from collections import deque
from itertools import pairwise
from math import ceil

from rig.core.errors import BenchError

POLL = 4  # between two rounds of polls
_CHAIN = 4  # rounds within which a message crosses the link, and its answer comes back
_PROMPT = 20  # an input that the host delays by no more than this is on time
_MOST_DELAY = 250  # by the host, of all the inputs within the span together
_SPAN = 6000
_MOST_LATENESS = 400  # of one input, whatever the cause

LONGEST_STALL = 600  # that the lead allows for twice: once as an input falls due, and once more as it is sent
_HARMLESS = 15
_CAUTION = 5  # The next stall may be longer than the last, and come twice.
_MEMORY = 15_000
_FIRST_WATCH = 4000


class BusyHostError(BenchError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"the host was too busy, or a port too slow, to judge a time: {cause}")


class Rounds:
    """Each round of polls shows that every unit has run, and that the link has been carried."""

    def __init__(self, start: float) -> None:
        self._ends = deque([start], _CHAIN + 1)

    def end(self, time: float) -> int:
        """The most by which the last few rounds can have delayed an event."""
        self._ends.append(time)
        *others, longest = sorted(later - earlier for earlier, later in pairwise(self._ends))
        return ceil(longest + sum(max(gap - 2 * POLL, 0) for gap in others))


class Punctuality:
    """An input that is late is judged as it came, but a test's own expectations count on when it was meant."""

    def __init__(self) -> None:
        self._traffic: deque[tuple[float, float]] = deque(maxlen=100)
        self._delays: deque[tuple[float, float]] = deque()

    def excuse(self, end: float, duration: float) -> None:
        """An exchange that ended then would have taken this long on an idle host."""
        self._traffic.append((end, duration))

    def check(self, meant: float, came: float) -> float:
        """Returns the share of the limits that is used up."""
        if came - meant > _MOST_LATENESS:
            raise BusyHostError(f"an input came {came - meant:.0f} ms late, and the limit is {_MOST_LATENESS} ms")
        while self._delays and self._delays[0][0] < came - _SPAN:
            self._delays.popleft()
        delay = came - meant - _PROMPT - sum(duration for end, duration in self._traffic if end > meant)
        self._delays.append((came, max(delay, 0)))
        if (total := sum(each for _, each in self._delays)) > _MOST_DELAY:
            raise BusyHostError(f"inputs came {total:.0f} ms late in all, and the limit is {_MOST_DELAY} ms")
        return max(total / _MOST_DELAY, (came - meant) / _MOST_LATENESS)


class Lead:
    """How far ahead of its moment an input must be sent, going by the recent stalls. On a quiet host, not at all."""

    def __init__(self) -> None:
        self.longest_stall = 0.0
        self._watched = 0.0
        self._recent: deque[tuple[float, float]] = deque()  # times, with stalls that fall

    @property
    def needed(self) -> int:
        return min(ceil(_CAUTION * self._recent[0][1]), 2 * LONGEST_STALL) if self._recent else 0

    @property
    def measured(self) -> bool:
        return self._watched >= _FIRST_WATCH or self.needed == 2 * LONGEST_STALL

    def note(self, duration: float, stall: float) -> None:
        """A round of polls took `duration`, which was `stall` more than on an idle host."""
        recent = self._recent
        self._watched += duration
        self.longest_stall = max(self.longest_stall, stall)
        while recent and recent[0][0] < self._watched - _MEMORY:
            recent.popleft()
        if stall > _HARMLESS:
            while recent and recent[-1][1] <= stall:
                recent.pop()
            recent.append((self._watched, stall))
