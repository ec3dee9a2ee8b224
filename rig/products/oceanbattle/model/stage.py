"""What all stages have in common."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from rig.core.cells import Cell
from rig.engine import Fleet
from rig.products.oceanbattle.model.view import Checks, View
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.setup import Setup

if TYPE_CHECKING:
    from rig.products.oceanbattle.model.battle import Battle

Role = Literal["off", "free", "host", "guest", "alone"]
PAIRED = ("host", "guest")


class Seat(NamedTuple):
    role: Role
    volume: int

    @property
    def player(self) -> int:
        return 1 if self.role == "guest" else 0


class Timer(NamedTuple):
    """It must run out between two times. `name` is what it times, and the first of `checks` is blamed if it is off."""

    name: str
    started: int
    earliest: int
    latest: int
    checks: Checks


@dataclass(slots=True)
class Moment:
    """A change that was seen from `first` to `last`, and what the console showed after it.

    `cause` is the time of the input at hand, and `tolerance` that of a duration on this bench.
    """

    profile: Profile
    clips: Mapping[str, int]
    tolerance: int
    first: int
    last: int
    lights: bytes
    lines: tuple[str, ...]
    cause: int = 0

    def timer(self, name: str, length: int, checks: Checks, tolerance: int | None = None) -> Timer:
        tolerance = self.tolerance if tolerance is None else tolerance
        return Timer(name, self.first, self.first + length - tolerance, self.last + length + tolerance, checks)


class NewGame(NamedTuple):
    setup: Setup


class Ready(NamedTuple):
    fleets: tuple[Fleet, ...]


class Progress(NamedTuple):
    """The battle after a move of the shooter, whose console has this volume."""

    battle: Battle
    volume: int


News = NewGame | Ready | Progress


class Became(NamedTuple):
    """The console took another role. `requirement` is what now binds its peer."""

    role: Role
    requirement: str


class Beat(NamedTuple):
    """Any beat under way ends here, and this clip starts if there is one. `checks` are those of its sound."""

    clip: str | None = None
    volume: int = 0
    checks: Checks = ()


class Landed(NamedTuple):
    """A shot has had its answer."""


class Ended(NamedTuple):
    log: dict[str, Any]


Effect = News | Became | Beat | Landed | Ended


class Move(NamedTuple):
    """`checks` hold if the console makes this move, and the first is blamed if it does not."""

    stage: Stage
    checks: Checks = ()
    effects: tuple[Effect, ...] = ()


class Objection(NamedTuple):
    """The console made a choice of its own, and the choice is not legal."""

    requirement: str
    expected: str
    saw: str


Moves = Iterable[Move | Objection]


@dataclass(frozen=True, slots=True)
class Stage:
    """Unless a stage says otherwise an input does nothing. `idle` is the requirement that keeps it as it is."""

    idle: ClassVar[str]

    seat: Seat

    @property
    def timer(self) -> Timer | None:
        return None

    def view(self, profile: Profile) -> View:
        raise NotImplementedError

    def press(self, cell: Cell, at: Moment) -> Moves:
        return self.stay()

    def push(self, at: Moment) -> Moves:
        return self.stay()

    def turn(self, direction: int, at: Moment) -> Moves:
        return self.stay()

    def hear(self, news: News, at: Moment) -> Moves:
        return [Move(self)]

    def expire(self, at: Moment) -> Moves:
        return ()

    def stay(self, *checks: str) -> Moves:
        return [Move(self, checks)]
