"""Sets the explorer on a seeded bug. Time is CPU time, so that a busy machine changes nothing."""

import os
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from time import process_time
from typing import NamedTuple

from rig.core.bench import Bench
from rig.core.errors import InputError
from rig.core.findings import UnitFailure
from rig.harness.product import Product
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.scenarios.explore import Search, as_scenario, explore
from rig.scenarios.script import parse_scripts
from tests.support.bugs import Bug, seed_bug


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
