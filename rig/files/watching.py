"""Notices that a file was saved, added or removed. It polls, which also works on a container's or a network's disk."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

_LEAST_GAP = 0.1  # seconds between two looks


class FileWatcher:
    """It watches these files, and all below these folders, from now on. `first` is one that has changed."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._before, self._looked = self._stamps(), float("-inf")
        self.first: str | None = None

    def seen(self) -> bool:
        if self.first is None and monotonic() - self._looked > _LEAST_GAP:
            self.first = min((path for path, _ in self._before.items() ^ self._stamps().items()), default=None)
            self._looked = monotonic()
        return self.first is not None

    def _stamps(self) -> dict[str, tuple[int, int, int]]:
        stamps = {}
        for file in (file for path in self._paths for file in _files(path)):
            with suppress(OSError):
                found = file.stat()
                stamps[str(file)] = found.st_mtime_ns, found.st_ctime_ns, found.st_size
        return stamps


def _files(path: Path) -> Iterator[Path]:
    """An editor's swap files and backups are left out, as it writes them while one types."""
    if not path.is_dir():
        yield path
    for parent, _, names in os.walk(path):
        yield from (Path(parent, name) for name in names if not name.startswith((".", "#")) and not name.endswith("~"))
