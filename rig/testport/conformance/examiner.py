"""A strict host. Unlike the rig's own, it never asks twice, and it takes nothing on trust."""

import time
from collections.abc import Callable
from typing import NamedTuple

from rig.core.errors import BenchError
from rig.core.events import Value
from rig.core.transport import Transport
from rig.testport.actions import APPLIED
from rig.testport.lines import MAX_REPLY, parse_reply, request
from rig.testport.replies import EventReader, ProtocolError, parse_greeting

_PATIENCE = 3
_MOST_PARTS = 1000
_MOST_STEPS = 5000


class BreachError(Exception):
    """The port broke the rule under test."""


class Status(NamedTuple):
    now: int
    wake: int
    events: bytes


class Rule(NamedTuple):
    name: str
    text: str
    needs: tuple[str, ...]
    test: Callable[["Examiner"], None]


def rule(name: str, text: str, *needs: str) -> Callable[[Callable[["Examiner"], None]], Rule]:
    """`needs` are the unit's features, or "clock" for either clock, or "lights"."""
    return lambda test: Rule(name, text, needs, test)


def insist(holds: object, otherwise: str) -> None:
    if not holds:
        raise BreachError(otherwise)


def shown(data: bytes) -> str:
    return ascii(data[:70])[1:]


class Examiner:
    """`seen` and `frames` hold what the unit has reported since `BOOT`, with the times."""

    def __init__(self, transport: Transport, *, real_time: bool) -> None:
        self._transport, self._received = transport, b""
        self.sequence = 0x40
        self.hello()
        self.features = set(self.greeting.features) - (set() if real_time else {"real"})
        self.clock = "virtual" if "virtual" in self.features else "real"
        self.features |= {"clock"} if self.clock in self.features else set()
        self.features |= {"lights"} if self.greeting.lights else set()
        self._begin()

    def hello(self, limit: int = MAX_REPLY) -> None:
        """Replies that an earlier rule left unread are passed over."""
        self.limit = MAX_REPLY
        self._transport.send(self.line(f"HELLO {limit}"))
        for _ in range(_MOST_PARTS):
            if (reply := parse_reply(self._read())) is None or reply[0] == self.sequence:
                break
        insist(reply, "the answer to HELLO fails its check")
        assert reply is not None
        try:
            self.greeting, self.limit = parse_greeting(reply[1]), limit
        except ProtocolError as error:
            raise BreachError(str(error)) from None

    def line(self, body: str, step: int = 1) -> bytes:
        self.sequence = (self.sequence + step) & 0xFF
        return request(self.sequence, body.encode())

    def exchange(self, data: bytes, sequence: int | None = None) -> bytes:
        """The body of the reply, which must have this sequence number, or else the last one used."""
        self._transport.send(data)
        line = self._read()
        insist(len(line) < self.limit, f"a reply has {len(line) + 1} bytes, though HELLO allowed {self.limit}")
        if (reply := parse_reply(line)) is None:
            raise BreachError(f"the reply {shown(line)} fails its check")
        wanted = self.sequence if sequence is None else sequence
        insist(reply[0] == wanted, f"{shown(data)} was answered with {shown(line)}, not numbered {wanted:02X}")
        insist(reply[1].isascii() and reply[1].decode().isprintable(), f"{shown(line)} is not printable ASCII")
        return reply[1]

    def ask(self, body: str) -> bytes:
        return self.exchange(self.line(body))

    def expect(self, body: str, wanted: str) -> None:
        reply = self.ask(body)
        insist(reply == wanted.encode(), f"{body[:50]!r} was answered with {shown(reply)}, not {wanted!r}")

    def status(self, body: str) -> Status:
        events, reply = b"", self.ask(body)
        for _ in range(_MOST_PARTS):
            fields = reply.split(b" ", 3)
            sound = len(fields) == 4 and fields[0] in (b"OK", b"MORE") and fields[1].isdigit() and fields[2].isdigit()
            insist(sound, f"{body!r} was answered with {shown(reply)}, which is no status")
            events += fields[3]
            if fields[0] == b"OK":
                return self._take(Status(int(fields[1]), int(fields[2]), events))
            reply = self.ask("MORE")
        raise BreachError(f"the events of {body!r} never end")

    def boot(self, mode: str = "game", *, seed: int = 1, link: str = "wire", clock: str = "") -> Status:
        self.clock = clock or self.clock
        self._begin()
        return self.status(f"BOOT {seed} {self.clock} {link} {mode}")

    def do(self, actions: str = "") -> str:
        """The request that applies these actions now."""
        now = self.last.now if self.clock == "virtual" else 0
        return f"DO {now} {now} {actions}".rstrip()

    def act(self, actions: str = "") -> list[Value]:
        """What these actions showed at once."""
        before = len(self.seen)
        self.status(self.do(actions))
        return [value for _, value in self.seen[before:]]

    def wait(self, duration: int) -> None:
        end = self.last.now + duration
        for _ in range(_MOST_STEPS):
            if self.last.now >= end:
                return
            if self.clock == "virtual":
                self.status(f"DO {min(self.last.wake, end)} {end}")
            else:
                time.sleep(0.005)
                self.status("DO 0 0")
        raise BreachError(f"the unit's time stands at {self.last.now} ms")

    def _begin(self) -> None:
        self._reader, self.last = EventReader(self.greeting.lights), Status(0, 1, b"")
        self.seen: list[tuple[int, Value]] = []
        self.frames: list[bytes] = []

    def _take(self, status: Status) -> Status:
        insist(status.wake > status.now, f"the wake time {status.wake} is not later than the time, {status.now}")
        insist(status.now >= self.last.now, f"the time went back from {self.last.now} to {status.now}")
        self.last = status
        if status.events:
            try:
                changes, frames = self._reader.read(APPLIED.sub(b"", status.events), status.now)
            except ProtocolError as error:
                raise BreachError(str(error)) from None
            self.seen += [(when, value) for when, _, value in changes]
            self.frames += [frame for _, frame in frames]
        return status

    def _read(self) -> bytes:
        deadline = time.monotonic() + _PATIENCE
        while (left := deadline - time.monotonic()) > 0:
            line, end, rest = self._received.partition(b"\n")
            if not end:
                self._received = line[-2 * MAX_REPLY :] + self._transport.receive(left)
                continue
            self._received = rest
            if b"<" in line:
                return line[line.rindex(b"<") :].removesuffix(b"\r")
        raise BenchError(f"no reply came within {_PATIENCE} s")
