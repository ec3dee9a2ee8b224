"""One way to read the timeline so far.

A press just before the end of a sound may have been dropped or not, and one just before a reminder may have come first
or not. Each choice is a reading. The unit has failed when none is left.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, NoReturn

from rig.core.events import NEVER, Observation, Sound
from rig.products.advanced_mission.model import dialogue
from rig.products.advanced_mission.model.ear import Ear, MismatchError, UnfinishedError, in_words
from rig.products.advanced_mission.model.state import Deed, Phase, State
from rig.products.advanced_mission.oracle.contacts import Cause
from rig.products.advanced_mission.oracle.lengths import Lengths
from rig.products.advanced_mission.profile import Profile

_NOTHING = Cause("", NEVER, NEVER, NEVER)
_SHOWN_BY_SILENCE = ("KEY-2", "SCAN-5")
_CHECK_EVERY = 32  # sounds, so that an announcement without end is found out

Entry = str | Deed | State | tuple[str, int]  # a requirement that held, an order, a game's start or end, a duration


class Talk(NamedTuple):
    """An announcement that is owed or under way."""

    cause: Cause
    heard: tuple[Observation, ...] = ()


class Reading(NamedTuple):
    """`state` is the one before `talk`. `taken` counts the presses used up, and `timer` the timers since `touched`.

    `touched` is the last press, or None while the unit is off. `hush` is what the last silent press stands for.
    `ledger` is what the oracle will count if this reading turns out to be the true one.
    """

    state: State
    taken: int = 0
    touched: Cause | None = None
    timer: int = 0
    talk: Talk | None = None
    hush: tuple[str, Cause] | None = None
    ledger: tuple[Entry, ...] = ()

    def is_like(self, other: "Reading") -> bool:
        return self[1:5] == other[1:5] and self.state == other.state


class FaultError(Exception):
    def __init__(self, requirement: str, expected: str, saw: str, time: int, cause: Cause | None) -> None:
        self.requirement, self.expected, self.saw, self.time, self.cause = requirement, expected, saw, time, cause


class Reader:
    """Takes readings further. One that cannot go on is dropped, and its fault is added to `faults`."""

    def __init__(self, profile: Profile, causes: Sequence[Cause], lengths: Lengths) -> None:
        self._profile, self._causes, self._lengths = profile, causes, lengths
        self._idle_times = (*profile.reminders, profile.durations.shut_off)
        self.faults: list[FaultError] = []

    def next_timer(self, reading: Reading) -> Cause:
        if (touched := reading.touched) is None:
            return _NOTHING
        idle = self._idle_times[reading.timer]
        name = "shut-off" if reading.timer == len(self._idle_times) - 1 else "reminder"
        return Cause(name, touched.time + idle, touched.earliest + idle, touched.latest + idle)

    def due(self, reading: Reading) -> int:
        """The last time up to which silence leaves this reading as it is."""
        return min(self._next_press(reading).latest, self.next_timer(reading).latest, self._deadline(reading))

    def wait(self, reading: Reading, time: int) -> Iterator[Reading]:
        """Nothing was observed before this time."""
        return self._ways(reading, time, -NEVER)

    def observe(self, reading: Reading, seen: Observation) -> Iterator[Reading]:
        earliest, latest = seen.time - seen.uncertainty, seen.time + seen.uncertainty
        for way in self._ways(reading, earliest, latest):
            yield from self._attempt(self._start if seen.value else self._stop, way, seen)
            if seen.value and way.talk and way.talk.heard and self._is_any_cause_due(way, latest):
                yield from self._handovers(way, seen)

    def _handovers(self, reading: Reading, seen: Observation) -> Iterator[Reading]:
        """An announcement that ends in the very instant when the next begins is followed by no silence."""
        assert reading.talk
        if not self._lengths.may_have_ended(reading.talk.heard[-1], seen):
            return
        try:
            quiet = self._stop(reading, seen)
        except FaultError:
            return
        for way in self._ways(quiet, seen.time - seen.uncertainty, seen.time + seen.uncertainty):
            if way.talk:
                yield self._start(way, seen)

    def _ways(self, reading: Reading, earliest: int, latest: int) -> Iterator[Reading]:
        """Each order in which causes may have come: all that are over before `earliest`, and any due by `latest`."""
        open_ways = [reading]
        while open_ways:
            reading = open_ways.pop()
            press, timer, deadline = self._next_press(reading), self.next_timer(reading), self._deadline(reading)
            limit = min(press.latest, timer.latest, deadline)
            if limit >= earliest:
                limit = min(limit, latest)
                yield reading
            elif limit == deadline:
                self._attempt(self._miss_deadline, reading)
            if timer.earliest <= limit:
                open_ways += self._attempt(self._take, reading._replace(timer=reading.timer + 1), timer)
            if press.earliest <= limit:
                skipped = reading._replace(taken=reading.taken + 1)
                open_ways += [] if press.certain else [skipped]
                open_ways += self._attempt(self._take, skipped, press)

    def _attempt(self, step: Callable[..., Reading], *arguments: object) -> list[Reading]:
        try:
            return [step(*arguments)]
        except FaultError as fault:
            self.faults.append(fault)
            return []

    def _next_press(self, reading: Reading) -> Cause:
        return self._causes[reading.taken] if reading.taken < len(self._causes) else _NOTHING

    def _is_any_cause_due(self, reading: Reading, time: int) -> bool:
        return min(self._next_press(reading).earliest, self.next_timer(reading).earliest) <= time

    def _take(self, reading: Reading, cause: Cause) -> Reading:
        state, taken, touched, timer, talk, hush, ledger = reading
        if touched and cause.name not in ("reminder", "shut-off"):
            touched, timer = cause, 0
        if talk and cause.name not in ("power", "shut-off", "supply"):
            return Reading(state, taken, touched, timer, talk, hush, ledger)
        if talk:
            state, ear, _ = self._judge(state, talk, None)
            ledger += (*ear.held, *ear.deeds)
        if cause.name == "supply":
            return Reading(State(), taken, ledger=ledger)
        after, ear, silent = self._judge(state, Talk(cause), None)
        if after.phase is Phase.OFF:
            touched, timer = None, 0
        elif cause.name == "power":
            touched, timer = cause, 0
        if not silent:
            return Reading(state, taken, touched, timer, Talk(cause), None, ledger)
        if ear.requirement in _SHOWN_BY_SILENCE:
            ledger += (ear.requirement,)
        return Reading(after, taken, touched, timer, None, (ear.requirement, cause), ledger)

    def _start(self, reading: Reading, seen: Observation) -> Reading:
        assert isinstance(seen.value, Sound)
        if (talk := reading.talk) is None:
            requirement, cause = "IDLE-1" if reading.touched else "IDLE-2", None
            if reading.hush and seen.time - seen.uncertainty <= reading.hush[1].latest:
                requirement, cause = reading.hush
            raise FaultError(requirement, "silence", in_words(seen.value), seen.time, cause)
        if talk.heard:
            self._check_length(reading, seen)
        talk = Talk(talk.cause, (*talk.heard, seen))
        if not len(talk.heard) % _CHECK_EVERY:
            self._judge(reading.state, talk, None)
        return Reading(*reading[:4], talk, *reading[5:])

    def _stop(self, reading: Reading, seen: Observation) -> Reading:
        if (talk := reading.talk) is None or not talk.heard:
            return reading
        self._check_length(reading, seen)
        state, ear, _ = self._judge(reading.state, talk, seen.time)
        state.said = tuple(ear.said)
        ledger: tuple[Entry, ...] = (*reading.ledger, *ear.held, *ear.deeds, self._delay(talk))
        if state.phase is not reading.state.phase and state.phase in (Phase.PLAYERS, Phase.OVER):
            ledger += (state,)
        return Reading(state, *reading[1:4], ledger=ledger)

    def _delay(self, talk: Talk) -> tuple[str, int]:
        late = talk.heard[0].time - talk.cause.time
        return ("shut-off", self._idle_times[-1] + late) if talk.cause.name == "shut-off" else ("response", late)

    def _deadline(self, reading: Reading) -> int:
        if (talk := reading.talk) is None:
            return NEVER
        return self._lengths.latest_end(talk.heard[-1]) if talk.heard else talk.cause.latest

    def _miss_deadline(self, reading: Reading) -> NoReturn:
        talk, deadline = reading.talk, self._deadline(reading)
        assert talk
        _, ear, _ = self._judge(reading.state, talk, None if talk.heard else deadline)  # raises if none has begun
        raise FaultError(ear.requirement, *self._lengths.overrun(talk.heard[-1]), deadline, talk.cause)

    def _check_length(self, reading: Reading, seen: Observation) -> None:
        assert reading.talk
        if complaint := self._lengths.cut_short(reading.talk.heard[-1], seen):
            _, ear, _ = self._judge(reading.state, reading.talk, None)
            raise FaultError(ear.requirement, *complaint, seen.time, reading.talk.cause)

    def _judge(self, before: State, talk: Talk, ended: int | None) -> tuple[State, Ear, bool]:
        """The state after the announcement as far as it has come, and whether the rules call for no more."""
        state, cause, heard = before.copy(), talk.cause, talk.heard
        sounds = [seen.value for seen in heard if isinstance(seen.value, Sound)]
        ear = Ear(self._profile, sounds, finished=ended is not None)
        try:
            if cause.name == "reminder":
                dialogue.remind(state, ear)
            elif cause.name == "shut-off":
                dialogue.switch_off(state, ear, "IDLE-1")
            else:
                dialogue.press(state, ear, cause.keypad, cause.name)
            ear.end()
        except UnfinishedError:
            return state, ear, False
        except MismatchError as wrong:
            at = wrong.index
            saw, time = (in_words(sounds[at]), heard[at].time) if at < len(heard) else ("silence", ended or 0)
            raise FaultError(wrong.requirement, wrong.expected, saw, time, cause) from None
        return state, ear, True
