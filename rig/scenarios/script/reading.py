"""What is known while the steps of one opening are read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rig.core.bench import Capability
from rig.core.errors import InputError, UnsupportedError, suggest
from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.scenarios.dialect import Dialect, Opening
from rig.scenarios.script.performance import Performance

Step = Callable[[Performance], object]


class Context:
    """`needs` and `units` grow to what the steps so far ask of a bench."""

    def __init__(self, dialect: Dialect[Any], opening: Opening[Any], covers: Iterable[str] = ()) -> None:
        self.covers = [dialect.product.requirements[each] for each in covers]
        self.expects = False
        self.dialect, self.opening, self.face = dialect, opening, dialect.product.face
        self.needs: set[Capability] = set()
        self.units = 1
        self.powers_on = False
        self._keys: dict[tuple[str, bool], tuple[Mapping[str, int], dict[str, int]]] = {}

    def unit(self, actor: str, node: Node) -> int:
        unit = self.dialect.actors[actor]
        if unit >= self.opening.units:
            raise node.error(f"there is no {actor} in {self.opening.title}")
        self.units = max(self.units, unit + 1)
        return unit

    def key_names(self, actor: str) -> Mapping[str, int]:
        return self._keyboard(actor, False)[0]

    def key(self, actor: str, typed: str, *, anywhere: bool = False) -> int:
        """`anywhere` allows a key that is out of play in this opening."""
        names, folded = self._keyboard(actor, anywhere)
        if (number := folded.get(fold(typed))) is not None:
            return number
        if not typed.strip():
            raise InputError("the key is missing")
        cause = self.dialect.no_key(self.opening, typed)
        raise InputError(cause or f"no key is called {quoted(typed)}; {suggest(typed[:100], names)}")

    def _keyboard(self, actor: str, anywhere: bool) -> tuple[Mapping[str, int], dict[str, int]]:
        if (actor, anywhere) not in self._keys:
            names = self.dialect.keys(None if anywhere else self.opening, actor)
            self._keys[actor, anywhere] = names, {fold(name): number for name, number in names.items()}
        return self._keys[actor, anywhere]

    def clip(self, typed: str) -> str:
        clips = {**self.dialect.clip_roles, **{clip: clip for clip in self.dialect.product.clips()}}
        for name, clip in reversed(clips.items()):
            if fold(name) == fold(typed):
                if not clip:
                    raise UnsupportedError(f"this profile names no clip for {quoted(name)}")
                return clip
        raise InputError(f"no clip is called {quoted(typed)}; {suggest(typed[:100], clips)}")
