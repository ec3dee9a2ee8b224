"""What a unit keeps from the factory, and its maker's own commands, through its test port."""

from rig.core.errors import BenchError, UnsupportedError
from rig.core.transport import UnitDiedError
from rig.drivers.port import Port
from rig.files.words import quoted
from rig.testport import provisioning
from rig.testport.replies import ProtocolError

SERIAL = "serial"  # the name under which a unit keeps its serial number


class UnitMemory:
    """The port has been greeted."""

    def __init__(self, port: Port) -> None:
        self._port = port

    @property
    def serial(self) -> str:
        """Empty if the unit has none, or nowhere to keep one."""
        return self.read(SERIAL) if "store" in self._port.features else ""

    def read(self, name: str) -> str:
        """Empty if nothing is stored under that name."""
        reply = self._ask("store", provisioning.get(name))
        if (text := provisioning.text_of(reply)) is None:
            raise ProtocolError(f"of {self._port.name} answered GET {name} with", reply)
        return text

    def write(self, name: str, text: str) -> bool:
        """False if the unit says that it could not."""
        reply = self._ask("store", provisioning.put(name, text))
        if reply not in (b"OK", b"ERR state"):
            raise ProtocolError(f"of {self._port.name} answered SET {name} with", reply)
        return reply == b"OK"

    def call(self, command: str, seconds: float = 0) -> str:
        reply = self._ask("call", provisioning.call(command), seconds)
        if (text := provisioning.text_of(reply)) is None:
            said = quoted(reply.decode(errors="replace"))
            raise BenchError(f"{self._port.name} did not take the command {quoted(command)}: it answered {said}")
        return text

    def _ask(self, feature: str, request: bytes, seconds: float = 0) -> bytes:
        if feature not in self._port.features:
            raise UnsupportedError(f"this needs the feature {feature}, which the test port of {self._port.name} lacks")
        try:
            return self._port.ask(request, seconds)
        except UnitDiedError as death:
            raise BenchError(f"{self._port.name} stopped at {request.split()[0].decode()}: {death}") from None
