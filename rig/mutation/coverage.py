"""The lines and branches of the firmware that a run reached, from gcov's JSON."""

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rig.core.errors import BenchError
from rig.mutation.builder import toolchain


@dataclass
class FileCoverage:
    """Lines are the bits of a number. `branches` has, by line, how many there are and the bits of those taken."""

    lines: int = 0
    reached: int = 0
    branches: dict[int, tuple[int, int]] = field(default_factory=dict)

    def add_branches(self, line: int, count: int, taken: int) -> None:
        known, earlier = self.branches.get(line, (0, 0))
        self.branches[line] = max(known, count), earlier | taken


Coverage = dict[str, FileCoverage]


def find_gcov() -> list[str] | None:
    """The command in GCOV, else gcov, if it writes JSON and the compiler is gcc."""
    command = shlex.split(os.environ.get("GCOV", "gcov"))
    if not command or shutil.which(command[0]) is None:
        return None
    is_gcc = b"Free Software Foundation" in subprocess.run([*toolchain(), "--version"], capture_output=True).stdout
    writes_json = b"--json-format" in subprocess.run([*command, "--help"], capture_output=True).stdout
    return command if is_gcc and writes_json else None


def collect(gcov: list[str], build: Path, counts: Path) -> Coverage:
    """Read what a program from the folder `build` wrote with GCOV_PREFIX set to `counts`."""
    data = sorted(counts.rglob("*.gcda"))
    if not data:
        return {}
    for path in data:
        notes = Path("/", path.relative_to(counts)).with_suffix(".gcno")
        path.with_suffix(".gcno").symlink_to(notes)
    command = [*gcov, "--json-format", "--stdout", "--branch-probabilities", *map(str, data)]
    done = subprocess.run(command, cwd=build, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BenchError(f"gcov failed; set GCOV to the one that belongs to the compiler: {done.stderr[:300]}")
    coverage: Coverage = {}
    for document in filter(None, done.stdout.splitlines()):
        for file in json.loads(document)["files"]:
            entry = coverage.setdefault(os.path.normpath(file["file"]), FileCoverage())
            for line in file["lines"]:
                number = line["line_number"]
                entry.lines |= 1 << number
                entry.reached |= (line["count"] > 0) << number
                if branches := line["branches"]:
                    taken = sum((branch["count"] > 0) << place for place, branch in enumerate(branches))
                    entry.add_branches(number, len(branches), taken)
    return coverage


def merge(parts: Iterable[Coverage]) -> Coverage:
    total: Coverage = {}
    for part in parts:
        for file, coverage in part.items():
            entry = total.setdefault(file, FileCoverage())
            entry.lines |= coverage.lines
            entry.reached |= coverage.reached
            for line, (count, taken) in coverage.branches.items():
                entry.add_branches(line, count, taken)
    return total


def numbers(bits: int) -> list[int]:
    return [number for number in range(bits.bit_length()) if bits >> number & 1]
