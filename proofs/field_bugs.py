"""Seed each bug of the sort that ships, and see whether the matrix or the soak catches it.

python -m proofs.field_bugs [--product NAME] [--seed N] [BUG...]

The sound firmware plays every test once, which also shows that none is a false alarm. A test to whose recorded requests
a bug gives the same replies has passed, so only the others are played.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rig.firmware.build import build_for_host
from rig.harness.product import DEFAULT, Case, Product, load_product
from rig.mutation.checks import MutantTest, play_case
from rig.mutation.transcripts import Transcript
from tests.support.bugs import Bug, bugs, seed_bug

_CPU_SECONDS = _PATIENCE = 120


def soak_and_matrix(product: Product, seed: int) -> list[MutantTest]:
    def test(command: str, case: Case) -> MutantTest:
        return MutantTest(f"{command} {case.id}", "case", product.units, partial(play_case, product, case, seed))

    soak = [case.as_case() for case in product.soak() if not case.long]
    return [*(test("soak", case) for case in soak), *(test("matrix", case) for case in product.cases())]


def record(product: Product, tests: Sequence[MutantTest], folder: Path) -> list[str]:
    """Gives the false alarms."""
    program, alarms = str(build_for_host(product.name).program), []
    for number, test in enumerate(tests):
        result, units = test.play([program], _CPU_SECONDS, _PATIENCE)
        Transcript(folder, number).save(units)
        if result.outcome != "passed":
            alarms.append(f"{test.id}: {' '.join(result)}")
    return alarms


def built_as_the_sound_one(product: Product, bug: Bug, folder: Path) -> Path:
    """Under its own build id, its very first reply would differ in every test."""
    with tempfile.TemporaryDirectory() as scratch:
        built = build_for_host(product.name, seed_bug(bug, Path(scratch)))
    program = Path(shutil.copy(built.program, folder))
    program.write_bytes(program.read_bytes().replace(built.id.encode(), build_for_host(product.name).id.encode()))
    return program


def fate(product: Product, bug: Bug, tests: Sequence[MutantTest], folder: Path) -> tuple[bool, str]:
    program = built_as_the_sound_one(product, bug, folder)
    missed = "no test provokes it"
    for number, test in enumerate(tests):
        if not Transcript(folder, number).is_repeated_by(program):
            result, _ = test.play([str(program)], _CPU_SECONDS, _PATIENCE)
            if result.outcome == "failed":
                return True, f"{result.requirement} in {test.id}"
            missed = f"it acts otherwise in {test.id}, which ends as {result.outcome}"
    return False, missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="*", metavar="BUG")
    parser.add_argument("--product", default=DEFAULT)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    product = load_product(arguments.product)
    chosen = [bug for bug in bugs(f"field-{product.name}") if not arguments.only or bug.id in arguments.only]
    tests, caught = soak_and_matrix(product, arguments.seed), 0
    with tempfile.TemporaryDirectory() as scratch:
        if alarms := record(product, tests, Path(scratch)):
            print("The sound firmware does not pass:", *alarms, sep="\n  ")
            return 1
        for bug in chosen:
            found, how = fate(product, bug, tests, Path(scratch))
            caught += found
            print(f"{'caught' if found else 'MISSED':8}{bug.id:46}{how}", flush=True)
    print(f"Of {len(chosen)} bugs, {caught} were caught.")
    return 0 if chosen and caught == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
