"""The requests of the features `store` and `call`, and the texts that answer them."""

import re
from urllib.parse import quote, unquote

from rig.core.errors import InputError

LONGEST_TEXT = 64  # bytes
_LONGEST_ESCAPED = 108  # so that the shortest reply that a host may ask for holds it
_NAME = re.compile(r"[A-Za-z0-9_.-]{1,31}")
_AS_IT_IS = "".join(char for char in map(chr, range(0x20, 0x7F)) if char not in "%|;*<>")


def get(name: str) -> bytes:
    return b"GET " + _name(name)


def put(name: str, text: str) -> bytes:
    return b"SET %s %s" % (_name(name), _escaped(text))


def call(command: str) -> bytes:
    return b"CALL " + _escaped(command)


def text_of(reply: bytes) -> str | None:
    """None if the unit answered anything but OK."""
    word, _, text = reply.partition(b" ")
    return unquote(text, errors="backslashreplace") if word == b"OK" else None


def _name(name: str) -> bytes:
    if not _NAME.fullmatch(name):
        raise InputError(f"{name[:60]!r} cannot name a stored value; use up to 31 letters, digits, _, . and -")
    return name.encode()


def _escaped(text: str) -> bytes:
    raw = text.encode(errors="replace")
    escaped = quote(raw, safe=_AS_IT_IS).encode()
    if not 0 < len(raw) <= LONGEST_TEXT or len(escaped) > _LONGEST_ESCAPED or b"\0" in raw:
        limits = f"1 to {LONGEST_TEXT} bytes ({_LONGEST_ESCAPED} once escaped), with no NUL"
        raise InputError(f"the test port carries a text of {limits}, and not {text[:80]!r}")
    return escaped
