"""An actuator whose driver is a plug-in. Whatever it raises, and a call that overruns, is the bench's trouble."""

from collections.abc import Iterator
from contextlib import contextmanager

from rig.bench.actuator.interface import Actuator
from rig.bench.actuator.mechanism import Mechanism
from rig.core.face import Face
from rig.drivers.plugins import GuardedDevice, read_plugin
from rig.files.node import Node
from rig.sensors.sensed import milliseconds

GROUP = "rig.actuators"


class PluggedActuatorSpec:
    emulated = False

    def __init__(self, entry: Node) -> None:
        self._plugin, fields = read_plugin(entry, "actuator", GROUP, optional=["lid"])
        self.has_lid = "lid" in fields and fields["lid"].boolean()

    @contextmanager
    def open(self, face: Face, mechanism: Mechanism) -> Iterator[Actuator]:
        with self._plugin.open(milliseconds) as guarded:
            yield _PluggedActuator(guarded, face)


class _PluggedActuator:
    def __init__(self, guarded: GuardedDevice, face: Face) -> None:
        self._guarded, self._device, self._face = guarded, guarded.device, face

    def down(self, key: int) -> None:
        self._move(f"press {self._face.keys[key].name}", "down", key)

    def up(self, key: int) -> None:
        self._move(f"let go of {self._face.keys[key].name}", "up", key)

    def turn(self, direction: int) -> None:
        self._move("turn the dial", "turn", direction)

    def rest(self) -> None:
        self._move("let go", "rest")

    def lid_closed(self) -> bool:
        closed = self._guarded.call("read the lid", lambda: self._device.lid_closed())
        if not isinstance(closed, bool):
            raise self._guarded.nonsense(closed, "True or False")
        return closed

    def _move(self, what: str, method: str, *arguments: int) -> None:
        # A slow driver may press after the rig has given up.
        self._guarded.call(what, lambda: getattr(self._device, method)(*arguments), if_late=lambda: self._device.rest())
