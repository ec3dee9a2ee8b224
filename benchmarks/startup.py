"""How long `rig --help` takes, and what having the rig installed adds to a pytest run that does not use it."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from importlib.metadata import distribution
from importlib.util import cache_from_source
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import rig
from rig.core.bundled import FIRMWARE, FIXTURES, SCENARIOS

TESTS = "import pytest\n\n@pytest.mark.parametrize('n', range(20))\ndef test_unrelated(n):\n    assert n >= 0\n"
PYTEST = ("pytest", "pluggy", "iniconfig", "packaging", "pygments")
PLUGINS = ("pytest-xdist", "execnet")


class Cost(NamedTuple):
    wall: float
    cpu: float


def site(folder: Path, names: Iterable[str], *, with_rig: bool = False) -> Path:
    """Links to these packages alone, so that others in this environment stay out of the figures."""
    folder.mkdir()
    for found in map(distribution, names):
        for top in {file.parts[0] for file in found.files or ()} - {"..", "__pycache__"}:
            (folder / top).symlink_to(str(found.locate_file(top)))
    if with_rig:  # as a wheel installs it, since pytest goes through the list of a plugin's files
        package, info = Path(rig.__file__).parent, folder / "battleship_rig-0.dist-info"
        (folder / "rig").symlink_to(package)
        info.mkdir()
        (info / "METADATA").write_text("Name: battleship-rig\nVersion: 0\n")
        (info / "entry_points.txt").write_text("[pytest11]\nrig = rig.plugin\n")
        parts = (package, FIRMWARE, FIXTURES, SCENARIOS, package.with_name("docs"))
        files = {path for part in parts for path in part.rglob("*.*") if path.suffix != ".pyc"}
        files |= {Path(cache_from_source(path)) for path in files if path.suffix == ".py"}
        (info / "RECORD").write_text("".join(f"{path.relative_to(package.parent)},,\n" for path in sorted(files)))
    return folder


def timed(command: list[str], folder: Path, path: Path | None) -> Cost:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "PYTHON"))}
    environment = kept | ({"PYTHONPATH": str(path)} if path else {})
    started, used = perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *command], cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    return Cost(perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds, pytest = parser.parse_args().rounds, ["-S", "-m", "pytest", "-q", "-pno:cacheprovider", "test_other.py"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "test_other.py").write_text(TESTS)
        runs = {
            "python": (["-c", "pass"], None),
            "help": (["-m", "rig", "--help"], None),
            "bare": (pytest, site(folder / "bare", PYTEST)),
            "plugins": (pytest, site(folder / "plugins", PYTEST + PLUGINS)),
            "bare+rig": (pytest, site(folder / "bare+rig", PYTEST, with_rig=True)),
            "plugins+rig": (pytest, site(folder / "plugins+rig", PYTEST + PLUGINS, with_rig=True)),
        }
        # They take turns, so that a busy spell slows them alike. The least of each is kept.
        costs = [{name: timed(command, folder, path) for name, (command, path) in runs.items()} for _ in range(rounds)]
    wall, cpu = ({name: min(each[name][kind] for each in costs) for name in runs} for kind in (0, 1))
    print(f"rig --help: {wall['help']:.3f} s (target 0.3 s); Python alone {wall['python']:.3f} s")
    print(f"20 unrelated tests under pytest alone: {cpu['bare']:.3f} s of CPU")
    for words, base, name in (
        ("the rig adds (target 5%)", "bare", "bare+rig"),
        ("the rig adds, where pytest-xdist is installed already", "plugins", "plugins+rig"),
        ("the rig with pytest-xdist, which it depends on, adds", "bare", "plugins+rig"),
    ):
        print(f"  {words}: {cpu[name] / cpu[base] - 1:+.1%}")


if __name__ == "__main__":
    main()
