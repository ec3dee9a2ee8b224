"""A unit's time on the bench's clock, step by step, and the time of `rig accept` as a whole process.

The bench has an emulated actuator, whose plungers move in no time; add your own fixture's travel for each key.
With --released, another installation's `rig accept` takes turns with this one.
"""

import argparse
import compileall
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import rig
from rig.factory.inspection import Inspector, checks_for
from rig.factory.plan import default_plan, read_plan
from rig.harness.target import Target

UNIT_TARGET_S, PROCESS_TARGET = 12, 4.5
BENCH = "units: [{driver: process}, {driver: process}]\nactuator: emulated\n"
EMPTY_TESTS = "import pytest\n@pytest.mark.parametrize('n', range(192))\ndef test_empty(n): pass\n"


def step_times(bench_file: Path, *, side_by_side: bool) -> Iterator[tuple[str, int]]:
    """In ms, for the steps of the standard plan that take any."""
    target = Target(bench=str(bench_file))
    product = target.load_product()
    checks = [check.name for check in checks_for(product.face, linked=True)]
    with closing(target.open_bench(product, inspecting=True)) as bench:
        inspector = Inspector(bench, product.face, linked=True, early=checks if side_by_side else ())
        for name in checks:
            began = bench.now
            assert not inspector.run(name).defects
            yield name, bench.now - began
        stand = target.stand(product, bench, "short game", brief=True)
        product.short_game(stand)
        stand.finish()
        yield "short game", bench.now


def unit_time(folder: Path) -> bool:
    (bench := folder / "bench.yaml").write_text(BENCH)
    as_shipped = read_plan(default_plan("oceanbattle")).side_by_side
    apart, shipped = (dict(step_times(bench, side_by_side=each)) for each in (False, as_shipped))
    print(f"{'seconds':16}{'one by one':>12}{'as shipped':>12}")
    for name in apart:
        print(f"{name:16}{apart[name] / 1000:12.2f}{shipped[name] / 1000:12.2f}")
    totals = [sum(each.values()) / 1000 for each in (apart, shipped)]
    print(f"{'a unit':16}{totals[0]:12.2f}{totals[1]:12.2f}  (target {UNIT_TARGET_S})")
    print(
        f"{'units an hour':16}{3600 / totals[0]:12.0f}{3600 / totals[1]:12.0f}  (a slot, with no time to change units)"
    )
    return totals[1] < UNIT_TARGET_S


def timed(command: list[str], parent: Path) -> tuple[float, float]:
    """Wall and CPU time, in an empty folder, so that each run makes a new store."""
    folder = tempfile.mkdtemp(dir=parent)
    began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def whole_process(folder: Path, rounds: int, released: str | None) -> bool:
    compileall.compile_dir(rig.__path__[0], quiet=1)  # as pip does
    (tests := folder / "test_empty.py").write_text(EMPTY_TESTS)
    isolated = ["env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider"]
    commands = {"192 empty tests": [*isolated, str(tests)], "rig accept": [sys.executable, "-m", "rig", "accept", "A1"]}
    if released:
        commands["released"] = [released, "-m", "rig", "accept", "A1"]
    # They take turns, so that a busy spell slows them alike. The least of each is kept.
    times = [{name: timed(command, folder) for name, command in commands.items()} for _ in range(rounds)]
    wall, cpu = ({name: min(each[name][kind] for each in times) for name in commands} for kind in (0, 1))
    for name in commands:
        print(f"{name:16}{wall[name]:6.2f} s, {cpu[name]:.2f} s of CPU")
    ratio = wall["rig accept"] / wall["192 empty tests"]
    print(f"  {ratio:.1f}× the empty tests (target {PROCESS_TARGET})")
    return ratio <= PROCESS_TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5, help="of the whole process")
    parser.add_argument("--released", metavar="PYTHON", help="one that has an earlier release of the rig")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        held = [
            unit_time(Path(scratch)),
            not arguments.rounds or whole_process(Path(scratch), arguments.rounds, arguments.released),
        ]
    return not all(held)


if __name__ == "__main__":
    sys.exit(main())
