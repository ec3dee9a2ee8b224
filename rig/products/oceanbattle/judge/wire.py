"""What the rig has done to the link, and so what can be asked of the consoles."""

from rig.core.events import NEVER, LinkCondition
from rig.products.oceanbattle.profile import Durations


class Wire:
    """News must arrive in time only from `reliable_from`. `lag` is the longest that a frame may now take.

    `cut_at` is since when neither console has been able to hear the other.
    """

    def __init__(self, durations: Durations) -> None:
        self._durations = durations
        self.condition = LinkCondition()
        self.changed_at = self.reliable_from = 0
        self.cut_at = NEVER
        self.disturbed = False
        self.lag = self.longest_lag = durations.together

    @property
    def faulty(self) -> bool:
        return self.reliable_from == NEVER

    @property
    def garbles(self) -> bool:
        return bool(self.condition.corrupt or self.condition.truncate or self.condition.noise)

    def deafens(self, unit: int) -> bool:
        """Whether nothing at all now reaches this console."""
        condition = self.condition
        return (not condition.connected or condition.lose >= 1) and condition.sender != unit

    def troubled(self, since: int) -> bool:
        """Whether the link has been anything but sound from that time on."""
        return self.disturbed or 0 < self.reliable_from > since

    def change(self, time: int, condition: LinkCondition) -> None:
        durations, was_faulty, old_lag = self._durations, self.faulty, self.lag
        self.condition, self.changed_at = condition, time
        self.disturbed = condition != LinkCondition()
        self.lag = durations.together + condition.delay
        self.longest_lag = max(self.longest_lag, self.lag)
        self.cut_at = min(self.cut_at, time) if self.deafens(0) and self.deafens(1) else NEVER
        if not condition.connected or condition.lose or self.garbles or condition.delay > durations.heartbeat:
            self.reliable_from = NEVER
        elif was_faulty:
            self.reliable_from = time + durations.link_recovery + 3 * condition.delay
        elif self.lag < old_lag:  # slow frames are still on their way
            self.reliable_from = max(self.reliable_from, time + old_lag)
        elif self.reliable_from > time:
            self.reliable_from += 3 * (self.lag - old_lag)

    def deadline(self, time: int, crossings: int = 1) -> int:
        """By when something that begins at `time`, and crosses the link so many times, must be over."""
        return NEVER if self.faulty else max(time, self.reliable_from) + crossings * self.lag

    def put_off(self, time: int) -> int:
        """A deadline that was set for a sound link."""
        if not self.changed_at and not self.disturbed:
            return time
        return min(self.deadline(time, 3) + 3 * self.longest_lag, NEVER)
