"""The fixture's end of the serial protocol, on loopback."""

import socket
import threading
from contextlib import suppress

from rig.bench.actuator.mechanism import Mechanism
from rig.core.face import Face


class EmulatedSerialActuator:
    """It serves one connection after another at `port`, until `close`."""

    def __init__(self, face: Face, mechanism: Mechanism) -> None:
        self._face, self._mechanism = face, mechanism
        self._keys = {str(key.number) for key in face.keys}
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._address = self._listener.getsockname()
        self.port = f"socket://127.0.0.1:{self._address[1]}"
        self._closed = False
        threading.Thread(target=self._serve, name=self.port, daemon=True).start()

    def close(self) -> None:
        self._closed = True
        with suppress(OSError):
            socket.create_connection(self._address).close()  # wakes the thread

    def _serve(self) -> None:
        with self._listener:
            while not self._closed:
                with suppress(OSError), self._listener.accept()[0] as connection, connection.makefile("rb") as lines:
                    withheld = b""
                    for line in lines:
                        reply = self._reply(line.decode("ascii", "replace").split())
                        if self._mechanism.has("unplugged-actuator"):
                            break
                        if self._mechanism.has("slow-actuator"):  # no fault waits on a clock
                            reply, withheld = withheld, reply
                        connection.sendall(reply)

    def _reply(self, order: list[str]) -> bytes:
        if not order:
            return b""
        word, *results = self._obey(order)
        if self._mechanism.has("garbled-actuator"):
            order = order[::-1] if len(order) > 1 else ["?"]
        return b"" if self._mechanism.has("silent-actuator") else f"{' '.join([word, *order, *results])}\r\n".encode()

    def _obey(self, order: list[str]) -> list[str]:
        mechanism = self._mechanism
        match order:
            case ["HELLO"]:
                return ["OK", "1", str(len(self._keys)), str(int(self._face.dial is not None))]
            case ["DOWN", key] if key in self._keys:
                return ["OK" if mechanism.down(int(key)) else "JAM"]
            case ["TURN", "1" | "-1" as direction]:
                return ["OK" if mechanism.turn(int(direction)) else "JAM"]
            case ["UP", key] if key in self._keys:
                mechanism.up(int(key))
            case ["REST"]:
                mechanism.rest()
            case ["LID"]:
                return ["OK", "CLOSED" if mechanism.lid_closed else "OPEN"]
            case _:
                return ["ERR"]
        return ["OK"]
