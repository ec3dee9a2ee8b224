"""Units on their own clocks. The bench's time is the host's, and each unit's stamps are carried over to it.

A host that is held up must never make a sound unit fail. It can do harm in three ways, and each is measured:
a slow exchange blurs a unit's clock; an emulated unit, or a link that the rig carries, stands still with the host;
and an input comes later than its test meant. The first two go into an event's uncertainty. Past a limit, each of the
three is a `BenchError`.
"""

import time
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import count
from math import ceil, inf

from rig.bench.cable import Cable
from rig.bench.clock import UnitClock
from rig.bench.hold_ups import POLL, BusyHostError, Punctuality, Rounds
from rig.core.backlog import Backlog
from rig.core.bench import BenchInfo, Capability
from rig.core.errors import BenchError
from rig.core.events import Action, Death, Event, InstallClip, LinkCondition, Observation, Power, Stimulus
from rig.core.transport import UnitDiedError
from rig.drivers.port import Port
from rig.testport.actions import NOTHING, arrival, words
from rig.testport.replies import Change, EventReader, ProtocolError

_LONGEST_UNREST = 6000  # ms for which one round after another may be held up
_FULL_FRAME_EVERY = 2000  # rounds
_SHARED_FEATURES: tuple[Capability, ...] = ("seed", "clips", "test", "switches")


class _ClockedUnit:
    """`known` is the bench's time up to which all that the unit did has been fetched."""

    def __init__(self, number: int, port: Port) -> None:
        self.number, self.port = number, port
        self.greeting = port.hello()
        self.powered = self.playing = self.dead = False
        self.known = 0
        self.quickest_trip = inf
        self.start()

    def start(self) -> None:
        self.clock, self.reader = UnitClock(), EventReader(self.greeting.lights)
        self.inbox: list[tuple[float, int, bytes]] = []
        self.time = 0  # its own, at its last reply


