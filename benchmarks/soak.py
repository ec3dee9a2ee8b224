"""`rig soak` and `rig diff` on one core: their time and memory, and the soak's as it runs on. It needs Linux."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.runs import cost
from rig.core.bundled import FIRMWARE

RIG = (sys.executable, "-m", "rig")
TARGET_SECONDS = 60
MOST_GROWTH = 1.05
QUICK_CASES, ROUNDS, WARMING_UP = 12, 40, 5


def memory_by_round(words: list[str], folder: Path) -> list[float]:
    """MB of the one process that outlives a round. Each round's tests run in a new one."""
    sizes: list[float] = []
    command = [*RIG, "soak", "--seconds", "3600", *words]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as soak:
        for line in soak.stderr:
            if line.startswith("After round") and len(sizes) < ROUNDS:
                status = Path(f"/proc/{soak.pid}/status").read_text()
                sizes.append(int(re.search(r"VmRSS:\s*([0-9]+)", status)[1]) / 1024)
                if len(sizes) == ROUNDS:
                    soak.terminate()
    if len(sizes) < ROUNDS:
        raise SystemExit(f"rig soak --seconds ended after {len(sizes)} rounds")
    return sizes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--product", default="oceanbattle")
    product = ["--product", parser.parse_args().product]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        soak = cost([*RIG, "soak", "-n1", *product], folder, 1)
        summary = json.loads((folder / "reports/soak/summary.json").read_bytes())
        print(f"rig soak, one round  {soak}: {len(summary['tests'])} tests, {summary['shots']:,} shots", flush=True)

        # With no limit of its own, or it would meet the target by leaving tests out.
        diff = cost([*RIG, "diff", str(FIRMWARE), str(FIRMWARE), "--seconds", "3600", *product], folder, 1)
        [compared] = json.loads((folder / "reports/diff/summary.json").read_bytes())["tests"]
        print(f"rig diff, all inputs {diff}: {compared['title']}", flush=True)

        quickest = sorted(summary["tests"], key=lambda test: test["seconds"])[:QUICK_CASES]
        sizes = memory_by_round(["-n1", *product, *(f"--case={test['id']}" for test in quickest)], folder)
    early, late = sizes[WARMING_UP - 1], sizes[-1]
    print(f"rig soak --seconds   {early:.1f} MB after {WARMING_UP} rounds, {late:.1f} MB after {ROUNDS}")
    print(f"targets              {TARGET_SECONDS} s of CPU each, and growth under {MOST_GROWTH - 1:.0%}")
    return int(max(soak.cpu, diff.cpu) > TARGET_SECONDS or late > MOST_GROWTH * early)


if __name__ == "__main__":
    sys.exit(main())
