"""Multimeters."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from statistics import fmean

from rig.core.errors import InputError
from rig.sensors.power.drivers.session import DEFAULT_TIMEOUT, Model, ScpiSession
from rig.sensors.power.interface import Meter, find_model

_MOST_SAMPLES = 100
_SECONDS_A_SAMPLE = 0.05  # One cycle of 50 Hz mains, another for auto-zero, and a margin.


@dataclass(frozen=True)
class MeterModel(Model):
    amps_ranges: tuple[float, ...]
    volts_ranges: tuple[float, ...]


METERS = {
    "keysight-34461a": MeterModel(
        name="Keysight 34461A",
        answers_as=("34461A",),
        port=5025,
        joins_commands=True,
        amps_ranges=(0.0001, 0.001, 0.01, 0.1, 1, 3),  # Its 10 A range is on another terminal.
        volts_ranges=(0.1, 1, 10, 100, 1000),
    ),
}


@contextmanager
def open_meter(model: str, address: str, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Meter]:
    found = find_model(model, METERS, "meter")
    with closing(ScpiSession(found, address, timeout)) as session:
        yield _ScpiMeter(found, session)


class _ScpiMeter:
    def __init__(self, model: MeterModel, session: ScpiSession) -> None:
        self.identity = session.identity
        self._model, self._session = model, session

    def amps(self, up_to: float, samples: int = 1) -> float:
        return self._measure("CURR", self._range(up_to, self._model.amps_ranges, "A"), samples)

    def volts(self, up_to: float, samples: int = 1) -> float:
        return self._measure("VOLT", self._range(up_to, self._model.volts_ranges, "V"), samples)

    def _range(self, up_to: float, ranges: tuple[float, ...], unit: str) -> float:
        """Always a fixed one: auto-ranging changes the shunt, and so the unit's voltage, in mid-test."""
        if not 0 < up_to <= ranges[-1]:
            raise InputError(f"the {self._model.name} measures up to {ranges[-1]:g} {unit}, not {up_to:g} {unit}")
        return next(top for top in ranges if top >= up_to)

    def _measure(self, function: str, top: float, samples: int) -> float:
        if samples not in range(1, _MOST_SAMPLES + 1):
            raise InputError(f"a reading is the mean of 1 to {_MOST_SAMPLES} samples, not {samples!r}")
        # The set-up goes with every reading, so nothing done to the meter in between can change what is measured.
        (reply,) = self._session.ask(
            f":CONF:{function}:DC {top:g}",
            f":{function}:DC:NPLC 1",
            f":SAMP:COUN {samples:g}",
            ":READ?",
            extra_time=samples * _SECONDS_A_SAMPLE,
        )
        readings = [self._session.number(reading) for reading in reply.split(",")]
        if len(readings) != samples:
            raise self._session.nonsense(reply)
        return fmean(readings)
