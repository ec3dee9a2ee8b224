"""Replaces one console's reported sounds with what its microphone hears.

Listening costs little while the room is quiet. A stretch of sound is searched for the known clips once it is over.
"""

from collections import deque
from collections.abc import Mapping
from math import ceil, log10

from rig.core.errors import BenchError
from rig.core.events import Event, InstallClip, Observation, Sound
from rig.sensors.audio.analysis import Clip, check_microphone, hear
from rig.sensors.audio.analysis.signals import RATE
from rig.sensors.audio.interface import SWEEP_VOLUME
from rig.sensors.sensor_set import MicrophoneInput

_BLOCK = 100  # ms
_AUDIBLE = 6  # dB above the room
_PAUSE = 200  # ms of quiet that end a stretch
_LONGEST_WAIT = 6000  # ms of unbroken sound, beyond the longest clips, before a part of it is searched
_OPENING = 150  # ms in which a sound that is no known clip must be heard
_SPREAD = 3  # ms by which one unit's delay differs from the next's
# Against what the calibration leads one to expect at the reported volume, in dB:
_OWN, _FOREIGN = -10, -15  # a clip is the unit's above the one, and another fixture's below the other
_CLIP_LEVEL, _SOFTEST_SPEECH = -12, -24  # where a clip's level lies, and the least that speech may open with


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
        self._volumes: deque[tuple[int, float]] = deque([(-1, 0.0)], maxlen=256)  # since when, and in dB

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
            self._note_volume(event.time, event.value.volume)
        if self._claimed:
            self._claims.append(event)
        return True

    def _note_volume(self, time: int, volume: int) -> None:
        if volume <= 0:
            return
        self._volumes.append((time, gain := 20 * log10(volume / SWEEP_VOLUME)))
        if self._calibration.level_db + gain + _CLIP_LEVEL < self._room + _AUDIBLE:
            raise BenchError(
                f"the room is too loud to hear console {self._unit + 1} at volume {volume}; quieten it, or move the "
                "microphone closer and calibrate again"
            )

    def _volume_at(self, time: int) -> float:
        """In dB against the sweep's."""
        return next((gain for since, gain in reversed(self._volumes) if since <= time + _OPENING), 0)

    def _is_own(self, time: int, gain_db: float) -> bool:
        gain_db -= self._volume_at(time)
        if _FOREIGN < gain_db < _OWN:
            raise BenchError(
                f"console {self._unit + 1} was heard {-gain_db:.0f} dB too faintly to tell it from another; shield "
                "its microphone from the next fixture, and test its speaker with: rig accept"
            )
        return gain_db >= _OWN

    def _confirm(self) -> list[Observation]:
        confirmed = []
        while self._claims and self._claims[0].time + _OPENING <= self._heard:
            claim = self._claims.popleft()
            if claim.value:
                least = self._calibration.level_db + self._volume_at(claim.time) + _SOFTEST_SPEECH
                self._confirmed = self._level(claim.time, claim.time + _OPENING) > max(least, self._room + _AUDIBLE)
            if self._confirmed:
                confirmed.append(claim)
        return confirmed

    def _listen(self) -> list[Observation]:
        start, self._heard = self._heard, self._heard + _BLOCK
        # A clip may open with silence, and its first sound may barely touch the block before.
        lead = _BLOCK + max((ceil(1000 * clip.onset / RATE) for clip in self._clips.values()), default=0)
        if self._level(start, self._heard) > self._room + _AUDIBLE and self._clips:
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
        found = hear(samples, microphone.rate, self._clips, start, self._unit, self._calibration, self._is_own)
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

    def _level(self, start: int, end: int) -> float:
        microphone = self._hearing.microphone
        return check_microphone(microphone.samples(start, end), microphone.rate, self._calibration)
