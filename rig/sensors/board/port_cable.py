"""The cable to a unit's test port, with its faults."""

from collections.abc import Sequence
from math import inf
from random import Random

from rig.core.errors import BenchError
from rig.core.transport import Transport
from rig.sensors.board.faults import Fault, severity_of


class FaultyCable:
    def __init__(self, transport: Transport, seed: int, faults: Sequence[Fault]) -> None:
        self._transport = transport
        self._random = Random(f"cable {seed}")
        self._noise = severity_of(faults, "noisy-cable")
        self._requests_left = min((fault.count for fault in faults if fault.name == "unplugged-cable"), default=inf)

    def open(self) -> None:
        self._transport.open()

    def send(self, data: bytes) -> None:
        self._requests_left -= 1
        if self._requests_left < 0:
            raise BenchError("the cable to the test port of console 1 was unplugged")
        self._transport.send(data)

    def receive(self, timeout: float) -> bytes:
        data = bytearray(self._transport.receive(timeout))
        if data and self._random.random() < self._noise:
            data[len(data) // 2] ^= 1
        return bytes(data)

    def close(self) -> None:
        self._transport.close()
