"""Units that run freely. The bench's time is the host's, and each unit's stamps are carried over to it.

A host that is held up must never make a sound unit fail. It can do harm in three ways, and each is measured:
a slow exchange blurs a unit's clock; an emulated unit, or a link that the rig carries, stands still with the host;
and an input comes later than its test meant. The first two go into an event's uncertainty. The third is prevented,
where the units allow, by sending inputs ahead. Past a limit, each of the three is a `BenchError`.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop
from math import ceil, inf

from rig.bench.realtime.base import Host, OwnClockBench
from rig.bench.realtime.clock import UnitClock
from rig.bench.realtime.hold_ups import POLL, BusyHostError, Lead, Punctuality, Rounds
from rig.bench.realtime.unit import OwnClockUnit, Report
from rig.core.events import (
    Action,
    Death,
    Drive,
    Event,
    Input,
    InstallClip,
    LinkCondition,
    Observation,
    Power,
    Press,
    Release,
    Stimulus,
    Turn,
)
from rig.core.transport import UnitDiedError
from rig.drivers.port import Port
from rig.testport.actions import NOTHING, words
from rig.testport.replies import ProtocolError

_LONGEST_UNREST = 6000  # ms for which one round after another may be held up
_MOST_AHEAD = 32  # inputs that a unit can hold
_SETTING_TRIES = 5  # exchanges in which to set a clock, if the first was held up


@dataclass
class _Uptime:
    """One unit since its power-on. `known` is the bench's time up to which all that it did has been fetched.

    `ahead` holds the inputs that it has yet to apply, each with the time meant, and that time on the unit's clock.
    """

    known: int = 0
    clock: UnitClock = field(default_factory=UnitClock)
    ahead: deque[tuple[Action, int, int]] = field(default_factory=deque)
    stops_at: float = inf


class FreeRunningBench(OwnClockBench):
    """`now` is the time that the test has reached. It follows the host's clock, or leads it on a busy host.

    No input is sent ahead if the units are `actuated`, and no clock is stopped if they are really `sensed`.
    """

    def __init__(
        self,
        name: str,
        ports: Sequence[Port],
        host: Host,
        *,
        tunnel: bool,
        emulated: bool,
        limit: int,
        actuated: bool = False,
        sensed: bool = False,
    ) -> None:
        super().__init__(name, ports, host, tunnel=tunnel, emulated=emulated, limit=limit)
        self._held_with_host = emulated or self._tunnel
        self.actuated = actuated
        self.sends_ahead = "timed" in self.features and not actuated
        self._may_stop_clocks = "timed" in self.features and not sensed
        self._quickest_trips = [inf] * len(ports)
        self.lead = Lead()
        self.strain = 0.0
        """The largest share of any limit that has been used up."""

    def _begin(self, seed: int) -> None:
        super()._begin(seed)
        self._tracks = [_Uptime() for _ in self._units]
        self._have_been_on: set[int] = set()
        self._fresh: list[Event] = []
        self._rounds, self._punctuality = Rounds(0), Punctuality()
        self._round_ended, self._traffic = 0.0, 0.0

    def act(self, unit: int, action: Action) -> None:
        target = self._units[unit]
        # With no game under way nothing is timed, and a test may take as long as it likes, as to read an instrument.
        timed = self._playing()
        if not timed:
            self._rounds, self._round_ended = Rounds(self._host()), self._host()
        try:
            if isinstance(action, Power | InstallClip | LinkCondition) or action is NOTHING:
                self._do_directly(target, action)
            elif self.sends_ahead and target.playing and isinstance(action, Press | Release | Turn):
                self._send_ahead(target, action)
            else:
                self._note_lateness(self.now, self._inject(target, action), timed)
        except UnitDiedError as death:
            self._fresh.append(Stimulus(self._in_order(target, self.now), 0, unit, action))
            self._bury(target, death)
        self.now = max(self.now, ceil(self._host()))

    def run(self, until: int) -> list[Event]:
        until = max(until, self.now)
        if self._lead():
            return self._run_ahead(until)
        backlog = self._backlog
        # If the host is behind, this still stops at `until`, so a test sees the units as they were by then.
        while self._known < (stop := max(self.now, min(until, backlog.first_observed))) or self._fresh:
            self._poll()
            if self._known < (stop := max(self.now, min(until, backlog.first_observed))):
                self._rest(stop)
        self.now = self.horizon = stop
        if lead := self._lead():
            self.now = max(stop, min(until, ceil(self._host()) + lead))
        return backlog.release(stop)

    def _run_ahead(self, until: int) -> list[Event]:
        """The test does not wait for the units, unless it has got further ahead of them than the lead."""
        backlog = self._backlog
        if backlog.first_observed > min(self._known, self.now):
            next_poll = self._round_ended + POLL
            if not self.now < until <= self._host() + self._lead():  # the test is waiting for the units
                self._rest(next_poll - 1)
                self._poll()
            elif self._host() >= next_poll or self._fresh:
                self._poll()
        self.now = max(self.now, min(until, ceil(self._host()) + self._lead()))
        self.horizon = backlog.next_stop(self.horizon, min(self._known, self.now))
        return backlog.release(self.horizon)

    def _playing(self) -> bool:
        return any(unit.playing for unit in self._units)

    def _lead(self) -> int:
        return self.lead.needed if self.sends_ahead and self._playing() else 0

    def _rest(self, stop: float) -> None:
        due = min([stop + 1, *(unit.inbox[0][0] for unit in self._units if unit.inbox)])
        self._computer.sleep(min(POLL, due - self._host()))

    def _send_ahead(self, unit: OwnClockUnit, action: Input) -> None:
        track = self._tracks[unit.number]
        while len(track.ahead) >= _MOST_AHEAD and unit.powered:
            self._rest(inf)
            self._poll()
        if not unit.powered:  # it died meanwhile
            self._inject(unit, action)
            return
        [word] = words(action)
        moment = max(track.clock.unit_time(self.now), track.ahead[-1][2] if track.ahead else 1)
        track.ahead.append((action, self.now, moment))
        self._take(unit, unit.ask(b"DO %d 0 %s" % (moment, word)))

    def _inject(self, unit: OwnClockUnit, action: Input | Drive) -> float:
        """Returns the latest time at which it can have taken effect."""
        if not unit.powered or not (parts := words(action)):
            return self._date(unit, action, self._host())
        came = self._take(unit, unit.ask(b"DO 0 0 " + parts[0]), action)
        for word in parts[1:]:
            self._take(unit, unit.ask(b"DO 0 0 " + word))
        return came

    def _do_directly(self, unit: OwnClockUnit, action: Action) -> None:
        """What the unit cannot do by itself at a given moment. So the rig waits for that moment."""
        if isinstance(action, Power) and unit.playing and self._may_stop_clocks:
            self._stop_clock(unit)
            if not action.on:
                return
        while self._host() < self.now - 1 or any(track.ahead for track in self._tracks):
            self._rest(self.now - 1)
            self._poll()
        self._poll()  # all that came before it
        timed, track = self._playing(), self._tracks[unit.number]
        watched_until = track.known if timed and unit.powered and isinstance(action, Power) else inf
        if isinstance(action, Power | InstallClip):
            unit.revive()
        if isinstance(action, Power) and action.on:
            timed &= unit.number in self._have_been_on  # no test can count on when a unit first comes up
            came = self._boot(unit, action)
        else:
            sent = self._host()
            if isinstance(action, LinkCondition):
                self._cable.condition = action
            elif isinstance(action, InstallClip):
                unit.port.command(b"CLIP %s %d" % (action.clip.encode(), action.length))
            elif isinstance(action, Power):
                unit.port.command(b"HALT")
            came = self._date(unit, action, sent)
            if isinstance(action, Power):
                unit.stop()
        self._check_uncertainty(came - watched_until)  # what the unit did in between is lost
        self._note_lateness(self.now, came, timed and not isinstance(action, InstallClip))
        self.now = max(self.now, ceil(self._host()) + self._lead())

    def _boot(self, unit: OwnClockUnit, power: Power) -> float:
        if self.sends_ahead and not power.test_mode and not self._playing():
            self._watch_ports()
        self._have_been_on.add(unit.number)
        track = self._tracks[unit.number] = _Uptime(self._tracks[unit.number].known)
        reports = [unit.boot(power.seed, b"real", tunnel=self._tunnel, test_mode=power.test_mode)]
        self._sample(unit, reports[0])
        while track.clock.host_time(0)[1] > self.limit / 2 and len(reports) < _SETTING_TRIES:
            reports.append(unit.poll())
            self._sample(unit, reports[-1])
        came = self._file(unit, reports[0], power)
        for report in reports[1:]:
            self._file(unit, report)
        return came

    def _watch_ports(self) -> None:
        """Before the first game, see how long the ports stall, so that its first inputs are sent far enough ahead."""
        while not self.lead.measured:
            began, self._traffic = self._host(), 0
            self._computer.sleep(POLL)
            for unit in (unit for unit in self._units if not unit.dead):
                sent = self._host()
                unit.clock()
                self._time_trip(unit, self._host() - sent, 1, 0)
            self._round_ended = self._host()
            self.lead.note(self._round_ended - began, self._round_ended - began - self._traffic - POLL)
        self._rounds = Rounds(self._host())

    def _stop_clock(self, unit: OwnClockUnit) -> None:
        """Switch it off at the very time meant: its clock stops there, and then the rig fetches its last events."""
        track = self._tracks[unit.number]
        moment = max(track.clock.unit_time(self.now), track.ahead[-1][2] if track.ahead else 1)
        report = unit.poll(moment)
        self._take(unit, report)
        track.stops_at = max(moment, report.time)
        while unit.powered and (unit.time < track.stops_at or track.ahead):
            self._rest(self.now)
            self._poll()
        if not unit.powered:  # it died meanwhile
            return
        stopped, doubt = track.clock.host_time(unit.time)
        self._fresh.append(Stimulus(self._in_order(unit, stopped), ceil(doubt), unit.number, Power(False)))
        unit.stop()
        self._note_lateness(self.now, stopped + doubt, True)
        unit.port.command(b"HALT")

    def _date(self, unit: OwnClockUnit, action: Action, sent: float) -> float:
        """Nothing stamps this. It is dated at its start, since what the unit did from then on may be lost."""
        took = self._host() - sent
        self._fresh.append(Stimulus(self._in_order(unit, sent), ceil(took) if unit.powered else 0, unit.number, action))
        return sent + took

    def _poll(self) -> None:
        started = self._host()
        for unit in self._units:
            try:
                while unit.powered and unit.inbox and unit.inbox[0][0] <= started:
                    self._take(unit, unit.ask(b"DO 0 0 " + heappop(unit.inbox)[2]))
                if unit.powered:
                    self._take(unit, unit.poll())
            except UnitDiedError as death:
                self._bury(unit, death)
        ended = self._host()
        took = ended - (self._round_ended if self._playing() else started - POLL)
        if any(unit.powered for unit in self._units):
            self.lead.note(took, took - self._traffic - POLL)
        self._round_ended, self._traffic = ended, 0
        running = (track.known - 1 for unit, track in zip(self._units, self._tracks, strict=True) if unit.powered)
        self._finish_round(min(running, default=int(started)))

    def _finish_round(self, known: int) -> None:
        held = self._rounds.end(self._host()) if self._held_with_host else 0
        self.strain = max(self.strain, held / self.limit if self._playing() else 0)
        fresh, self._fresh = self._fresh, []
        for event in fresh:
            if type(event) is Observation or len(self._units) > 1:  # an input's effect may have to cross the link
                event = event._replace(uncertainty=event.uncertainty + held)
            if not any(unit.dead for unit in self._units):
                self._check_uncertainty(event.uncertainty)
            self._backlog.add([event])
        # What was held up on the link may still be on its way, so it is too soon to say that nothing came.
        if held <= self.limit or not any(unit.powered for unit in self._units):
            self._known = max(self._known, known)
        elif self._host() - self._known > _LONGEST_UNREST:
            self._check_uncertainty(held)

    def _take(self, unit: OwnClockUnit, report: Report, action: Action | None = None) -> float:
        self._sample(unit, report)
        return self._file(unit, report, action)

    def _sample(self, unit: OwnClockUnit, report: Report) -> None:
        track = self._tracks[unit.number]
        if report.time < track.stops_at:
            track.clock.sample(report.sent, report.time, report.received)
        self._time_trip(unit, report.received - report.sent, report.trips, report.traffic)

    def _time_trip(self, unit: OwnClockUnit, took: float, trips: int, traffic: float) -> None:
        quickest = self._quickest_trips[unit.number] = min(self._quickest_trips[unit.number], took)
        self._traffic += trips * quickest + traffic
        self._punctuality.excuse(self._host(), trips * quickest + traffic)

    def _file(self, unit: OwnClockUnit, report: Report, action: Action | None = None) -> float:
        """Put a report on the timeline, with the action of its request. Returns the latest time that can have been."""
        track = self._tracks[unit.number]
        for time, frame in report.frames:
            self._carry(unit, track.clock.host_time(time)[0], frame)
        for change in report.changes:
            if isinstance(change, int):
                self._applied(unit, change)
                continue
            if action and change[0] >= report.time:
                self._fresh.append(Stimulus(*self._stamp(unit, report.time), unit.number, action))
                action = None
            self._fresh.append(Observation(*self._stamp(unit, change[0]), unit.number, *change[1:]))
        if action:
            self._fresh.append(Stimulus(*self._stamp(unit, report.time), unit.number, action))
        if track.ahead and track.ahead[0][2] < report.time:
            raise ProtocolError(f"of {unit.port.name} did not apply the input for", b"%d" % track.ahead[0][2])
        moment, doubt = track.clock.host_time(report.time)
        self._in_order(unit, moment)
        return moment + doubt

    def _applied(self, unit: OwnClockUnit, time: int) -> None:
        track = self._tracks[unit.number]
        if not track.ahead:
            raise ProtocolError(f"of {unit.port.name} applied an input that was never sent, at", b"%d" % time)
        action, meant, _ = track.ahead.popleft()
        stamp, uncertainty = self._stamp(unit, time)
        self._fresh.append(Stimulus(stamp, uncertainty, unit.number, action))
        self._note_lateness(meant, stamp + uncertainty, True)

    def _stamp(self, unit: OwnClockUnit, own_time: int) -> tuple[int, int]:
        """The bench's time, and its uncertainty."""
        moment, doubt = self._tracks[unit.number].clock.host_time(own_time)
        stamp = self._in_order(unit, moment)
        return stamp, ceil(doubt + abs(stamp - moment))

    def _in_order(self, unit: OwnClockUnit, moment: float) -> int:
        """A better estimate of the clock must not put an event before one that is already dated."""
        track = self._tracks[unit.number]
        track.known = max(track.known, round(moment), self._known + 1)
        return track.known

    def _bury(self, unit: OwnClockUnit, death: UnitDiedError) -> None:
        """It died at some time after its last reply, and is dated then: what it left undone is no finding."""
        track = self._tracks[unit.number]
        unit.stop()
        unit.dead = True
        track.ahead.clear()
        doubt = max(ceil(self._host()) - track.known, 0)
        self._fresh.append(Observation(self._in_order(unit, 0), doubt, unit.number, "death", Death(str(death))))

    def _note_lateness(self, meant: float, came: float, timed: bool) -> None:
        if timed and not any(unit.dead for unit in self._units):
            self.strain = max(self.strain, self._punctuality.check(meant, came))

    def _check_uncertainty(self, uncertainty: float) -> None:
        self.strain = max(self.strain, uncertainty / self.limit)
        if uncertainty > self.limit:
            raise BusyHostError(f"an event's time is unsure by {uncertainty:.0f} ms, and the limit is {self.limit} ms")
