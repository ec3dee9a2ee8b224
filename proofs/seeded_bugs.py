"""Seed each listed bug in a copy of the firmware, and see that the matrix names its requirement.

python -m proofs.seeded_bugs [--product NAME] [--seed N] [BUG...]

A bug in the link is put to the scenario library instead, since the matrix leaves the link sound.
"""

import argparse
import os
import sys

from rig.harness.product import DEFAULT, load_product
from tests.support.bugs import bugs, named


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="*", metavar="BUG")
    parser.add_argument("--product", default=DEFAULT)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    os.environ.setdefault("CFLAGS", "-O0")  # each build is used once
    product = load_product(arguments.product)
    chosen = [bug for bug in bugs(product.name) if not arguments.only or bug.id in arguments.only]
    caught = right = first = 0
    for bug in chosen:
        names = named(product, bug, arguments.seed)
        caught, right, first = caught + bool(names), right + (bug.requirement in names), first + (len(names) == 1)
        verdict = "named" if bug.requirement in names else "MISNAMED" if names else "MISSED"
        print(f"{verdict:9}{bug.id:42}{bug.requirement:10}{' '.join(dict.fromkeys(names))}", flush=True)
    print(f"Of {len(chosen)} bugs, {caught} were caught and {right} rightly named, {first} by the first failure.")
    return 0 if chosen and right == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
