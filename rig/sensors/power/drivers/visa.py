"""One VISA connection that carries lines of text. It is the only file that knows pyvisa."""

import socket
from contextlib import suppress
from typing import Any

import pyvisa
from pyvisa import rname
from pyvisa.constants import StatusCode

from rig.core.device_thread import DeviceThread
from rig.core.errors import BenchError, InputError
from rig.files.words import printable, quoted

_LONGEST_REPLY = 8192
_LEAST_TO_OPEN = 2  # seconds


def checked_address(typed: str, usual_port: int) -> str:
    example = f"write it like TCPIP::192.168.1.50::{usual_port}::SOCKET"
    try:
        parsed = rname.parse_resource_name(typed.strip())
    except ValueError as error:
        raise InputError(f"{quoted(typed)} is not a VISA address; {example}") from error
    if isinstance(parsed, rname.TCPIPSocket) and not (parsed.port.isdecimal() and 0 < int(parsed.port) < 65536):
        raise InputError(f"{quoted(typed)} has no port from 1 to 65535; {example}")
    if "?" in typed or "*" in typed:
        raise InputError(f"{quoted(typed)} is a search pattern, and the rig never searches; {example}")
    return typed.strip()


class Connection:
    """Raises `TimeoutError` when a reply is late. For other trouble, a library may raise anything up to `Exception`.

    pyvisa-py times a read by the wall clock, which may step. So each call has a deadline of our own.
    """

    def __init__(self, address: str, timeout: float, library: str = "@py", line_ending: str = "\n") -> None:
        self._timeout, self._last_byte = timeout, line_ending[-1]
        self._thread = DeviceThread(address)
        self._resource: Any = None
        self._socket: socket.socket | None = None
        manager = _manager(library)

        def connect() -> None:
            self._resource = manager.open_resource(
                address,
                open_timeout=round(timeout * 1000),
                read_termination=self._last_byte,
                write_termination=line_ending,
            )
            self._tune_socket()

        try:
            self._thread.call(connect, max(2 * timeout, _LEAST_TO_OPEN), if_late=self.close)
        except BaseException:
            self.close()
            raise

    @property
    def is_open(self) -> bool:
        """False once other code in this process has closed the manager."""
        try:
            return self._resource.session is not None
        except pyvisa.InvalidSession:
            return False

    def write(self, message: str) -> None:
        if self._socket:  # A few short lines between replies cannot fill its buffer, so this never waits.
            self._resource.write(message)
        else:
            self._thread.call(lambda: self._resource.write(message), max(self._timeout, _LEAST_TO_OPEN))

    def query(self, message: str, timeout: float) -> str:
        def exchange() -> bytes:
            self._resource.timeout = None if self._socket else max(1, timeout * 1000)
            self._resource.write(message)
            return bytes(self._resource.read_bytes(_LONGEST_REPLY, break_on_termchar=True))

        try:
            reply = self._thread.call(exchange, timeout)
        except pyvisa.VisaIOError as error:
            if error.error_code == StatusCode.error_timeout:
                raise TimeoutError from error
            raise
        if len(reply) >= _LONGEST_REPLY:
            raise ValueError(f"its reply ran past {_LONGEST_REPLY} bytes")
        if not reply.endswith(self._last_byte.encode()):
            raise ValueError("its reply broke off")
        return reply.decode("ascii", "backslashreplace").strip()

    def close(self) -> None:
        self._thread.close()
        if self._socket:
            with suppress(OSError):  # This wakes a read that was given up, which would hold the connection open.
                self._socket.shutdown(socket.SHUT_RDWR)
        with suppress(Exception):  # A broken connection may fail to close in as many ways as it failed to work.
            self._resource.close()

    def _tune_socket(self) -> None:
        """For a raw socket under pyvisa-py, whose read ends when the socket is closed and so needs no timeout."""
        sessions = getattr(self._resource.visalib, "sessions", {})
        interface = getattr(sessions.get(self._resource.session), "interface", None)
        if isinstance(interface, socket.socket):
            self._socket = interface
            # Else a query after a write waits 40 ms. VISA has an attribute for this, which pyvisa-py 0.8 will not set.
            interface.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _manager(library: str) -> pyvisa.ResourceManager:
    """pyvisa gives the whole process one for each library, and closing it ends every session. So it is never closed."""
    try:
        return pyvisa.ResourceManager(library)
    except Exception as error:
        raise BenchError(
            f"the VISA library {quoted(library)} cannot be loaded ({printable(str(error).strip()[:200])}); install "
            "it, or correct visa in the bench file. To see those that are installed, run: pyvisa-info"
        ) from error
