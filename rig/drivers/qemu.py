"""An image on a QEMU machine. Its first UART is the test port, reached through pyserial, and its second the link."""

import re
import shutil
import subprocess
import threading
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue

from rig.core.errors import BenchError
from rig.drivers import tether
from rig.drivers.port import PortLostError
from rig.drivers.serial_address import SerialAddress
from rig.drivers.serial_port import SerialTransport
from rig.files.words import printable

_START_DEADLINE = 30
# QEMU picks a free port, says which, and waits. So no other program can take the port in between.
_LISTEN = "host=127.0.0.1,port=0,server=on,wait=on,nodelay=on"
_WAITING = re.compile(r"waiting for connection on: \S*?127\.0\.0\.1:([0-9]+)")


@dataclass(frozen=True)
class Machine:
    """`name` may carry QEMU's properties after a comma. If `arguments` hold {image}, it is they that load it."""

    name: str = "mps2-an385"
    program: str = "qemu-system-arm"
    arguments: tuple[str, ...] = ()

    @property
    def board(self) -> str:
        return self.name.partition(",")[0]

    @property
    def is_the_rigs(self) -> bool:
        """Whether the rig can build an image for it."""
        return self.board == Machine.name

    def loading(self, image: Path) -> list[str]:
        words = [word.replace("{image}", str(image)) for word in self.arguments]
        return words if any("{image}" in word for word in self.arguments) else [*words, "-kernel", str(image)]


class Wire:
    """The cable between two machines. The first to start listens on `port`, and boots once the second is there."""

    def __init__(self) -> None:
        self.port: int | None = None
        self.ends = 0


def find_qemu(name: str) -> str:
    if program := shutil.which(name):
        return program
    raise BenchError(f"{printable(name)} is not on the PATH; install QEMU (on Debian: apt install {printable(name)})")


def qemu_version(machine: Machine) -> str:
    def ask(*words: str) -> str:
        command = [find_qemu(machine.program), *words]
        try:
            return subprocess.check_output(command, text=True, errors="replace", timeout=_START_DEADLINE)
        except (OSError, subprocess.SubprocessError) as error:
            raise BenchError(f"QEMU does not run ({error}); install it again") from error

    if machine.board not in re.findall(r"^\S+", ask("-machine", "help"), re.MULTILINE):
        raise BenchError(
            f"this QEMU lacks the machine {printable(machine.board)}; mend its name, or install a full build"
        )
    return ask("--version").partition("\n")[0]


class QemuTransport:
    def __init__(self, image: Path, wire: Wire | None = None, machine: Machine | None = None) -> None:
        self._image, self._wire, self._machine = image, wire, machine or Machine()
        self._guard: subprocess.Popen[bytes] | None = None
        self._serial = SerialTransport(SerialAddress())
        self._said: deque[str] = deque(maxlen=3)

    def open(self) -> None:
        if self._guard is not None:
            return
        wire = self._wire
        if wire and wire.ends == 2:
            raise BenchError("QEMU has stopped, and the link between the two machines cannot be made again")
        link = "null,id=link"
        if wire:
            wire.ends += 1
            link = "socket,id=link," + (f"host=127.0.0.1,port={wire.port},nodelay=on" if wire.port else _LISTEN)
        command = [find_qemu(self._machine.program), "-machine", self._machine.name]
        command += ["-nodefaults", "-nic", "none", "-display", "none"]
        # A UART holds one byte. A multiplexer queues more behind it, once it has no escape character.
        command += ["-chardev", f"socket,id=port,{_LISTEN},mux=on", "-chardev", f"{link},mux=on", "-echr", "256"]
        command += ["-serial", "chardev:port", "-serial", "chardev:link", *self._machine.loading(self._image)]
        self._guard = tether.start(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        ports: SimpleQueue[int | None] = SimpleQueue()
        self._listener = threading.Thread(target=self._listen, args=(self._guard, ports), daemon=True)
        self._listener.start()
        self._serial = SerialTransport(SerialAddress(f"socket://127.0.0.1:{self._next(ports)}"))
        self._serial.open()
        if wire and not wire.port:
            wire.port = self._next(ports)

    def send(self, data: bytes) -> None:
        try:
            self._serial.send(data)
        except BenchError as error:
            raise self._stopped() from error

    def receive(self, timeout: float) -> bytes:
        try:
            return self._serial.receive(timeout)
        except BenchError as error:
            raise self._stopped() from error

    def close(self) -> None:
        guard, self._guard = self._guard, None
        if guard is not None:
            tether.stop(guard)
            self._serial.close()
            self._listener.join(1)

    def _listen(self, guard: "subprocess.Popen[bytes]", ports: "SimpleQueue[int | None]") -> None:
        assert guard.stderr is not None
        with guard.stderr:
            for line in (raw.decode(errors="replace").strip() for raw in guard.stderr):
                if waiting := _WAITING.search(line):
                    ports.put(int(waiting[1]))
                elif "qemu" in line and "warning" not in line:
                    self._said.append(line[:200])
        ports.put(None)

    def _next(self, ports: "SimpleQueue[int | None]") -> int:
        try:
            if port := ports.get(timeout=_START_DEADLINE):
                return port
        except Empty:
            self._said.append(f"it did not start within {_START_DEADLINE} s")
        raise self._stopped()

    def _stopped(self) -> BenchError:
        self.close()
        return PortLostError(f"QEMU has stopped, so its port is gone: {'; '.join(self._said) or 'was it killed?'}")
