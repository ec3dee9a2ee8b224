"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from rig.core.errors import InputError

MIB = 1 << 20

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("rig-cp1252", _as_cp1252)


@contextmanager
def open_bytes(path: str | PathLike[str]) -> Iterator[io.BufferedReader]:
    """Open a user's file, or say why it cannot be opened."""
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 (only a failure to open is the user's to mend)
    except FileNotFoundError:
        raise InputError("there is no such file", path) from None
    except OSError as error:
        cause = "this is a folder, not a file" if Path(path).is_dir() else f"cannot be read: {error.strerror}"
        raise InputError(cause, path) from None
    with stream:
        yield stream


def read_text(path: str | PathLike[str], limit: int = MIB) -> str:
    """The text of a file of at most `limit` bytes, with every line ending as a newline."""
    with open_bytes(path) as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"the file is larger than the limit of {limit / MIB:g} MiB", path)
    return decode(data, path)


def as_text(stream: io.BufferedReader) -> io.TextIOWrapper:
    """For input too long to hold. Damage spoils only the characters that it touches."""
    encoding, errors = _encoding(stream.peek(4)[:4])
    return io.TextIOWrapper(stream, encoding, "replace" if errors == "strict" else errors)


def decode(data: bytes, name: str | PathLike[str]) -> str:
    encoding, errors = _encoding(data[:4])
    try:
        text = data.decode(encoding, errors)
    except UnicodeDecodeError:
        raise InputError(f"the file starts as {encoding.upper()} text, but is damaged or cut short", name) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise InputError(
            "this is not a text file; save it as plain text", name, text.count("\n", 0, text.index("\0")) + 1
        )
    return text


def _encoding(head: bytes) -> tuple[str, str]:
    """The codec and its error handler, from a file's first four bytes."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding, "strict"
    # With no mark, UTF-16 shows by the zero half of its first characters.
    match [byte == 0 for byte in head]:
        case [False, True, False, True]:
            return "utf-16-le", "strict"
        case [True, False, True, False]:
            return "utf-16-be", "strict"
    return "utf-8-sig", "rig-cp1252"
