"""How much time a judge allows on this bench."""

from collections import deque

from msgspec import Struct

# A light that blinks in software, or that a camera reads, may be dated this far from the change of its look.
LATEST_WORD = 600
_BENCH_BLUR = 50
_BUSY_HOST = 100


class Stamp(Struct, frozen=True, gc=False):
    """When a change was seen. `doubt` is that change's own uncertainty, beyond the bench's."""

    time: int
    doubt: int = 0


class Margins:
    """`slack` is what an interval may be off by, since both its ends are uncertain. `grace` delays every deadline.

    An uncertainty is forgotten after `memory` ms, when no interval can reach back to it, or one hiccup would blunt all
    later checks.
    """

    def __init__(self, memory: int, *, virtual: bool) -> None:
        self.hold_up = 0 if virtual else _BUSY_HOST  # an event says that it was held up only when it comes
        self.slack, self.grace = 0, self.hold_up
        self.blurred = False
        self._recent: deque[tuple[int, int]] = deque()  # times, with uncertainties that fall
        self._memory = 0
        self.expect_interval(memory)

    def expect_interval(self, length: int) -> None:
        self._memory = max(self._memory, length + LATEST_WORD)

    def allow_for(self, time: int, uncertainty: int, *, light: bool = False) -> int:
        """Returns the uncertainty if it is one light's own, as where a blink ends in its dark half, and else 0."""
        own = uncertainty if light and uncertainty > _BENCH_BLUR else 0
        if own:
            self.blurred = True
        else:
            recent = self._recent
            while recent and recent[-1][1] <= uncertainty:
                recent.pop()
            recent.append((time, uncertainty))
            while recent[0][0] < time - self._memory:
                recent.popleft()
            self.slack = 2 * recent[0][1]
        self.grace = self.hold_up + self.slack + (LATEST_WORD if self.blurred else 0)
        return own

    def around(self, tolerance: int, *stamps: Stamp) -> int:
        """What an interval between these changes may be off by."""
        for stamp in stamps:
            tolerance += stamp.doubt
        return tolerance + self.slack
