"""JSON Lines as a stream, in flat memory. A bad line is reported by its number and does not end the reading."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, count
from typing import NamedTuple, NoReturn, TextIO

from rig.core.errors import InputError
from rig.files.text import MIB
from rig.files.words import quoted

MAX_LINE = MIB  # characters
MAX_DEPTH = 32

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_CHANGE = {**dict.fromkeys(b"[{", 1), **dict.fromkeys(b"]}", -1)}


class Line(NamedTuple):
    """`fault` says why the line has no value."""

    number: int
    value: object = None
    fault: str | None = None


def json_lines(stream: TextIO) -> Iterator[Line]:
    """Every line that is not blank."""
    for number in count(1):
        if not (text := stream.readline(MAX_LINE + 1)):
            return
        if len(text) > MAX_LINE and not text.endswith("\n"):
            yield Line(number, fault=f"the line is longer than the limit of {MAX_LINE:,} characters")
            while text and not text.endswith("\n"):
                text = stream.readline(MAX_LINE)
        elif text := text.lstrip("\ufeff").rstrip():  # files that were joined have a byte-order mark each
            try:
                yield Line(number, _parse(text))
            except InputError as error:
                yield Line(number, fault=error.cause)


def _parse(text: str) -> object:
    if _depth(text) > MAX_DEPTH:
        raise InputError(f"the line is nested deeper than the limit of {MAX_DEPTH} levels")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise InputError("the JSON is cut short, or spread over lines (jq -c puts it on one)") from None
        found = quoted(text[error.pos : error.pos + 20])
        raise InputError(f"not JSON at column {error.colno}, {found}: {error.msg.removesuffix(' at')}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number has too many digits") from None


def _depth(text: str) -> int:
    """Measured before parsing, which recurses. Brackets inside quotes do not count."""
    unescaped = text.encode("ascii", "ignore").replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = b"".join(unescaped.translate(None, _NOT_STRUCTURE).split(b'"')[::2])
    return max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)), default=0)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    if len(values) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"{quoted(repeated)} is given twice in one object")
    return values


def _refuse_constant(word: str) -> NoReturn:
    raise InputError(f"{word} is not a JSON number")
