"""A byte stream to one unit's test port."""

from typing import Protocol


class UnitDiedError(Exception):
    """The firmware crashed, hung or restarted. Unlike a `BenchError`, this is the unit's fault."""


class Transport(Protocol):
    """Trouble with the stream is a `BenchError`. One that can tell that the firmware died raises `UnitDiedError`."""

    def open(self) -> None:
        """Make the stream ready, if it is not: at first, and after the unit has died."""

    def send(self, data: bytes) -> None: ...

    def receive(self, timeout: float) -> bytes:
        """Whatever has arrived, as soon as there is any, or nothing after `timeout` seconds."""

    def close(self) -> None: ...
