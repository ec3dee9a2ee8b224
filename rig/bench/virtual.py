"""Units on one virtual clock. The rig carries the link, and always runs the unit whose turn is next in time."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count

from rig.bench.cable import Cable
from rig.core.bench import BenchInfo, Capability
from rig.core.errors import BenchError
from rig.core.events import NEVER, Action, Death, Event, InstallClip, LinkCondition, Observation, Power, Press, Stimulus
from rig.core.transport import UnitDiedError
from rig.drivers.port import Port
from rig.testport.actions import arrival, typed, words
from rig.testport.replies import EventReader, ProtocolError

_SHARED_FEATURES: tuple[Capability, ...] = ("seed", "clips", "test", "switches")
_MOST_IN_FLIGHT = 5000  # frames; far more than a cable could carry
_FULL_FRAME_EVERY = 256  # requests
_COMMANDS = (Power, InstallClip)
_new = tuple.__new__  # A named tuple's own constructor takes three times as long.


class _Unit:
    """`inbox` is a heap of the words to send, by time. `now`, `wake` and `epoch` are on the bench's clock."""

    def __init__(self, number: int, port: Port) -> None:
        self.number, self.port = number, port
        self.greeting = port.hello()
        self.reader = EventReader(self.greeting.lights)
        self.inbox: list[tuple[int, int, bytes]] = []
        self.powered = self.dead = False
        self.epoch = self.now = self.requests = 0
        self.wake = self.due = NEVER

    def stop(self) -> None:
        self.powered, self.wake, self.due = False, NEVER, NEVER
        self.inbox.clear()


