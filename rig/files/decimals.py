"""Numbers as spreadsheets show them, with a decimal point or comma and perhaps with thousands set apart."""

import re
from typing import Literal

from rig.files.words import finite_number

Mark = Literal["point", "comma"]
MARKS: tuple[Mark, ...] = ("point", "comma")

_GAP = " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
_FULL_WIDTH = {ord(char) + 0xFEE0: char for char in "0123456789+-.,"}  # as East Asian keyboards type them
_GROUPED = {
    "point": re.compile(rf"[-+\N{{MINUS SIGN}}]?[1-9][0-9]{{0,2}}([,{_GAP}])[0-9]{{3}}(?:\1[0-9]{{3}})*(?:\.[0-9]*)?"),
    "comma": re.compile(rf"[-+\N{{MINUS SIGN}}]?[1-9][0-9]{{0,2}}([.{_GAP}])[0-9]{{3}}(?:\1[0-9]{{3}})*(?:,[0-9]*)?"),
}


def read_number(typed: str, mark: Mark) -> float | None:
    typed = typed if typed.isascii() else typed.translate(_FULL_WIDTH)
    if grouped := _GROUPED[mark].fullmatch(typed):
        typed = typed.replace(grouped[1], "")
    if mark == "comma":
        return None if "." in typed else finite_number(typed.replace(",", "."))
    return finite_number(typed)


def is_ambiguous(typed: str) -> bool:
    """Whether it is one number with a decimal point and another with a decimal comma, as 1,234 is."""
    by_point, by_comma = read_number(typed, "point"), read_number(typed, "comma")
    return by_point is not None and by_comma is not None and by_point != by_comma
