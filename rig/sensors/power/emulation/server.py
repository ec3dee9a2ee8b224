"""An instrument's network side: a socket on loopback, and the ways in which it can be broken.

No fault waits on a clock. A late reply is held until the next message comes, which is when it does its harm.
"""

import math
import selectors
import socket
import struct
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from rig.core.errors import InputError, suggest
from rig.sensors.power.emulation.scpi import Handler, Interpreter

FAULTS = {
    "silent": "obeys commands, but never answers",
    "late-reply": "answers only once the next message has come",
    "split-reply": "sends half of a reply, and the rest once the next message has come",
    "wrong-model": "gives another model's name in its identity",
    "overload": "reads 9.9E37, with an empty error queue",
    "not-a-number": "reads 9.91E37, which is SCPI's NaN",
    "dropped-connection": "resets the connection instead of obeying",
}

_LONGEST_MESSAGE = 4096


@dataclass
class _Client:
    connection: socket.socket
    received: bytes = b""
    withheld: bytes = b""


class Server:
    """Listens from its creation until `close`. `messages` holds the latest that it was sent."""

    def __init__(self, identity: str, handlers: Mapping[str, Handler], *, joins_commands: bool) -> None:
        self.identity = identity
        self.messages: deque[str] = deque(maxlen=200)
        self._interpreter = Interpreter({"*IDN?": self._identify, **handlers}, joins_commands=joins_commands)
        self._fault: str | None = None
        self._times_left = 0.0
        self._lock = threading.RLock()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"TCPIP::127.0.0.1::{self._listener.getsockname()[1]}::SOCKET"
        self._stop_sender, self._stop_receiver = socket.socketpair()
        self._thread = threading.Thread(target=self._serve, name=self.address, daemon=True)
        self._thread.start()

    def fail(self, fault: str, times: int | None = None) -> None:
        """Have this fault the next `times` that it can show, or else until `mend`."""
        if fault not in FAULTS:
            raise InputError(f"an instrument has no fault {fault!r}; {suggest(fault, FAULTS)}")
        with self._lock:
            self._fault, self._times_left = fault, math.inf if times is None else times

    def mend(self) -> None:
        with self._lock:
            self._fault = None

    def close(self) -> None:
        self._stop_sender.close()
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _shows(self, fault: str) -> bool:
        if self._fault != fault or self._times_left <= 0:
            return False
        self._times_left -= 1
        return True

    def _reading(self, value: float, style: str) -> str:
        if self._shows("not-a-number") or math.isnan(value):
            return "+9.91000000E+37"
        if self._shows("overload") or math.isinf(value):
            return f"{math.copysign(9.9e37, value):+.8E}"
        return format(value, style)

    def _identify(self) -> str:
        maker, model, rest = self.identity.split(",", 2)
        return f"{maker},{'XY1000' if self._shows('wrong-model') else model},{rest}"

    def _serve(self) -> None:
        with selectors.DefaultSelector() as selector:
            selector.register(self._listener, selectors.EVENT_READ)
            selector.register(self._stop_receiver, selectors.EVENT_READ)
            try:
                while self._serve_once(selector):
                    pass
            finally:
                for key in selector.get_map().values():
                    if key.data:
                        _reset(key.data.connection)
                self._listener.close()
                self._stop_receiver.close()

    def _serve_once(self, selector: selectors.BaseSelector) -> bool:
        for key, _ in selector.select():
            if key.fileobj is self._stop_receiver:
                return False
            if key.fileobj is self._listener:
                connection, _ = self._listener.accept()
                connection.settimeout(1)  # A client that stops reading must not stall the others.
                selector.register(connection, selectors.EVENT_READ, _Client(connection))
                continue
            try:
                self._receive(key.data)
            except OSError:
                selector.unregister(key.fileobj)
                _reset(key.data.connection)
        return True

    def _receive(self, client: _Client) -> None:
        data = client.connection.recv(_LONGEST_MESSAGE)
        *lines, client.received = (client.received + data).split(b"\n")
        if not data or len(client.received) > _LONGEST_MESSAGE:
            raise ConnectionResetError
        for line in lines:
            if message := line.decode("ascii", "replace").strip():
                with self._lock:
                    self._answer(client, message)

    def _answer(self, client: _Client, message: str) -> None:
        if self._shows("dropped-connection"):
            raise ConnectionResetError
        self.messages.append(message)
        text = self._interpreter.run(message)
        reply = b"" if text is None or self._shows("silent") else f"{text}\n".encode()
        sent_now = len(reply)
        if reply and self._shows("late-reply"):
            sent_now = 0
        elif reply and self._shows("split-reply"):
            sent_now //= 2
        due, client.withheld = client.withheld + reply[:sent_now], reply[sent_now:]
        client.connection.sendall(due)


def _reset(connection: socket.socket) -> None:
    """After an orderly close, pyvisa-py would spin until its timeout. It notices a reset at once."""
    with connection, suppress(OSError):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
