"""`rig matrix --product advanced-mission`, against the time that a real console would take."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from rig.bench import open_bench
from rig.harness.product import load_product
from rig.harness.stand import Stand

PRODUCT = "advanced-mission"
TARGET = 3  # seconds, on two cores
SEEDS = (0, 1, 2)  # the number of games that ranks the skills depends on the seed


def console_seconds(seed: int) -> float:
    """How long the matrix lasts on the unit's own clock. It also builds the firmware."""
    product = load_product(PRODUCT)
    with closing(open_bench("emulated", product.name, product.face, 1)) as bench:
        stands = [(Stand(product, bench, seed, case.id), case) for case in product.cases()]
        for stand, case in stands:
            stand.play(case)
    return sum(session.judged_until for stand, _ in stands for session in stand.sessions) / 1000


def matrix_seconds(seed: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        began, before = time.perf_counter(), os.times()
        command = [sys.executable, "-m", "rig", "matrix", "--product", PRODUCT, "--seed", str(seed), "--out", out]
        subprocess.run(command, capture_output=True, check=True)
        wall, cpu = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
        summary = json.loads(Path(out, "summary.json").read_text(encoding="utf-8"))
    passed = list(summary["requirements"].values()).count("passed")
    checked = f"{summary['configurations']} configurations, {summary['shots']:,} shots, {passed} requirements"
    print(f"seed {seed}: {wall:.1f} s, {cpu:.1f} s of CPU; {checked}")
    return wall


def main() -> int:
    real = console_seconds(SEEDS[0])
    walls = [matrix_seconds(seed) for seed in SEEDS]
    print(f"median {median(walls):.1f} s, slowest {max(walls):.1f} s (target {TARGET} s)")
    print(f"a console would take {real / 3600:.1f} h for seed {SEEDS[0]}: {real / walls[0]:,.0f} times as long")
    return 0 if max(walls) <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
