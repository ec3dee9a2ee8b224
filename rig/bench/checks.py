"""What `rig doctor` says of one part of a bench."""

from typing import NamedTuple


class Check(NamedTuple):
    """`found` is what was seen, good or bad. `mend` says what to do about it, if `found` does not."""

    part: str
    ok: bool
    found: str
    mend: str = ""
