"""The timeline: what the rig did to the units, and what it saw. Times are milliseconds on the bench's clock.

These are made by the hundred thousand, so observations are named tuples.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

NEVER = 2**31 - 1

Source = Literal["reported", "sensed"]
Pattern = Literal["steady", "blink", "pulse"]
Channel = Literal["lights", "screen", "sound", "probe", "death"]


class Light(NamedTuple):
    """A colour, in linear levels from 0 to 255, and how it varies."""

    red: int
    green: int
    blue: int
    pattern: Pattern = "steady"
    period: int = 0

    @property
    def colour(self) -> str:
        return f"#{self.red:02X}{self.green:02X}{self.blue:02X}"

    @property
    def luminance(self) -> float:
        return 0.2126 * self.red + 0.7152 * self.green + 0.0722 * self.blue  # ITU-R BT.709

    def __str__(self) -> str:
        return self.colour if self.pattern == "steady" else f"{self.colour} {self.pattern} {self.period} ms"


DARK = Light(0, 0, 0)


class Lit(NamedTuple):
    """These lights, one byte for each one's number, have changed to this."""

    light: Light
    numbers: bytes


class Screen(NamedTuple):
    lines: tuple[str, ...]


class Sound(NamedTuple):
    """A sound has started. Speech carries its text."""

    clip: str
    volume: int
    text: str = ""


class Probe(NamedTuple):
    """What a unit in test mode reports of its hardware. `detail` is a key, a detent, a pattern, or link bytes."""

    kind: Literal["closed", "opened", "detent", "pattern", "received"]
    detail: int | bytes


class Death(NamedTuple):
    """The firmware crashed, hung or restarted by itself."""

    cause: str


Value = Lit | Screen | Sound | Probe | Death | None


class Observation(NamedTuple):
    """One change on one unit. On the sound channel, None is silence."""

    time: int
    uncertainty: int
    unit: int
    channel: Channel
    value: Value
    source: Source = "reported"


@dataclass(frozen=True, slots=True)
class Power:
    on: bool
    seed: int = 0
    test_mode: bool = False


@dataclass(frozen=True, slots=True)
class Press:
    """A key goes down for `duration`, or until a `Release` if that is None.

    It is injected, unless `switch` asks an emulated board to work the key's own switch.
    """

    key: int
    duration: int | None
    switch: bool = False


@dataclass(frozen=True, slots=True)
class Release:
    key: int
    switch: bool = False


@dataclass(frozen=True, slots=True)
class Turn:
    """One detent of the dial: 1 is clockwise, -1 the other way."""

    direction: int
    switch: bool = False


@dataclass(frozen=True, slots=True)
class InstallClip:
    clip: str
    length: int


@dataclass(frozen=True, slots=True)
class LinkCondition:
    """The state of the cable between the units from now on. The shares are chances for each frame.

    `noise` is stray bytes before a frame. With a `sender`, the faults touch only that unit's frames.
    """

    connected: bool = True
    lose: float = 0
    repeat: float = 0
    corrupt: float = 0
    delay: int = 0
    truncate: float = 0
    noise: float = 0
    sender: int | None = None


@dataclass(frozen=True, slots=True)
class Illuminate:
    """In test mode: set these lights, or all of them if `numbers` is None."""

    light: Light
    numbers: bytes | None = None


@dataclass(frozen=True, slots=True)
class FillScreen:
    """In test mode: show a `ScreenPattern`."""

    pattern: int


@dataclass(frozen=True, slots=True)
class Play:
    """In test mode: play a clip, or stop if it is None."""

    clip: str | None
    volume: int = 0


@dataclass(frozen=True, slots=True)
class Transmit:
    """In test mode: send bytes on the link."""

    data: bytes


Input = Press | Release | Turn
Drive = Illuminate | FillScreen | Play | Transmit
Action = Power | InstallClip | LinkCondition | Input | Drive


class Stimulus(NamedTuple):
    """One thing that the rig did. A `LinkCondition` is for the whole bench, and is filed under unit 0."""

    time: int
    uncertainty: int
    unit: int
    action: Action


Event = Observation | Stimulus
