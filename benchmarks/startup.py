"""How long `rig --help` takes, and what having the rig installed adds to a pytest run that does not use it."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

TESTS = "import pytest\n\n@pytest.mark.parametrize('n', range(20))\ndef test_unrelated(n):\n    assert n >= 0\n"
COMPANIONS = (
    "xdist.plugin",
    "xdist.looponfail",
    "pytest_html.plugin",
    "pytest_html.fixtures",
    "pytest_metadata.plugin",
)


def pytest_with(*plugins: str) -> list[str]:
    """Plugins are named, so that others in this environment stay out of the figures."""
    return [sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider", *(f"-p{name}" for name in plugins)]


def fastest(commands: dict[str, list[str]], folder: str, rounds: int) -> dict[str, float]:
    """The commands take turns, so that a busy spell slows them alike. The first round fills the caches."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds + 1):
        for name, command in commands.items():
            started = perf_counter()
            subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
            times[name].append(perf_counter() - started)
    return {name: min(each[1:]) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    commands = {
        "python": [sys.executable, "-c", "pass"],
        "help": [sys.executable, "-m", "rig", "--help"],
        "bare": pytest_with(),
        "rig": pytest_with("rig.plugin"),
        "all": pytest_with("rig.plugin", *COMPANIONS),
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_unrelated.py").write_text(TESTS)
        took = fastest(commands, folder, parser.parse_args().rounds)
    print(f"rig --help: {took['help']:.3f} s (target 0.3 s; Python alone {took['python']:.3f} s)")
    print(f"20 unrelated tests, pytest alone: {took['bare']:.3f} s")
    print(f"  with the rig's plugin: {took['rig']:.3f} s, {took['rig'] / took['bare'] - 1:+.1%} (target +5%)")
    print(f"  with pytest-html and pytest-xdist too: {took['all']:.3f} s, {took['all'] / took['bare'] - 1:+.1%}")


if __name__ == "__main__":
    main()
