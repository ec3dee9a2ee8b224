"""One unit on its own clock, as both real-time benches reach it. Times are ms, and the unit's own unless said."""

import re
from collections.abc import Callable
from heapq import heappush
from itertools import count
from typing import NamedTuple

from rig.core.transport import UnitDiedError
from rig.drivers.port import Port
from rig.testport.actions import APPLIED, arrival
from rig.testport.replies import Change, EventReader, LinkFrame, ProtocolError

_MOST_IN_FLIGHT = 5000  # frames; far more than a cable could carry
_FULL_FRAME_EVERY = 2000  # polls


class Report(NamedTuple):
    """What one request brought. It was sent and answered at these times of the host's, and carried out at `time`.

    In `changes`, a plain number is the time at which the next input that was sent ahead was applied. `traffic` is
    how long the bytes were on the line, and `trips` how many requests it took to fetch them.
    """

    sent: float
    time: int
    received: float
    changes: list[Change | int]
    frames: list[LinkFrame]
    trips: int
    traffic: float


class OwnClockUnit:
    """`inbox` is a heap of the link's frames on their way to it, by the bench's time."""

    def __init__(self, number: int, port: Port, host: Callable[[], float]) -> None:
        self.number, self.port, self._host = number, port, host
        self.greeting = port.hello()
        self.powered = self.playing = self.dead = False
        self.inbox: list[tuple[float, int, bytes]] = []
        self.time = 0  # at its last reply
        self._reader = EventReader(self.greeting.lights)
        self._order, self._polls = count(), count(1)

    def reset(self) -> None:
        self.dead = False
        self.stop()
        self.port.hello()
        self.port.command(b"HALT")

    def revive(self) -> None:
        if self.dead:
            self.dead = False
            self.port.hello()

    def stop(self) -> None:
        self.powered = self.playing = False
        self.inbox.clear()

    def boot(self, seed: int, clock: bytes, *, tunnel: bool, test_mode: bool) -> Report:
        self.stop()
        self.powered, self.playing = True, not test_mode
        self.time, self._reader = 0, EventReader(self.greeting.lights)
        link, mode = b"tunnel" if tunnel else b"wire", b"test" if test_mode else b"game"
        return self.ask(b"BOOT %d %s %s %s" % (seed, clock, link, mode))

    def poll(self, until: int = 0) -> Report:
        cross_check = b"" if next(self._polls) % _FULL_FRAME_EVERY else b" F"
        return self.ask(b"DO 0 %d%s" % (until, cross_check))

    def ask(self, body: bytes) -> Report:
        port = self.port
        sent, requests = self._host(), port.requests
        time, _, events, more = port.first_part(body)
        received = self._host()
        if time < self.time:
            raise ProtocolError(f"of {port.name} went back from {self.time} to {time} ms in answer to", body)
        self.time = time
        if more:
            self.time, _, events = port.rest(events)
        return Report(sent, time, received, *self._read(events), port.requests - requests, len(events) * port.byte_time)

    def clock(self) -> tuple[int, int]:
        """The ms that its timer has counted since `BOOT`, held or not, and the longest step of its firmware."""
        reply = self.port.ask(b"CLOCK")
        if not (match := re.fullmatch(rb"OK ([0-9]{1,10}) ([0-9]{1,10})", reply)):
            raise self.port.refusal(b"CLOCK", reply)
        return int(match[1]), int(match[2])

    def receive(self, arrivals: list[tuple[int, bytes]], sent: float) -> None:
        """A flood is the death of the sender."""
        for delay, data in arrivals:
            heappush(self.inbox, (sent + delay, next(self._order), arrival(data)))
        if len(self.inbox) > _MOST_IN_FLIGHT:
            self.inbox.clear()
            raise UnitDiedError(f"it floods the link: over {_MOST_IN_FLIGHT:,} frames are on their way")

    def _read(self, events: bytes) -> tuple[list[Change | int], list[LinkFrame]]:
        changes: list[Change | int] = []
        frames: list[LinkFrame] = []
        first, *later = APPLIED.split(events)
        for applied, part in ((b"", first), *zip(later[::2], later[1::2], strict=True)):
            if applied:
                changes.append(int(applied))
            if applied or part:
                seen, sent = self._reader.read(b"|@" + applied + part if applied else part, self.time)
                changes += seen
                frames += sent
        return changes, frames
