"""`rig run` on the library, on ten times the scenarios and steps, and on files past its limits. It needs Linux."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rig.core.bundled import SCENARIOS

LIBRARY_TARGET = 10  # seconds
REFUSAL_TARGET = 1
MEMORY_CAP = 300 << 20

_ROUND = "  - host: press B2\n  - expect: {host: {B2: flashing yellow}}\n  - host: push dial\n  - wait: 200 ms\n"
_PAST_THE_LIMITS = {
    "size": "steps:\n" + "  - wait: 1 s\n" * 200_000,
    "values": "steps: [" + "1," * 900_000 + "]",
    "nesting": "steps: " + "[" * 500 + "]" * 500,
    "aliases": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
    "configurations": "given: {board: all, mode: all, rules: all}\nsteps:\n" + "  - wait: 1 s\n" * 1000,
}


def rig_run(folder: Path, *paths: Path, status: int = 0, capped: bool = False) -> tuple[float, float]:
    """Wall and CPU seconds of the whole command."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    began, before = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "rig", "run", *paths, "--out", folder / "out"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap if capped else None)
    if done.returncode != status:
        raise SystemExit(f"rig run ended with status {done.returncode}\n{done.stdout}{done.stderr}")
    return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])


def growth(what: str, folder: Path, small: Path, large: Path, start_up: float) -> None:
    few, many = (rig_run(folder, path)[1] - start_up for path in (small, large))
    print(f"{what}: {few:.2f} s of CPU beyond start-up, and {many:.2f} s for ten times as many: × {many / few:.1f}")


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for rounds in (1, 500, 5000):
            (folder / f"{rounds}.yaml").write_text("given: {board: 6}\nsteps:\n" + _ROUND * rounds)
        for copy in range(10):
            shutil.copytree(SCENARIOS / "oceanbattle", folder / "copies" / str(copy))
        start_up = min(rig_run(folder, folder / "1.yaml")[1] for _ in range(3))  # The first may build the firmware.
        wall, cpu = rig_run(folder)
        print(f"library: {wall:.1f} s (target {LIBRARY_TARGET} s), {cpu:.1f} s of CPU; start-up is {start_up:.1f} s")
        growth("the library's scenarios", folder, folder / "copies" / "0", folder / "copies", start_up)
        growth("2,000 steps", folder, folder / "500.yaml", folder / "5000.yaml", start_up)
        refusals = {}
        for limit, text in _PAST_THE_LIMITS.items():
            (folder / "bad.yaml").write_text(text)
            refusals[limit] = rig_run(folder, folder / "bad.yaml", status=2, capped=True)[0]
        times = ", ".join(f"{limit} {seconds:.2f} s" for limit, seconds in refusals.items())
        print(f"refused within {MEMORY_CAP >> 20} MiB (target {REFUSAL_TARGET} s): {times}")
    return 0 if wall <= LIBRARY_TARGET and max(refusals.values()) <= REFUSAL_TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
