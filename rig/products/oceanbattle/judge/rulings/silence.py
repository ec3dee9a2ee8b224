"""Judges when a console says that it has lost its peer."""

from rig.core.events import NEVER
from rig.products.oceanbattle.judge.rulings.pairing import PAIRED, BrokenError, Pairing
from rig.products.oceanbattle.judge.scene import Scene, seconds


class Silence:
    """For one console. The link is troubled from `_troubled` until `_mended`, and surely silent from `_silent`."""

    def __init__(self, unit: int, scene: Scene, pairing: Pairing) -> None:
        self._unit, self._durations, self._tolerance = unit, scene.profile.durations, scene.tolerance
        self._margins, self._wire, self._checks = scene.margins, scene.wire, scene.checks
        self._party, self._peer = pairing.parties[unit], pairing.parties[1 - unit]
        self._troubled = self._silent = self.due = NEVER
        self._mended, self.changed_at = 0, -NEVER
        self.shown = False

    def surely_drops_input(self, time: int) -> bool:
        return self.shown and self._silent + self._wire.longest_lag + self._margins.slack < time

    def review(self, time: int) -> None:
        """Call this when the link or a role has changed."""
        wire, off = self._wire, not self._peer.powered
        self._silent = min(self._silent, time) if off or wire.deafens(self._unit) else NEVER
        if off or wire.faulty or self._party.left:
            if self._mended + self._durations.link_lost < time or self._troubled == NEVER:
                self._troubled = time
            self._mended = NEVER
        elif self._troubled < NEVER and (self._mended == NEVER or wire.reliable_from > time):
            self._mended = wire.deadline(time)
        self._reschedule()

    def see(self, time: int, shown: bool) -> None:
        self.shown, self.changed_at = shown, time
        durations, margin = self._durations, self._tolerance + self._margins.slack
        # The last frame before the trouble may have been a heartbeat earlier.
        soonest = self._troubled + durations.link_lost - durations.heartbeat - durations.together - margin
        if shown and not soonest <= time <= self._mended + margin:
            raise BrokenError("LINK-2", "no word of a lost link", "the link is said to be lost", self._unit, time)
        if self._party.role in PAIRED and (self._silent < NEVER if shown else self._party.left is None):
            self._checks["LINK-2"] += 1
        self._reschedule()

    def judge(self, time: int) -> None:
        self._reschedule()
        if self.due > time:
            return
        if self.shown:
            raise BrokenError("LINK-2", "the game to go on", "the link is still said to be lost", self._unit, time)
        saw = f"nothing after {seconds(time - self._silent)} of silence"
        raise BrokenError("LINK-2", "word that the link is lost", saw, self._unit, time)

    def _reschedule(self) -> None:
        margin = self._durations.frame + self._durations.together + self._tolerance + self._margins.slack
        if self._party.role not in PAIRED:
            due = max(self.changed_at, self._party.since) if self.shown else NEVER
        elif self.shown:
            due = self._mended
        else:
            due = max(self._silent + self._wire.longest_lag, self._party.since) + self._durations.link_lost
        # Where times are uncertain, the word may be dated as gone just before the link came back.
        self.due = min(max(due + margin, self.changed_at + self._margins.slack), NEVER)
