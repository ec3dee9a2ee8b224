"""How much time the oracle allows on this bench."""

from collections import deque

from rig.products.oceanbattle.profile import Profile

# A light that blinks in software, or that a camera reads, may be dated this far from the change of its look.
LATEST_WORD = 600
_BENCH_BLUR = 50
_BUSY_HOST = 100


class Margins:
    """`slack` is what an interval may be off by, since both its ends are uncertain.

    An uncertainty is forgotten once no interval can reach back to it, or one hiccup would blunt all later checks.
    """

    def __init__(self, profile: Profile, *, virtual: bool) -> None:
        durations = self._durations = profile.durations
        self.tolerance = durations.frame if virtual else durations.real_tolerance
        self.hold_up = 0 if virtual else _BUSY_HOST  # an event says that it was held up only when it comes
        self._recent: deque[tuple[int, int]] = deque()  # times, with uncertainties that fall
        self._memory = 0
        link = durations.link_lost + durations.link_recovery
        aim = durations.aim + durations.aim_tolerance
        self.expect_interval(max(link, aim, durations.reveal, durations.computer_latest, *profile.clips.values()))
        self._set(0)

    def expect_interval(self, length: int) -> None:
        self._memory = max(self._memory, length + LATEST_WORD)

    def allow_for(self, time: int, uncertainty: int, *, light: bool) -> int:
        """Returns the uncertainty if it is one light's own, as where a blink ends in its dark half, and else 0."""
        if light and uncertainty > _BENCH_BLUR:
            return uncertainty
        recent = self._recent
        while recent and recent[-1][1] <= uncertainty:
            recent.pop()
        recent.append((time, uncertainty))
        while recent[0][0] < time - self._memory:
            recent.popleft()
        self._set(2 * recent[0][1])
        return 0

    def _set(self, slack: int) -> None:
        self.slack = slack
        # The parts of one change are gathered for `spread`, and a change waits `patience` for its explanation.
        self.spread = self._durations.frame + slack
        self.patience = self.spread + self._durations.together + slack
