"""Judges all that a talking console says, and when, against the keys that were pressed."""

from collections import Counter, deque
from collections.abc import Hashable, Sequence
from functools import partial, reduce
from operator import and_
from typing import NoReturn

from rig.core.errors import UnsupportedError
from rig.core.events import NEVER, Event, InstallClip, Observation, Power, Press, Release, Stimulus
from rig.core.findings import Finding, UnitFailure
from rig.core.oracle import Oracle
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.conventions import CONVENTIONS
from rig.products.advanced_mission.judge import idle
from rig.products.advanced_mission.judge.causes import NO_CAUSE, Cause, Keys
from rig.products.advanced_mission.judge.dialogue import type_in_silence
from rig.products.advanced_mission.judge.ear import BreachError, Ear, LostError
from rig.products.advanced_mission.judge.hints import hint
from rig.products.advanced_mission.judge.lengths import Lengths
from rig.products.advanced_mission.judge.logs import game_log
from rig.products.advanced_mission.judge.readings import Answer, Reader, Reading
from rig.products.advanced_mission.judge.state import Deed, State
from rig.products.advanced_mission.judge.transcript import transcript
from rig.products.advanced_mission.orders import WEAPONS
from rig.products.advanced_mission.profile import PATIENCE, Profile
from rig.products.advanced_mission.speech import ORDERING, Phase

_MOST_UNCERTAIN = 100  # ms, which a bench in real time promises
_LONGEST_TALK = 280_000  # ms after the last key
_MOST_SOUNDS = 5000  # in one exchange
_REMEMBERED = 200  # events, for the transcript
_AFTERMATH = 3000  # ms of it that follow the fault
_FIRING = frozenset(("shot", *(weapon.name for weapon in WEAPONS.values())))
_PUNCTUAL = Clause("IDLE-1", "the reminders and the shut-off count from the last key, to within `response`")


