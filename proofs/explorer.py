"""Give the explorer each seeded bug in turn, or else the sound firmware.

python -m proofs.explorer [--product NAME] [--seconds 60] [--seed N] [BUG...]
python -m proofs.explorer --sound --seconds 300

Time is the CPU time of the explorer and its consoles, so that a busy machine changes nothing. That needs Linux.

A bug counts if, within the time, the explorer wrote a scenario that breaks the same requirement when it is read back
and played, and that breaks none on the sound firmware.
"""

import argparse
import sys
from contextlib import closing
from statistics import median

from rig.harness.product import DEFAULT, Product
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.scenarios.explore import Search, as_scenario, explore
from tests.support.bugs import bugs
from tests.support.explorer import cpu_time, hunt

SHARE_TARGET = 0.9
STEPS_TARGET = 10


def stay_quiet(product: Product, seconds: float, seed: int) -> int:
    with closing(Target(product.name).open_bench(product)) as bench:
        search = Search(Stand(product, bench, seed, "explore"))
        failure = explore(search, seconds, cpu_time)
    print(
        f"{search.trials:,} scenarios, {search.steps:,} steps, {len(search.situations):,} situations, "
        f"{len(search.checks)} of {len(product.requirements)} requirements checked"
    )
    print(as_scenario(failure) if failure else "Nothing was found.")
    return 1 if failure else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="*", metavar="BUG")
    parser.add_argument("--product", default=DEFAULT)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sound", action="store_true")
    arguments = parser.parse_args()
    product = Target(arguments.product).load_product()
    if arguments.sound:
        return stay_quiet(product, arguments.seconds, arguments.seed)
    chosen = [bug for bug in bugs(product.name) if not arguments.only or bug.id in arguments.only]
    catches = []
    for bug in chosen:
        catch = hunt(product, bug, arguments.seconds, arguments.seed)
        told = f"{catch.requirement:10}{catch.steps:3} steps {catch.seconds:5.1f} s" if catch else "MISSED"
        print(f"{bug.id:42}{bug.requirement:10}{told}", flush=True)
        if catch and catch.seconds <= arguments.seconds + 1:  # The last try may end just after the time.
            catches.append(catch)
    if not catches:
        return 1
    steps = [catch.steps for catch in catches]
    print(
        f"{len(catches)} of {len(chosen)} bugs found and shrunk (target {SHARE_TARGET:.0%}). "
        f"Steps: median {median(steps):g} (target {STEPS_TARGET}), most {max(steps)}. "
        f"Median time {median(catch.seconds for catch in catches):.1f} s."
    )
    return 0 if len(catches) >= SHARE_TARGET * len(chosen) and median(steps) <= STEPS_TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
