"""Names and numbers as people type them."""

import math
import re
from decimal import Decimal

_GAPS = re.compile(r"[\s_-]+")
DECIMAL = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?"
_NUMBER = re.compile(DECIMAL)


def fold(name: str) -> str:
    """The same text for every spelling that differs only in letter case, or in space, - and _."""
    return _GAPS.sub(" ", name.strip()).casefold()


def quoted(typed: str) -> str:
    """What was typed, short and harmless enough for an error message."""
    shown = typed if len(typed) <= 60 else f"{typed[:57]}..."
    return f'"{printable(shown)}"'


def printable(text: str) -> str:
    """With control characters spelt out, so that they cannot steer a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def finite_number(typed: str) -> float | None:
    """Stricter than `float`, which also takes nan, inf, 1_0 and the digits of other scripts."""
    typed = typed.strip().replace("\N{MINUS SIGN}", "-")
    if _NUMBER.fullmatch(typed) and math.isfinite(value := float(typed)):
        return value
    return None


def exact_number(typed: str) -> float | None:
    """As `finite_number`, but a whole number is an integer with every digit that was typed."""
    if (value := finite_number(typed)) is None or not value.is_integer():
        return value
    exact = Decimal(typed.strip().replace("\N{MINUS SIGN}", "-"))
    return int(exact) if exact == int(exact) else value
