"""The ways to read one exchange: which keys the unit acted on, and which sounds answer which.

An exchange runs from a key or a sound until the unit is at rest again. Nearly always it is one key and its answer. But
a key that comes while the unit talks may be dropped, may interrupt or may wait its turn, and one that comes with a
timer may be first or second. Each choice is a reading, and the unit has failed only when none is left.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from rig.core.events import NEVER, Observation, Sound
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.conventions import CONVENTIONS
from rig.products.advanced_mission.face import ENTRY_KEYS
from rig.products.advanced_mission.judge import dialogue
from rig.products.advanced_mission.judge.causes import NO_CAUSE, Cause
from rig.products.advanced_mission.judge.ear import BreachError, Ear, LostError
from rig.products.advanced_mission.judge.lengths import Lengths
from rig.products.advanced_mission.judge.prompts import doubt
from rig.products.advanced_mission.judge.state import State
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.speech import TYPING, Phase

_TEXT, _VALUE = attrgetter("text"), attrgetter("value")
_MOST_READINGS = 200
_MOST_RECENT = 300  # sounds
_SWITCHES = ("power", "shut-off", "supply")
_WHILE_TALKING = CONVENTIONS["keys_while_talking"].clause
_BOUNCE = Clause("KEY-2", "a key that bounces acts once")


class Answer(Struct, frozen=True):
    """One announcement, judged. `seen` are its observations, and `state` is the game after it."""

    cause: Cause
    seen: Sequence[Observation]
    ear: Ear
    before: State
    state: State


class Reading(NamedTuple):
    """`cause` has been acted on, and its answer begins at the observation numbered `first`. `state` is from before it.

    `keys` are what became of keys while the unit talked.
    """

    state: State
    cause: Cause = NO_CAUSE
    first: int = 0
    answers: tuple[Answer, ...] = ()
    keys: tuple[str, ...] = ()


class Breach(NamedTuple):
    error: BreachError
    cause: Cause
    time: int


class Reader:
    """After `read`, `breaches` has what was wrong with each reading, and `lost` says whether one was given up."""

    def __init__(self, profile: Profile, lengths: Lengths) -> None:
        self._profile, self._lengths = profile, lengths
        self._exact = profile.script is not None
        self._seen: Sequence[Observation] = ()
        self._late = self._free = self._timed = False
        self.breaches: list[Breach] = []
        self.lost = False

    def read(
        self,
        states: Sequence[State],
        causes: Sequence[Cause],
        seen: Sequence[Observation],
        timers: dict[int, list[Cause]],
        *,
        late: bool,
        cut: bool,
    ) -> list[Reading]:
        """The readings that break the fewest rulings. `timers` are those that may have started an observation."""
        self._seen, self._late = seen, late
        best: list[Reading] = []
        self._timed = 0 in timers
        for free in (False, True) if "keys_while_talking" in self._profile.pins else (True,):
            self.breaches, self.lost, self._free = [], False, free
            readings = [Reading(state) for state in states]
            for cause in causes:
                readings = self._with_timers(readings, timers, cause.latest)
                readings = self._distinct([way for each in readings for way in self._ways(each, cause)])
            ends = self._with_timers(readings, timers, NEVER)
            best += filter(None, (self._close(each, len(seen), cut=cut) for each in ends))
            if best and not min(map(self._cost, best)):
                break
        least = min(map(self._cost, best), default=0)
        return [each for each in best if self._cost(each) == least]

    def answer(self, before: State, cause: Cause, seen: Sequence[Observation], end: Observation | None) -> Answer:
        """Judge one announcement. `end` is what cut it short, if anything did."""
        sounds: list[Sound] = list(filter(None, map(_VALUE, seen)))
        spoken = tuple(filter(_TEXT, sounds))
        state, ear = before.copy(), Ear(self._profile, sounds, end is not None)
        if spoken and state.sighted and cause.name != "repeat":
            state.sighted = ()
        self._follow(state, ear, cause, seen)
        if sounds:
            ear.compare_script()
            self._lengths.check(ear, cause, [*seen, end] if end else seen, learn=end is None)
            state.said = spoken if self._exact else spoken[-1:]
            if spoken or state.phase is Phase.OFF:
                state.recent = spoken if ear.moved_on else (*state.recent[:_MOST_RECENT], *spoken)
        elif ear.script:
            ear.compare_script()
        return Answer(cause, seen, ear, before, state)

    def _follow(self, state: State, ear: Ear, cause: Cause, seen: Sequence[Observation]) -> None:
        name = cause.name
        if cause.touch and name != "power":
            dialogue.press(state, ear, cause.keypad, name)
        elif name == "power" and state.phase is Phase.OFF:
            dialogue.switch_on(state, ear)
        elif name in ("power", "shut-off"):
            lasting = seen[-1].time - seen[0].time if seen else 0
            dialogue.switch_off(state, ear, clauses.BEEPS if name == "power" else clauses.SHUT_OFF, lasting)
        elif name == "supply":
            dialogue.supply_on(state, ear)
        elif name:
            dialogue.remind(state, ear, first=name == "first reminder")
        elif seen:
            dialogue.unprompted(state, ear, late=self._late)

    def _cost(self, reading: Reading) -> int:
        pinned = self._profile.pins.get("keys_while_talking")
        broken = sum(way != pinned for way in reading.keys) if pinned else 0
        return broken + sum(len(answer.ear.departures) for answer in reading.answers)

    def _distinct(self, readings: list[Reading]) -> list[Reading]:
        kept: list[Reading] = []
        for each in sorted(readings, key=self._cost) if len(readings) > 1 else readings:
            if not any(each[1:3] == other[1:3] and each.state == other.state for other in kept):
                kept.append(each)
        self.lost |= len(kept) > _MOST_READINGS
        return kept[:_MOST_READINGS]

    def _with_timers(self, readings: list[Reading], timers: dict[int, list[Cause]], until: int) -> list[Reading]:
        """Adds the readings in which a timer started a sound by then."""
        for place in [place for place in timers if self._seen[place].time - self._seen[place].uncertainty <= until]:
            ways = []
            for each in readings:
                if each.first <= place and not each.cause.is_timer_at(self._seen[place].time):
                    closed = self._close(each, place, cut=self._cuts(each, place), forgive=True)
                    if closed and closed.state.phase is not Phase.OFF:
                        ways += [closed._replace(cause=timer, first=place) for timer in timers[place]]
            readings = self._distinct(readings + ways)
        return readings

    def _ways(self, reading: Reading, cause: Cause) -> Iterator[Reading]:
        """All that may become of one press."""
        seen, touch, switch = self._seen, cause.touch, cause.name in _SWITCHES
        starts = [place for place in range(reading.first, len(seen)) if seen[place].value]
        begun = [place for place in starts if seen[place].time - seen[place].uncertainty <= cause.latest]
        before = [place for place in begun if seen[place].time + seen[place].uncertainty < cause.earliest]
        if touch and touch.optional:
            yield reading._replace(state=self._doubting(reading.state, _BOUNCE, cause)) if touch.bounce else reading
            if touch.bounce and not self._free and self._exact:
                return
        at_rest = reading.cause is NO_CAUSE and not before  # so all that follows is the press's answer
        own = [] if at_rest else begun
        beeping = reading.cause.name in _SWITCHES and not self._exact
        if own and (not switch or beeping) and self._talks_at(own[-1], cause):
            surely = bool(before) and self._end(begun[-1]) > cause.latest
            state = reading.state if switch else self._doubting(reading.state, _WHILE_TALKING, cause)
            yield (self._with_key(reading, "dropped") if surely and not switch else reading)._replace(state=state)
        for place in [*starts[len(before) :], len(seen)][: 1 if at_rest and begun else None]:
            last = max((each for each in starts if each < place), default=None)
            waits = last is not None and self._end(last) - seen[last].uncertainty > cause.latest + self._blur(last)
            if waits and not (self._free if not switch else not self._exact):
                break
            yield from self._act(reading, cause, place, last, waits=waits)

    def _act(self, reading: Reading, cause: Cause, place: int, last: int | None, *, waits: bool) -> Iterator[Reading]:
        """The press's answer begins at `place`. `last` is the sound before it, of the answer that is still open."""
        switch = cause.name in _SWITCHES
        heeded = self._with_key(reading, "heeded")
        ended = last is not None and self._end(last) + self._blur(last) < cause.earliest
        whole = last is None or ended or waits or self._lengths.may_be_whole(*self._seen[last : last + 2])
        if whole and (closed := self._close(heeded if waits and not switch else reading, place, cut=False)):
            yield closed._replace(cause=cause, first=place)
            if (ended or last is None or self._exact) and self._cost(closed) == self._cost(reading):
                return
        interrupts = switch or (self._free and last is not None and not waits)
        if interrupts and (closed := self._close(reading if switch else heeded, place, cut=True, forgive=switch)):
            yield closed._replace(cause=cause, first=place)

    def _with_key(self, reading: Reading, way: str) -> Reading:
        """A unit that lets no key cut an answer short may still let one end a reminder."""
        if reading.cause.name.endswith("reminder") and not self._exact:
            return reading
        return reading._replace(keys=(*reading.keys, way))

    def _close(self, reading: Reading, end: int, *, cut: bool, forgive: bool = False) -> Reading | None:
        """With `forgive`, it does not matter where the game stands after an answer that was cut."""
        state, cause, first = reading[:3]
        seen = self._seen[first:end]
        if cause is NO_CAUSE and (not seen or self._timed):  # a timer explains a sound better than nothing does
            return None if seen else reading
        following = self._seen[end] if end < len(self._seen) else None
        if not cut and following and seen and seen[-1].value:
            seen = [*seen, following._replace(value=None)]
        try:
            answer = self.answer(state, cause, seen, (following or _LAST) if cut else None)
        except LostError:
            if cut and (forgive or following is None):
                return reading
            self.lost = True
        except BreachError as error:
            if cut and error.owed and (forgive or following is None):
                return reading
            self.lost |= (state.astray and bool(cause.touch) and cause.name not in ("power", "repeat")) or (
                cut and error.owed
            )
            starts = [each.time for each in seen if each.value]
            ended = seen[-1].time if seen else cause.time
            self.breaches.append(Breach(error, cause, starts[error.sound] if error.sound < len(starts) else ended))
        else:
            return reading._replace(state=answer.state, answers=(*reading.answers, answer))
        return None

    def _doubting(self, state: State, ruling: Clause, cause: Cause) -> State:
        """If the key was not dropped after all, the entry will show it."""
        if cause.name not in ENTRY_KEYS or state.phase not in TYPING:
            return state
        state = state.copy()
        doubt(state, ruling)
        return state

    def _talks_at(self, place: int, cause: Cause) -> bool:
        pause = self._profile.durations.pause
        return self._end(place) + self._blur(place) + pause >= cause.earliest or place + 2 < len(self._seen)

    def _cuts(self, reading: Reading, place: int) -> bool:
        return place > reading.first and bool(self._seen[place - 1].value)

    def _end(self, place: int) -> int:
        return self._seen[place + 1].time if place + 1 < len(self._seen) else NEVER

    def _blur(self, place: int) -> int:
        return self._seen[place + 1].uncertainty if place + 1 < len(self._seen) else 0


_LAST = Observation(NEVER, 0, 0, "sound", None)
