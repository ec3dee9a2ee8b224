"""Names and numbers as people type them."""

import math
import re
import shlex
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

_GAPS = re.compile(r"[\s_-]+")
_RAW_BYTE = re.compile("[\udc80-\udcff]")  # how Python holds one in a file's name
DECIMAL = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?"
_NUMBER = re.compile(DECIMAL)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The same text for every spelling that differs only in letter case, or in space, - and _."""
    return _GAPS.sub(" ", name.strip()).casefold()


def quoted(typed: str) -> str:
    """What was typed, short and harmless enough for an error message."""
    shown = typed if len(typed) <= 60 else f"{typed[:57]}..."
    return f'"{printable(shown)}"'


def printable(text: str) -> str:
    """With control characters spelt out, so that they cannot steer a terminal."""
    if type(text) is str and text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def as_unicode(name: str) -> str:
    """A file's name with any bytes that are not UTF-8, as in a Latin-1 name, spelt out."""
    return _RAW_BYTE.sub(lambda byte: f"\\x{ord(byte[0]) & 0xFF:02x}", name)


def command_line(words: Iterable[str]) -> str:
    """To paste into a shell, even if a word is a file's name that is not UTF-8."""
    return _RAW_BYTE.sub(lambda byte: f"'$'{as_unicode(byte[0])}''", shlex.join(words))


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