class MissionOracle(Oracle):
    """An exchange is judged once the unit is at rest.

    `deeds` are the orders of the game in hand, and `ways` counts each way that a convention was seen to go.
    """

    def __init__(self, profile: Profile, *, virtual: bool) -> None:
        super().__init__()
        self.deeds: list[Deed] = []
        self.ways: Counter[tuple[str, str]] = Counter()
        self._profile, self._slack = profile, 0 if virtual else profile.durations.real_tolerance
        # An event that is dated later may have happened earlier, so judging lags by this much.
        self._lag = 0 if virtual else self._slack + _MOST_UNCERTAIN
        self._pause = profile.durations.pause
        self._keys, self._lengths = Keys(profile, self._slack), Lengths(profile, self._slack)
        self._reader = Reader(profile, self._lengths)
        self._idle = idle.by_the_manual(profile.manual)
        self._punctual = idle.by_the_script(profile.manual) if profile.script else None
        self._states = [State()]
        self._causes: list[Cause] = []
        self._seen: list[Observation] = []
        self._recent: deque[Event] = deque(maxlen=_REMEMBERED)
        self._powered = self._testing = self._patient = self._unsure = False
        self._active = self._sounded = 0  # the last key or sound, and the last sound
        self._due = NEVER

    @property
    def state(self) -> State:
        """The game as of the last exchange, in the likeliest reading."""
        return self._states[0]

    @property
    def due(self) -> int:
        return self._due

    @property
    def settled(self) -> bool:
        return not (self._causes or self._seen)

    @property
    def situation(self) -> Hashable:
        state = self.state
        ordering = state.phase in ORDERING and (state.order.name, state.pattern)
        forces = tuple(plane.status for plane in state.own.planes), len(state.own.sunk), len(state.enemy.sunk)
        return state.phase.name, state.mission, state.skill, state.player, len(state.entry), ordering, forces

    @property
    def timers(self) -> tuple[int, ...]:
        timer = self._punctual or self._idle
        times = (self._seen and self._lengths.likely_end(self._seen[-1]), timer.due < NEVER and timer.pending[1])
        return tuple(time for time in times if isinstance(time, int) and 0 < time < NEVER)

    @property
    def hint(self) -> str:
        return hint(self.state, self._profile.grid) if self._powered else ""

    def who(self, unit: int) -> str:
        return "console"

    def see(self, event: Event) -> None:
        if type(event) is Observation:
            if event.time > self._due:
                self.advance(event.time - 1)
            if event.channel != "sound" or self._testing:
                return
            seen = self._seen
            sounding = seen[-1].value if seen else None
            # A microphone knows only the effects, and so tells of silence where one gives way to speech.
            if event.value or (sounding and (event.source == "reported" or seen[-1].source == "sensed")):
                self._recent.append(event)
                seen.append(event)
                if not (sounding and event.value) or len(seen) > _MOST_SOUNDS:
                    self._patient = False
                    self._set_due()
        elif type(event) is Stimulus:
            if event.time >= self._due:
                self.advance(event.time)
            self._recent.append(event)
            self._act(event)

    def advance(self, time: int) -> None:
        while self._due <= time:
            if not (self._causes or self._seen):
                self._check_idle()
            elif self._seen or not self._take_silent_key():
                self._judge_exchange()
            self._set_due()

    def _act(self, stimulus: Stimulus) -> None:
        action = stimulus.action
        if type(action) is Press or type(action) is Release:
            if self._powered and (cause := self._keys.cause(stimulus, action)):
                self._causes.append(cause)
                self._patient = False
            elif self._idle.latest < NEVER:  # a key that comes up may count as a sign of life
                self._idle.restart(self._idle.earliest, max(self._idle.latest, stimulus.time))
        elif isinstance(action, Power):
            self._supply(stimulus, action)
        elif isinstance(action, InstallClip):
            self._lengths.install(action.clip, action.length, stimulus.time)
        self._set_due()

    def _supply(self, stimulus: Stimulus, power: Power) -> None:
        if self._seen or (self._causes and not self._take_silent_key()):
            self._judge_exchange(cut=True)
        self._powered, self._testing = power.on and not power.test_mode, power.on and power.test_mode
        self._states, self._keys, self._unsure = [State()], Keys(self._profile, self._slack), False
        self._stop_timers()
        if self._powered:
            time, blur = stimulus.time, stimulus.uncertainty + self._slack
            self._causes.append(Cause("supply", time, time - blur, time + blur + self._profile.durations.response))

    def _set_due(self) -> None:
        causes, seen = self._causes, self._seen
        if not (causes or seen):
            due = self._idle.due
            if self._punctual and self._punctual.due < due:
                due = self._punctual.due
        elif seen and seen[-1].value:
            due = (causes[-1].time if causes else seen[0].time) + _LONGEST_TALK if len(seen) <= _MOST_SOUNDS else 0
        else:
            patience = PATIENCE if self._patient else 0
            due = seen[-1].time + seen[-1].uncertainty + (patience or self._pause) if seen else 0
            for cause in causes:
                if cause.latest + patience > due:
                    due = cause.latest + patience
        due += self._lag
        self._due = due if due < NEVER else NEVER

    def _judge_exchange(self, *, cut: bool = False) -> None:
        causes, seen = self._causes, self._seen
        endless = bool(seen and seen[-1].value) and not cut
        if not (cut or endless) and (answer := self._read_simply()):
            self._states = [answer.state]
            self._count(answer.ear)
            self._record(answer)
            self._restart_timers(answer.state, (answer,))
        elif readings := self._read_every_way(cut=cut or endless):
            if endless:
                last = causes[-1] if causes else NO_CAUSE
                raise UnitFailure(self._finding(clauses.AUDIBLE, "silence at last", "it go on", seen[-1].time, last))
            self._commit(readings)
            self._restart_timers(readings[0].state, readings[0].answers)
        elif not (self._patient or cut or endless) and any(each.error.owed for each in self._reader.breaches):
            self._patient = True
            return
        else:
            self._fail()
        self._causes, self._seen, self._patient = [], [], False

    def _take_silent_key(self) -> bool:
        cause, state = self._causes[0], self._states[0]
        if len(self._causes) > 1 or len(self._states) > 1 or state.astray or not cause.touch or cause.touch.optional:
            return False
        if not type_in_silence(state, cause.keypad, cause.name):
            return False
        latest, up_at = cause.latest, self._keys.up_at
        self._causes, self._active = [], latest
        self._idle.restart(cause.earliest, latest if latest > up_at else up_at)
        if self._punctual:
            self._punctual.restart(cause.earliest, latest)
        return True

    def _read_simply(self) -> Answer | None:
        """One key that the unit must act on, its answer, and nothing amiss."""
        if len(self._causes) != 1 or len(self._states) > 1:
            return None
        (cause,), seen = self._causes, self._seen
        if (cause.touch and cause.touch.optional) or (seen and not cause.time <= seen[0].time < self._idle.opens):
            return None
        try:
            answer = self._reader.answer(self._states[0], cause, seen, None)
        except (BreachError, LostError):
            return None
        return None if answer.ear.departures else answer

    def _read_every_way(self, *, cut: bool) -> list[Reading]:
        """Where the timers' times are only roughly known, one explains a sound after a key only if the key cannot."""
        causes, seen, timers = self._causes, self._seen, self._timers()
        read = partial(self._reader.read, self._states, causes, seen, cut=cut)
        late = bool(seen) and seen[0].time <= self._active + PATIENCE
        if timers and causes and not self._punctual:
            sooner = {place: each for place, each in timers.items() if seen[place].time < causes[0].time}
            if sooner != timers and (readings := read(sooner, late=late)):
                return readings
        return read(timers, late=late)

    def _timers(self) -> dict[int, list[Cause]]:
        """Those that may have started each sound, by its number."""
        timers: dict[int, list[Cause]] = {}
        causes, seen = self._causes, self._seen
        for place, each in enumerate(seen):
            if not each.value:
                continue
            names = self._idle.timers_at(each.time, each.uncertainty + self._slack)
            if causes and causes[0].latest < each.time - each.uncertainty:
                sure = causes[0].keypad == self.state.keypad and not (causes[0].touch and causes[0].touch.optional)
                names = ["reminder"] if each.time - causes[0].time >= self._idle.least else [] if sure else names
            if place and seen[place - 1].value and self._punctual:  # a reminder waits for silence
                names = [name for name in names if name == "shut-off"]
            if names and (causes or not timers or "shut-off" in names[1:]):
                timers[place] = [Cause(name, each.time, each.time, each.time) for name in names]
        return timers

    def _commit(self, readings: Sequence[Reading]) -> None:
        """Of several readings, only what all have shown is counted."""
        first = readings[0]
        self._unsure |= self._reader.lost
        self._states = [first.state]
        if len(readings) == 1 and not first.keys:
            for answer in first.answers:
                self._count(answer.ear)
        else:
            self._count_common(readings)
            for each in readings:
                if each.state not in self._states:
                    self._states.append(each.state)
        for answer in first.answers:
            self._record(answer)

    def _count(self, ear: Ear) -> None:
        self.checks.update(ear.held)
        for way in ear.ways:
            self.ways[way] += 1

    def _count_common(self, readings: Sequence[Reading]) -> None:
        ears = [[answer.ear for answer in each.answers] for each in readings]
        self.checks += reduce(and_, (Counter(name for ear in each for name in ear.held) for each in ears))
        self.ways += reduce(and_, (Counter(way for ear in each for way in ear.ways) for each in ears))
        name = "keys_while_talking"
        for way in reduce(and_, (set(each.keys) for each in readings)):
            self.ways[name, way] += 1
            if (pinned := self._profile.pins.get(name)) == way:
                self.checks[CONVENTIONS[name].requirement] += 1
            elif pinned:
                cause = self._causes[-1]
                self.differ(self._finding(CONVENTIONS[name].clause, f"{name}: {pinned}", way, cause.time, cause, name))

    def _record(self, answer: Answer) -> None:
        cause, seen, ear, state = answer.cause, answer.seen, answer.ear, answer.state
        if not (seen or ear.departures or ear.deeds):
            return
        for clause, expected, saw, sound, topic in ear.departures:
            starts = [each.time for each in seen if each.value]
            time = starts[sound] if sound < len(starts) else seen[-1].time if seen else cause.time
            self.differ(self._finding(clause, expected, saw, time, cause, topic))
        for deed in ear.deeds:
            self.deeds.append(deed)
            self.shots += deed.order in _FIRING
        if state.phase is not answer.before.phase:
            if state.phase is Phase.OVER:
                self.games.append(game_log(self._profile.grid, state, self.deeds))
            elif state.phase is Phase.PLAYERS:
                self.deeds = []
        if seen and cause.touch:
            self.durations["response"].append(seen[0].time - cause.time)
        elif seen and cause.name and cause.name != "supply":
            self._record_timer(cause, seen[0])

    def _record_timer(self, cause: Cause, start: Observation) -> None:
        self.checks["IDLE-1"] += 1
        if cause.name == "shut-off":
            self.durations["shut-off"].append(start.time - self._idle.earliest)
        timer = self._punctual
        if timer and not self._causes and not timer.timers_at(start.time, start.uncertainty + self._slack):
            saw = f"one {(start.time - timer.earliest) / 1000:g} s after the last key"
            self.differ(self._finding(_PUNCTUAL, f"the {cause.name} on time", saw, start.time, cause, cause.name))

    def _restart_timers(self, state: State, answers: Sequence[Answer]) -> None:
        causes, seen, timer = self._causes, self._seen, self._idle
        if seen:
            self._active = self._sounded = seen[-1].time
        if state.phase is Phase.OFF:
            self._stop_timers()
            self._active = max([self._active, *(cause.latest for cause in causes)])
        elif causes:
            last, earliest = causes[-1], timer.earliest
            self._active = max(self._active, last.latest)
            for answer in answers:
                cause, before = answer.cause, answer.before
                heeded = cause.touch and (answer.ear.facts or not (cause.touch.optional or before.astray))
                if (heeded and cause.keypad == before.keypad) or before.phase is Phase.OFF:
                    earliest = cause.earliest
            timer.restart(min(earliest, last.earliest), max(self._active, self._keys.up_at))
            if punctual := self._punctual:
                for cause in reversed(causes):
                    if not (cause.touch and cause.touch.optional):
                        punctual.restart(cause.earliest, last.latest)
                        break
                else:
                    punctual.restart(min(punctual.earliest, causes[0].earliest), last.latest)
        elif timer.latest == NEVER:  # it came on by itself, and late
            timer.restart(seen[0].time, seen[-1].time)
        elif any(answer.cause.name for answer in answers):
            timer.use(seen[0].time, seen[0].uncertainty + self._slack, seen[-1].time - seen[0].time)

    def _stop_timers(self) -> None:
        for timer in filter(None, (self._idle, self._punctual)):
            timer.restart(NEVER, NEVER)

    def _check_idle(self) -> None:
        """A span in which the unit had to sound has come to its end."""
        state = self.state
        timer = self._punctual if self._punctual and self._punctual.due <= self._idle.due else self._idle
        (name, since), time = timer.pending, timer.due
        timer.pass_on()
        owed = name == "shut-off" or (state.phase is not Phase.OVER and (state.in_battle or timer is self._punctual))
        if not owed or (name != "shut-off" and self._sounded >= since - self._slack):
            return
        expected = "three beeps" if name == "shut-off" else "a reminder"
        cause = Cause(name, time, time, time)
        if timer is self._punctual:
            self.differ(self._finding(_PUNCTUAL, expected, "silence", time, cause, name))
        elif not self._keys.any_held:
            clause = clauses.SHUT_OFF if name == "shut-off" else clauses.REMINDER
            raise UnitFailure(self._finding(clause, expected, "silence", time, cause))

    def _fail(self) -> NoReturn:
        """The reading that lasted longest tells the story, and of those the one in which most keys worked."""
        if self._reader.lost or self._unsure or not self._reader.breaches:
            after = self._causes[-1].after if self._causes else NO_CAUSE.after
            raise UnsupportedError(f"the judge lost track of the game {after}, where the manual leaves the answer open")
        error, cause, time = max(reversed(self._reader.breaches), key=lambda breach: breach.time)
        raise UnitFailure(self._finding(error.clause, error.expected, error.saw, time, cause))

    def _finding(self, clause: Clause, expected: str, saw: str, time: int, cause: Cause, topic: str = "") -> Finding:
        so_far = transcript(self._recent, time + _AFTERMATH)
        return clause.finding(expected, saw, time=time, unit=0, after=cause.after, transcript=so_far, topic=topic)
