"""From scan to stored verdict, a unit of 20 steps and 300 limits costs 0.3 of OpenHTF's time, and memory stays flat.

OpenHTF is no dependency of the rig. Give it an environment of its own, and name that with --peer:

    python -m venv peer && peer/bin/pip install openhtf
    python -m benchmarks.station --peer peer/bin/python

The two take turns, a unit each. Neither opens a bench, so this is the framework's own cost and no more. OpenHTF also
writes its logs into its JSON file, which we do not. Only we sync to disk, twice a unit. Between two units we
fork the next one's process and copy its memory, so each side then also tests its units back to back.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import httpx

from rig.factory.plan import read_plan
from rig.factory.records.store import Store
from rig.factory.station.app import create_app
from rig.factory.station.dispatcher import Dispatcher
from rig.factory.station.operator import operator_router
from rig.factory.station.settings import Settings
from rig.factory.station.slot import Slot
from rig.harness.target import Target
from rig.web.server import serving

STEPS, LIMITS = 20, 15
OVERHEAD_TARGET, GROWTH_TARGET = 0.3, 1.05
_WARM_UP = 3
_PEER = f"""
import sys, time
import openhtf as htf
from openhtf.output.callbacks.json_factory import OutputToJSON

def phase(step):
    names = [f"rail_{{step}}_{{n}}" for n in range({LIMITS})]
    def run(test):
        for name in names:
            test.measurements[name] = 5.0
    limits = [htf.Measurement(name).in_range(4.75, 5.25).with_units(htf.units.VOLT) for name in names]
    return htf.PhaseOptions(name=f"step {{step}}")(htf.measures(*limits)(run))

test = htf.Test(*map(phase, range({STEPS})))
test.add_output_callbacks(OutputToJSON(sys.argv.pop() + "/{{dut_id}}.json"))
for serial in map(str.strip, sys.stdin):
    began = time.perf_counter()
    assert test.execute(test_start=lambda: serial)
    print(time.perf_counter() - began, file=sys.stderr, flush=True)
"""


def write_plan(folder: Path) -> Path:
    code, plan = "", "product: oceanbattle\nversion: 1\nsuites: [steps.py]\nsteps:\n"
    for step in range(STEPS):
        names = [f"rail {step} {n}" for n in range(LIMITS)]
        code += f"def test_step_{step}(measure):\n    for name in {names}:\n        measure(name, 5.0)\n"
        plan += f"  step {step}:\n    limits:\n"
        plan += "".join(f"      {name}: {{low: 4.75, high: 5.25, unit: V}}\n" for name in names)
    (folder / "steps.py").write_text(code)
    (folder / "plan.yaml").write_text(plan)
    return folder / "plan.yaml"


def one_unit(desk: Dispatcher, serial: str) -> float:
    began = time.perf_counter()
    desk.scan(serial)
    test = desk.slot.test
    assert test
    test.over.wait()
    seconds = time.perf_counter() - began
    assert test.record
    assert (test.record.serial, test.record.outcome) == (serial, "PASS")
    return seconds


def overhead(desk: Dispatcher, python: str, folder: Path, units: int) -> bool:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    (folder / "peer.py").write_text(_PEER)
    with subprocess.Popen([python, "-Wignore", folder / "peer.py", folder], text=True, bufsize=1, **pipes) as peer:

        def peers_unit(serial: str) -> float:
            print(serial, file=peer.stdin)
            if not (said := peer.stderr.readline())[:1].isdigit():
                raise SystemExit(f"OpenHTF did not run:\n{said}{peer.stderr.read()}\n{__doc__}")
            return float(said)

        ours, theirs = [], []
        for number in range(units + _WARM_UP):
            theirs.append(peers_unit(f"T{number}"))
            ours.append(one_unit(desk, f"T{number}"))
            time.sleep(0.1)  # an operator changes the unit, and the next one's process gets ready
        ratio = compare("scan to stored verdict", ours[_WARM_UP:], theirs[_WARM_UP:])
        print(f"  {ratio:.2f}× OpenHTF (target {OVERHEAD_TARGET})")
        serials = [f"B{number}" for number in range(units)]
        theirs, ours = list(map(peers_unit, serials)), [one_unit(desk, serial) for serial in serials]
        print(f"  {compare('back to back, with no time to get ready', ours, theirs):.2f}× OpenHTF")
    return ratio <= OVERHEAD_TARGET


def compare(what: str, ours: list[float], theirs: list[float]) -> float:
    medians = [1000 * statistics.median(times) for times in (ours, theirs)]
    print(f"{what}, median of {len(ours)}: rig {medians[0]:.1f} ms, OpenHTF {medians[1]:.1f} ms")
    return medians[0] / medians[1]


def memory(desk: Dispatcher, store: Store, units: int) -> bool:
    """Of the station and of its pytest process, with the page fetched for each unit."""

    def resident_mb() -> float:
        processes = ("self", desk.slot.worker._process.pid)
        statuses = (Path(f"/proc/{each}/status").read_text() for each in processes)
        return sum(int(status.split("VmRSS:")[1].split()[0]) for status in statuses) / 1024

    app = create_app(store, settings=desk.settings, operator=operator_router(desk, Target().load_product().face))
    sizes = []
    with serving(app) as url, httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
        for number in range(1, units + 1):
            one_unit(desk, f"M{number}")
            client.get("/station/view").raise_for_status()
            if number in (units // 5, units):
                sizes.append(resident_mb())
    print(f"memory: {sizes[0]:.1f} MB after {units // 5} units, {sizes[1]:.1f} MB after {units}")
    print(f"  {sizes[1] / sizes[0]:.3f}× (target {GROWTH_TARGET})")
    return sizes[1] / sizes[0] <= GROWTH_TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", default=sys.executable, metavar="PYTHON", help="one that has OpenHTF")
    parser.add_argument("--timed", type=int, default=40, help="units to time")
    parser.add_argument("--units", type=int, default=250, help="units over which to watch memory; the target's is 1000")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store, settings = stack.enter_context(Store(folder / "records.db")), Settings(slots={"1": "emulated"})
        slot = Slot("1", settings, read_plan(write_plan(folder)), store, Target(), attended=True)
        stack.enter_context(closing(slot)).worker.prepare()
        desk = Dispatcher(settings, store, [slot])
        held = [
            not arguments.timed or overhead(desk, arguments.peer, folder, arguments.timed),
            not arguments.units or memory(desk, store, arguments.units),
        ]
    return not all(held)


if __name__ == "__main__":
    sys.exit(main())
