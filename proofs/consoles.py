"""Learn each OceanBattle console that is not ours, and play the whole matrix with the profile as it was written.

python -m proofs.consoles [--seeds N] [--bugs] [FOLDER...]

A folder holds a console's sources, and by default those of tests/consoles are taken. With --bugs, each bug of its
bugs.json is seeded instead, and the profile is learned from the buggy build.
"""

import argparse
import os
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from tests.support.consoles import CONSOLES, bench_of, breaches, bugs_of, learn, play

_MOST_FINDINGS = 5


def passes(console: Path, seed: int) -> bool:
    outcomes, checks = Counter[str](), Counter[str]()
    with bench_of(console) as bench:
        product, _ = learn(bench)
        for case in product.cases():
            stand, end = play(product, bench, case, seed)
            outcomes[end.outcome] += 1
            checks += stand.checks
            if end.outcome != "passed":
                print(f"{case.id}: {end.outcome}: {end.message}", flush=True)
    manual = [name for name, each in product.requirements.items() if each.kind == "manual"]
    checked = sum(checks[name] > 0 for name in manual)
    print(f"{console.name}, seed {seed}: {dict(outcomes)}, {checked} of {len(manual)} of the manual's", flush=True)
    return not outcomes["failed"] + outcomes["error"]


def is_named(console: Path, bug: dict) -> bool:
    names = []
    try:
        with bench_of(console, bug["edits"]) as bench:
            for name in islice(breaches(learn(bench)[0], bench), _MOST_FINDINGS):
                names.append(name)
                if name == bug["breaks"]:
                    break
    except AssertionError as lost:
        print(lost)
    verdict = "named" if bug["breaks"] in names else "MISNAMED" if names else "MISSED"
    print(f"{verdict:9}{console.name:10}{bug['name']:32}{bug['breaks']:10}{' '.join(names)}", flush=True)
    return verdict == "named"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("consoles", nargs="*", type=Path, default=CONSOLES, metavar="FOLDER")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--bugs", action="store_true")
    arguments = parser.parse_args()
    if arguments.bugs:
        os.environ.setdefault("CFLAGS", "-O0")  # each build is used once
        results = [is_named(console, bug) for console in arguments.consoles for bug in bugs_of(console).values()]
    else:
        results = [passes(console, seed) for console in arguments.consoles for seed in range(1, arguments.seeds + 1)]
    print(f"{sum(results)} of {len(results)}")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