class VirtualBench:
    def __init__(self, name: str, ports: Sequence[Port], *, emulated: bool = True) -> None:
        self._units = [_Unit(number, port) for number, port in enumerate(ports)]
        self._others = self._units[1:]
        self.greetings = [unit.greeting for unit in self._units]
        features = frozenset.intersection(*(greeting.features for greeting in self.greetings))
        if "virtual" not in features or (len(ports) > 1 and "tunnel" not in features):
            raise BenchError("a virtual clock needs units with the feature virtual, and two units need tunnel too")
        self._link = b"tunnel" if "tunnel" in features else b"wire"
        self._types = len(ports) == 1 and features >= {"typing", "seed"}  # a crash is located by playing again
        capabilities: list[Capability] = ["virtual", *(each for each in _SHARED_FEATURES if each in features)]
        if len(ports) > 1:
            capabilities.append("link-faults")
        builds = tuple(greeting.build for greeting in self.greetings)
        self.info = BenchInfo(name, builds, frozenset(capabilities), emulated)
        self.now = self.horizon = 0
        self._cable = Cable(0)
        self._events: list[Event] = []
        self._observed = False  # whether any of those is an observation
        self._order = count()

    def reset(self, seed: int) -> None:
        self.now = self.horizon = 0
        self._cable, self._events, self._observed = Cable(seed), [], False
        for unit in self._units:
            unit.stop()
            unit.dead, unit.requests = False, 0
            try:
                unit.port.hello()
            except UnitDiedError:  # while nobody was watching
                unit.port.hello()
            unit.port.command(b"HALT")

    def act(self, unit: int, action: Action) -> None:
        target, now = self._units[unit], self.now
        if target.due <= now or isinstance(action, _COMMANDS):
            self._catch_up()
        self._events.append(_new(Stimulus, (now, 0, unit, action)))
        if isinstance(action, _COMMANDS):
            try:
                self._command(target, action)
            except UnitDiedError as death:
                self._bury(target, death)
        elif isinstance(action, LinkCondition):
            self._cable.condition = action
        elif target.powered:
            for word in words(action):
                self._post(target, now, word)

    def run(self, until: int) -> list[Event]:
        stop = self.now if self._observed or until < self.now else until
        while True:
            unit, limit = self._units[0], stop
            for other in self._others:
                if other.due < unit.due:
                    unit, other = other, unit
                if other.due < limit:
                    limit = other.due
            if unit.due > stop or unit.due == NEVER:
                break
            if (observed_at := self._step(unit, limit)) is not None:
                stop = observed_at
        self.now = self.horizon = stop
        events, self._events, self._observed = self._events, [], False
        return events

    def type_keys(self, presses: Sequence[Press], at: int, gap: int, until: int) -> list[Event]:
        unit = self._units[0]
        if not (self._types and unit.powered) or unit.due <= at or self._events:
            return []
        first, last = at - unit.epoch, until - unit.epoch
        self._exchange(unit, typed(presses, gap, first, last), first, last)
        seen, self._events, self._observed = self._events, [], False
        self.now = self.horizon = unit.now
        events: list[Event] = []
        for press in presses[: ((seen[0].time if seen else unit.now) - at) // gap + 1]:
            events.append(_new(Stimulus, (at, 0, 0, press)))
            at += gap
        return events + seen

    def frames_sent(self, unit: int) -> int:
        return self._cable.sent[unit]

    def close(self) -> None:
        for unit in self._units:
            unit.port.transport.close()

    def _catch_up(self) -> None:
        """Carry out the actions that are still waiting, so that what each one caused is seen by itself."""
        self._events = self.run(self.now)
        self._observed = Observation in map(type, self._events)

    def _command(self, unit: _Unit, action: Power | InstallClip) -> None:
        if unit.dead:
            unit.dead = False
            unit.port.hello()
        if isinstance(action, InstallClip):
            unit.port.command(b"CLIP %s %d" % (action.clip.encode(), action.length))
            return
        unit.stop()
        if not action.on:
            unit.port.command(b"HALT")
            return
        unit.powered, unit.epoch, unit.reader = True, self.now, EventReader(unit.greeting.lights)
        mode = b"test" if action.test_mode else b"game"
        self._exchange(unit, b"BOOT %d virtual %s %s" % (action.seed, self._link, mode), 0, 0)

    def _post(self, unit: _Unit, time: int, word: bytes) -> None:
        heappush(unit.inbox, (time, next(self._order), word))
        if time < unit.due:
            unit.due = time

    def _step(self, unit: _Unit, limit: int) -> int | None:
        """Run one unit from its due time to `limit` at most. Returns the time of what it showed, if anything."""
        at, inbox, word = unit.due, unit.inbox, b""
        if inbox and inbox[0][0] == at:
            word = b" " + heappop(inbox)[2]
        if inbox and inbox[0][0] <= limit:
            limit = at if inbox[0][0] == at else inbox[0][0] - 1
        unit.requests += 1
        if not unit.requests % _FULL_FRAME_EVERY:
            word += b" F"
        first, last = at - unit.epoch, limit - unit.epoch
        try:
            return self._exchange(unit, b"DO %d %d%s" % (first, last, word), first, last)
        except UnitDiedError as death:
            return self._bury(unit, death, at)

    def _exchange(self, unit: _Unit, body: bytes, first: int, last: int) -> int | None:
        now, wake, events, more = unit.port.first_part(body)
        if more:
            now, wake, events = unit.port.rest(events)
        if not first <= now <= last or wake <= now:
            raise ProtocolError(f"of {unit.port.name} gave the times {now} and {wake} in answer to", body)
        epoch, inbox = unit.epoch, unit.inbox
        wake = wake + epoch if wake + epoch < NEVER else NEVER
        unit.now, unit.wake, unit.due = now + epoch, wake, inbox[0][0] if inbox and inbox[0][0] < wake else wake
        if not events:
            return None
        changes, frames = unit.reader.read(events, now)
        for time, frame in frames:
            self._cable.sent[unit.number] += 1
            for peer in self._units:
                if peer is not unit and peer.powered:
                    for delay, data in self._cable.carry(frame, unit.number):
                        self._post(peer, epoch + time + delay, arrival(data))
                    if len(peer.inbox) > _MOST_IN_FLIGHT:
                        peer.inbox.clear()
                        peer.due = peer.wake
                        raise UnitDiedError(f"it floods the link: over {_MOST_IN_FLIGHT:,} frames are on their way")
        if not changes:
            return None
        for time, channel, value in changes:
            self._events.append(_new(Observation, (epoch + time, 0, unit.number, channel, value, "reported")))
        self._observed = True
        return epoch + now

    def _bury(self, unit: _Unit, death: UnitDiedError, time: int | None = None) -> int:
        time = self.now if time is None else time
        unit.stop()
        unit.dead = self._observed = True
        self._events.append(Observation(time, 0, unit.number, "death", Death(str(death))))
        return time
