"""`rig matrix --product advanced-mission` on two cores, and the time that a real console would take."""

import argparse
import json
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.runs import Cost, cost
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


def matrix_cost(name: str, python: str, seed: int, rounds: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        whole = cost([python, "-m", "rig", "matrix", "--product", PRODUCT, f"--seed={seed}"], Path(folder), rounds)
        summary = json.loads(Path(folder, "reports/matrix/summary.json").read_bytes())
    passed = list(summary["requirements"].values()).count("passed")
    print(f"{name:8} seed {seed}: {whole}: {summary['shots']:,} shots, {passed} requirements")
    return whole


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--released", metavar="PYTHON", help="the interpreter of another release, to set beside this")
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    real, walls = console_seconds(SEEDS[0]), []
    for seed in SEEDS:
        if arguments.released:
            matrix_cost("released", arguments.released, seed, arguments.rounds)
        walls.append(matrix_cost("this", sys.executable, seed, arguments.rounds).wall)
    print(f"the slowest seed takes {max(walls):.1f} s (target {TARGET} s)")
    print(f"a console would take {real / 3600:.1f} h for seed {SEEDS[0]}: {real / walls[0]:,.0f} times as long")
    return 0 if max(walls) <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
