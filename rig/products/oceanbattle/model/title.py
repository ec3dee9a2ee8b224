"""Power-on and the title screen."""

from dataclasses import dataclass

from rig.products.oceanbattle.face import LOUDEST
from rig.products.oceanbattle.model.stage import Beat, Became, Moment, Move, Moves, Seat, Stage, Timer
from rig.products.oceanbattle.model.view import ALL_DARK, View, moved
from rig.products.oceanbattle.profile import Profile


@dataclass(frozen=True, slots=True)
class Off(Stage):
    idle = "START-1"

    def view(self, profile: Profile) -> View:
        return View(ALL_DARK, ())


@dataclass(frozen=True, slots=True)
class Booting(Off):
    booted: Timer

    @property
    def timer(self) -> Timer:
        return self.booted

    def expire(self, at: Moment) -> Moves:
        return [to_title(self.seat, "LINK-3", "START-1")]


@dataclass(frozen=True, slots=True)
class Title(Stage):
    idle = "START-1"

    def view(self, profile: Profile) -> View:
        return _title_view(profile, self.seat)

    def turn(self, direction: int, at: Moment) -> Moves:
        volume = moved(self.seat.volume, direction, LOUDEST + 1)
        return [Move(Title(Seat("free", volume)), ("START-8",))]

    def push(self, at: Moment) -> Moves:
        return [Move(Asking(self.seat, at.cause))]


@dataclass(frozen=True, slots=True)
class Asking(Stage):
    """It was pushed, and takes no input until it knows whether it is the host."""

    idle = "START-2"

    since: int

    def view(self, profile: Profile) -> View:
        return _title_view(profile, self.seat)


def to_title(seat: Seat, binds_peer: str, *checks: str) -> Move:
    return Move(Title(Seat("free", seat.volume)), checks, (Beat(), Became("free", binds_peer)))


def _title_view(profile: Profile, seat: Seat) -> View:
    return View(ALL_DARK, (profile.texts["title"], profile.texts["start"], profile.say("volume", level=seat.volume)))
