"""The moving parts of an emulated fixture, with their faults. Both protocols' emulations work the same ones."""

from collections import deque
from collections.abc import Sequence

from rig.core.events import Input, Press, Release, Turn
from rig.sensors.board.faults import Fault


class Mechanism:
    """`moves` collects what it has done to the unit's switches. A fault sets in at its count of presses and turns."""

    def __init__(self, faults: Sequence[Fault] = ()) -> None:
        self.moves: deque[Input] = deque()
        self.held: set[int] = set()
        self.onsets = {fault.name: fault.count for fault in faults}
        self._strokes = 0

    def has(self, fault: str) -> bool:
        return fault in self.onsets and self._strokes >= self.onsets[fault]

    @property
    def lid_closed(self) -> bool:
        return not self.has("open-lid")

    def down(self, key: int) -> bool:
        """Whether it moved."""
        if moved := self._stroke(Press(key, None, switch=True)):
            self.held.add(key)
        return moved

    def up(self, key: int) -> None:
        if key in self.held:
            self.held.remove(key)
            self.moves.append(Release(key, switch=True))

    def turn(self, direction: int) -> bool:
        """Whether it moved."""
        return self._stroke(Turn(direction, switch=True))

    def rest(self) -> None:
        for key in sorted(self.held):
            self.up(key)

    def _stroke(self, move: Input) -> bool:
        self._strokes += 1
        if moved := not self.has("jammed-actuator"):
            self.moves.append(move)
        return moved
