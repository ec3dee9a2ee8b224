"""`rig matrix` as an engineer meets it: the whole command, its fixed cost, and a save under --watch. It needs Linux."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from rig.core.bundled import FIRMWARE

EMPTY = "import pytest\n\n@pytest.mark.parametrize('n', range(192))\ndef test_empty(n):\n    pass\n"
SHORTEST = ["--case", "6x6-solo-default", "--brief"]
TARGET_RATIO, TARGET_CPU, TARGET_MB, TARGET_SAVE = 14, 9, 150, 2


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # of the largest process

    def __str__(self) -> str:
        return f"{self.wall:5.2f} s wall, {self.cpu:5.2f} s CPU, {self.megabytes:3.0f} MB"


def cost(command: Sequence[str], folder: Path, rounds: int) -> Cost:
    """The least of each, over the rounds."""
    costs = []
    for _ in range(rounds):
        began = perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            _, status, used = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{' '.join(command)} did not pass")
        costs.append((perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024))
    return Cost(*map(min, zip(*costs, strict=True)))


def save_to_failure(folder: Path, rounds: int) -> float:
    """Each save has a bug that is new to the build cache, in a file that is compiled afresh."""
    source = shutil.copytree(FIRMWARE, folder / "firmware") / "oceanbattle/ob_words.c"
    sound, times = source.read_text(), []
    command = [sys.executable, "-m", "rig", "matrix", "--watch", "-x", "--firmware", "firmware"]
    source.write_text(sound.replace("YOUR SHOTS", "MY SHOTS"))
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as watch:
        try:
            for _ in range(rounds):
                next(line for line in watch.stderr if line.startswith("Watching"))
                began = perf_counter()
                source.write_text(sound.replace("YOUR SHOTS", os.urandom(4).hex()))
                next(line for line in watch.stderr if "again:" in line)
                times.append(perf_counter() - began)
        finally:
            watch.terminate()
    return min(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--released", metavar="PYTHON", help="the interpreter of another release, to set beside this")
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    rounds, matrix = arguments.rounds, ["-m", "rig", "matrix"]
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "test_empty.py").write_text(EMPTY)
        empty = cost([sys.executable, "-m", "pytest", "-q"], folder, 3 * rounds)
        print(f"192 empty tests under pytest    {empty}")
        releases = {"released": arguments.released} if arguments.released else {}
        for name, python in (releases | {"this": sys.executable}).items():
            print(f"{name:8} one short game         {cost([python, *matrix, *SHORTEST], folder, 3 * rounds)}")
            whole = cost([python, *matrix], folder, rounds)
            shots = json.loads((folder / "reports/matrix/summary.json").read_bytes())["shots"]
            print(f"{name:8} the whole matrix       {whole}: {shots:,} shots, {whole.wall / empty.wall:.1f} empty runs")
        save = save_to_failure(folder, 3 * rounds)
    print(f"targets  {TARGET_RATIO} empty runs, {TARGET_CPU} s CPU, {TARGET_MB} MB")
    print(f"from a save to the first failure {save:.2f} s (target {TARGET_SAVE})")
    measured = (whole.wall / empty.wall, whole.cpu, whole.megabytes, save)
    targets = (TARGET_RATIO, TARGET_CPU, TARGET_MB, TARGET_SAVE)
    return int(any(figure > target for figure, target in zip(measured, targets, strict=True)))


if __name__ == "__main__":
    sys.exit(main())
