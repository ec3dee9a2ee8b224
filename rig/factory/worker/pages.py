"""A forked process copies each page of memory when it first writes to it, and so slows the first steps of a unit."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_POPULATE_WRITE = 23  # for madvise, since Linux 5.14. It changes no content.
_PIECE = 1 << 20  # bytes, or about half a millisecond's work
_MOST_PIECES = 200


def written_memory() -> list[tuple[int, int]]:
    """The start and size of each piece of this process's own data. Regions that are mostly untouched are left out."""
    pieces, start, end, private = [], 0, 0, False
    with suppress(OSError):
        for line in Path("/proc/self/smaps").read_bytes().splitlines():
            first, second, *_ = *line.split(), b""
            if not first.endswith(b":"):
                start, end = (int(each, 16) for each in first.split(b"-"))
                private = second == b"rw-p"
            elif first == b"Anonymous:" and private and 2 * 1024 * int(second) > end - start:
                pieces += [(at, min(_PIECE, end - at)) for at in range(start, end, _PIECE)]
    return pieces[:_MOST_PIECES]


def copy_ahead(pieces: list[tuple[int, int]], busy: Callable[[], object]) -> None:
    """For as long as there is nothing better to do. What is left, or refused, is copied when it is written to."""
    try:
        import ctypes

        advise = ctypes.CDLL(None).madvise
    except (ImportError, OSError, AttributeError):  # Python can be built without it
        return
    advise.argtypes = (ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int)
    for start, size in pieces:
        if busy():
            return
        advise(start, size, _POPULATE_WRITE)
