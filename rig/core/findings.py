"""What a unit must do, and what is said when it does not."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rig.core.events import Light


class Requirement(NamedTuple):
    """A unit that breaks a `manual` requirement is defective. One that breaks a `ruling` may only differ from ours.

    The `rig` has two that hold for every product, and a `project` may declare its own.
    """

    id: str
    kind: Literal["manual", "ruling", "rig", "project"]
    text: str


# These hold for every product, and are listed only when they fail.
ALIVE = Requirement("ALIVE", "rig", "the firmware neither crashes, hangs nor restarts")
EXPECT = Requirement("EXPECT", "rig", "the unit does what the test's author expects")


class Picture(NamedTuple):
    """What a unit shows: each light in order of number, and the screen."""

    lights: tuple[Light, ...] = ()
    screen: tuple[str, ...] = ()


@dataclass(frozen=True)
class Finding:
    """`who` is the unit's part in the game, such as "host". `after` says what led up to it."""

    requirement: Requirement
    expected: str
    saw: str
    time: int = 0
    unit: int | None = None
    who: str = ""
    after: str = ""
    expected_picture: Picture | None = None
    seen_picture: Picture | None = None
    wrong_lights: tuple[int, ...] = ()
    transcript: tuple[str, ...] = ()  # the last keys pressed and lines spoken
    section: str = ""  # of the manual
    topic: str = ""  # differences with one requirement and one topic are reported once

    @property
    def headline(self) -> str:
        return f"{self.requirement.id} ({self.requirement.kind}): {self.requirement.text}"

    def describe(self, title: str = "") -> str:
        place = (title, self.who, f"{self.time / 1000:.3f} s", self.after)
        lines = [self.headline, " · ".join(filter(None, place)), f"expected  {self.expected}", f"saw       {self.saw}"]
        if self.section:
            lines.append(f'manual:   see "{self.section}"')
        if self.transcript:
            lines += ["so far:", *(f"  {line}" for line in self.transcript)]
        return "\n  ".join(lines)

    def __str__(self) -> str:
        return self.describe()


class UnitFailure(AssertionError):  # noqa: N818 (a verdict, and no error)
    """The unit broke a requirement."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


class ShortCircuit(UnitFailure):
    """The unit pulls its supply down, and so cannot start."""

    def __init__(self, amps: float, volts: float) -> None:
        saw = f"supply current: it draws the whole limit of {amps:.2f} A, at {volts:.1f} V"
        super().__init__(Finding(ALIVE, "a unit that starts", saw, unit=0))
        self.amps, self.volts = amps, volts
