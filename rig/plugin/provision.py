"""The fixture `provision`."""

from rig.bench.memory import UnitMemory
from rig.core.errors import BenchError
from rig.core.measurements import Failure, as_number
from rig.plugin.measure import Measure


class Provision:
    """Gives console 1 what it is to keep."""

    def __init__(self, memory: UnitMemory, measure: Measure) -> None:
        self._memory, self._measure = memory, measure

    def write(self, name: str, value: float | str) -> None:
        """Store it as text and read it back. The record keeps what came back, and any difference fails the unit."""
        text = value if isinstance(value, str) else str(as_number(value, f'"{name}"'))
        if text in ("nan", "inf", "-inf") and not isinstance(value, str):
            raise BenchError(f"{name} was {text}, which no unit should keep")
        if not self._memory.write(name, text):
            self._measure.add(Failure("memory", f"it would not store its {name}", "", "memory.refused", {"name": name}))
        self._measure.exactly(f"stored {name}", self._memory.read(name), text, "memory")

    def read(self, name: str) -> str:
        """Empty if the unit holds nothing of that name."""
        return self._memory.read(name)

    def send(self, command: str, seconds: float = 3) -> str:
        """A command of the maker's own, and the unit's reply, for which it has this long."""
        return self._memory.call(command, seconds)
