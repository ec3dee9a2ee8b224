"""From keys going down and up to the presses that the firmware must, or may, act on."""

from msgspec import Struct

from rig.core.events import NEVER, Press, Release, Stimulus
from rig.judging.touches import Touch, Touches
from rig.products.advanced_mission.face import KEY_AT, POWER
from rig.products.advanced_mission.profile import Profile


class Cause(Struct, frozen=True, gc=False):
    """Something that takes effect at some time from `earliest` to `latest`.

    `name` is a key's, or "supply", "first reminder", "reminder" or "shut-off". It is empty for no cause at all.
    """

    name: str
    time: int
    earliest: int
    latest: int
    keypad: int = 0
    touch: Touch | None = None

    def is_timer_at(self, time: int) -> bool:
        return bool(self.name) and self.touch is None and self.time >= time

    @property
    def after(self) -> str:
        if self.touch:
            return f"after player {self.keypad + 1} pressed [{self.name}]"
        if self.name == "supply":
            return "after the supply came on"
        return f"when the {self.name} was due" if self.name else "with no key pressed"


NO_CAUSE = Cause("", 0, 0, NEVER)


class Keys:
    """`slack` is how far a time may be off."""

    def __init__(self, profile: Profile, slack: int) -> None:
        self._release, self._response, self._slack = profile.durations.release, profile.durations.response, slack
        self._on_release, self._rolls_over = profile.acts_on_release, profile.script is not None
        self._touches = Touches(profile.durations.press, self._release)
        self._held: dict[int, Touch] = {}
        self.up_at = -NEVER  # when the last key that was pressed for a set time comes up

    @property
    def any_held(self) -> bool:
        return bool(self._held)

    def cause(self, stimulus: Stimulus, action: Press | Release) -> Cause | None:
        time = stimulus.time
        if not 0 <= action.key <= POWER:
            return None
        doubt = stimulus.uncertainty + self._slack
        touch = self._touches.touch(time, action, stimulus.uncertainty and doubt)
        if isinstance(action, Release):
            touch = self._held.pop(action.key, None)
            return self._cause(touch, time, doubt) if touch and self._on_release else None
        if touch is None:
            return None
        if not self._rolls_over and (self._held or time - doubt < self.up_at + self._release):
            touch.optional = True  # a unit may scan for one key at a time
        if action.duration is None:
            self._held[action.key] = touch
            return None if self._on_release else self._cause(touch, time, doubt)
        if time + action.duration > self.up_at:
            self.up_at = time + action.duration
        return self._cause(touch, time, doubt, action.duration if self._on_release else 0)

    def _cause(self, touch: Touch, time: int, doubt: int, lag: int = 0) -> Cause:
        assert touch.key is not None
        keypad, name = KEY_AT[touch.key]
        return Cause(name, time, time - doubt, time + lag + doubt + self._response, keypad, touch)