class RealTimeBench:
    """`now` is the time that the test has reached. It follows the host's clock, and never runs ahead of it.

    `limit` is the most uncertainty that an event may have. `timer` and `sleep` work in seconds.
    """

    def __init__(
        self,
        name: str,
        ports: Sequence[Port],
        *,
        tunnel: bool,
        emulated: bool,
        limit: int,
        timer: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._units = [_ClockedUnit(number, port) for number, port in enumerate(ports)]
        features = frozenset.intersection(*(unit.greeting.features for unit in self._units))
        self._tunnel = tunnel and len(ports) > 1
        for needed in ("real", "tunnel") if self._tunnel else ("real",):
            if needed not in features:
                raise BenchError(f"the bench {name} needs units whose test port has the feature {needed}")
        capabilities: list[Capability] = [each for each in _SHARED_FEATURES if each in features]
        if self._tunnel:
            capabilities.append("link-faults")
        self.info = BenchInfo(
            name, tuple(unit.greeting.build for unit in self._units), frozenset(capabilities), emulated
        )
        self._held_with_host = emulated or self._tunnel
        self._limit, self._timer, self._sleep = limit, timer, sleep
        self._order, self._polls = count(), count(1)
        self._begin(0)

    def _begin(self, seed: int) -> None:
        self.now = self.horizon = 0
        self._known = -1
        self._epoch = self._timer() * 1000
        self._cable, self._backlog = Cable(seed), Backlog()
        self._fresh: list[Event] = []
        self._rounds, self._punctuality = Rounds(0), Punctuality()
        for unit in self._units:
            unit.known = 0

    def reset(self, seed: int) -> None:
        for unit in self._units:
            unit.powered = unit.dead = False
            try:
                unit.port.hello()
            except UnitDiedError:  # while nobody was watching
                unit.port.hello()
            unit.port.command(b"HALT")
        self._begin(seed)

    def act(self, unit: int, action: Action) -> None:
        target = self._units[unit]
        # With no game under way nothing is timed, and a test may take as long as it likes, as to read an instrument.
        timed = any(each.powered and each.playing for each in self._units)
        if not timed:
            self._rounds = Rounds(self._host())
        if action is NOTHING or isinstance(action, Power | InstallClip | LinkCondition):
            self._poll()  # all that came before it
        watched_until = target.known if timed and target.powered and isinstance(action, Power) else inf
        try:
            came = self._apply(target, action)
        except UnitDiedError as death:
            self._fresh.append(Stimulus(self._in_order(target, self.now), 0, unit, action))
            self._bury(target, death)
        else:
            self._check_uncertainty(came - watched_until)  # what the unit did in between is lost
            if timed and not any(each.dead for each in self._units):
                self._punctuality.check(self.now, came)
        self.now = max(self.now, ceil(self._host()))

    def run(self, until: int) -> list[Event]:
        """If the host is behind, this still stops at `until`, so a test sees the units as they were by then."""
        until, backlog = max(until, self.now), self._backlog
        while self._known < (stop := max(self.now, min(until, backlog.first_observed))) or self._fresh:
            self._poll()
            if self._known < stop and backlog.first_observed > until:
                due = min([stop + 1, *(unit.inbox[0][0] for unit in self._units if unit.inbox)])
                self._sleep(max(min(POLL, due - self._host()), 0) / 1000)
        self.now = self.horizon = stop
        return backlog.release(stop)

    def close(self) -> None:
        for unit in self._units:
            unit.port.transport.close()

    def _host(self) -> float:
        return self._timer() * 1000 - self._epoch

    def _apply(self, unit: _ClockedUnit, action: Action) -> float:
        """Returns the latest time at which it can have taken effect."""
        if isinstance(action, Power | InstallClip) and unit.dead:
            unit.dead = False
            unit.port.hello()
        if isinstance(action, Power) and action.on:
            unit.start()
            unit.powered, unit.playing = True, not action.test_mode
            link, mode = b"tunnel" if self._tunnel else b"wire", b"test" if action.test_mode else b"game"
            return self._exchange(unit, b"BOOT %d real %s %s" % (action.seed, link, mode), action)
        sent = self._host()
        if isinstance(action, LinkCondition):
            self._cable.condition = action
        elif isinstance(action, InstallClip):
            unit.port.command(b"CLIP %s %d" % (action.clip.encode(), action.length))
        elif isinstance(action, Power):
            unit.powered = False
            unit.inbox.clear()
            unit.port.command(b"HALT")
        elif unit.powered and (parts := words(action)):
            applied = self._exchange(unit, b"DO 0 0 " + parts[0], action)
            for word in parts[1:]:
                self._exchange(unit, b"DO 0 0 " + word)
            return applied
        # Nothing stamps these. It is dated at its start, since what the unit did from then on may be lost.
        took = self._host() - sent
        self._fresh.append(Stimulus(self._in_order(unit, sent), ceil(took), unit.number, action))
        return sent + took

    def _poll(self) -> None:
        started, cross_check = self._host(), not next(self._polls) % _FULL_FRAME_EVERY
        for unit in self._units:
            try:
                while unit.powered and unit.inbox and unit.inbox[0][0] <= started:
                    self._exchange(unit, b"DO 0 0 " + heappop(unit.inbox)[2])
                if unit.powered:
                    self._exchange(unit, b"DO 0 0 F" if cross_check else b"DO 0 0")
            except UnitDiedError as death:
                self._bury(unit, death)
        self._finish_round(min((unit.known - 1 for unit in self._units if unit.powered), default=int(started)))

    def _finish_round(self, known: int) -> None:
        held = self._rounds.end(self._host()) if self._held_with_host else 0
        fresh, self._fresh = self._fresh, []
        for event in fresh:
            if type(event) is Observation or len(self._units) > 1:  # an input's effect may have to cross the link
                event = event._replace(uncertainty=event.uncertainty + held)
            if not any(unit.dead for unit in self._units):
                self._check_uncertainty(event.uncertainty)
            self._backlog.add([event])
        # What was held up on the link may still be on its way, so it is too soon to say that nothing came.
        if held <= self._limit or not any(unit.powered for unit in self._units):
            self._known = max(self._known, known)
        elif self._host() - self._known > _LONGEST_UNREST:
            self._check_uncertainty(held)

    def _exchange(self, unit: _ClockedUnit, body: bytes, action: Action | None = None) -> float:
        sent, requests = self._host(), unit.port.requests
        applied, _, events, more = unit.port.first_part(body)
        if applied < unit.time:
            raise ProtocolError(f"of {unit.port.name} went back from {unit.time} to {applied} ms in answer to", body)
        unit.clock.sample(sent, applied, received := self._host())
        unit.time, unit.quickest_trip = applied, min(unit.quickest_trip, received - sent)
        if more:
            unit.time, _, events = unit.port.rest(events)
        trips = unit.port.requests - requests
        self._punctuality.excuse(self._host(), trips * unit.quickest_trip + len(events) * unit.port.byte_time)
        changes, frames = unit.reader.read(events, unit.time) if events else ([], [])
        for stamp, frame in frames:
            self._carry(unit, unit.clock.host_time(stamp)[0], frame)
        self._observe(unit, [change for change in changes if change[0] < applied])
        moment, doubt = unit.clock.host_time(applied)
        stamp = self._in_order(unit, moment)
        if action is not None:
            self._fresh.append(Stimulus(stamp, ceil(doubt + abs(stamp - moment)), unit.number, action))
        self._observe(unit, [change for change in changes if change[0] >= applied])
        return moment + doubt

    def _observe(self, unit: _ClockedUnit, changes: list[Change]) -> None:
        for own_time, channel, value in changes:
            moment, doubt = unit.clock.host_time(own_time)
            stamp = self._in_order(unit, moment)
            self._fresh.append(Observation(stamp, ceil(doubt + abs(stamp - moment)), unit.number, channel, value))

    def _in_order(self, unit: _ClockedUnit, moment: float) -> int:
        """A better estimate of the clock must not put an event before one that is already dated."""
        unit.known = max(unit.known, round(moment), self._known + 1)
        return unit.known

    def _carry(self, sender: _ClockedUnit, moment: float, frame: bytes) -> None:
        for peer in self._units:
            if peer is not sender and peer.powered:
                for delay, data in self._cable.carry(frame):
                    heappush(peer.inbox, (moment + delay, next(self._order), arrival(data)))

    def _bury(self, unit: _ClockedUnit, death: UnitDiedError) -> None:
        """It died at some time after its last reply, and is dated then: what it left undone is no finding."""
        unit.powered, unit.dead = False, True
        unit.inbox.clear()
        doubt = max(ceil(self._host()) - unit.known, 0)
        self._fresh.append(Observation(self._in_order(unit, 0), doubt, unit.number, "death", Death(str(death))))

    def _check_uncertainty(self, uncertainty: float) -> None:
        if uncertainty > self._limit:
            raise BusyHostError(f"an event's time is unsure by {uncertainty:.0f} ms, and the limit is {self._limit} ms")
