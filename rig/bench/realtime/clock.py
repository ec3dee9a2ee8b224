"""Relates a unit's clock to the host's. No I/O; all times are in ms."""

from math import inf

MOST_DRIFT = 0.02  # an RC oscillator's; a crystal's is a few hundred times less
_WANDER = 0.0005  # how far the drift of one moment may be from its mean


class UnitClock:
    """A reply made at the unit's time `now` was made between the sending of its request and its own arrival.

    So each exchange bounds the offset, the host's time less the unit's. The bounds of all exchanges are intersected,
    with older ones loosened by what the drift may have done since. A slow exchange thus costs no precision.
    """

    def __init__(self) -> None:
        self.drift, self.drift_error = 0.0, MOST_DRIFT
        """The host's ms for each of the unit's, less one: positive if the unit is slow."""
        self._at, self._low, self._high = 0, -inf, inf
        self._anchor = (0, -inf, inf)

    def sample(self, sent: float, now: int, received: float) -> None:
        low, high = sent - now - 1, received - now  # the unit counts whole ms
        known_low, known_high = self._bounds(now)
        if known_low <= high and low <= known_high:
            low, high = max(low, known_low), min(high, known_high)
        else:  # this clock is worse than was thought
            self.drift_error = 2 * self.drift_error + _WANDER
        self._at, self._low, self._high = now, low, high
        self._measure_drift()

    def host_time(self, time: int) -> tuple[float, float]:
        """When the unit's clock showed this, and the most by which that may be out."""
        low, high = self._bounds(time)
        return time + (low + high) / 2, (high - low) / 2

    def unit_time(self, host_time: float) -> int:
        """What the unit's clock will show then, as far as is known."""
        offset = (self._low + self._high) / 2
        return self._at + round((host_time - offset - self._at) / (1 + self.drift))

    def _bounds(self, time: int) -> tuple[float, float]:
        passed = time - self._at
        shift, doubt = passed * self.drift, abs(passed) * (self.drift_error + _WANDER)
        return self._low + shift - doubt, self._high + shift + doubt

    def _measure_drift(self) -> None:
        at, low, high = self._anchor
        if 2 * (self._high - self._low) < high - low:  # a much better start is worth a shorter run
            self._anchor = (self._at, self._low, self._high)
        elif passed := self._at - at:
            least, most = (self._low - high) / passed, (self._high - low) / passed
            if (most - least) / 2 < self.drift_error:
                self.drift, self.drift_error = (least + most) / 2, (most - least) / 2
