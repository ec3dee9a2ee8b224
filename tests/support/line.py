"""The line of docs/line.md: its files as printed there, and stand-ins on loopback for all that they name."""

import re
import shutil
import subprocess
import threading
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer
from types import SimpleNamespace
from typing import Any

from rig.bench.actuator.mechanism import Mechanism
from rig.bench.actuator.serial_emulation import EmulatedSerialActuator
from rig.core.bundled import FIXTURES
from rig.core.events import Input
from rig.firmware.build import build_for_host
from rig.products.oceanbattle.face import FACE
from rig.sensors.power.emulation import EmulatedSupply
from rig.testport.actions import words
from rig.testport.lines import request
from tests.support.plant import label_printer, serving, web_server

PAGE = (Path(__file__).parents[2] / "docs/line.md").read_text("utf-8")
_B2 = 13


class Board:
    """Silent until there is a program at `flash`. It relays the test port, so as to work the switches too."""

    def __init__(self, flash: Path) -> None:
        self.dead_keys = {_B2}
        self._flash, self._firmware = flash, None
        self._lit = self._sounding = False
        self._sequence, self._unfetched, self._last = 0, b"", (b"", b"")
        self._lock = threading.Lock()

    def amps(self) -> float:
        return 0.06 + 0.69 * self._lit + 0.037 * self._sounding

    def answer(self, line: bytes) -> bytes:
        with self._lock:
            if not self._flash.exists():
                return b""
            if line != self._last[0]:  # or else it is a retry
                reply = self._ask(body := line[4:-10])
                self._lit = b" AFFFFFF" in body or (self._lit and b" A0" not in body and b"BOOT" not in body)
                self._sounding = b" Ssweep" in body or (self._sounding and b" Q" not in body and b"BOOT" not in body)
                if body.startswith(b"DO"):
                    *head, events = reply.split(b" ", 3)
                    reply, self._unfetched = b" ".join([*head, self._unfetched + events]), b""
                text = b"<" + line[1:4] + reply
                self._last = line, b"%s*%08X\n" % (text, zlib.crc32(text))
            return self._last[1]

    def append(self, move: Input) -> None:
        """The actuator has made this move. What comes of it waits for the rig's next request."""
        if getattr(move, "key", None) not in self.dead_keys:
            with self._lock:
                self._unfetched += self._ask(b"DO 0 0 " + words(move)[0]).split(b" ", 3)[3]

    def close(self) -> None:
        if self._firmware:
            self._firmware.communicate()

    def _ask(self, body: bytes) -> bytes:
        pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._firmware = self._firmware or subprocess.Popen([self._flash], **pipes)
        self._sequence = (self._sequence + 1) % 256
        self._firmware.stdin.write(request(self._sequence, body))
        self._firmware.stdin.flush()
        return self._firmware.stdout.readline()[4:-10]


class _TestPort(StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self) -> None:
        server: Any = self.server
        with suppress(OSError):
            for line in self.rfile:
                self.wfile.write(server.board.answer(line))


@contextmanager
def stand_in_line(folder: Path) -> Iterator[SimpleNamespace]:
    """Commands are to be run in `folder`."""
    with ExitStack() as stack:
        board, mechanism = stack.enter_context(closing(Board(folder / "board-flash"))), Mechanism()
        (folder / "board-flash").unlink(missing_ok=True)
        port: Any = ThreadingTCPServer(("127.0.0.1", 0), _TestPort)
        port.board = mechanism.moves = board
        stack.enter_context(serving(port))
        actuator = stack.enter_context(closing(EmulatedSerialActuator(FACE, mechanism)))
        supply = stack.enter_context(EmulatedSupply("example-ps2", board.amps))
        gate, printer = stack.enter_context(web_server()), stack.enter_context(label_printer())
        gate.replies["OB-000002"] = b'{"allow": false, "reason": "it has not been to station 3"}'
        addresses = {
            "socket://127.0.0.1:7001": f"socket://127.0.0.1:{port.server_address[1]}",
            "socket://127.0.0.1:7002": actuator.port,
            "TCPIP::127.0.0.1::7003::SOCKET": supply.address,
            "http://127.0.0.1:7004/may-test": gate.url,
            "socket://127.0.0.1:7005": printer.url,
        }
        for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
            for printed, actual in addresses.items():
                text = text.replace(printed, actual)
            (folder / name).write_text(text, "utf-8")
        shutil.copy(FIXTURES / "instruments/example-supply.yaml", folder)
        shutil.copy(build_for_host("oceanbattle").program, folder / "console.elf")
        yield SimpleNamespace(board=board, supply=supply, printer=printer)
