"""Where evidence is kept: a file for each record, in a folder that never grows past its cap."""

import re
import shutil
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, get_args

from rig.core.errors import BenchError
from rig.files.node import Node

Keep = Literal["failures", "all", "none"]
KEEP: tuple[Keep, ...] = get_args(Keep)
SUFFIX, PHOTO = ".evidence.zip", "photo.jpg"
MEGABYTE = 1_000_000

_OURS = re.compile(rf"[0-9a-f-]{{36}}{re.escape(SUFFIX)}")
_LEFT_FREE = 200 * MEGABYTE  # evidence must never take the room that a record needs
_PATIENCE_S = 10
_MOST_PHOTO = 50 * MEGABYTE


@dataclass(frozen=True)
class EvidenceFolder:
    """`keep` says which tests leave evidence: "failures" is all that do not pass. An empty `path` is the usual one."""

    path: str = ""
    keep: Keep = "failures"
    cap_mb: int = 2000

    def for_store(self, store: Path | None) -> "EvidenceFolder":
        """The usual folder is beside the records' SQLite file, or under reports/ if they are on a server."""
        usual = store.with_name(f"{store.stem}-evidence") if store else Path("reports/evidence")
        return replace(self, path=str(Path(self.path or usual).resolve()))

    def find(self, record_id: str) -> Path | None:
        file = Path(self.path) / f"{record_id}{SUFFIX}"
        with suppress(OSError):
            if _OURS.fullmatch(file.name) and file.is_file():
                return file
        return None

    def photo(self, record_id: str) -> bytes:
        """Empty if there is none, or its file is damaged."""
        with suppress(OSError, KeyError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
            if file := self.find(record_id):
                with zipfile.ZipFile(file) as archive:
                    return archive.read(PHOTO) if archive.getinfo(PHOTO).file_size <= _MOST_PHOTO else b""
        return b""

    def add(self, record_id: str, content: bytes) -> None:
        """The oldest evidence makes room. A file appears whole or not at all, and no other file is ever removed."""
        from filelock import FileLock

        folder, cap = Path(self.path), self.cap_mb * MEGABYTE
        if len(content) > cap:
            raise BenchError(f"its {len(content) / MEGABYTE:.1f} MB are more than the cap of {self.cap_mb} MB")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / ".lock", timeout=_PATIENCE_S):  # slots share the folder
                (partial := folder / ".partial").unlink(missing_ok=True)
                _make_room(folder, len(content), cap)
                try:
                    partial.write_bytes(content)
                    partial.replace(folder / f"{record_id}{SUFFIX}")
                finally:
                    partial.unlink(missing_ok=True)
        except OSError as error:
            raise BenchError(f"cannot write to {folder}: {error.strerror or error}") from None


def is_evidence(path: Path) -> bool:
    """By its name or its first bytes, so that one that is cut short is still known for what it is."""
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == ".zip" or (path.is_file() and file.read(2) == b"PK")
    except OSError:
        return False


def read_folder(node: Node, home: Path) -> EvidenceFolder:
    """The `evidence:` of a station file in `home`."""
    found, usual = node.fields(optional=("folder", "keep", "cap_mb")), EvidenceFolder()
    keep = found["keep"].choice(KEEP) if "keep" in found else usual.keep
    return EvidenceFolder(
        str(home / found["folder"].text().replace("\\", "/")) if "folder" in found else "",
        KEEP[KEEP.index(keep)],
        found["cap_mb"].integer(low=1) if "cap_mb" in found else usual.cap_mb,
    )


def _make_room(folder: Path, size: int, cap: int) -> None:
    kept = sorted(
        (status.st_mtime_ns, status.st_size, file)
        for file in folder.iterdir()
        if _OURS.fullmatch(file.name) and (status := file.stat())
    )
    used, free = sum(each[1] for each in kept), shutil.disk_usage(folder).free
    excess = max(used + size - cap, 0)
    if free + excess - size < _LEFT_FREE:
        raise BenchError(f"the disk of {folder} is nearly full, with {free // MEGABYTE} MB free")
    for _, length, file in kept:
        if excess <= 0:
            return
        file.unlink()
        excess -= length
