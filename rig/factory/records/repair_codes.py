"""The kind of a repair, which the Pareto chart counts."""

from collections.abc import Collection

from rig.core.errors import InputError, suggest
from rig.files.words import quoted

_LONGEST = 40


def repair_code(typed: str, codes: Collection[str] = ()) -> str:
    """If the line has a list of `codes` it is one of them, in any letter case."""
    code = " ".join(typed.split())
    if not 0 < len(code) <= _LONGEST or not code.isprintable():
        raise InputError(f"a repair's code is 1 to {_LONGEST} characters, such as LED-REPLACED")
    listed = {each.casefold(): each for each in codes}
    if listed and code.casefold() not in listed:
        raise InputError(f"this line has no repair code {quoted(code)}; {suggest(code, codes)}")
    return listed.get(code.casefold(), code)
