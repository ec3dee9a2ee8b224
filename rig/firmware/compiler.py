"""Finds a C compiler, and runs it."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from rig.core.errors import BenchError, InputError

_ZIG = (sys.executable, "-m", "ziglang", "cc")
_MOST_ERROR_LINES = 12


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


def checking_flags(compiler: Sequence[str]) -> list[str]:
    """CFLAGS, and unless those choose their own sanitizers, a trap on any index out of bounds. It needs no library."""
    flags = shlex.split(os.environ.get("CFLAGS", ""))
    if any("sanitize" in flag for flag in flags):
        return flags
    bounds = "bounds-strict" if "gcc" in _program(compiler).name and sys.platform == "linux" else "bounds"
    return [f"-fsanitize={bounds}", "-fsanitize-undefined-trap-on-error", *flags]


def compiler_version(compiler: Sequence[str]) -> str:
    """It changes when the compiler is updated, and when a script that wraps one is edited."""
    if tuple(compiler[: len(_ZIG)]) == _ZIG:  # which is slow to start
        from importlib.metadata import version

        return version("ziglang")
    said, file = _run([*compiler, "--version"]), _program(compiler).stat()
    return f"{said.stdout}{said.stderr}{file.st_size} {file.st_mtime_ns}"


def system_folders(compiler: Sequence[str]) -> list[Path]:
    """Where the compiler keeps its own headers and the C library's."""
    if tuple(compiler[: len(_ZIG)]) == _ZIG and (package := find_spec("ziglang")) and package.origin:
        return [Path(package.origin).parent.resolve(), Path("/usr/include")]
    environment = {name: value for name, value in os.environ.items() if name not in ("CPATH", "C_INCLUDE_PATH")}
    lines = _run([*compiler, "-E", "-Wp,-v", "-xc", "-"], environment).stderr.splitlines()
    return [Path(line.strip()).resolve() for line in lines if line.startswith(" ")]


def run_compiler(command: Sequence[str]) -> None:
    """A mistake in the source is the user's, and anything else is trouble with the compiler."""
    done = _run(command)
    if done.returncode == 0:
        return
    lines = done.stderr.splitlines()
    errors = [number for number, line in enumerate(lines) if "error" in line or "undefined" in line]
    if not errors or "No space left" in done.stderr:
        raise BenchError(f"the C compiler {command[0]} ended with status {done.returncode}: {done.stderr[:500]}")
    raise InputError("the firmware does not compile:\n" + "\n".join(lines[errors[0] :][:_MOST_ERROR_LINES]))


def _program(compiler: Sequence[str]) -> Path:
    return Path(shutil.which(compiler[0]) or compiler[0]).resolve()


def _run(command: Sequence[str], environment: dict[str, str] | None = None) -> "subprocess.CompletedProcess[str]":
    try:
        return subprocess.run(command, input="", capture_output=True, text=True, errors="replace", env=environment)
    except OSError as error:
        raise BenchError(f"cannot start the C compiler {command[0]}: {error.strerror}") from None
