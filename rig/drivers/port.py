"""The host's end of the test port: one request at a time, sent again until its reply arrives whole."""

from time import monotonic

from rig.core.errors import BenchError
from rig.core.transport import Transport, UnitDiedError
from rig.testport.lines import MAX_REPLY, VERSION, ReplyReader, request
from rig.testport.replies import Greeting, ProtocolError, parse_greeting, parse_version

_MOST_EVENT_BYTES = 1 << 20
_SHORTEST_PART = 64  # a reply that says MORE is full, and none is limited to under 128 bytes

Status = tuple[int, int, bytes]  # the unit's time, its next wake, and its events


class PortLostError(BenchError):
    """The port has gone, so a run should end, and not wait for it to come back."""


class Port:
    """A request is sent again after `retry` seconds, and given up after `patience` seconds.

    The first `HELLO` has `boot` seconds at least, since opening a port may have reset the board.
    """

    def __init__(
        self,
        transport: Transport,
        name: str,
        *,
        limit: int = MAX_REPLY,
        retry: float = 0.25,
        patience: float = 3,
        boot: float = 0,
        baud: int = 0,
    ) -> None:
        self.transport, self.name = transport, name
        self.requests = self.retries = 0
        self.features: frozenset[str] = frozenset()  # as of the last `hello`
        self.byte_time = 10_000 / baud if baud else 0  # ms
        self._limit, self._retry, self._patience, self._boot = limit, retry, patience, boot
        self._reader = ReplyReader()
        self._sequence = 0
        self._heard = False

    def hello(self) -> Greeting:
        """Open a session, which also puts back the unit's own clips."""
        self.transport.open()
        patience, self._boot = max(self._patience, self._boot), 0
        reply = self.ask(b"HELLO %d" % self._limit, patience)
        self._reader.log = b""
        if (version := parse_version(reply)) != VERSION:
            older = "the rig" if version > VERSION else "its firmware's test port"
            raise BenchError(f"{self.name} speaks version {version} of the test port, not {VERSION}; update {older}")
        greeting = parse_greeting(reply)
        self.features = greeting.features
        return greeting

    def command(self, body: bytes) -> None:
        if (reply := self.ask(body)) != b"OK":
            raise self.refusal(body, reply)

    def status(self, body: bytes) -> Status:
        now, wake, events, more = self.first_part(body)
        return self.rest(events) if more else (now, wake, events)

    def first_part(self, body: bytes) -> tuple[int, int, bytes, bool]:
        """A status, and whether its events go on."""
        reply = self.ask(body)
        try:
            word, now, wake, part = reply.split(b" ", 3)
            if word == b"OK" or (word == b"MORE" and part):
                return int(now), int(wake), part, word != b"OK"
        except ValueError:
            pass
        raise self.refusal(body, reply)

    def rest(self, start: bytes) -> Status:
        """The whole status, of whose events `start` has come."""
        events, cost, deadline = bytearray(start), 0, monotonic() + 4 * self._patience
        while cost <= _MOST_EVENT_BYTES and monotonic() < deadline:
            now, wake, part, more = self.first_part(b"MORE")
            events += part
            if not more:
                return now, wake, bytes(events)
            cost += max(len(part), _SHORTEST_PART)
        raise ProtocolError(f"of {self.name} sent events without end", start)

    def ask(self, body: bytes, patience: float = 0) -> bytes:
        self.requests += 1
        sequence = self.requests & 0xFF
        line, began = request(sequence, body), monotonic()
        self.transport.send(line)
        data = self.transport.receive(self._retry)
        reply = self._reader.only(data, sequence)
        if reply is not None and reply != b"NAK":
            return reply
        self._sequence, self._heard = sequence, False
        patience, sent = patience or self._patience, began
        while (reply := self._reply(data, sent + self._retry)) is None:
            self.retries += 1
            if (sent := monotonic()) >= began + patience:
                raise self._silence(body, patience)
            self.transport.send(line)
            data = self.transport.receive(self._retry)
        return reply

    def _silence(self, body: bytes, patience: float) -> BenchError:
        why = "only noise came; check the baud rate and the cable"
        if not self._heard:
            why = "nothing came; check its power, its cable and that its firmware has the test port"
        return BenchError(f"{self.name} did not answer {body.split()[0].decode()} within {patience:g} s: {why}")

    def _reply(self, data: bytes, deadline: float) -> bytes | None:
        """None if the request must be sent again. Late replies to earlier requests are passed over."""
        while data:
            damaged = False
            for reply in self._reader.feed(data):
                if reply is None or reply[1] == b"NAK":
                    damaged = True
                elif reply[0] == self._sequence:
                    return reply[1]
            self._heard = True
            if damaged or (timeout := deadline - monotonic()) <= 0:
                break
            data = self.transport.receive(timeout)
        return None

    def refusal(self, body: bytes, reply: bytes) -> Exception:
        if reply == b"ERR session":
            log = self._reader.log
            return UnitDiedError("it restarted by itself" + (f", and last logged {ascii(log)[1:]}" if log else ""))
        return ProtocolError(f"of {self.name} answered {body[:40].decode()!r} with", reply)
