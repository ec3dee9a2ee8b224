"""The Keysight 34461A, for DC volts and DC amps."""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from rig.sensors.power.emulation.scpi import Handler, number
from rig.sensors.power.emulation.server import Server
from rig.sensors.power.interface import find_model

_IDENTITIES = {"keysight-34461a": "Keysight Technologies,34461A,EMULATED,A.03.01-02.40-03.01-00.52-01-01"}
_RANGES = {"CURR": (1e-4, 1e-3, 1e-2, 0.1, 1.0, 3.0), "VOLT": (0.1, 1.0, 10.0, 100.0, 1000.0)}
_OVER_RANGE = 1.2  # On all but the highest range.
_NOISE = 5e-6  # As a share of the range.


class EmulatedMeter(Server):
    """`amps` and `volts` give what is at its terminals: pass the methods of an `EmulatedSupply`."""

    def __init__(
        self, model: str, amps: Callable[[], float], volts: Callable[[], float] = lambda: 0, seed: int = 0
    ) -> None:
        identity = find_model(model, _IDENTITIES, "meter")
        self.amps, self.volts = amps, volts
        self._random = Random(f"meter {seed}")
        self._configure("VOLT")
        handlers: dict[str, Handler] = {
            "*RST": partial(self._configure, "VOLT"),
            ":SAMPle:COUNt": self._set_samples,
            ":READ?": self._read,
        }
        for function, header in (("CURR", "CURRent"), ("VOLT", "VOLTage")):
            handlers[f":CONFigure:{header}[:DC]"] = partial(self._configure, function)
            handlers[f":MEASure:{header}[:DC]?"] = partial(self._measure, function)
            handlers[f"[:SENSe]:{header}[:DC]:NPLC"] = self._check_integration_time
        super().__init__(identity, handlers, joins_commands=True)

    def _configure(self, function: str, up_to: str = "AUTO") -> None:
        """As on the real meter, this resets the rest of the set-up, and so does `MEAS?`."""
        ranges = _RANGES[function]
        if up_to not in ("AUTO", "DEF"):
            wanted = number(up_to, 0, ranges[-1])
            ranges = (next(top for top in ranges if top >= wanted),)
        self._function, self._ranges, self._samples = function, ranges, 1

    def _measure(self, function: str, up_to: str = "AUTO") -> str:
        self._configure(function, up_to)
        return self._read()

    def _set_samples(self, count: str = "") -> None:
        self._samples = round(number(count, 1, 10_000))

    def _check_integration_time(self, cycles: str = "") -> None:
        number(cycles, 0.02, 100)

    def _read(self) -> str:
        return ",".join(self._reading(self._sample(), "+.8E") for _ in range(self._samples))

    def _sample(self) -> float:
        value = self.amps() if self._function == "CURR" else self.volts()
        for top in self._ranges:
            if abs(value) <= min(top * _OVER_RANGE, _RANGES[self._function][-1]):
                return self._random.gauss(value, top * _NOISE)
        return value * math.inf
