"""What passed on the test port during a check.

The rig is deterministic. So a mutant that gives the same replies to the same requests passes that check too, and
piping the requests to it costs a small part of playing them.
"""

import io
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from rig.core.errors import BenchError
from rig.drivers.process import ProcessTransport
from rig.mutation.builder import capped

_CHUNK = 1 << 16


class TranscriptRecorder:
    """A console's process, as a transport that keeps its bytes. After any `trouble` it is not started again."""

    def __init__(self, command: Sequence[str], patience: float) -> None:
        self._command, self._transport = command, ProcessTransport(command, patience)
        self.sent, self.received = bytearray(), bytearray()
        self.trouble: BenchError | None = None

    def had_no_more_to_say(self) -> bool:
        """Whether a silence was the unit's own, and not a busy machine's. It is asked again, with no deadline."""
        with tempfile.TemporaryFile() as requests:
            requests.write(self.sent)
            requests.seek(0)
            return _answers(self._command, requests, io.BytesIO(self.received))

    def open(self) -> None:
        if self.trouble:
            raise self.trouble
        self._transport.open()

    def send(self, data: bytes) -> None:
        self.sent += data
        self._transport.send(data)

    def receive(self, timeout: float) -> bytes:
        try:
            data = self._transport.receive(timeout)
        except BenchError as error:
            self.trouble = error
            raise
        self.received += data
        return data

    def close(self) -> None:
        self._transport.close()


class Transcript:
    """Each unit's part starts with HELLO, so one process can take them in turn."""

    def __init__(self, folder: Path, number: int) -> None:
        self._requests, self._replies = folder / f"{number}.requests", folder / f"{number}.replies"

    def save(self, recorders: Sequence[TranscriptRecorder]) -> None:
        self._requests.write_bytes(b"".join(each.sent for each in recorders))
        self._replies.write_bytes(b"".join(each.received for each in recorders))

    def is_repeated_by(self, program: Path) -> bool:
        with self._requests.open("rb") as requests, self._replies.open("rb") as replies:
            return _answers(capped(program), requests, replies)


def _answers(command: Sequence[str], requests: IO[bytes], replies: IO[bytes]) -> bool:
    with subprocess.Popen(command, stdin=requests, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as unit:
        assert unit.stdout is not None
        try:
            while (part := unit.stdout.read(_CHUNK)) == replies.read(_CHUNK):
                if not part:
                    return unit.wait() == 0
            return False
        finally:
            unit.kill()
