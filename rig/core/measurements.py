"""Readings, the limits that they are held to, and the faults that a factory step finds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from numbers import Integral, Real
from typing import Any

from rig.core.errors import InputError

# SCPI instruments answer ±9.9E37 for an overload and 9.91E37 for "not a number". The margin covers float32 rounding.
_OVERLOAD, _SCPI_CODES = 9.8e37, (9.9e37, 9.91e37)
_MOST_BITS = 1000  # so that statistics can take any integer as a float


class Verdict(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    INVALID = "INVALID"
    UNSET = "UNSET"


def as_number(value: Any, what: str) -> float:
    """An integer stays one, whatever its type, since a float would round a 64-bit id. Bytes are not read as digits."""
    if type(value) is float:
        return value
    kind = getattr(getattr(value, "dtype", None), "kind", None) if getattr(value, "size", 0) == 1 else None  # numpy
    if kind in ("b", "i", "u") or isinstance(value, Integral):
        whole = int(value)
    elif kind == "f" or isinstance(value, Real | Decimal):
        if isinstance(value, float) or kind or not math.isfinite(value) or value != int(value):
            return float(value)
        whole = int(value)
    else:
        raise InputError(f"{what} must be a number or a text, not {type(value).__name__}")
    if whole.bit_length() > _MOST_BITS:
        raise InputError(f"{what} has over {_MOST_BITS} bits; give it as a text")
    return whole


def figure(number: float) -> str:
    return str(number) if isinstance(number, int) else f"{number:.10g}"


@dataclass(frozen=True, slots=True)
class Limits:
    """Inclusive bounds on a number, or the text that is expected. With none, any valid reading passes."""

    low: float | None = None
    high: float | None = None
    equals: str | None = None

    def __post_init__(self) -> None:
        for side in ("low", "high"):
            if (bound := getattr(self, side)) is None:
                continue
            if isinstance(bound, str | bytes) or self.equals is not None:
                raise InputError(f"limits are finite numbers or one text, not {self!r}")
            object.__setattr__(self, side, number := as_number(bound, "a limit"))
            if not math.isfinite(number):
                raise InputError(f"limits are finite numbers or one text, not {self!r}")
        if self.low is not None and self.high is not None and self.low > self.high:
            raise InputError(f"the low limit {self.low} is above the high limit {self.high}")

    def __str__(self) -> str:
        if self.equals is not None:
            return f'"{self.equals}"'
        if self.low is None:
            return "any value" if self.high is None else f"at most {figure(self.high)}"
        if self.high is None:
            return f"at least {figure(self.low)}"
        return figure(self.low) if self.low == self.high else f"{figure(self.low)} to {figure(self.high)}"

    @property
    def bounded(self) -> bool:
        """Whether any valid reading could fail."""
        return (self.low, self.high, self.equals) != (None, None, None)

    def judge(self, value: float | str | None) -> Verdict:
        if value is None:
            return Verdict.UNSET
        if isinstance(value, str):
            if self.low is not None or self.high is not None:
                return Verdict.INVALID
            return Verdict.PASS if self.equals in (None, value) else Verdict.FAIL
        # A 128-bit id may be larger than an overload. The comparison is written so that NaN is not valid.
        valid = float(abs(value)) not in _SCPI_CODES if isinstance(value, int) else abs(value) < _OVERLOAD
        if self.equals is not None or not valid:
            return Verdict.INVALID
        within = (self.low is None or value >= self.low) and (self.high is None or value <= self.high)
        return Verdict.PASS if within else Verdict.FAIL


@dataclass(frozen=True, slots=True)
class Measurement:
    """A reading with the limits in force. `part` and `key` say what is at fault if it fails; `None` is unset."""

    name: str
    value: float | str | None = None
    unit: str = ""
    limits: Limits = Limits()
    part: str = ""
    key: str = ""
    verdict: Verdict = field(init=False)

    def __post_init__(self) -> None:
        if self.value is not None and type(self.value) is not float and not isinstance(self.value, str):
            object.__setattr__(self, "value", as_number(self.value, f'"{self.name}"'))
        object.__setattr__(self, "verdict", self.limits.judge(self.value))

    def __str__(self) -> str:
        return f"{self.name} was {self.reading}, expected {self.limits}"

    @property
    def reading(self) -> str:
        if self.value is None:
            return "unset"
        return f'"{self.value}"' if isinstance(self.value, str) else f"{figure(self.value)} {self.unit}".rstrip()


@dataclass(frozen=True, slots=True)
class Failure:
    """`part` is such as "LED" or "speaker", and is what the Pareto chart counts. `key` is a place, such as "C7".

    `message` is in English. Where the rig wrote it, `kind` and `values` say the same, for a page in another language.
    """

    part: str
    message: str
    key: str = ""
    kind: str = ""
    values: Mapping[str, float | str] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return f"{self.part} {self.key}: {self.message}" if self.key else f"{self.part}: {self.message}"
