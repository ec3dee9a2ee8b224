"""Builds the firmware on first use, and again whenever a file that went into it, or the compiler, has changed."""

import hashlib
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from rig.core.bundled import FIRMWARE, firmware_of
from rig.core.errors import BenchError, InputError
from rig.firmware.compiler import checking_flags, find_compiler, find_cross_compiler, run_compiler
from rig.firmware.objects import Compiled, ObjectCache, SourceChangedError, digest, source_files

_SHARED = ("common", "testport")
_HOST_FLAGS = ("-std=c11", "-O2", "-Wall", "-Wextra")
_CORTEX_M_BOARD = "mps2-an385"
_CORTEX_M_FLAGS = ("-std=c11", "-O2", "-Wall", "-Wextra", "-mthumb", "-ffreestanding", "-nostdlib")
_ID_MACRO = "RIG_BUILD_ID"
_ID_LENGTH, _OWN_PART = 12, 6
_RETRIES = 3


class Binary(NamedTuple):
    """`id` is what the firmware reports as its build. `outside` are the headers that it takes from other folders."""

    program: Path
    id: str
    outside: tuple[Path, ...] = ()


_built: ContextVar[dict[object, Binary]] = ContextVar("built")
_outside: dict[Path, tuple[Path, ...]] = {}  # by the product's folder


def cache_folder() -> Path:
    if named := os.environ.get("RIG_CACHE"):
        return Path(named)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(base) / "battleship-rig"


def source_folders(product: str, firmware: Path | None = None, board: str = "host") -> list[Path]:
    """A plug-in may ship only the product's own source, and then gets the rig's test port and boards."""
    root = firmware or firmware_of(product)
    if not root.is_dir():
        raise InputError("there is no such folder", root)
    shared = root if firmware or (root / "testport").is_dir() else FIRMWARE
    for place, needed in ((root, product), (shared, "testport"), (shared, f"boards/{board}")):
        if not any((place / needed).glob("*.c")):
            raise InputError(f"this is no copy of firmware-under-test: it has no C source in {needed}/", place)
    return [root / product, *(shared / name for name in (*_SHARED, f"boards/{board}") if (shared / name).is_dir())]


def build_for_host(product: str, firmware: Path | None = None) -> Binary:
    compiler = find_compiler()
    flags = [*_HOST_FLAGS, *checking_flags(compiler)]
    return build(source_folders(product, firmware), compiler, flags, ".exe" if os.name == "nt" else "")


def build_for_cortex_m(product: str, firmware: Path | None = None) -> Binary:
    """An ELF image for QEMU's mps2-an385."""
    folders = source_folders(product, firmware, _CORTEX_M_BOARD)
    return build(folders, find_cross_compiler(), [*_CORTEX_M_FLAGS, f"-Wl,-T,{folders[-1] / 'link.ld'}"], ".elf")


def build_inputs(product: str, firmware: Path | None = None, *, cortex_m: bool = False) -> list[Path]:
    """The source folders, and the headers from elsewhere that the compiler last read for them."""
    folders = source_folders(product, firmware, _CORTEX_M_BOARD if cortex_m else "host")
    with suppress(InputError):  # While it does not compile, the headers of the last build that did must serve.
        _outside[folders[0]] = (build_for_cortex_m if cortex_m else build_for_host)(product, firmware).outside
    return [*folders, *_outside.get(folders[0], ())]


def is_built_from(build_id: str, product: str, firmware: Path | None = None) -> bool:
    """Whether a unit that reports this id runs what is now in that folder."""
    for board in ("host", _CORTEX_M_BOARD):
        with suppress(InputError, OSError):
            if build_id[:_OWN_PART] == _hash_of_folders(source_folders(product, firmware, board))[:_OWN_PART]:
                return True
    return False


@contextmanager
def building_once() -> Iterator[None]:
    """In this block, and in a process forked from it, a firmware stays as it was first built."""
    token = _built.set(_built.get({}))
    try:
        yield
    finally:
        _built.reset(token)


def build(folders: Sequence[Path], compiler: Sequence[str], flags: Sequence[str], suffix: str = "") -> Binary:
    built, recipe = _built.get({}), (*folders, *compiler, *flags, suffix)
    if recipe not in built:
        built[recipe] = _build_patiently(folders, compiler, flags, suffix)
    return built[recipe]


def _build_patiently(folders: Sequence[Path], compiler: Sequence[str], flags: Sequence[str], suffix: str) -> Binary:
    try:
        for _ in range(_RETRIES):
            with suppress(SourceChangedError, FileNotFoundError):  # as while an editor saves
                return _build(folders, compiler, flags, suffix)
        return _build(folders, compiler, flags, suffix)
    except OSError as error:
        if error.filename and any(map(Path(error.filename).is_relative_to, folders)):
            raise InputError(f"cannot be read: {error.strerror}", error.filename) from None
        raise BenchError(f"cannot build in {cache_folder()}: {error.strerror}; set RIG_CACHE to a folder") from error


def _build(folders: Sequence[Path], compiler: Sequence[str], flags: Sequence[str], suffix: str) -> Binary:
    store = cache_folder() / "firmware"
    cache = ObjectCache(store / "objects", folders, compiler, [flag for flag in flags if not flag.startswith("-Wl,")])
    sources = [path for _, path in cache.files if path.suffix == ".c"]
    # The id depends on what the sources include, and only the few that use it are compiled again when it changes.
    compiled = _compile(cache, sources, "")
    read = {
        source: [cache.path(each) for each in compiled[source].dependencies if not each.system] for source in sources
    }
    everything = list(dict.fromkeys(path for paths in read.values() for path in paths))
    own = {os.path.normpath(path) for _, path in cache.files}
    outside = [path for path in everything if os.path.normpath(path) not in own]
    identity = _hash_of_folders(folders)
    if further := [*map(cache.content, outside), *(flag for flag in flags if flag.startswith(("-D", "-U")))]:
        identity = (identity[:_OWN_PART] + digest(further))[:_ID_LENGTH]
    using = {path for path in everything if _ID_MACRO.encode() in Path(path).read_bytes()}
    compiled |= _compile(cache, [source for source in sources if using.intersection(read[source])], identity)

    objects = [each.object for each in compiled.values()]
    linking = [(flag, cache.content(flag.split(",")[-1])) for flag in flags if flag.startswith("-Wl,")]
    program = store / f"{folders[0].name}-{identity}-{digest([each.name for each in objects], linking)[:12]}{suffix}"
    if not program.exists():
        with tempfile.TemporaryDirectory(dir=store) as scratch:
            fresh = Path(scratch, program.name)
            run_compiler([*compiler, *map(str, objects), *flags, "-o", str(fresh)])
            fresh.replace(program)
    return Binary(program, identity, tuple(map(Path, outside)))


def _compile(cache: ObjectCache, sources: Sequence[Path], identity: str) -> dict[Path, Compiled]:
    define = f'-D{_ID_MACRO}="{identity or "none"}"'
    compiled = {source: found for source in sources if (found := cache.find(source, define))}
    if missing := [source for source in sources if source not in compiled]:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            compiled.update(zip(missing, pool.map(cache.compile, missing, [define] * len(missing)), strict=True))
    return {source: compiled[source] for source in sources}


def _hash_of_folders(folders: Sequence[Path]) -> str:
    hashed = hashlib.sha256()
    for folder, path in source_files(folders):
        hashed.update(os.fsencode(f"{folder.name}/{path.relative_to(folder).as_posix()}\0") + path.read_bytes())
    return hashed.hexdigest()[:_ID_LENGTH]
