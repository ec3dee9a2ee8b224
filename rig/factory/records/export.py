"""Writing records to files, one record in memory at a time."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rig.core.errors import InputError
from rig.factory.records.openhtf import dump_openhtf
from rig.factory.records.record import Record

_SQLITE = b"SQLite format 3\0"


def openhtf_lines(records: Iterable[Record]) -> Iterator[str]:
    return (f"{json.dumps(dump_openhtf(record), allow_nan=False)}\n" for record in records)


def write_openhtf(records: Iterable[Record], path: Path) -> None:
    """`.jsonl` gets a record a line, `.json` an array, and any other name is a folder with a file for each record."""
    if path.suffix.lower() == ".jsonl":
        write_file(path, openhtf_lines(records))
    elif path.suffix.lower() == ".json":
        write_file(path, _array(openhtf_lines(records)))
    else:
        for record in records:
            name = f"{re.sub(r'[^A-Za-z0-9-]', '_', record.serial)}_{record.id}.json"
            write_file(path / name, openhtf_lines([record]))


def write_file(path: Path, chunks: Iterable[str | bytes]) -> None:
    """The file appears whole or not at all, so a failed export cannot pass for a complete one."""
    try:
        if path.exists():
            _require_replaceable(path)
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
        try:
            with partial.open("wb") as file:
                file.writelines(chunk.encode() if isinstance(chunk, str) else chunk for chunk in chunks)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path) from None


def _require_replaceable(path: Path) -> None:
    if not path.is_file():
        raise InputError("this is not a plain file; name one", path)
    # Opening a database would drop this process's locks on it, so a store in use is told by its log.
    in_use = path.name.endswith(("-wal", "-shm")) or Path(f"{path.resolve()}-wal").exists()
    if not in_use:
        with path.open("rb") as file:
            if file.read(len(_SQLITE)) != _SQLITE:
                return
    raise InputError("this is a database, which an export never overwrites", path)


def _array(lines: Iterable[str]) -> Iterator[str]:
    yield "[\n"
    for index, line in enumerate(lines):
        yield f",{line}" if index else line
    yield "]\n"
