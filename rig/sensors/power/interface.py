"""What the rig asks of a power supply and a meter. All values are in volts and amperes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from rig.core.errors import BenchError, InputError, suggest
from rig.core.signals import always

_Model = TypeVar("_Model")

LARGEST_READING = 1e30  # SCPI writes an overload as 9.9E37, and NaN as 9.91E37.
# How far a sound supply's reading may be from its setting: a share, plus an offset.
_ACCURACY, _VOLTS_OFFSET, _AMPS_OFFSET = 0.01, 0.05, 0.01


class InvalidReadingError(BenchError):
    """An instrument gave an overload, a NaN or no number at all. There is no value to hold against a limit."""


class UnsettledError(BenchError):
    """A supply's voltage is not at its setting. Soon after a change, that may only be an old reading."""


class Identity(NamedTuple):
    """An instrument's answer to `*IDN?`, for the record."""

    maker: str
    model: str
    serial: str
    firmware: str

    def __str__(self) -> str:
        return ",".join(self)


class Output(NamedTuple):
    """What a supply measures at its terminals. While `limited`, the load wants more than `amps`."""

    volts: float
    amps: float
    limited: bool


class Supply(Protocol):
    """One channel of a power supply. Trouble is a `BenchError`, and every number returned is a real reading."""

    @property
    def identity(self) -> Identity: ...

    def on(self, volts: float, limit: float) -> None:
        """Set the current limit and the voltage, and only then switch on."""

    def off(self) -> None:
        """Return only once the output is known to be off."""

    def read(self) -> Output: ...


class Meter(Protocol):
    """A DC meter. Each reading is the mean of `samples`, on a fixed range that reaches `up_to`."""

    @property
    def identity(self) -> Identity: ...

    def amps(self, up_to: float, samples: int = 1) -> float: ...

    def volts(self, up_to: float, samples: int = 1) -> float: ...


@contextmanager
def powered(supply: Supply, volts: float, limit: float) -> Iterator[None]:
    """The output is on in this block, and goes off on every way out of it."""
    with always(supply.off):
        supply.on(volts, limit)
        yield


def checked_output(name: str, volts: float, amps: float, set_volts: float, limit: float) -> Output:
    """Whether the limit is acting comes from the readings, because supplies' status bits differ and are ill told."""
    slack = set_volts * _ACCURACY + _VOLTS_OFFSET
    sagged = volts < set_volts - slack
    limited = amps >= limit * (1 - _ACCURACY) - (_AMPS_OFFSET if sagged else 0)
    if volts > set_volts + slack or (sagged and not limited):
        raise UnsettledError(
            f"{name} is set to {set_volts:g} V but gives {volts:g} V at {amps:g} A; let it settle "
            "before a reading, and check its sense leads and that nobody turned its knobs"
        )
    return Output(volts, amps, limited)


def find_model(typed: str, models: Mapping[str, _Model], kind: str) -> _Model:
    """Look up a name such as `rigol-dp832`, in any letter case and spacing, with or without the maker."""
    for name, model in models.items():
        maker, _, number = name.partition("-")
        if re.sub(r"[\s_-]", "", typed).casefold() in (maker + number, number):
            return model
    raise InputError(f"no {kind} is called {typed!r}; {suggest(typed, models)}")
