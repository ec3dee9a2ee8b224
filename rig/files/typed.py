"""The rig's own values to JSON and back. What is read is checked against the type's annotations."""

import json
from typing import Any, TypeVar

import msgspec

from rig.core.errors import InputError

T = TypeVar("T")


def plain(value: object) -> Any:
    """Dataclasses become objects, named tuples and sets arrays, and bytes base64."""
    return msgspec.to_builtins(value)


def to_json(value: object) -> str:
    """One line of ASCII. Unlike msgspec's encoder, the standard one takes a lone surrogate."""
    return json.dumps(plain(value), separators=(",", ":"))


def quick_json(value: object) -> bytes | None:
    """One line of UTF-8, at ten times the speed. None for what only the standard encoder takes, as a lone surrogate."""
    try:
        return msgspec.json.encode(value)
    except (TypeError, UnicodeError, OverflowError):
        return None


def typed(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(str(error)) from None
