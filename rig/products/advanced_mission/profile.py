"""How a console is read and driven, and what is pinned of all that the manual leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from rig.core.cells import Cell
from rig.core.events import Sound
from rig.engine.rules import Rules
from rig.products.advanced_mission.manual import Manual
from rig.products.advanced_mission.speech import Fact, Phrasebook, fill

PATIENCE = 15_000  # ms of silence after which a line that is owed has not come, on any console


class Durations(NamedTuple):
    """In ms. docs/advanced-mission.md says what each one means."""

    press: int = 100
    release: int = 100
    response: int = 500
    pause: int = 3000
    real_tolerance: int = 50
    shortest_sound: int = 50
    shortest_character: int = 20
    longest_sound: int = 15_000


@dataclass(frozen=True, eq=False)
class Script:
    """The exact sounds of a console that behaves as docs/advanced-mission-rulings.md says. `known` is a cache."""

    lines: Mapping[str, str]
    row_words: tuple[str, ...]
    names: Mapping[str, str]
    speech: str
    effects: Mapping[str, str]
    volume: int
    known: dict[Fact, Sound] = field(default_factory=dict, repr=False)

    def sound(self, fact: Fact) -> Sound:
        """("again", sound) stands for that very sound."""
        if (sound := self.known.get(fact)) is None:
            if fact[0] == "again":
                sound = fact[1]
            elif fact[0] in self.effects:
                sound = Sound(self.effects[fact[0]], self.volume)
            else:
                sound = Sound(self.speech, self.volume, fill(self.lines[fact[0]], fact, self.row_words, self.names))
            self.known[fact] = sound
        return sound


@dataclass(frozen=True, eq=False)
class Profile:
    """`lines` are the maker's own. `pins` are conventions by name. `revision` names a change to `manual`."""

    manual: Manual = field(default_factory=Manual)
    lines: Mapping[str, str] = field(default_factory=dict)
    clips: Mapping[str, int] = field(default_factory=dict)
    explosions: tuple[str, ...] = ()
    second_option_keys: tuple[str, ...] = ()
    durations: Durations = field(default_factory=Durations)
    acts_on_release: bool = False
    pins: Mapping[str, str] = field(default_factory=dict)
    script: Script | None = None
    revision: str = ""
    warnings: tuple[str, ...] = ()

    @cached_property
    def grid(self) -> Rules:
        return self.manual.grid

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset(self.grid.cells)

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return Phrasebook(self.manual, self.lines, self.clips, self.explosions)

    @cached_property
    def without_rulings(self) -> Self:
        return replace(self, pins={}, script=None)
