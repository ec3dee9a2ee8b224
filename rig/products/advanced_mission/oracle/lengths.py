"""How long a sound may last. Within wide bounds that is the unit's own affair, unless the rig installed the clip."""

from rig.core.events import Observation, Sound
from rig.products.advanced_mission.model.ear import in_words
from rig.products.advanced_mission.profile import Profile


class Lengths:
    def __init__(self, profile: Profile, slack: int) -> None:
        self._profile, self._durations, self._slack = profile, profile.durations, slack
        self._installed: dict[str, list[tuple[int, int]]] = {}  # each clip's lengths, and from when
        self._whole: dict[Sound, tuple[int, int]] = {}  # the last length of each sound that ended in silence

    def install(self, clip: str, length: int, time: int) -> None:
        if clip != self._profile.speech:
            self._installed.setdefault(clip, []).append((time, length))
            self._whole = {sound: known for sound, known in self._whole.items() if sound.clip != clip}

    def learn(self, start: Observation, end: Observation) -> None:
        if start.source == "reported":
            self._whole[_sound(start)] = (end.time - start.time, start.uncertainty + end.uncertainty)

    def likely_end(self, start: Observation) -> int | None:
        known = self._whole.get(_sound(start))
        return known and start.time + known[0]

    def may_have_ended(self, start: Observation, then: Observation) -> bool:
        length, doubt = self._whole.get(_sound(start), (0, 0))
        return self._longest_reading(start, then) + doubt >= length

    def latest_end(self, start: Observation) -> int:
        return start.time + start.uncertainty + self._slack + self._bounds(start)[1]

    def overrun(self, start: Observation) -> tuple[str, str]:
        """What was expected, and what was seen."""
        return f"{in_words(_sound(start))} to end within {self._bounds(start)[1]} ms", "it go on"

    def cut_short(self, start: Observation, end: Observation) -> tuple[str, str] | None:
        shortest = self._bounds(start)[0]
        if self._longest_reading(start, end) >= shortest:
            return None
        return f"{in_words(_sound(start))} to last at least {shortest} ms", f"it end after {end.time - start.time} ms"

    def _longest_reading(self, start: Observation, end: Observation) -> int:
        return end.time - start.time + start.uncertainty + end.uncertainty + self._slack

    def _bounds(self, start: Observation) -> tuple[int, int]:
        sound, durations = _sound(start), self._durations
        for since, length in reversed(self._installed.get(sound.clip, ())):
            if since < start.time - start.uncertainty - self._slack:
                return length, length + durations.response
            if since <= start.time + start.uncertainty + self._slack:  # it may be the old clip or the new
                return 0, max(durations.longest_sound, *(each for _, each in self._installed[sound.clip]))
        return max(durations.shortest_sound, durations.shortest_character * len(sound.text)), durations.longest_sound


def _sound(start: Observation) -> Sound:
    assert isinstance(start.value, Sound)
    return start.value
