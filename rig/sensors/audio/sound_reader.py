"""Replaces one console's reported sounds with what its microphone hears.

Listening costs little while the room is quiet. A stretch of sound is searched for the known clips once it is over.
"""

from collections import deque
from collections.abc import Mapping
from math import ceil

from rig.core.events import Event, InstallClip, Observation, Sound
from rig.sensors.audio.analysis import Clip, check_microphone, hear
from rig.sensors.audio.analysis.signals import RATE
from rig.sensors.sensor_set import MicrophoneInput

_BLOCK = 100  # ms
_AUDIBLE = 6  # dB above the room
_PAUSE = 200  # ms of quiet that end a stretch
_LONGEST_WAIT = 6000  # ms of unbroken sound, beyond the longest clips, before a part of it is searched
_OPENING = 150  # ms in which a sound that is no known clip must be heard
_SPREAD = 3  # ms by which one unit's delay differs from the next's


class SoundReader:
    """A sound that is not a known clip, such as speech, stays as reported. It is dropped unless something is heard."""

    def __init__(self, unit: int, hearing: MicrophoneInput, clips: Mapping[str, int], quiet_until: int) -> None:
        self._unit, self._hearing, self._own_clips = unit, hearing, clips
        self._calibration = hearing.calibration()
        self._room = hearing.room(quiet_until)
        self.reset()

    @property
    def horizon(self) -> int:
        return min(self._searched, self._claims[0].time - 1) if self._claims else self._searched

    def reset(self) -> None:
        self._clips: dict[str, Clip] = {}
        for name, length in self._own_clips.items():
            self._learn(name, length)
        self._heard, self._searched = 0, -1
        self._stretch: int | None = None  # when the sound that is still to be searched began
        self._over_at = 0
        self._claims: deque[Observation] = deque()
        self._claimed = self._confirmed = False

    def interpret(self, events: list[Event], until: int) -> list[Event]:
        kept = [event for event in events if not self._take(event)]
        while self._heard + _BLOCK <= until - self._hearing.delay:
            kept += self._listen()
            kept += self._confirm()
        return kept

    def close(self) -> None:
        """The microphone outlasts a session."""

    def _learn(self, name: str, length: int) -> None:
        if clip := self._hearing.clip(name, length):
            self._clips[name] = clip
        else:
            self._clips.pop(name, None)

    def _take(self, event: Event) -> bool:
        if event.unit != self._unit:
            return False
        if not isinstance(event, Observation):
            if isinstance(event.action, InstallClip):
                self._learn(event.action.clip, event.action.length)
            return False
        if event.channel != "sound":
            return False
        if isinstance(event.value, Sound):
            self._claimed = event.value.clip not in self._clips
        if self._claimed:
            self._claims.append(event)
        return True

    def _confirm(self) -> list[Observation]:
        confirmed = []
        while self._claims and self._claims[0].time + _OPENING <= self._heard:
            claim = self._claims.popleft()
            if claim.value:
                self._confirmed = self._is_audible(claim.time, claim.time + _OPENING)
            if self._confirmed:
                confirmed.append(claim)
        return confirmed

    def _listen(self) -> list[Observation]:
        start, self._heard = self._heard, self._heard + _BLOCK
        # A clip may open with silence, and its first sound may barely touch the block before.
        lead = _BLOCK + max((ceil(1000 * clip.onset / RATE) for clip in self._clips.values()), default=0)
        if self._is_audible(start, self._heard) and self._clips:
            self._stretch = start - lead if self._stretch is None else self._stretch
            self._over_at = max(self._over_at, self._heard + _PAUSE)
        if self._stretch is None:
            self._searched = max(self._searched, self._heard - lead)
            return []
        longest = max((ceil(1000 * clip.seconds) for clip in self._clips.values()), default=0) + _PAUSE
        if self._heard < self._over_at and self._heard < self._stretch + 2 * longest + _LONGEST_WAIT:
            return []
        return self._search(self._stretch, longest)

    def _search(self, start: int, longest: int) -> list[Observation]:
        microphone, start = self._hearing.microphone, start - _PAUSE
        samples = microphone.samples(start, self._heard)
        found = hear(samples, microphone.rate, self._clips, start, self._unit, self._calibration)
        if self._heard < self._over_at:
            # Keep what cannot change, and draw the line clear of any event, whose time may move a little.
            sure = self._heard - longest
            sure = min([sure, *(each.time - _BLOCK // 2 for each in found if abs(each.time - sure) < _BLOCK // 2)])
            self._stretch = sure - longest
        elif found and isinstance(last := found[-1].value, Sound):  # It has faded, and is not over yet.
            self._over_at = found[-1].time + ceil(1000 * self._clips[last.clip].seconds) + _PAUSE
            return []
        else:
            sure, self._stretch = max([self._heard - _PAUSE, *(each.time for each in found)]), None
        news = [each for each in found if self._searched < each.time <= sure]
        self._searched = max(self._searched, sure)
        return [each._replace(uncertainty=each.uncertainty + _SPREAD) for each in news]

    def _is_audible(self, start: int, end: int) -> bool:
        microphone = self._hearing.microphone
        level = check_microphone(microphone.samples(start, end), microphone.rate, self._calibration)
        return level > self._room + _AUDIBLE
