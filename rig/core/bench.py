"""A bench: one clock and some units. A test cannot tell what is behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from rig.core.events import Action, Event, Press

Capability = Literal["virtual", "seed", "clips", "link-faults", "test", "switches"]

LACKING: dict[Capability, str] = {
    "virtual": "a virtual clock",
    "seed": "units that take a seed",
    "clips": "units whose clips can be swapped",
    "link-faults": "a link that the rig can disturb",
    "test": "units with a test mode",
    "switches": "units that work their own switches",
}


@dataclass(frozen=True)
class BenchInfo:
    """`builds` holds each unit's firmware id. `emulated` is true unless every unit is real hardware."""

    name: str
    builds: tuple[str, ...]
    capabilities: frozenset[Capability]
    emulated: bool = True

    @property
    def units(self) -> int:
        return len(self.builds)


class Bench(Protocol):
    """Times are ms since `reset`. The bench's own trouble is a `BenchError`; a unit's death is an observation."""

    @property
    def info(self) -> BenchInfo: ...

    @property
    def now(self) -> int: ...

    @property
    def horizon(self) -> int:
        """`run` has returned all that was observed up to this time. It lags `now` while a sensor makes up its mind."""

    def reset(self, seed: int) -> None:
        """Every unit off and with its own clips, the link sound, and the time 0. `seed` is for the link's faults."""

    def act(self, unit: int, action: Action) -> None:
        """Do this now. It comes back from `run` as a `Stimulus`, in its place in the timeline."""

    def run(self, until: int) -> list[Event]:
        """Let time pass, and return the new events in order of time. It may stop early if something was observed."""

    def frames_sent(self, unit: int) -> int:
        """How many writes the unit has made since `reset`, on a link that the rig carries."""

    def close(self) -> None: ...


@runtime_checkable
class Typist(Protocol):
    """A bench that may have a short cut for a run of `act` and `run`. A layer that must see each step leaves it out."""

    def type_keys(self, presses: Sequence[Press], at: int, gap: int, until: int) -> list[Event]:
        """From `at`, press the one unit's keys `gap` ms apart until it shows something, and run on while it sounds.

        The presses are alike in length. It may stop early, or do nothing. Unlike `run`, it raises `UnitDiedError`.
        """
