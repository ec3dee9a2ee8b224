"""How long sounds and the gaps between them last. The manual asks only that a line can be heard."""

from collections.abc import Sequence
from itertools import pairwise

from rig.core.events import Observation, Sound
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.judge.causes import Cause
from rig.products.advanced_mission.judge.ear import BreachError, Departure, Ear
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.speech import in_words

_FASTEST_SPEECH = 5  # ms a character; a brisk speaker takes 50


class Lengths:
    def __init__(self, profile: Profile, slack: int) -> None:
        self._profile, self._durations, self._slack = profile, profile.durations, slack
        a_character = max(_FASTEST_SPEECH, self._durations.shortest_character)
        self._usual = self._durations.shortest_sound, self._durations.longest_sound, a_character
        self._installed: dict[str, list[tuple[int, int]]] = {}  # each clip's lengths, and from when
        self._whole: dict[Sound, tuple[int, int]] = {}  # the length of each sound that was heard to its end, and blur

    def install(self, clip: str, length: int, time: int) -> None:
        self._installed.setdefault(clip, []).append((time, length))
        self._whole = {sound: known for sound, known in self._whole.items() if sound.clip != clip}

    def likely_end(self, start: Observation) -> int | None:
        known = self._whole.get(start.value) if isinstance(start.value, Sound) else None
        return known and start.time + known[0]

    def may_be_whole(self, start: Observation, end: Observation) -> bool:
        assert isinstance(start.value, Sound)
        length, blur = self._whole.get(start.value, (0, 0))
        return end.time - start.time + start.uncertainty + end.uncertainty + self._slack + blur >= length

    def check(self, ear: Ear, cause: Cause, seen: Sequence[Observation], *, learn: bool) -> None:
        """`seen` is one announcement, and what ended it. The last sound of one that was cut is not timed."""
        exact, slack, number, last = ear.exact, self._slack, -1, len(ear.sounds) - 1
        if exact and cause.name and seen[0].time - seen[0].uncertainty > cause.latest:
            self._differ(ear, f"an answer within {self._durations.response} ms", seen[0].time - cause.time, 0)
        if learn and not self._installed and self._learn_if_usual(seen):
            return
        for start, end in pairwise(seen):
            sound, length, blur = start.value, end.time - start.time, start.uncertainty + end.uncertainty + slack
            if not isinstance(sound, Sound):
                if exact and number < last and length - blur > self._durations.pause:
                    self._differ(ear, f"no gap of over {self._durations.pause} ms", length, number + 1)
                continue
            number += 1
            if ear.cut and number == last:
                continue
            if length + blur < _FASTEST_SPEECH * len(sound.text):
                clause = clauses.AUDIBLE._replace(id=ear.requirement_of(number))
                raise BreachError(clause, f"all of {in_words(sound)}", f"it end after {length} ms", number)
            least, most = self._bounds(sound, start) if exact else (0, length)
            if not least - blur <= length <= most + blur:
                self._differ(ear, f"{in_words(sound)} to last {least} to {most} ms", length, number)
            elif learn:
                self._whole[sound] = (length, blur)

    def _learn_if_usual(self, seen: Sequence[Observation]) -> bool:
        """Whether it has no gap, and each sound keeps even to a script's bounds with no margin."""
        shortest, longest, a_character = self._usual
        start, whole, slack = seen[0], self._whole, self._slack
        for end in seen[1:]:
            sound, length = start.value, end.time - start.time
            if type(sound) is not Sound or not shortest <= length <= longest or length < a_character * len(sound.text):
                return False
            whole[sound] = (length, start.uncertainty + end.uncertainty + slack)
            start = end
        return True

    def _differ(self, ear: Ear, expected: str, took: int, number: int) -> None:
        clause = Clause(ear.requirement_of(number), "its sounds keep to the profile's durations")
        ear.departures.append(Departure(clause, expected, f"{took} ms", number, expected))

    def _bounds(self, sound: Sound, start: Observation) -> tuple[int, int]:
        durations, blur = self._durations, start.uncertainty + self._slack
        for since, length in reversed(self._installed.get(sound.clip, ()) if not sound.text else ()):
            if since < start.time - blur:
                return length, length + durations.response
            if since <= start.time + blur:  # it may be the old clip or the new
                return 0, max(durations.longest_sound, *(each for _, each in self._installed[sound.clip]))
        return max(durations.shortest_sound, durations.shortest_character * len(sound.text)), durations.longest_sound
