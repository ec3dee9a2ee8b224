"""The host's end of the test port: one request at a time, sent again until its reply arrives whole."""

from time import monotonic

from rig.core.errors import BenchError
from rig.core.transport import Transport, UnitDiedError
from rig.testport.lines import MAX_REPLY, VERSION, ReplyReader, request
from rig.testport.replies import Greeting, ProtocolError, parse_greeting

_MOST_EVENT_BYTES = 1 << 20

Status = tuple[int, int, bytes]  # the unit's time, its next wake, and its events


class Port:
    """A request is sent again after `retry` seconds, and given up after `patience` seconds."""

    def __init__(
        self, transport: Transport, name: str, *, limit: int = MAX_REPLY, retry: float = 0.25, patience: float = 4
    ) -> None:
        self.transport, self.name = transport, name
        self._limit, self._retry, self._patience = limit, retry, patience
        self._reader = ReplyReader()
        self._sequence = 0

    def hello(self) -> Greeting:
        """Open a session, which also puts back the unit's own clips."""
        self.transport.open()
        greeting = parse_greeting(self.ask(b"HELLO %d" % self._limit))
        if greeting.version != VERSION:
            raise BenchError(f"{self.name} speaks version {greeting.version} of the test port, and this rig {VERSION}")
        return greeting

    def command(self, body: bytes) -> None:
        if (reply := self.ask(body)) != b"OK":
            raise self._refusal(body, reply)

    def status(self, body: bytes) -> Status:
        events = b""
        while True:
            reply = self.ask(body)
            try:
                word, now, wake, part = reply.split(b" ", 3)
                events += part
                if word == b"OK":
                    return int(now), int(wake), events
            except ValueError:
                raise self._refusal(body, reply) from None
            if word != b"MORE" or not part:
                raise self._refusal(body, reply)
            if len(events) > _MOST_EVENT_BYTES:
                raise ProtocolError(f"of {self.name} sent events without end", part)
            body = b"MORE"

    def ask(self, body: bytes) -> bytes:
        self._sequence = (self._sequence + 1) & 0xFF
        line = request(self._sequence, body)
        now = monotonic()
        deadline = now + self._patience
        while now < deadline:
            self.transport.send(line)
            if (reply := self._reply(now + self._retry)) is not None:
                return reply
            now = monotonic()
        raise BenchError(f"{self.name} gave no sound reply to {body.split()[0].decode()} within {self._patience:g} s")

    def _reply(self, deadline: float) -> bytes | None:
        """None if the request must be sent again. Late replies to earlier requests are passed over."""
        timeout = self._retry
        while timeout > 0:
            damaged = False
            for reply in self._reader.feed(self.transport.receive(timeout)):
                if reply is None or reply[1] == b"NAK":
                    damaged = True
                elif reply[0] == self._sequence:
                    return reply[1]
            if damaged:
                break
            timeout = deadline - monotonic()
        return None

    def _refusal(self, body: bytes, reply: bytes) -> Exception:
        if reply == b"ERR session":
            return UnitDiedError("it restarted by itself")
        return ProtocolError(f"of {self.name} answered {body[:40].decode()!r} with", reply)
