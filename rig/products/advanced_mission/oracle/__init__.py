"""Judges all that a talking console says, and when, against the keys that were pressed."""

from collections import deque
from collections.abc import Hashable, Iterable
from typing import NoReturn

from rig.core.events import NEVER, Event, InstallClip, Observation, Power, Press, Release, Stimulus
from rig.core.findings import Finding, UnitFailure
from rig.core.oracle import Oracle
from rig.products.advanced_mission.model.state import Deed, Phase, State
from rig.products.advanced_mission.oracle.contacts import Cause, Contacts
from rig.products.advanced_mission.oracle.lengths import Lengths
from rig.products.advanced_mission.oracle.logs import game_log
from rig.products.advanced_mission.oracle.reading import Entry, Reader, Reading
from rig.products.advanced_mission.oracle.transcript import transcript
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.requirements import REQUIREMENTS

_MOST_UNCERTAIN = 100  # ms, which a bench in real time promises
_REMEMBERED = 200  # events, for the transcript
_FIRING = ("shot", "exocet", "tomahawk", "apache", "torpedo")


class MissionOracle(Oracle):
    """An announcement is judged when it ends. `deeds` are the orders of the game in hand."""

    def __init__(self, profile: Profile, *, virtual: bool) -> None:
        super().__init__()
        self.deeds: list[Deed] = []
        slack = 0 if virtual else profile.durations.real_tolerance
        # An event that is dated later may have happened earlier, so judging lags by this much.
        self._lag = 0 if virtual else slack + _MOST_UNCERTAIN
        self._contacts, self._lengths = Contacts(profile.durations, slack), Lengths(profile, slack)
        self._reader = Reader(profile, self._contacts.causes, self._lengths)
        self._readings = [Reading(State())]
        self._waiting: deque[Observation] = deque()
        self._recent: deque[Event] = deque(maxlen=_REMEMBERED)
        self._sounding: Observation | None = None
        self._powered = self._testing = False
        self._due = NEVER

    @property
    def state(self) -> State:
        """The game as of the last announcement that has ended, in the likeliest reading."""
        return self._readings[0].state

    @property
    def due(self) -> int:
        return self._due

    @property
    def settled(self) -> bool:
        causes = len(self._contacts.causes)
        return not self._waiting and all(each.taken == causes and not each.talk for each in self._readings)

    @property
    def situation(self) -> Hashable:
        state = self.state
        ordering = state.phase in (Phase.PATTERN, Phase.TARGET, Phase.CONFIRM) and (state.order.name, state.pattern)
        forces = tuple(plane.status for plane in state.own.planes), state.own.afloat, state.enemy.afloat
        return state.phase.name, state.mission, state.skill, state.player, len(state.entry), ordering, forces

    @property
    def timers(self) -> tuple[int, ...]:
        times = (
            self._sounding and self._lengths.likely_end(self._sounding),
            self._reader.next_timer(self._readings[0]).time,
        )
        return tuple(time for time in times if time and time < NEVER)

    def who(self, unit: int) -> str:
        return "console"

    def see(self, event: Event) -> None:
        if isinstance(event, Stimulus):
            self._recent.append(event)
            self._act(event)
        elif event.channel == "sound" and not self._testing:
            self._recent.append(event)
            self._waiting.append(event)
            self._hear_up_to(event.time)
        self._set_due()

    def advance(self, time: int) -> None:
        if time < self._due:
            return
        self._hear_up_to(time)
        quiet_until = min([time - self._lag, *(seen.time - seen.uncertainty for seen in self._waiting)])
        self._keep(way for reading in self._readings for way in self._reader.wait(reading, quiet_until))
        self._set_due()

    def _act(self, stimulus: Stimulus) -> None:
        match stimulus.action:
            case Press() as press if self._powered:
                self._contacts.press(stimulus, press)
            case Release() as release if self._powered:
                self._contacts.release(stimulus, release)
            case Power(on, _, test_mode):
                self._powered, self._testing = on and not test_mode, on and test_mode
                self._contacts.supply(stimulus)
            case InstallClip(clip, length):
                self._lengths.install(clip, length, stimulus.time)

    def _hear_up_to(self, time: int) -> None:
        while self._waiting and self._ripe_at(self._waiting[0]) <= time:
            seen = self._waiting.popleft()
            if seen.source == "sensed" and not seen.value and self._is_no_gap(seen):
                continue
            self._keep(way for reading in self._readings for way in self._reader.observe(reading, seen))
            if self._sounding and not seen.value:
                self._lengths.learn(self._sounding, seen)
            self._sounding = seen if seen.value else None

    def _is_no_gap(self, end: Observation) -> bool:
        """A microphone knows only the effects, and so tells of silence where one gives way to speech."""
        if self._sounding and self._sounding.source == "reported":
            return True
        return any(each.value and each.time - each.uncertainty <= end.time + end.uncertainty for each in self._waiting)

    def _ripe_at(self, seen: Observation) -> int:
        """By then every press that could have caused it has been seen."""
        return seen.time + seen.uncertainty + self._lag

    def _set_due(self) -> None:
        if self._waiting:
            self._due = self._ripe_at(self._waiting[0])
        else:
            self._due = min(min(map(self._reader.due, self._readings)) + 1 + self._lag, NEVER)

    def _keep(self, ways: Iterable[Reading]) -> None:
        self._reader.faults.clear()
        kept: list[Reading] = []
        for way in sorted(ways, key=lambda way: len(way.ledger)):  # of two alike, count only what both have shown
            if not any(map(way.is_like, kept)):
                kept.append(way)
        if not kept:
            self._fail()
        if kept[0].ledger:
            agreed = len(kept[0].ledger) if len(kept) == 1 else _agreed(kept)
            for entry in kept[0].ledger[:agreed]:
                self._count(entry)
            kept = [way._replace(ledger=way.ledger[agreed:]) for way in kept]
        self._readings = kept

    def _count(self, entry: Entry) -> None:
        if isinstance(entry, str):
            self.checks[entry] += 1
        elif isinstance(entry, Deed):
            self.deeds.append(entry)
            self.shots += entry.order in _FIRING
        elif isinstance(entry, tuple):
            self.durations[entry[0]].append(entry[1])
        elif entry.phase is Phase.OVER:
            self.games.append(game_log(entry, self.deeds))
        else:
            self.deeds = []

    def _fail(self) -> NoReturn:
        """The reading that lasted longest tells the story, and of those the one in which most keys worked."""
        fault = max(reversed(self._reader.faults), key=lambda fault: fault.time)
        raise UnitFailure(
            Finding(
                REQUIREMENTS[fault.requirement],
                fault.expected,
                fault.saw,
                fault.time,
                unit=0,
                after=_after(fault.cause),
                transcript=transcript(self._recent, fault.time),
            )
        )


def _agreed(readings: list[Reading]) -> int:
    """How many entries all the ledgers start with."""
    columns = list(zip(*(reading.ledger for reading in readings), strict=False))
    return next((n for n, column in enumerate(columns) if column.count(column[0]) < len(column)), len(columns))


def _after(cause: Cause | None) -> str:
    if cause is None:
        return "with no key pressed"
    if cause.name in ("reminder", "shut-off"):
        return f"when the {cause.name} was due"
    return f"after player {cause.keypad + 1} pressed [{cause.name}]"
