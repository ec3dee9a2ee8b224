"""Seed each listed bug in a copy of the firmware, and see that the matrix names its requirement.

python -m proofs.seeded_bugs [--product NAME] [--seed N] [BUG...]

A bug in the link is put to the scenario library instead, since the matrix leaves the link sound.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from rig.bench import open_bench
from rig.core.errors import UnsupportedError
from rig.core.findings import Finding, UnitFailure
from rig.harness.product import DEFAULT, Product, load_product
from rig.harness.stand import Stand
from rig.scenarios.script import load_scripts
from tests.support.bugs import Bug, bugs, seed_bug

_MOST_FINDINGS = 10


def findings(product: Product, bug: Bug, seed: int = 1) -> Iterator[tuple[str, Finding]]:
    """Each failing case with its finding. The checks that are no configuration come first, then all boards in turn."""
    cases = sorted(enumerate(product.cases()), key=lambda pair: (bool(pair[1].configuration), pair[0] * 37 % 192))
    tests = load_scripts(product) if bug.requirement.startswith("LINK") else [case for _, case in cases]
    with tempfile.TemporaryDirectory() as scratch:
        firmware = seed_bug(bug, Path(scratch))
        with closing(open_bench("emulated", product.name, product.face, product.units, firmware=firmware)) as bench:
            for case in tests:
                stand = Stand(product, bench, seed, case.id)
                with suppress(UnitFailure, UnsupportedError):
                    stand.play(case)
                if stand.finding:
                    yield case.id, stand.finding


def named(product: Product, bug: Bug, seed: int = 1) -> list[str]:
    """The requirements that the failures name, up to the first that names the bug's own."""
    names: list[str] = []
    for _, finding in findings(product, bug, seed):
        names.append(finding.requirement.id)
        if names[-1] == bug.requirement or len(names) == _MOST_FINDINGS:
            break
    return names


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
