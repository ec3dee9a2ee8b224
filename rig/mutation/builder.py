"""Builds the firmware object by object, so that a mutant costs one compilation and a link."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from rig.core.errors import BenchError, InputError
from rig.firmware.build import source_folders
from rig.firmware.compiler import checking_flags, find_compiler
from rig.mutation.mutants import Mutant

MOST_SECONDS = 60
MOST_KIB = 1 << 20

Sources = Mapping[str, bytes]  # by path in the firmware's folder


class CompileError(InputError):
    pass


def read_sources(product: str, firmware: Path) -> dict[str, bytes]:
    """A run works from this snapshot, so the files may be edited meanwhile."""
    paths = (path for folder in source_folders(product, firmware) for path in sorted(folder.rglob("*")))
    return {path.relative_to(firmware).as_posix(): path.read_bytes() for path in paths if path.is_file()}


def toolchain() -> list[str]:
    compiler = find_compiler()
    return [*compiler, "-std=c11", "-w", "-g0", "-pipe", *checking_flags(compiler)]


def capped(*command: str | Path) -> list[str]:
    """The command under limits on CPU time and memory. Sanitizers reserve far more memory than they use."""
    memory = "" if "-fsanitize" in os.environ.get("CFLAGS", "") else f"ulimit -v {MOST_KIB} 2>/dev/null; "
    return ["/bin/sh", "-c", f'ulimit -c 0; ulimit -t {MOST_SECONDS}; {memory}exec "$@"', "sh", *map(str, command)]


class Builder:
    """`home` keeps the objects of the unmutated firmware. Paths are relative, so equal code gives equal objects."""

    def __init__(self, sources: Sources, home: Path) -> None:
        self.sources, self.home = sources, home
        self._compiler = toolchain()
        self._units = [file for file in sources if file.endswith(".c")]
        self._includes = [f"-I{folder}" for folder in dict.fromkeys(PurePosixPath(file).parent for file in sources)]

    def build(self, folder: Path, *flags: str) -> Path:
        """The unmutated program."""
        self.lay_out(folder)
        self._compile(folder, self._units, "-MMD", *flags)
        return self._link(folder, self._units, *flags)

    def lay_out(self, folder: Path, mutant: Mutant | None = None) -> None:
        for file, source in self.sources.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(mutant.apply(source) if mutant and mutant.file == file else source)

    def rebuild(self, folder: Path, changed: str, optimisation: str) -> Path:
        """The program in a folder that is laid out with one file changed."""
        units = self._users(changed)
        self._compile(folder, units, optimisation)
        return self._link(folder, units)

    def has_same_code(self, folder: Path, changed: str) -> bool:
        objects = map(_object, self._users(changed))
        return all((folder / name).read_bytes() == (self.home / name).read_bytes() for name in objects)

    def _users(self, file: str) -> list[str]:
        """The translation units that read it."""
        lists = {unit: (self.home / unit).with_suffix(".d").read_text(errors="replace") for unit in self._units}
        return [unit for unit, text in lists.items() if file in map(os.path.normpath, text.split())]

    def _compile(self, folder: Path, units: Sequence[str], *flags: str) -> None:
        for unit in units:
            self._run(folder, *flags, *self._includes, "-c", unit, "-o", _object(unit))

    def _link(self, folder: Path, fresh: Sequence[str], *flags: str) -> Path:
        objects = ((folder if unit in fresh else self.home) / _object(unit) for unit in self._units)
        (folder / "console").unlink(missing_ok=True)
        self._run(folder, *flags, *objects, "-o", "console")
        return folder / "console"

    def _run(self, folder: Path, *arguments: str | Path) -> None:
        command = capped(*self._compiler, *arguments)
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if done.returncode == 0:
            return
        if errors := [line for line in done.stderr.splitlines() if "error" in line or "undefined" in line]:
            raise CompileError(f"the firmware does not compile: {errors[0]}")
        raise BenchError(f"the C compiler ended with status {done.returncode}: {done.stderr[:500]}")


def _object(unit: str) -> str:
    return f"{unit.removesuffix('.c')}.o"
