"""What the rig asks of an actuator, and of its entry in a bench file."""

from contextlib import AbstractContextManager
from typing import Protocol

from rig.bench.actuator.mechanism import Mechanism
from rig.core.face import Face
from rig.files.node import Node

DEFAULT_TIMEOUT = 2000  # ms


class Actuator(Protocol):
    """Each call returns once the movement is complete. A jam, like any other trouble, is a `BenchError`.

    Two threads may call it: the test's, and the one that watches the lid.
    """

    def down(self, key: int) -> None: ...

    def up(self, key: int) -> None: ...

    def turn(self, direction: int) -> None:
        """One detent: 1 is clockwise, -1 the other way."""

    def rest(self) -> None:
        """Let go of everything."""

    def lid_closed(self) -> bool: ...


class ActuatorSpec(Protocol):
    """It has touched nothing yet."""

    emulated: bool
    has_lid: bool

    def open(self, face: Face, mechanism: Mechanism) -> AbstractContextManager[Actuator]:
        """An emulated one serves `mechanism` on loopback, and reaches it as it would a real fixture."""


def read_time(node: Node | None, usual: int, most: int) -> float:
    """In seconds."""
    if node is not None and not 1 <= node.duration() <= most:
        raise node.error(f"expected a time from 1 ms to {most // 1000} s")
    return (usual if node is None else node.duration()) / 1000
