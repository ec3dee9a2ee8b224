"""A unit's test port on a serial line, through pyserial."""

import errno
import os
import select
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import serial

from rig.core.errors import BenchError
from rig.drivers.port import PortLostError
from rig.drivers.serial_address import SerialAddress
from rig.files.words import printable

if sys.platform == "win32":
    _TROUBLE: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    _TROUBLE = (OSError, termios.error)

_BLOCK = 8192
_NAP = 0.01  # the longest blocking read, where there is no file to wait on
_WRITE_DEADLINE = 2
_TRY_AGAIN = 0.1


class SerialTransport:
    """The port is opened once, since opening may reset the board. `wait` is how long it may take to appear."""

    def __init__(
        self, address: SerialAddress, baud: int = 115200, *, dtr: bool = True, rts: bool = True, wait: float = 3
    ) -> None:
        self._address, self._baud, self._dtr, self._rts, self._wait = address, baud, dtr, rts, wait
        self._line: serial.Serial | None = None
        self._files: list[int] = []
        self._remote = address.port.startswith("rfc2217://")

    def open(self) -> None:
        deadline = time.monotonic() + self._wait
        while self._line is None:
            device = self._address.find(max(round(deadline - time.monotonic(), 1), 0))
            try:
                self._line = self._open(device)
            except (*_TROUBLE, ValueError) as error:
                # A port that has just appeared may be refused until the system has set it up.
                if time.monotonic() >= deadline:
                    raise BenchError(_why_not_open(device, error)) from error
                time.sleep(_TRY_AGAIN)

    def send(self, data: bytes) -> None:
        line = self._opened()
        try:
            if self._remote:
                _write_aside(line, data)
            else:
                line.write(data)
        except serial.SerialTimeoutException as error:
            raise self._lost(f"took no bytes for {_WRITE_DEADLINE} s; has its unit stopped reading?") from error
        except _TROUBLE as error:
            raise self._lost(f"is gone ({error}); was it unplugged?") from error

    def receive(self, timeout: float) -> bytes:
        line = self._opened()
        try:
            if self._files:
                return line.read(_BLOCK) if select.select(self._files, (), (), timeout)[0] else b""
            deadline = time.monotonic() + timeout
            while not (first := line.read(1)):
                if time.monotonic() >= deadline:
                    return b""
            return first + line.read(min(line.in_waiting, _BLOCK))
        except _TROUBLE as error:
            raise self._lost(f"is gone ({error}); was it unplugged?") from error

    def close(self) -> None:
        line, self._line = self._line, None
        if line is None:
            return
        with suppress(*_TROUBLE):
            if connection := _socket_of(line):
                connection.close()
                line.is_open = False  # pyserial's own close sleeps
            else:
                line.reset_output_buffer()  # or closing waits for a unit that has stopped reading
        with suppress(*_TROUBLE):
            line.close()

    def _open(self, device: str) -> serial.Serial:
        local = "://" not in device
        if local and (holders := _holders(device)):
            raise OSError(errno.EBUSY, holders)
        selectable = not self._remote and not (local and os.name == "nt")
        line: serial.Serial = serial.serial_for_url(
            device,
            self._baud,
            timeout=0 if selectable else _NAP,
            write_timeout=None if self._remote else _WRITE_DEADLINE,
            exclusive=local or None,
            do_not_open=True,
        )
        line.dtr, line.rts = self._dtr, self._rts
        if device.startswith("socket://"):  # where this reads until there is a pause, which may be never
            line.reset_input_buffer = lambda: None  # type: ignore[method-assign]
        line.open()
        self._files = [line.fileno()] if selectable else []
        if connection := _socket_of(line):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        elif local and sys.platform == "linux":
            with suppress(ValueError):  # an FTDI adapter otherwise holds each reply for 16 ms
                line.set_low_latency_mode(True)
        return line

    def _opened(self) -> serial.Serial:
        if self._line is None:
            raise BenchError(f"the port {self._address} is closed")
        return self._line

    def _lost(self, how: str) -> BenchError:
        self.close()
        return PortLostError(f"the port {self._address} {how}")


def _socket_of(line: serial.Serial) -> socket.socket | None:
    return getattr(line, "_socket", None) if str(line.port).startswith("socket://") else None


def _write_aside(line: serial.Serial, data: bytes) -> None:
    """For rfc2217://, which has no write deadline."""
    errors: list[OSError] = []

    def write() -> None:
        try:
            line.write(data)
        except OSError as error:
            errors.append(error)

    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    writer.join(_WRITE_DEADLINE)
    if writer.is_alive():
        raise serial.SerialTimeoutException
    if errors:
        raise errors[0]


def _holders(device: str) -> str:
    """The other processes that have the port open, as far as /proc tells. A lock alone would not stop a terminal."""
    target, found = os.path.realpath(device), []
    for process in Path("/proc").glob("[0-9]*"):
        files = set()
        with suppress(OSError):
            for link in (process / "fd").iterdir():
                with suppress(OSError):
                    files.add(str(link.readlink()))
            # Whoever made a pseudo-terminal may keep both ends.
            made_it = target.startswith("/dev/pts/") and files & {"/dev/ptmx", "/dev/pts/ptmx"}
            if target in files and not made_it and int(process.name) != os.getpid():
                command = (process / "cmdline").read_text(errors="replace").replace("\0", " ").strip()
                found.append(f"process {process.name} ({printable(command[:80])})")
    return " and ".join(found)


def _why_not_open(device: str, error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number in (errno.EBUSY, errno.EAGAIN) or (os.name == "nt" and "PermissionError" in str(error)):
        holder = _holders(device) or "another program, or by another unit of this bench"
        return f"the port {device} is in use by {holder}; close that first"
    if number == errno.EACCES:
        group = "that owns it"
        with suppress(OSError, KeyError):
            group = Path(device).group()
        return f"you may not open the port {device}; join the group {group}, and log in again"
    return f"cannot open the port {device}: {error}"
