"""What `rig doctor` says of one part of a bench."""

from collections.abc import Callable
from typing import NamedTuple

from rig.core.errors import RigError


class Diagnosis(NamedTuple):
    """`found` is what was seen, good or bad. `mend` says what to do about it, if `found` does not."""

    part: str
    ok: bool
    found: str
    mend: str = ""
    blames_unit: bool = False


def attempt(part: str, look: Callable[[], str]) -> Diagnosis:
    """The rig's errors say how to mend what is wrong."""
    try:
        return Diagnosis(part, True, look())
    except RigError as error:
        return Diagnosis(part, False, str(error))
