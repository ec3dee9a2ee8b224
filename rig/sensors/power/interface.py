"""What the rig asks of a power supply and a meter. All values are in volts and amperes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from rig.core.errors import BenchError, InputError, suggest
from rig.core.signals import always

_Model = TypeVar("_Model")


class InvalidReadingError(BenchError):
    """An instrument gave an overload, a NaN or no number at all. There is no value to hold against a limit."""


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


def find_model(typed: str, models: Mapping[str, _Model], kind: str) -> _Model:
    """Look up a name such as `rigol-dp832`, in any letter case and spacing, with or without the maker."""
    for name, model in models.items():
        maker, _, number = name.partition("-")
        if re.sub(r"[\s_-]", "", typed).casefold() in (maker + number, number):
            return model
    raise InputError(f"no {kind} is called {typed!r}; {suggest(typed, models)}")
