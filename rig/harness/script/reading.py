"""What is known while the steps of one opening are read."""

from collections.abc import Callable
from typing import Any

from rig.core.bench import Capability
from rig.core.errors import InputError, suggest
from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.harness.dialect import Dialect, Opening
from rig.harness.script.performance import Performance

Step = Callable[[Performance], object]


class Reading:
    """`needs` and `units` grow to what the steps so far ask of a bench."""

    def __init__(self, dialect: Dialect[Any], opening: Opening[Any]) -> None:
        self.dialect, self.opening, self.face = dialect, opening, dialect.product.face
        self.needs: set[Capability] = set()
        self.units = 1
        self.powers_on = False
        self._keys: dict[str, dict[str, int]] = {}

    def unit(self, actor: str, node: Node) -> int:
        unit = self.dialect.actors[actor]
        if unit >= self.opening.units:
            raise node.error(f"there is no {actor} in {self.opening.title}")
        self.units = max(self.units, unit + 1)
        return unit

    def keys(self, actor: str) -> dict[str, int]:
        """By folded name."""
        if actor not in self._keys:
            self._keys[actor] = {fold(name): number for name, number in self.dialect.keys(self.opening, actor).items()}
        return self._keys[actor]

    def key(self, actor: str, typed: str) -> int:
        if (number := self.keys(actor).get(fold(typed))) is not None:
            return number
        if not typed.strip():
            raise InputError("the key is missing")
        names = self.dialect.keys(self.opening, actor)
        raise InputError(
            self.dialect.no_key(self.opening, typed)
            or f"no key is called {quoted(typed)}; {suggest(typed[:100], names)}"
        )

    def clip(self, typed: str) -> str:
        clips = self.dialect.product.clips()
        for clip in clips:
            if fold(clip) == fold(typed):
                return clip
        raise InputError(f"no clip is called {quoted(typed)}; {suggest(typed[:100], clips)}")
