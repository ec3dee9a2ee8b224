"""Multimeters."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from statistics import fmean

from rig.core.errors import InputError
from rig.sensors.power.drivers.session import DEFAULT_TIMEOUT, ScpiSession
from rig.sensors.power.interface import Meter
from rig.sensors.power.tables import CommandTable, find_table

_MOST_SAMPLES = 100
_SECONDS_A_SAMPLE = 0.05  # One cycle of 50 Hz mains, another for auto-zero, and a margin.


@contextmanager
def open_meter(model: str, address: str, timeout: float = DEFAULT_TIMEOUT, visa: str = "@py") -> Iterator[Meter]:
    """`model` is a name, or the path of a YAML table. `visa` is the library, as pyvisa names it."""
    table = find_table(model, "meter")
    with closing(ScpiSession(table, address, timeout, visa)) as session:
        yield _ScpiMeter(table, session)


class _ScpiMeter:
    def __init__(self, model: CommandTable, session: ScpiSession) -> None:
        self.identity = session.identity
        self._model, self._session = model, session

    def amps(self, up_to: float, samples: int = 1) -> float:
        return self._measure("measure amps", self._range(up_to, self._model.amps_ranges, "A"), samples)

    def volts(self, up_to: float, samples: int = 1) -> float:
        return self._measure("measure volts", self._range(up_to, self._model.volts_ranges, "V"), samples)

    def _range(self, up_to: float, ranges: tuple[float, ...], unit: str) -> float:
        """Always a fixed one: auto-ranging changes the shunt, and so the unit's voltage, in mid-test."""
        if not 0 < up_to <= ranges[-1]:
            raise InputError(f"the {self._model.name} measures up to {ranges[-1]:g} {unit}, not {up_to:g} {unit}")
        return next(top for top in ranges if top >= up_to)

    def _measure(self, entry: str, top: float, samples: int) -> float:
        if samples not in range(1, _MOST_SAMPLES + 1):
            raise InputError(f"a reading is the mean of 1 to {_MOST_SAMPLES} samples, not {samples!r}")
        # The set-up goes with every reading, so nothing done to the meter in between can change what is measured.
        commands = self._model.fill(entry, range=f"{top:g}", samples=f"{samples:g}")
        each = samples if "{samples}" in "".join(self._model.commands[entry]) else 1
        readings: list[float] = []
        while len(readings) < samples:
            (reply,) = self._session.ask(*commands, extra_time=each * _SECONDS_A_SAMPLE)
            readings += map(self._session.number, reply.split(","))
            if reply.count(",") + 1 != each:
                raise self._session.nonsense(reply)
        return fmean(readings)
