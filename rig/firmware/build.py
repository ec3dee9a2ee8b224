"""Compiles the firmware on first use, and keeps the program under a hash of all that went into it."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from rig.core.bundled import FIRMWARE
from rig.core.errors import BenchError, InputError

_SHARED = ("common", "testport")
_HOST_FLAGS = ("-std=c11", "-O2", "-Wall", "-Wextra")
_CORTEX_M_BOARD = "mps2-an385"
_CORTEX_M_FLAGS = ("-std=c11", "-O2", "-Wall", "-Wextra", "-mthumb", "-ffreestanding", "-nostdlib")
_ZIG = (sys.executable, "-m", "ziglang", "cc")
_MOST_ERROR_LINES = 12


class Build(NamedTuple):
    """`id` is what the firmware reports as its build."""

    program: Path
    id: str


def find_compiler() -> list[str]:
    """The command in CC, else the system's C compiler, else the one in the `ziglang` package."""
    if named := shlex.split(os.environ.get("CC", "")):
        if shutil.which(named[0]) is None:
            raise BenchError(f"CC names the C compiler {named[0]}, which is not there; mend or unset CC")
        return named
    if found := next(filter(None, map(shutil.which, ("cc", "gcc", "clang"))), None):
        return [found]
    if find_spec("ziglang"):
        return list(_ZIG)
    raise BenchError('there is no C compiler; install gcc or clang, or in a clone run: pip install ".[compiler]"')


def find_cross_compiler() -> list[str]:
    """For a Cortex-M3: the compiler in the `ziglang` package."""
    if find_spec("ziglang"):
        return [*_ZIG, "-target", "thumb-freestanding-eabi", "-mcpu=cortex_m3"]
    raise BenchError('there is no C compiler for Cortex-M; in a clone of the rig, run: pip install ".[compiler]"')


def cache_folder() -> Path:
    if named := os.environ.get("RIG_CACHE"):
        return Path(named)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(base) / "battleship-rig"


def source_folders(product: str, firmware: Path | None = None, board: str = "host") -> list[Path]:
    root = firmware or FIRMWARE
    if not root.is_dir():
        raise InputError("there is no such folder", root)
    for needed in (product, "testport", f"boards/{board}"):
        if not any((root / needed).glob("*.c")):
            raise InputError(f"this is no copy of firmware-under-test: it has no C source in {needed}/", root)
    return [root / name for name in (product, *_SHARED, f"boards/{board}") if (root / name).is_dir()]


def checking_flags(compiler: Sequence[str]) -> list[str]:
    """CFLAGS, and unless those choose their own sanitizers, a trap on any index out of bounds. It needs no library."""
    flags = shlex.split(os.environ.get("CFLAGS", ""))
    if any("sanitize" in flag for flag in flags):
        return flags
    program = Path(shutil.which(compiler[0]) or compiler[0]).resolve()
    bounds = "bounds-strict" if "gcc" in program.name and sys.platform == "linux" else "bounds"
    return [f"-fsanitize={bounds}", "-fsanitize-undefined-trap-on-error", *flags]


def build_for_host(product: str, firmware: Path | None = None) -> Build:
    compiler = find_compiler()
    flags = [*_HOST_FLAGS, *checking_flags(compiler)]
    return build(source_folders(product, firmware), compiler, flags, ".exe" if os.name == "nt" else "")


def build_for_cortex_m(product: str, firmware: Path | None = None) -> Build:
    """An ELF image for QEMU's mps2-an385."""
    folders = source_folders(product, firmware, _CORTEX_M_BOARD)
    return build(folders, find_cross_compiler(), [*_CORTEX_M_FLAGS, f"-Wl,-T,{folders[-1] / 'link.ld'}"], ".elf")


def build(folders: Sequence[Path], compiler: Sequence[str], flags: Sequence[str], suffix: str = "") -> Build:
    files = [(folder, path) for folder in folders for path in sorted(folder.rglob("*")) if path.is_file()]
    source = hashlib.sha256()
    for folder, path in files:
        source.update(f"{folder.name}/{path.relative_to(folder).as_posix()}\0".encode() + path.read_bytes())
    identity = source.hexdigest()[:12]
    tools = hashlib.sha256(repr((list(compiler), list(flags))).encode()).hexdigest()[:8]
    program = cache_folder() / "firmware" / f"{folders[0].name}-{identity}-{tools}{suffix}"
    if not program.exists():
        sources = [str(path) for _, path in files if path.suffix == ".c"]
        includes = [f"-I{folder}" for folder in folders]
        _compile([*compiler, *flags, f'-DRIG_BUILD_ID="{identity}"', *includes, *sources], program)
    return Build(program, identity)


def _compile(command: list[str], program: Path) -> None:
    try:
        program.parent.mkdir(parents=True, exist_ok=True)
        # Built aside and then moved, so that a run beside this one never starts half a program.
        with tempfile.TemporaryDirectory(dir=program.parent) as scratch:
            fresh = Path(scratch, program.name)
            done = subprocess.run([*command, "-o", str(fresh)], capture_output=True, text=True, errors="replace")
            if done.returncode == 0:
                fresh.replace(program)
                return
    except OSError as error:
        raise BenchError(f"cannot build in {program.parent}: {error.strerror}; set RIG_CACHE to a folder") from error
    lines = done.stderr.splitlines()
    if not any("error" in line or "undefined" in line for line in lines):
        raise BenchError(f"the C compiler {command[0]} ended with status {done.returncode}: {done.stderr[:500]}")
    first = next(number for number, line in enumerate(lines) if "error" in line or "undefined" in line)
    raise InputError("the firmware does not compile:\n" + "\n".join(lines[first : first + _MOST_ERROR_LINES]))
