"""Hammer the sound OceanBattle firmware with wild input. Any finding is a fault in the firmware or in the oracle.

python -m proofs.monkey [--runs N] [--first SEED]

Unlike the explorer's, these inputs overlap: keys held and mashed, pushes in mid-detent, restarts and link faults.
"""

import argparse
import sys
from collections import Counter
from contextlib import closing

from rig.bench import open_bench
from rig.core.findings import UnitFailure
from rig.harness.product import load_product
from tests.support.monkey import hammer


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    arguments = parser.parse_args()
    product, checks, findings = load_product(), Counter[str](), 0
    with closing(open_bench("emulated", product.name, product.face, 2)) as bench:
        for seed in range(arguments.first, arguments.first + arguments.runs):
            try:
                checks += hammer(product, bench, seed).checks
            except UnitFailure as failure:
                findings += 1
                print(failure.finding.describe(f"seed {seed}"), flush=True)
    print(f"{arguments.runs} runs, {checks.total():,} checks of {len(checks)} requirements, {findings} findings")
    return 1 if findings or not checks else 0


if __name__ == "__main__":
    sys.exit(main())
