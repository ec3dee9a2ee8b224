"""How much time the oracle allows on this bench."""

from rig.products.oceanbattle.profile import Durations

# A light that blinks in software, or that a camera reads, may be dated this far from the change of its look.
LATEST_WORD = 600
_BENCH_BLUR = 50
_BUSY_HOST = 100


class Margins:
    """`slack` is what any interval may be off by, since both its ends are uncertain. It only ever grows."""

    def __init__(self, durations: Durations, *, virtual: bool) -> None:
        self._durations = durations
        self.tolerance = durations.frame if virtual else durations.real_tolerance
        self.hold_up = 0 if virtual else _BUSY_HOST  # an event says that it was held up only when it comes
        self.slack = 0
        self.allow_for(0, light=False)

    def allow_for(self, uncertainty: int, *, light: bool) -> int:
        """Returns the uncertainty if it is one light's own, as where a blink ends in its dark half, and else 0."""
        if light and uncertainty > _BENCH_BLUR:
            return uncertainty
        self.slack = max(self.slack, 2 * uncertainty)
        # The parts of one change are gathered for `spread`, and a change waits `patience` for its explanation.
        self.spread = self._durations.frame + self.slack
        self.patience = self.spread + self._durations.together + self.slack
        return 0
