"""A YAML value as it was typed. The caller says what it should be, and a mistake is reported with its line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import TypeVar

from rig.core.errors import InputError, suggest
from rig.files.words import DECIMAL, finite_number, fold, quoted

T = TypeVar("T")

_BOOLEANS = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
_INTEGER = re.compile(r"[+-]?[0-9]{1,30}")
_DURATION = re.compile(rf"({DECIMAL})\s*([a-z]+)")
_MILLISECONDS = {
    **dict.fromkeys(("ms", "msec", "millisecond", "milliseconds"), 1),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1000),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), 60_000),
    **dict.fromkeys(("h", "hour", "hours"), 3_600_000),
}
_LONGEST_HOURS = 1000


class Node:
    """A scalar (its text, or None if nothing was typed), a list, or a mapping (a tuple of pairs)."""

    __slots__ = ("_value", "file", "line")

    def __init__(self, value: str | list[Node] | tuple[tuple[Node, Node], ...] | None, file: str, line: int) -> None:
        self._value, self.file, self.line = value, file, line

    @classmethod
    def of(cls, plain: object, file: str = "", line: int = 0) -> Node:
        """As if these mappings, lists and scalars had been typed."""
        if isinstance(plain, Mapping):
            pairs = tuple((cls.of(key, file, line), cls.of(value, file, line)) for key, value in plain.items())
            return cls(pairs, file, line)
        if isinstance(plain, list | tuple):
            return cls([cls.of(item, file, line) for item in plain], file, line)
        return cls(str(plain), file, line)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self._value, tuple)

    @property
    def is_list(self) -> bool:
        return isinstance(self._value, list)

    @property
    def is_scalar(self) -> bool:
        return not isinstance(self._value, list | tuple)

    @property
    def size(self) -> int:
        """How many values it holds, itself included."""
        if isinstance(self._value, tuple):
            return 1 + sum(key.size + value.size for key, value in self._value)
        return 1 + sum(item.size for item in self._value) if isinstance(self._value, list) else 1

    def plain(self) -> object:
        """What it holds, with no places: text, a list, or a tuple of pairs."""
        if isinstance(self._value, tuple):
            return tuple((key.plain(), value.plain()) for key, value in self._value)
        return [item.plain() for item in self._value] if isinstance(self._value, list) else self._value

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.file, self.line)

    def text(self) -> str:
        return self._scalar("text")

    def integer(self, low: int | None = None, high: int | None = None) -> int:
        typed = self._scalar("a whole number").strip()
        if not _INTEGER.fullmatch(typed):
            raise self._expected("a whole number")
        self._check_range(int(typed), low, high)
        return int(typed)

    def number(self, low: float | None = None, high: float | None = None) -> float:
        value = finite_number(self._scalar("a number"))
        if value is None:
            raise self._expected("a number such as 1.5 or 2e-3")
        self._check_range(value, low, high)
        return value

    def boolean(self) -> bool:
        value = _BOOLEANS.get(fold(self._scalar("on or off")))
        if value is None:
            raise self._expected("on or off")
        return value

    def duration(self) -> int:
        """In milliseconds."""
        wanted = "a time with its unit, such as 400 ms, 1.5 s or 2 min"
        match = _DURATION.fullmatch(self._scalar(wanted).strip().lower())
        if not match or match[2] not in _MILLISECONDS:
            raise self._expected(wanted)
        if not 0 <= float(match[1]) * _MILLISECONDS[match[2]] <= _LONGEST_HOURS * _MILLISECONDS["h"]:
            raise self._expected(f"a time from 0 s to {_LONGEST_HOURS} h")
        milliseconds = Decimal(match[1]) * _MILLISECONDS[match[2]]
        if milliseconds != int(milliseconds):
            raise self._expected("a whole number of milliseconds")
        return int(milliseconds)

    def choice(self, options: Iterable[str]) -> str:
        """The option that was meant, spelt as in `options`."""
        return self._pick({fold(option): option for option in options}, "value")

    def parse(self, read: Callable[[str], T]) -> T:
        """`read(text)`, with this node's place added to its InputError."""
        text = self.text()
        with self.blamed():
            return read(text)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Add this node's place to an InputError."""
        try:
            yield
        except InputError as error:
            if error.line is not None:  # It is about a line of another file, which the text named.
                raise
            raise self.error(str(error)) from None

    def items(self) -> list[Node]:
        if not isinstance(self._value, list):
            raise self._expected("a list")
        return list(self._value)

    def one_or_more(self) -> list[Node]:
        """The items of a list, or a lone value as if it were in one."""
        if self._value == []:
            raise self.error("the list is empty")
        return self.items() if self.is_list else [self]

    def merged(self, changes: Node) -> Node:
        """This value with `changes` laid over it. Mappings are merged key by key."""
        if not (self.is_mapping and changes.is_mapping):
            return changes
        pairs = {fold(key.text()): (key, value) for key, value in self.entries()}
        for key, value in changes.entries():
            name = fold(key.text())
            pairs[name] = key, pairs[name][1].merged(value) if name in pairs else value
        return Node(tuple(pairs.values()), changes.file, changes.line)

    def entries(self) -> list[tuple[Node, Node]]:
        if not isinstance(self._value, tuple):
            raise self._expected('"key: value" pairs')
        seen: dict[str, Node] = {}
        for key, _ in self._value:
            name = fold(key.text())
            if name in seen:
                raise key.error(f"{quoted(key.text())} is given twice, on lines {seen[name].line} and {key.line}")
            seen[name] = key
        return list(self._value)

    def fields(self, required: Iterable[str] = (), optional: Iterable[str] = ()) -> dict[str, Node]:
        """The values by key, in the file's order, with each key spelt as the caller spells it."""
        required = tuple(required)
        known = {fold(name): name for name in (*required, *optional)}
        found = {key._pick(known, "key"): value for key, value in self.entries()}
        for name in required:
            if name not in found:
                raise self.error(f'"{name}" is missing')
        return found

    def _pick(self, known: dict[str, str], noun: str) -> str:
        typed = self.text()
        if (name := known.get(fold(typed))) is None:
            hint = suggest(typed[:100], known.values()) if known else "none belongs here"
            raise self.error(f"unknown {noun} {quoted(typed)}; {hint}")
        return name

    def _scalar(self, wanted: str) -> str:
        if not isinstance(self._value, str):
            raise self._expected(wanted)
        return self._value

    def _expected(self, wanted: str) -> InputError:
        if isinstance(self._value, str):
            found = quoted(self._value)
            if re.search(r"[0-9],[0-9]", self._value):
                found += " (write decimals with a point, and no other separator)"
            elif re.match(r"[\w ]+:[^\s/]|-[^\s0-9.]", self._value):
                found += ' (a ":" or "-" needs a space after it)'
        elif self._value is None:
            found = "nothing"
        else:
            found = "a list" if self.is_list else '"key: value" pairs'
            if wanted == "text":
                found += "; if it is text, put it in quotes"
        return self.error(f"expected {wanted}, but found {found}")

    def _check_range(self, value: float, low: float | None, high: float | None) -> None:
        if low is not None and value < low:
            raise self._expected(f"at least {low}" if high is None else f"{low} to {high}")
        if high is not None and value > high:
            raise self._expected(f"at most {high}" if low is None else f"{low} to {high}")
