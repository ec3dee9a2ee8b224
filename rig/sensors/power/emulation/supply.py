"""The Rigol DP832, the Keysight E36312A, and a made-up PS2 to try a table of one's own on.

They share no table with the drivers, so each checks the other.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from rig.core.errors import InputError
from rig.sensors.power.emulation.scpi import Handler, ScpiError, number
from rig.sensors.power.emulation.server import Server
from rig.sensors.power.interface import find_model

_NOISE_VOLTS, _NOISE_AMPS = 0.0005, 0.0002
_SWITCH_WORDS = {"ON": True, "1": True, "OFF": False, "0": False}


@dataclass
class Channel:
    most_volts: float
    most_amps: float
    limit: float
    volts: float = 0
    on: bool = False


@dataclass(frozen=True)
class _Model:
    identity: str
    channels: tuple[tuple[float, float, float], ...]  # The most volts, the most amps, and the limit at power-on.
    channel_syntax: str
    reading_style: str
    joins_commands: bool


_DP832 = _Model(
    "RIGOL TECHNOLOGIES,DP832,EMULATED,00.01.16", ((32, 3.2, 3), (32, 3.2, 3), (5.3, 3.2, 3)), "CH([123])", ".4f", False
)
_E36312A = _Model(
    "Keysight Technologies,E36312A,EMULATED,2.1.0-1.0.4-1.12",
    ((6.18, 5.15, 5), (25.75, 1.03, 1), (25.75, 1.03, 1)),
    r"\(@([123])\)",
    "+.8E",
    True,
)
_PS2 = _Model("Example,PS2,EMULATED,1.0", ((30, 3, 3), (30, 3, 3)), "", ".3f", False)
_MODELS = {"rigol-dp832": _DP832, "keysight-e36312a": _E36312A, "example-ps2": _PS2}


class EmulatedSupply(Server):
    """`load` gives the current that the unit on `channel` wants. Assign another to it for the next unit.

    A real supply's readings trail its load. To have that, assign to `shown` the load as the readings have it.
    """

    def __init__(self, model: str, load: Callable[[], float], channel: int = 1, seed: int = 0) -> None:
        self._model = find_model(model, _MODELS, "supply")
        if channel not in range(1, len(self._model.channels) + 1):
            raise InputError(f"this supply has channels 1 to {len(self._model.channels)}, not {channel!r}")
        self.load = load
        self.shown: Callable[[], float] | None = None
        self._channels = [Channel(*figures) for figures in self._model.channels]
        self.channel = self._channels[channel - 1]
        self._random = Random(f"supply {seed}")
        self._selected = self._channels[0]
        dialects = {_DP832: self._rigol_commands, _E36312A: self._keysight_commands, _PS2: self._example_commands}
        handlers = dialects[self._model]()
        super().__init__(self._model.identity, handlers, joins_commands=self._model.joins_commands)

    def volts(self) -> float:
        """What truly stands across the unit, for a meter to read."""
        return self._output(self.channel)[0]

    def amps(self) -> float:
        """What truly flows through the unit, for a meter to read."""
        return self._output(self.channel)[1]

    def _output(self, channel: Channel, load: Callable[[], float] | None = None) -> tuple[float, float]:
        """At the limit, the voltage falls as it would across a resistor."""
        if not channel.on:
            return 0, 0
        wanted = (load or self.load)() if channel is self.channel and channel.volts else 0
        if wanted > channel.limit:
            return channel.volts * channel.limit / wanted, channel.limit
        return channel.volts, wanted

    def _rigol_commands(self) -> dict[str, Handler]:
        return {
            **self._common_commands(),
            ":APPLy": self._apply,
            "[:SOURce#]:VOLTage": lambda digit, value="": self._set_volts(self._numbered(digit), value),
            "[:SOURce#]:CURRent": lambda digit, value="": self._set_limit(self._numbered(digit), value),
            "[:SOURce#]:VOLTage?": lambda digit: f"{self._numbered(digit).volts:.2f}",
            "[:SOURce#]:CURRent?": lambda digit: f"{self._numbered(digit).limit:.3f}",
            ":OUTPut[:STATe]": lambda name="", word="": self._switch(self._named(name), word),
            ":OUTPut[:STATe]?": lambda name="": "ON" if self._named(name).on else "OFF",
        }

    def _keysight_commands(self) -> dict[str, Handler]:
        return {
            **self._common_commands(),
            "[:SOURce]:VOLTage": lambda value="", name="": self._set_volts(self._named(name), value),
            "[:SOURce]:CURRent": lambda value="", name="": self._set_limit(self._named(name), value),
            "[:SOURce]:VOLTage?": lambda name="": f"{self._named(name).volts:+.8E}",
            "[:SOURce]:CURRent?": lambda name="": f"{self._named(name).limit:+.8E}",
            ":OUTPut[:STATe]": lambda word="", name="": self._switch(self._named(name), word),
            ":OUTPut[:STATe]?": lambda name="": str(int(self._named(name).on)),
        }

    def _example_commands(self) -> dict[str, Handler]:
        """As on many supplies, a channel is selected first."""

        def select(digit: str = "") -> None:
            self._selected = self._channels[round(number(digit, 1, len(self._channels))) - 1]

        return {
            **self._common_commands(),
            ":INSTrument:NSELect": select,
            ":VOLTage": lambda value="": self._set_volts(self._selected, value),
            ":CURRent": lambda value="": self._set_limit(self._selected, value),
            ":VOLTage?": lambda: f"{self._selected.volts:.3f}",
            ":CURRent?": lambda: f"{self._selected.limit:.3f}",
            ":OUTPut": lambda word="": self._switch(self._selected, word),
            ":OUTPut?": lambda: str(int(self._selected.on)),
        }

    def _common_commands(self) -> dict[str, Handler]:
        return {
            "*RST": self._reset,
            ":MEASure:VOLTage[:DC]?": lambda name="": self._measure(name, 0, _NOISE_VOLTS),
            ":MEASure:CURRent[:DC]?": lambda name="": self._measure(name, 1, _NOISE_AMPS),
        }

    def _numbered(self, digit: str) -> Channel:
        if digit not in ("", "1", "2", "3"):
            raise ScpiError(-113)
        return self._channels[int(digit or 1) - 1]

    def _named(self, name: str) -> Channel:
        match = re.fullmatch(self._model.channel_syntax, name)
        if name and not match:
            raise ScpiError(-224)
        return self._numbered(match[1]) if name and match else self._selected

    def _reset(self) -> None:
        for channel, (_, _, limit) in zip(self._channels, self._model.channels, strict=True):
            channel.on, channel.volts, channel.limit = False, 0, limit

    def _apply(self, name: str = "", volts: str = "", limit: str = "") -> None:
        self._set_volts(self._named(name), volts)
        if limit:
            self._set_limit(self._named(name), limit)

    def _set_volts(self, channel: Channel, value: str) -> None:
        channel.volts = number(value, 0, channel.most_volts)

    def _set_limit(self, channel: Channel, value: str) -> None:
        channel.limit = number(value, 0, channel.most_amps)

    def _switch(self, channel: Channel, word: str) -> None:
        if word not in _SWITCH_WORDS:
            raise ScpiError(-224)
        channel.on = _SWITCH_WORDS[word]

    def _measure(self, name: str, quantity: int, noise: float) -> str:
        value = self._output(self._named(name), self.shown)[quantity]
        return self._reading(self._random.gauss(value, noise), self._model.reading_style)
