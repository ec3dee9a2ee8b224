"""What passed on the test port during a check.

The rig is deterministic. So a mutant that gives the same replies to the same requests passes that check too, and
piping the requests to it costs a small part of playing them.
"""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from rig.core.transport import Transport
from rig.mutation.workshop import capped

_CHUNK = 1 << 16


class Recorder:
    """A transport that keeps the bytes of another."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self.sent, self.received = bytearray(), bytearray()

    def open(self) -> None:
        self._transport.open()

    def send(self, data: bytes) -> None:
        self.sent += data
        self._transport.send(data)

    def receive(self, timeout: float) -> bytes:
        data = self._transport.receive(timeout)
        self.received += data
        return data

    def close(self) -> None:
        self._transport.close()


class Transcript:
    """Each unit's part starts with HELLO, so one process can take them in turn."""

    def __init__(self, folder: Path, number: int) -> None:
        self._requests, self._replies = folder / f"{number}.requests", folder / f"{number}.replies"

    def save(self, recorders: Sequence[Recorder]) -> None:
        self._requests.write_bytes(b"".join(each.sent for each in recorders))
        self._replies.write_bytes(b"".join(each.received for each in recorders))

    def is_repeated_by(self, program: Path) -> bool:
        with (
            self._requests.open("rb") as requests,
            self._replies.open("rb") as replies,
            subprocess.Popen(
                capped(program), stdin=requests, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            ) as unit,
        ):
            assert unit.stdout is not None
            try:
                while (part := unit.stdout.read(_CHUNK)) == replies.read(_CHUNK):
                    if not part:
                        return unit.wait() == 0
                return False
            finally:
                unit.kill()
