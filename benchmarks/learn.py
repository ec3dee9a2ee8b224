"""`rig learn` on an emulated console, beside `rig matrix` with one game on the profile that it wrote."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rig.core.bundled import FIRMWARE

TARGET = 30  # seconds


def seconds(*words: str | Path) -> tuple[float, float]:
    """Of wall time and of CPU time."""
    began, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, "-m", "rig", *words], capture_output=True, check=True, timeout=10 * TARGET)
    return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("firmware", nargs="*", type=Path, default=[FIRMWARE], help="folders; ours by default")
    slowest = 0.0
    for firmware in parser.parse_args().firmware:
        with tempfile.TemporaryDirectory() as out:
            one_game = ("matrix", "--firmware", firmware, "--board", "6", "--mode", "solo", "--rules", "default")
            profile = Path(out, "learned.yaml")
            wall, cpu = seconds("learn", "--firmware", firmware, "--out", profile)
            _, game = seconds(*one_game, "--profile", profile, "--out", Path(out, "report"))
        print(
            f"{firmware.name}: {wall:.1f} s (target {TARGET} s), {cpu:.1f} s of CPU; one game takes {game:.1f} s of CPU"
        )
        slowest = max(slowest, wall)
    return int(slowest > TARGET)


if __name__ == "__main__":
    sys.exit(main())
