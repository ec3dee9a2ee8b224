"""What to mark on the picture of a unit. Every fault has a place: a key, the screen, or a tag for a part inside."""

from collections.abc import Sequence
from typing import NamedTuple

from rig.core.face import Face
from rig.factory.records.results import Failure

_INSIDE = ("speaker", "supply", "clock", "link", "firmware")
_MOST_TAGS = 10


class Marks(NamedTuple):
    """`tags` says of each part that has no place on the face whether it is at fault."""

    keys: set[str]
    screen: bool
    tags: dict[str, bool]


def marks(face: Face, failures: Sequence[Failure]) -> Marks:
    names = {key.name for key in face.keys}
    keys = {each.key for each in failures} & names
    placed = {each.part for each in failures if each.key in names}
    parts = dict.fromkeys(each.part for each in failures if each.part not in placed)
    if face.dial is not None and parts.pop("dial", False) is None:
        keys.add(face.keys[face.dial].name)
    screen = bool(face.screen_lines) and parts.pop("screen", False) is None
    others = [part for part in parts if part not in _INSIDE]
    return Marks(keys, screen, {part: part in parts for part in (*_INSIDE, *others)[:_MOST_TAGS]})


def telling(failures: Sequence[Failure]) -> list[Failure]:
    """Where a part's fault has a place, the figures for the whole part add nothing."""
    placed = [each for each in failures if each.key]
    parts = {each.part for each in placed}
    return placed + [each for each in failures if each.part not in parts]
