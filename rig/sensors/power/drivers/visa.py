"""One VISA connection that carries lines of text. It is the only file that knows pyvisa."""

import socket
import time
from contextlib import suppress
from typing import Any

import pyvisa
from pyvisa import rname
from pyvisa.constants import StatusCode

from rig.core.errors import InputError
from rig.files.words import quoted

_LONGEST_REPLY = 8192
_CHUNK = 128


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
    """Raises `TimeoutError` when a reply is late. For other trouble, pyvisa-py raises anything up to `Exception`."""

    def __init__(self, address: str, timeout: float) -> None:
        # pyvisa gives the whole process one manager, and closing it ends every session. So it is never closed here.
        self._resource: Any = pyvisa.ResourceManager("@py").open_resource(
            address, open_timeout=round(timeout * 1000), read_termination="\n", write_termination="\n"
        )
        self._send_without_delay()

    @property
    def is_open(self) -> bool:
        """False once other code in this process has closed the manager."""
        try:
            return self._resource.session is not None
        except pyvisa.InvalidSession:
            return False

    def write(self, message: str) -> None:
        self._resource.write(message)

    def query(self, message: str, timeout: float) -> str:
        self.write(message)
        deadline = time.monotonic() + timeout
        reply = b""
        # In chunks, because pyvisa-py looks at its timeout only while nothing comes.
        while not reply.endswith(b"\n"):
            if len(reply) > _LONGEST_REPLY:
                raise ValueError(f"its reply ran past {_LONGEST_REPLY} bytes")
            if (remaining := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self._resource.timeout = max(1, remaining * 1000)
            try:
                reply += self._resource.read_bytes(_CHUNK, break_on_termchar=True)
            except pyvisa.VisaIOError as error:
                if error.error_code == StatusCode.error_timeout:
                    raise TimeoutError from error
                raise
        return reply.decode("ascii", "backslashreplace").strip()

    def close(self) -> None:
        with suppress(Exception):  # A broken connection may fail to close in as many ways as it failed to work.
            self._resource.close()

    def _send_without_delay(self) -> None:
        """Else a query that follows a write waits 40 ms for the write's acknowledgement.

        VISA has an attribute for this, but pyvisa-py 0.8 refuses to set it.
        """
        interface = self._resource.visalib.sessions[self._resource.session].interface
        if isinstance(interface, socket.socket):
            interface.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
