"""An emulated unit's key switches and dial: what their contacts do when a finger works them."""

from collections.abc import Sequence
from random import Random

from rig.core.events import Input, Press, Release, Turn
from rig.sensors.board.faults import Fault, severity_of

Contact = tuple[int, Input]  # ms from now, and what the board's own switch does then

_USUAL_BOUNCE = 3  # ms at most, on a good switch
_WORST_BOUNCE = 20


class Switches:
    """Good switches bounce a little too, unless `timed` is false: the bench cannot place an edge to the ms."""

    def __init__(self, seed: int, faults: Sequence[Fault], *, timed: bool) -> None:
        self._seed, self._timed = seed, timed
        self.stuck = [fault.key for fault in faults if fault.name == "stuck-key"]
        self._fixed = {fault.key for fault in faults if fault.name in ("stuck-key", "dead-key")}
        self._bounce = {f.key: round(_WORST_BOUNCE * f.severity) for f in faults if f.name == "bouncing-key"}
        self._sense = -1 if severity_of(faults, "reversed-dial") else 1
        self._skipping = severity_of(faults, "skipping-dial")
        self._detents = 0

    def reset(self) -> None:
        self._detents = 0

    def is_faulty(self, action: Input) -> bool:
        if isinstance(action, Turn):
            return self._sense < 0 or self._skipping > 0
        return action.key in self._fixed or action.key in self._bounce

    def contacts(self, action: Input) -> list[Contact]:
        if isinstance(action, Turn):
            self._detents += 1
            skipped = int(self._detents * self._skipping) > int((self._detents - 1) * self._skipping)
            return [] if skipped else [(0, Turn(self._sense * action.direction, switch=True))]
        if action.key in self._fixed:
            return []
        if not self._timed and action.key not in self._bounce:
            return [(0, action)]
        close, open_ = Press(action.key, None, switch=True), Release(action.key, switch=True)
        bounce = self._bounce.get(action.key) or Random(f"switch {self._seed} {action.key}").randint(0, _USUAL_BOUNCE)
        if isinstance(action, Release):
            return _chatter(0, open_, close, bounce)
        if action.duration is None:
            return _chatter(0, close, open_, bounce)
        closing = _chatter(0, close, open_, min(bounce, action.duration - 1))
        return closing + _chatter(action.duration, open_, close, bounce)


def _chatter(start: int, settles: Input, rebounds: Input, bounce: int) -> list[Contact]:
    rebound = [(start + bounce // 2, rebounds), (start + bounce, settles)] if bounce > 1 else []
    return [(start, settles), *rebound]
