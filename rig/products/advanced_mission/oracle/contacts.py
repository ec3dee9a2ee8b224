"""From keys going down and up to the presses that the firmware must, or may, act on."""

from typing import NamedTuple

from rig.core.events import NEVER, Press, Release, Stimulus
from rig.products.advanced_mission.face import POWER, key_at
from rig.products.advanced_mission.profile import Durations


class Cause(NamedTuple):
    """Something that takes effect at some time from `earliest` to `latest`.

    `name` is a key's, or "supply", "reminder" or "shut-off". A press that is not `certain` may be taken for bounce.
    """

    name: str
    time: int
    earliest: int
    latest: int
    keypad: int = 0
    certain: bool = True


class Contacts:
    """`causes` are in the order in which they take effect. `slack` is how far a time may be off."""

    def __init__(self, durations: Durations, slack: int) -> None:
        self.causes: list[Cause] = []
        self._durations, self._slack = durations, slack
        self._up_at: dict[tuple[int, bool], tuple[int, int]] = {}  # by key and by whether it is the switch
        self._cause_of: dict[int, int] = {}

    def supply(self, stimulus: Stimulus) -> None:
        self._up_at.clear()
        self._cause_of.clear()
        self.causes.append(self._cause("supply", stimulus))

    def press(self, stimulus: Stimulus, press: Press) -> None:
        if not 0 <= press.key <= POWER:
            return
        time, uncertainty, key = stimulus.time, stimulus.uncertainty, press.key
        up_at, doubt = max(self._up_at.get((key, switch), (-NEVER, 0)) for switch in (False, True))
        doubt += uncertainty
        was_pressed = key in self._cause_of and self.causes[self._cause_of[key]].certain
        if time + doubt >= up_at + (self._durations.bounce if was_pressed else 0):
            rested = time - doubt >= up_at + self._durations.release
            long_enough = press.duration is None or press.duration >= self._durations.press
            keypad, name = key_at(key)
            self._cause_of[key] = len(self.causes)
            self.causes.append(self._cause(name, stimulus, keypad, rested and long_enough))
        until = NEVER if press.duration is None else time + press.duration
        self._up_at[key, press.switch] = max((until, uncertainty), self._up_at.get((key, press.switch), (0, 0)))

    def release(self, stimulus: Stimulus, release: Release) -> None:
        contact, time = (release.key, release.switch), stimulus.time
        if self._up_at.get(contact, (0, 0))[0] <= time:
            return
        self._up_at[contact] = (time, stimulus.uncertainty)
        place = self._cause_of[release.key]
        if time - stimulus.uncertainty < self.causes[place].time + self._durations.press:
            self.causes[place] = self.causes[place]._replace(certain=False)

    def _cause(self, name: str, stimulus: Stimulus, keypad: int = 0, certain: bool = True) -> Cause:
        time, doubt = stimulus.time, stimulus.uncertainty + self._slack
        return Cause(name, time, time - doubt, time + doubt + self._durations.response, keypad, certain)
