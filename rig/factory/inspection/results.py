"""What a check of the hardware takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from rig.factory.messages import Message

Limits = Mapping[str, tuple[float | None, float | None]]  # the least and the most, by a reading's name


class Reading(NamedTuple):
    """A figure that a check takes, with the limits that hold unless others are given."""

    name: str
    unit: str
    low: float | None = None
    high: float | None = None


class Check(NamedTuple):
    """`name` is also the part that it checks."""

    name: str
    readings: tuple[Reading, ...]


class PartDefect(NamedTuple):
    """A fault of the unit. `text` names the part and the place, and `message` says only what is wrong there.

    `places` are names of keys, and `die` a colour.
    """

    part: str
    kind: str
    text: str
    places: tuple[str, ...] = ()
    die: str | None = None
    message: Message | None = None

    def __str__(self) -> str:
        return self.text


def defect(part: str, kind: str, message: Message) -> PartDefect:
    """Of a whole part."""
    return PartDefect(part, kind, f"{part}: {message}", message=message)


@dataclass
class CheckResult:
    """A value that could not be taken is absent. If one is absent or outside its limits, there is a defect."""

    values: dict[str, float] = field(default_factory=dict)
    defects: list[PartDefect] = field(default_factory=list)


class Guide(Protocol):
    """The person who works the keys and the dial where the bench cannot."""

    def guide(self, text: str, keys: frozenset[int]) -> None:
        """Show what to do now, and the keys that are still to press. An empty text means that there is nothing."""

    def confirm(self, question: str) -> bool:
        """Asked before the unit is blamed for what a slip could explain. No answer is False."""
