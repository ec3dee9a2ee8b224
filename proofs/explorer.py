"""Give the explorer each seeded bug in turn, or else the sound firmware.

python -m proofs.explorer [--product NAME] [--seconds 60] [--seed N] [BUG...]
python -m proofs.explorer --sound --seconds 300

Time is the CPU time of the explorer and its consoles, so that a busy machine changes nothing. That needs Linux.

A bug counts if, within the time, the explorer wrote a scenario that breaks the same requirement when it is read back
and played, and that breaks none on the sound firmware.
"""

import argparse
import os
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

from proofs.seeded_bugs import Bug, bugs, seed_bug
from rig.core.bench import Bench
from rig.core.errors import InputError
from rig.core.findings import UnitFailure
from rig.harness.product import DEFAULT, Product
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.scenarios.explore import Search, as_scenario, explore
from rig.scenarios.script import parse_scripts

SHARE_TARGET = 0.9
STEPS_TARGET = 10


class Catch(NamedTuple):
    requirement: str
    steps: int
    seconds: float
    scenario: str


def cpu_time() -> float:
    """Of this process and its children, living or not."""
    seconds = process_time() + sum(os.times()[2:4])
    for child in Path(f"/proc/self/task/{os.getpid()}/children").read_text().split():
        with suppress(OSError):
            fields = Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()
            seconds += (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds


def broken_by(scenario: str, product: Product, bench: Bench) -> str | None:
    (script,) = parse_scripts(product, scenario)
    try:
        Stand(product, bench, 0).play(script)
    except UnitFailure as failure:
        return failure.finding.requirement.id
    except InputError:  # Its verbs may make sense only where the bug has taken the console.
        pass
    return None


def hunt(product: Product, bug: Bug, seconds: float, seed: int) -> Catch | None:
    with tempfile.TemporaryDirectory() as scratch:
        target = Target(product.name, firmware=str(seed_bug(bug, Path(scratch))))
        with closing(target.open_bench(product)) as bench:
            began = cpu_time()
            if (failure := explore(Search(Stand(product, bench, seed, "explore")), seconds, cpu_time)) is None:
                return None
            catch = Catch(
                failure.finding.requirement.id, len(failure.draft.steps), cpu_time() - began, as_scenario(failure)
            )
            if broken_by(catch.scenario, product, bench) != catch.requirement:
                raise SystemExit(f"{bug.id}: this does not fail in the same way again:\n{catch.scenario}")
    with closing(Target(product.name).open_bench(product)) as sound:
        if broken_by(catch.scenario, product, sound):
            print(f"{bug.id}: this fails on the sound firmware too:\n{catch.scenario}")
            return None
    return catch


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
