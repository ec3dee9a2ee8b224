"""Compiles one C file at a time, and keeps each object under a hash of every file that the compiler read for it."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rig.core.errors import BenchError
from rig.firmware.compiler import compiler_version, run_compiler, system_folders

_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "GCC_EXEC_PREFIX", "COMPILER_PATH", "SDKROOT")
_WORD_OF_A_RULE = re.compile(r"(?:\\[ #]|\S)+")


class SourceChangedError(BenchError):
    """A file was saved while it was being compiled."""


class Dependency(NamedTuple):
    """A file that the compiler read. Its path counts from the source folder of this number, if it has one.

    So a copy of the firmware finds the objects of the original, and checks them against its own files.
    """

    folder: int | None
    path: str
    system: bool


class Compiled(NamedTuple):
    object: Path
    dependencies: list[Dependency]


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def source_files(folders: Sequence[Path]) -> list[tuple[Path, Path]]:
    """Each with its folder. Hidden files are an editor's."""
    found = ((folder, path) for folder in folders for path in sorted(folder.rglob("*")))
    return [(folder, path) for folder, path in found if path.is_file() and not path.name.startswith(".")]


class ObjectCache:
    """It serves one build, and sees each file as it was when that build first asked for it."""

    def __init__(self, store: Path, folders: Sequence[Path], compiler: Sequence[str], flags: Sequence[str]) -> None:
        self._store, self._folders, self._compiler = store, folders, compiler
        self._command = [*compiler, *flags, *(f"-I{folder}" for folder in folders)]
        self._contents: dict[str, str] = {}
        self.files = source_files(folders)
        for _, path in self.files:
            self.content(str(path))
        # A flag may name a file that no list of dependencies holds: a linker script, a library, more flags.
        named = [self.content(re.split("[@=,]", flag)[-1]) for flag in flags]
        # A new header can hide one that comes later in the search.
        headers = [(folder.name, path.relative_to(folder).parts) for folder, path in self.files if path.suffix != ".c"]
        self.tools = digest(
            compiler,
            compiler_version(compiler),
            flags,
            named,
            headers,
            [os.environ.get(each) for each in _SEARCH_PATHS],
        )

    def path(self, dependency: Dependency) -> str:
        return dependency.path if dependency.folder is None else f"{self._folders[dependency.folder]}{dependency.path}"

    def content(self, path: str) -> str:
        """A hash of the file, or nothing if there is none."""
        if path not in self._contents:
            self._contents[path] = _hash_of(path)
        return self._contents[path]

    def find(self, source: Path, define: str) -> Compiled | None:
        try:
            dependencies = [Dependency(*each) for each in json.loads(self._listing(source).read_bytes())]
        except (OSError, ValueError):
            return None
        kept = self._object(define, dependencies)
        return Compiled(kept, dependencies) if kept.exists() else None

    def compile(self, source: Path, define: str) -> Compiled:
        self._store.mkdir(parents=True, exist_ok=True)
        # Made aside and then moved, so that a run beside this one never finds half a file.
        with tempfile.TemporaryDirectory(dir=self._store) as scratch:
            fresh, rule, listing = (Path(scratch, name) for name in ("fresh.o", "fresh.d", "fresh.json"))
            run_compiler([*self._command, define, "-MD", "-MF", str(rule), "-c", str(source), "-o", str(fresh)])
            paths = _prerequisites(os.fsdecode(rule.read_bytes()))
            if changed := [path for path in paths if self.content(path) != _hash_of(path)]:
                raise SourceChangedError(f"{changed[0]} keeps changing while the firmware is built")
            dependencies = [self._dependency(path) for path in (str(source), *paths)]
            listing.write_text(json.dumps(dependencies), "ascii")
            kept = fresh.replace(self._object(define, dependencies))
            listing.replace(self._listing(source))
        return Compiled(kept, dependencies)

    @cached_property
    def _system(self) -> list[Path]:
        return system_folders(self._compiler)

    def _dependency(self, path: str) -> Dependency:
        for number, folder in enumerate(map(str, self._folders)):
            if path.startswith((f"{folder}/", f"{folder}{os.sep}")):
                return Dependency(number, path.removeprefix(folder), False)
        return Dependency(None, path, any(map(Path(path).resolve().is_relative_to, self._system)))

    def _listing(self, source: Path) -> Path:
        """It holds what this source needed when it was last compiled."""
        return self._store / f"{digest(self.tools, source.parts[-2:], self.content(str(source)))}.json"

    def _object(self, define: str, dependencies: Sequence[Dependency]) -> Path:
        contents = [self.content(self.path(each)) for each in dependencies]
        # A file from elsewhere may be another for a copy of the firmware. One that cannot be read vouches for nothing.
        foreign = any(each.folder is None and not each.system for each in dependencies)
        place = [str(folder.resolve()) for folder in self._folders] if foreign else None
        unread = None if all(contents) else os.urandom(8)
        return self._store / f"{digest(self.tools, define, dependencies, contents, place, unread)}.o"


def _hash_of(path: str) -> str:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest() if Path(path).is_file() else ""
    except OSError:
        return ""


def _prerequisites(rule: str) -> list[str]:
    """The files in a rule for make, as a compiler writes it."""
    words = _WORD_OF_A_RULE.findall(re.sub(r"\\\r?\n", " ", re.split(r":\s", rule, maxsplit=1)[-1]))
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]
