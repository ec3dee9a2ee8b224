"""The public interface for judging logged games. docs/add-a-product.md shows it at work.

A package names a `RefereeFactory` in the entry point group `rig.referees`. `rig referee` does the reading and the
reporting, and hands the referee one game at a time.
"""

import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from rig.core.errors import InputError, suggest

__all__ = ["Foul", "InputError", "Logged", "Referee", "RefereeFactory"]

_REQUIRED: Any = object()


@dataclass(frozen=True)
class Foul:
    """The first thing in a game that breaks the rules. `step` counts from 1, and is None if no one step is at fault."""

    reason: str
    step: int | None = None


class Logged:
    """A JSON value from a log. Ask for what it should be; if it is not, an InputError says where and why."""

    __slots__ = ("_key", "_parent", "value")

    def __init__(self, value: object, _parent: "Logged | None" = None, _key: str | int = "") -> None:
        self.value, self._parent, self._key = value, _parent, _key

    def __getitem__(self, key: str) -> "Logged":
        return self.get(key, _REQUIRED)

    def __iter__(self) -> Iterator["Logged"]:
        if not isinstance(self.value, list):
            raise self._expected("a list")
        return (Logged(item, self, number) for number, item in enumerate(self.value, 1))

    def get(self, key: str, default: object = None) -> "Logged":
        if not isinstance(self.value, dict):
            raise self._expected("an object")
        if (value := self.value.get(key, default)) is _REQUIRED:
            raise self.error(f'"{key}" is missing')
        return Logged(value, self, key)

    def fields(self, known: Collection[str] | None = None) -> dict[str, "Logged"]:
        """An object's values by key. With `known`, any other key is refused."""
        if not isinstance(self.value, dict):
            raise self._expected("an object")
        for key in self.value:
            if known is not None and key not in known:
                raise self.error(f"unknown key {_shown(key)}; {suggest(key[:100], known)}")
        return {key: Logged(value, self, key) for key, value in self.value.items()}

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self._expected("text")
        return self.value

    def choice(self, options: Collection[str]) -> str:
        """One of `options`, which the log may give in any letter case."""
        if (typed := self.text()) in options:
            return typed
        for option in options:
            if option.casefold() == typed.strip().casefold():
                return option
        raise self.error(f"unknown value {_shown(typed)}; {suggest(typed[:100], options)}")

    def integer(self, low: int, high: int) -> int:
        """1.0 is 1, since some writers know only one kind of number."""
        value = self.value
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high or value % 1:
            raise self._expected(f"{low} or {high}" if high == low + 1 else f"a whole number from {low} to {high}")
        return int(value)

    def number(self) -> float:
        value = self.value
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
            raise self._expected("a finite number")
        return float(value)

    def boolean(self) -> bool:
        if not isinstance(self.value, bool):
            raise self._expected("true or false")
        return self.value

    def error(self, cause: str) -> InputError:
        """An error about this value, with its place in the game, such as `shots[3].cell`. Items count from 1."""
        place, node = "", self
        while node._parent is not None:
            place = (f"[{node._key}]" if isinstance(node._key, int) else f".{node._key[:40]}") + place
            node = node._parent
        return InputError(f"{place.removeprefix('.')}: {cause}" if place else cause)

    def _expected(self, wanted: str) -> InputError:
        return self.error(f"expected {wanted}, but found {_shown(self.value)}")


class Referee(Protocol):
    @property
    def step_name(self) -> str:
        """What a game is made of, such as "shot". Verdicts give a foul's step under this name."""

    def judge(self, game: Logged) -> Foul | None:
        """None if the game keeps the rules. Raises InputError if it is malformed, so that it cannot be judged."""


# Its argument is the file given with --tables, if any. It raises InputError if that file is wrong or missing.
RefereeFactory = Callable[[Path | None], Referee]


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 60 else f"{text[:57]}..."
