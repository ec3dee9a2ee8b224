"""What a product adds to the scenario language. The reader, the runner, the JSON Schema and the explorer do the rest.

Every product gets the verbs `press`, `hold`, `release`, `power on`, `power off` and `install`, the steps `wait`,
`wait until` and `expect`, and the expectations `sound`, `heard` and `said`. A dial, a screen, lights and a link bring
theirs if the product has them. docs/scenarios.md describes them all.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rig.core.events import Light, Sound
from rig.files.node import Node
from rig.harness.product import Product
from rig.harness.session import Session
from rig.harness.stand import Stand

Players = TypeVar("Players")
Plain = Mapping[str, Any]  # a `given` or a step, as it would be typed: {"host": "fire B2"}, {"wait": "5 s"}


@dataclass(frozen=True)
class Opening(Generic[Players]):
    """One way to start. `play` switches the units on, and gets them to where the steps begin by pressing keys.

    `id` tells it from the other openings of its `given`. `setup` is for the dialect's own use when it reads a step.
    """

    id: str
    title: str
    units: int
    play: Callable[[Players], object]
    setup: Any = None


class Verb(NamedTuple):
    """`read(opening, actor, words)` checks the words after the verb, or raises `InputError`, and returns the deed.

    The deed is called with the players, and returns once it is done, or raises `InputError` if it makes no sense just
    then. `example` is a whole action, such as "fire B2".
    """

    example: str
    help: str
    read: Callable[[Opening[Any], str, str], Callable[[Any], object]]


class Dialect(ABC, Generic[Players]):
    """`Players` is whatever the product likes to work its units with. The rig only hands it back."""

    actors: ClassVar[Mapping[str, int]]  # who can act in a step, and on which unit
    given_schema: Mapping[str, Any] = {"type": "object"}
    verbs: Mapping[str, Verb] = {}
    looks: Mapping[str, Light] = {}  # every name that `expect` takes for a key's look
    # For scenarios that must suit any profile. One that uses a name for which this profile has "" is not run.
    messages: Mapping[str, str] = {}  # the screen's texts, by name
    clip_roles: Mapping[str, str] = {}  # the clips, by what each is played for
    press = 30  # ms that `press` holds a key
    pace = 100  # ms from a plain action to the next, unless a `wait` says otherwise

    def __init__(self, product: Product) -> None:
        self.product = product

    @abstractmethod
    def openings(self, given: Node | None) -> Sequence[Opening[Players]]:
        """One for each configuration that `given` names. With no `given`, the units are just switched on."""

    @abstractmethod
    def players(self, session: Session) -> Players:
        """The units are still off. Draw any chance from `session.seed`, so that a scenario can be repeated."""

    def keys(self, opening: Opening[Players] | None, actor: str) -> Mapping[str, int]:
        """The actor's keys by name. With no opening, all that it can ever reach."""
        return {key.name: key.number for key in self.product.face.keys}

    def no_key(self, opening: Opening[Players], typed: str) -> str | None:
        """Why this is none of the `keys`, if the product can say it better than "did you mean"."""
        return None

    def read_told(self, typed: Sequence[str]) -> Callable[[Sequence[Sound]], str]:
        """For a product that talks: reads `told`, which names lines where `said` quotes them, or raises `InputError`.

        The check gives the first of them that the sounds lack, or nothing.
        """
        raise NotImplementedError

    def rest(self, players: Players) -> None:
        """Before an action that follows no `wait`: wait, beyond `pace`, until the units will take input."""

    def compare(self, games: Sequence[Players], starts: Sequence[int], stand: Stand) -> None:
        """Judge, with `stand.passed` and `stand.fail`, the games from `given` and `twin`.

        Their steps began at `starts`. Games that cannot be compared are an `InputError`.
        """
        raise NotImplementedError

    def draw_given(self, random: Random) -> Plain | None:
        """For the explorer: a `given` of one configuration, or None to start from power-on."""
        return None

    def draw_steps(self, players: Players, random: Random) -> Sequence[Plain]:
        """For the explorer: a step or a few that make sense now, mostly ones that get the game further.

        The explorer itself mixes in stray keys, waits that end at the edge of a timer, restarts and link faults.
        """
        return ()

    def draw_twin(self, players: Players, start: int, random: Random) -> Plain | None:
        """For the explorer: a `twin` for the game that has just been played, if one could be compared with it."""
        return None

    def simpler(self, given: Plain) -> Sequence[Plain]:
        """For the shrinker, which also tries leaving out each key: this `given` with one thing made plainer."""
        return ()

    def shortcuts(self, given: Plain | None) -> Sequence[tuple[Plain | None, Sequence[Plain]]]:
        """For the shrinker: pairs of a `given` and a few steps that get further, and so may replace a long start."""
        return ()
