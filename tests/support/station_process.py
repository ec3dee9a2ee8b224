"""A station for proofs to kill. It prints each verdict at the moment when a real one would show it."""

import argparse
import itertools
import random
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from rig.core.errors import BenchError
from rig.factory.records.central import CentralStore
from rig.factory.records.delivery import Forwarder
from rig.factory.records.record import Setup
from rig.factory.records.results import Limits, Measurement, Outcome, Step, Try
from rig.factory.records.store import Store

# A bad unit fails only its last step, so a run that was cut short would look good.
_STEPS = """
def test_first(): pass
def test_last(unit, measure):
    measure("current", 0.9 if unit.serial.endswith(("3", "7")) else 0.2, "A", low=0.1, high=0.3)
"""


def is_good(serial: str) -> bool:
    return not serial.endswith(("3", "7"))


def start(store: Path, name: str, *options: str) -> "subprocess.Popen[str]":
    """Its first line says that it is about to open the store. Each later one is a record's id and outcome."""
    command = [sys.executable, "-m", "tests.support.station_process", str(store), name, *options]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2])
    assert child.stdout
    if child.stdout.readline() != "ready\n":
        raise SystemExit("a station did not start")
    return child


def kill(child: "subprocess.Popen[str]") -> dict[str, str]:
    """The verdicts that it showed and that have not been read yet."""
    assert child.stdout
    with child:
        child.kill()
        return {line.split()[0]: line.split()[1] for line in child.stdout if line.endswith("\n")}


def _test_units(store: Store, name: str, pause_s: float) -> None:
    for number in itertools.count():
        serial = f"{name}-{number}"
        run = store.begin(Setup(serial=serial, product="sample", station=name), ["supply"])
        time.sleep(pause_s)
        current = Measurement("current", 0.2 if is_good(serial) else 0.9, "A", Limits(0.1, 0.3))
        record = run.finish([Step("supply", (Try(Outcome.PASS, (current,)),))], trace=random.randbytes(6000))
        print(f"{record.id} {record.outcome}", flush=True)


def _test_whole(file: Path, name: str) -> None:
    """As `rig station` does, with a child pytest. It is ready once that has started."""
    from rig.factory.plan import read_plan
    from rig.factory.station.settings import Settings
    from rig.factory.station.slot import Slot
    from rig.harness.target import Target

    file.with_name("steps.py").write_text(_STEPS)
    plan = file.with_name("plan.yaml")
    plan.write_text("product: sample\nversion: 1\nsuites: [steps.py]\nsteps: {}")
    with Store(file) as store:
        slot = Slot("1", Settings(name=name, slots={"1": "emulated"}), read_plan(plan), store, Target(), attended=False)
        slot.worker.prepare()
        print("ready", flush=True)
        for number in itertools.count():
            test = slot.start(f"{name}-{number}")
            test.over.wait()
            assert test.record
            print(f"{test.record.id} {test.record.outcome}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("name")
    parser.add_argument("--forward")
    parser.add_argument("--pause", type=float, default=0)
    parser.add_argument("--file-limit", type=int)
    parser.add_argument("--whole", action="store_true")
    arguments = parser.parse_args()
    if arguments.whole:
        _test_whole(Path(arguments.store), arguments.name)
    if arguments.file_limit:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (arguments.file_limit, arguments.file_limit))
    print("ready", flush=True)
    try:
        with Store(arguments.store) as store, ExitStack() as stack:
            if arguments.forward:
                stack.enter_context(Forwarder(store, CentralStore(arguments.forward), every_s=0.02, longest_s=0.2))
            _test_units(store, arguments.name, arguments.pause)
    except BenchError as error:
        print(error, file=sys.stderr)
    return 3


if __name__ == "__main__":
    sys.exit(main())
