"""Which of the rig's presses and turns a unit must notice, given that it debounces its keys."""

from msgspec import Struct

from rig.core.events import NEVER, Input, Press, Release, Turn

DETENT, LAST_EDGE = 8, 6  # ms, as the test port turns the dial
BOUNCE = 3  # ms: a contact that closes this briefly, this soon after it opened, is surely no press


class Touch(Struct, eq=False, gc=False):
    """A key that went down, or else a detent. It may go unnoticed if `optional`, and should if it is `bounce`."""

    time: int
    key: int | None
    direction: int = 0
    optional: bool = False
    bounce: bool = False


class Touches:
    """A key that is already down is not pressed again. A brief press, or one hard on the last, may pass for bounce.

    A unit must notice a key that is down for `press` ms, after it was up for `rest` ms.
    """

    def __init__(self, press: int, rest: int) -> None:
        self._shortest, self._rest = press, rest
        self._held: set[tuple[int, bool]] = set()
        self._up_at: dict[int, int] = {}
        self._latest: dict[int, Touch] = {}
        self._turning: list[Touch] = []

    def touch(self, time: int, action: Input, slack: int) -> Touch | None:
        if isinstance(action, Press):
            return self._press(time, action, slack)
        if isinstance(action, Turn):
            return self._turn(time, action, slack)
        self._release(time, action)
        return None

    def _press(self, time: int, press: Press, slack: int) -> Touch | None:
        key, duration = press.key, press.duration
        was_held = bool(self._held) and ((key, False) in self._held or (key, True) in self._held)
        up_for = time - self._up_at.get(key, -NEVER)
        if duration is None:
            self._held.add((key, press.switch))
        elif duration > -up_for:
            self._up_at[key] = time + duration
        if was_held or up_for < -slack:
            return None
        if duration is not None and duration + slack <= BOUNCE >= up_for + slack:
            return Touch(time, key, optional=True, bounce=True)
        brief = duration is not None and duration < self._shortest
        touch = self._latest[key] = Touch(time, key, 0, brief or up_for < self._rest + slack)
        return touch

    def _release(self, time: int, release: Release) -> None:
        key = release.key
        if (key, release.switch) in self._held or self._up_at.get(key, -NEVER) > time:
            self._held.discard((key, release.switch))
            self._up_at[key] = time
            if (touch := self._latest.get(key)) and time - touch.time < self._shortest:
                touch.optional = True

    def _turn(self, time: int, turn: Turn, slack: int) -> Touch:
        if self._turning and self._turning[-1].time + DETENT + slack <= time:
            self._turning = []
        touch = Touch(max(time, self._turning[-1].time + DETENT) if self._turning else time, None, turn.direction)
        self._turning.append(touch)
        if any(other.direction != turn.direction for other in self._turning):  # detents that overlap cancel out
            for other in self._turning:
                other.optional = True
        return touch
