"""Play the soak against a sound console, seed after seed. Every test that does not pass is a false alarm.

python -m proofs.false_alarms [--product NAME] [--first N] [--seeds N] [--part K] [FOLDER]

A folder holds the sources of a console that is not ours, whose profile is then learned. With --part K each seed plays
only every Kth test, in turn, so that K seeds cost one round.
"""

import argparse
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from time import process_time

from rig.bench import open_bench
from rig.core.bench import Bench
from rig.harness.product import DEFAULT, Product, load_product
from tests.support.consoles import bench_of, play


def is_quiet(product: Product, bench: Bench, seed: int, part: int) -> bool:
    outcomes, began = Counter[str](), process_time()
    cases = [case for case in product.soak() if not case.long]
    for case in cases[seed % part :: part]:
        _, end = play(product, bench, case.as_case(), seed)
        outcomes[end.outcome] += 1
        if end.outcome != "passed":
            print(f"seed {seed}, {case.id}: {end.outcome}: {end.message}", flush=True)
    print(f"seed {seed}: {dict(outcomes)} in {process_time() - began:.0f} s of the rig's CPU time", flush=True)
    return outcomes["passed"] > 0 and not outcomes["failed"] + outcomes["error"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("console", nargs="?", type=Path, metavar="FOLDER")
    parser.add_argument("--product", default=DEFAULT)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--part", type=int, default=1)
    arguments = parser.parse_args()
    product = load_product(arguments.product)
    if arguments.console:
        opened = bench_of(arguments.console, product=type(product))
    else:
        opened = closing(open_bench("emulated", product.name, product.face, product.units))
    with opened as bench:
        if arguments.console:
            product = type(product)(product.learn(bench, lambda doing: None).profile, "learned.yaml")
        seeds = range(arguments.first, arguments.first + arguments.seeds)
        quiet = sum(is_quiet(product, bench, seed, arguments.part) for seed in seeds)
    print(f"{quiet} of {len(seeds)} seeds raised no false alarm")
    return 0 if seeds and quiet == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
