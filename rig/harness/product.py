"""What the rig asks of a product. Each is a plug-in, in the entry point group `rig.products`.

A `Stand`, a `Dialect` and a `SoakCase` are built on a product, so here they go unnamed, as `Any`.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, ClassVar

from rig.core.bench import Bench, Capability
from rig.core.bundled import FIXTURES, PRODUCTS, product_file
from rig.core.configuration import Configuration, Option
from rig.core.errors import BenchError, InputError, suggest
from rig.core.events import Light
from rig.core.face import Face
from rig.core.findings import ALIVE, EXPECT, Finding, Requirement
from rig.core.oracle import Oracle
from rig.files.text import read_text
from rig.files.words import fold, quoted

DEFAULT = "oceanbattle"


@dataclass(frozen=True)
class Case:
    """One test of the matrix: a configuration played to the end, or else a check that takes games of its own.

    `play` is called with the test's `Stand`.
    """

    id: str
    title: str
    play: Callable[[Any], object]
    units: int = 1
    needs: tuple[Capability, ...] = ()
    configuration: Configuration | None = None


@dataclass(frozen=True)
class Lesson:
    """What `rig learn` came to: a profile's text, and in a line each what it found and what it could not.

    `finding` is a breach of the manual that it met on the way. If it was `lost`, that says where, and the profile is
    only a start.
    """

    profile: str
    found: Sequence[str] = ()
    missing: Sequence[str] = ()
    finding: Finding | None = None
    lost: str = ""


class Product(ABC):
    """It is made from the text of a profile, which a trace keeps. `source` names that text in errors.

    Under `manual_only` it checks no ruling. `revision` names the profile's change to the manual's own facts, if it
    makes one, and `warnings` say where the profile was looser than the manual.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    units: ClassVar[int]
    face: ClassVar[Face]
    requirements: Mapping[str, Requirement]
    options: Mapping[str, Option]

    manual_only = False
    revision = ""
    warnings: Sequence[str] = ()

    def __init__(self, profile_text: str, source: str) -> None:
        self.profile_text = profile_text

    @classmethod
    def default_profile(cls) -> Path:
        return product_file(cls.name, FIXTURES / "profiles" / f"{cls.name}.yaml", "profile.yaml")

    @property
    def has_own_conventions(self) -> bool:
        """Whether the profile pins the conventions of the firmware that ships, which some scenarios rely on."""
        return not self.manual_only

    @abstractmethod
    def configurations(self) -> Sequence[Configuration]: ...

    @abstractmethod
    def cases(self) -> Sequence[Case]:
        """The whole matrix."""

    @abstractmethod
    def oracle(self, *, virtual: bool) -> Oracle: ...

    @abstractmethod
    def game(self, stand: Any, players: int, **settings: Any) -> Any:
        """A game at its first turn, for the fixtures `duel` and `solo`."""

    @classmethod
    def learn(cls, bench: Bench, progress: Callable[[str], None]) -> Lesson:
        """Explore a unit that the rig has never seen, for `rig learn`."""
        raise InputError(f"{cls.title} cannot learn a profile; write one by hand")

    def soak(self) -> Sequence[Any]:
        """The `SoakCase`s of `rig soak`. Those that are not long should take under a minute together."""
        return ()

    def requirement(self, name: str) -> Requirement:
        known = {ALIVE.id: ALIVE, EXPECT.id: EXPECT, **self.requirements}
        if name not in known:
            hint = suggest(str(name), known)
            hint = f"{hint} If it is your own" if hint.endswith("?") else "if it is your own"
            raise InputError(
                f"no requirement has the id {quoted(str(name))}; {hint}, declare it in "
                f"fixtures/requirements/{self.name}.yaml of your project, or in a file named by --rig-requirements"
            )
        return known[name]

    def why_unchecked(self, requirement: Requirement) -> str:
        """Why no test can check this with the present profile, or nothing if one can."""
        return (
            "it is a ruling, and --manual-only checks none" if self.manual_only and requirement.kind == "ruling" else ""
        )

    def short_game(self, stand: Any) -> None:
        """A few seconds of play on one unit, for the factory's plan."""
        self.game(stand, 1)

    def dialect(self) -> Any:
        """A `Dialect`: the product's words in scenarios, and its moves for the explorer."""
        raise InputError(f"{self.title} has no scenario language")

    def look(self, light: Light) -> str:
        """What a light means, in a word or two."""
        return str(light)

    def clips(self) -> Mapping[str, int]:
        """The length of each clip as the unit ships, as far as the profile knows."""
        return {}

    def select(self, typed: Mapping[str, Iterable[str]]) -> list[Configuration]:
        """The configurations that have one of the values typed for each option."""
        wanted = {}
        for name, values in typed.items():
            if name not in self.options:
                raise InputError(f"{self.title} has no option {quoted(name)}; {suggest(name, self.options)}")
            wanted[name] = [self.options[name].read(value) for value in values]
        if chosen := [each for each in self.configurations() if each.matches(wanted)]:
            return chosen
        asked = " and ".join(f"{name} {' or '.join(values)}" for name, values in wanted.items())
        raise InputError(f"no configuration of {self.title} has {asked}")


def product_class(name: str) -> type[Product]:
    return _installed_class(name, tuple(sys.path))


@cache  # since looking through the installed packages is slow
def _installed_class(name: str, _path: tuple[str, ...]) -> type[Product]:
    installed = entry_points(group=PRODUCTS)
    if not installed:
        raise BenchError("no product is registered; install the rig with pip")
    for point in installed:
        if fold(point.name) == fold(name):
            found: type[Product] = point.load()
            return found
    raise InputError(f"no product is called {quoted(name)}; {suggest(name, sorted(installed.names))}")


def load_product(name: str = DEFAULT, profile: Path | None = None, *, manual_only: bool = False) -> Product:
    kind = product_class(name)
    path = profile or kind.default_profile()
    product = kind(read_text(path), str(path))
    product.manual_only = manual_only
    return product
