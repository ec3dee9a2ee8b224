"""A good console passes in real time on a busy host, and an aim that fades 1.5 s late is still caught there.

simulated  Time is simulated, so each run is exact and quick. It plays the scenario library and some games on each kind
           of bench, under stalls from 15 ms to 3 s. A run may end in ERROR, and none in FAIL.
port       One console behind a pseudo-terminal that stalls for up to 500 ms about once a second. All runs must pass.
qemu       The bench qemu-real-time, while a spinning process keeps each core busy. All runs must pass.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rig.bench import open_bench, prepare
from rig.drivers import tether
from rig.firmware.build import build_for_host
from rig.harness.product import load_product
from rig.scenarios.script import load_scripts
from tests.support.pty_console import PtyConsole
from tests.support.simulated_host import BENCHES, outcome, scenario, simulate
from tests.support.units import LATE_AIM, edited

SCENARIOS = {"port": ["aim-fades"], "qemu": ["two-presses-fire", "first-push-hosts"]}


class Stalls:
    """Holds up the bytes that pass through it, in both directions."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._next = time.monotonic() + self._random.expovariate(1)

    def __call__(self, data: bytes) -> bytes:
        if time.monotonic() >= self._next:
            time.sleep(self._random.uniform(0, 0.5))
            self._next = time.monotonic() + self._random.expovariate(1 / 0.75)
        return data


def play(where: str, firmware: Path | None, seed: int) -> str:
    product, names = load_product(), ["aim-fades"] if firmware else SCENARIOS[where]
    with ExitStack() as stack:
        name = "qemu-real-time"
        if where == "port":
            program, stalls, firmware = build_for_host(product.name, firmware).program, Stalls(seed), None
            console = stack.enter_context(closing(PtyConsole(program, stalls, stalls)))
            name = f"{stack.enter_context(TemporaryDirectory())}/stalling.yaml"
            Path(name).write_text(f"units: [{{driver: serial, port: {console.device}}}]")
        bench = stack.enter_context(closing(open_bench(name, product.name, product.face, 2, firmware=firmware)))
        return outcome(product, bench, scenario(product, names[seed % len(names)]), seed)


@contextmanager
def every_core_busy() -> Iterator[None]:
    spin = [sys.executable, "-c", "while True: pass"]
    with ExitStack() as stack:
        for _ in range(os.cpu_count() or 1):
            stack.callback(tether.stop, tether.start(spin, stdout=subprocess.DEVNULL))
        yield


def in_real_time(where: str, seeds: range, at_once: int) -> bool:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        late = edited(Path(folder), LATE_AIM)
        for firmware in (None, late):
            prepare("qemu" if where == "qemu" else "emulated", "oceanbattle", firmware)
        if where == "qemu":
            stack.enter_context(every_core_busy())
        pool = stack.enter_context(ProcessPoolExecutor(at_once))
        late_aim = pool.submit(play, where, late, seeds.start)
        outcomes = Counter(pool.map(partial(play, where, None), seeds))
        print(f"a good console: {dict(outcomes)}; an aim that fades late: {late_aim.result()}")
    return outcomes == {"PASS": len(seeds)} and late_aim.result() == "FAIL"


def simulated(name: str, seeds: range) -> bool:
    product = load_product(name)
    cases = [*load_scripts(product), *[case for case in product.cases() if case.configuration][::7][:3]]
    Random(0).shuffle(cases)
    held = True
    for bench in BENCHES:
        outcomes = simulate(product, cases, seeds, bench)
        print(f"{bench}: {dict(outcomes)}")
        held &= outcomes["PASS"] > 0 and not outcomes["FAIL"]
    return held


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("where", nargs="?", choices=["simulated", *SCENARIOS], default="simulated")
    parser.add_argument("--product", default="oceanbattle", help="for the simulation")
    parser.add_argument("--runs", type=int, help="on each bench (default: 60 simulated, or else 20)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--at-once", type=int, default=4, metavar="N", help="runs in real time side by side")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + (arguments.runs or (60 if arguments.where == "simulated" else 20)))
    if arguments.where == "simulated":
        return int(not simulated(arguments.product, seeds))
    return int(not in_real_time(arguments.where, seeds, arguments.at_once))


if __name__ == "__main__":
    raise SystemExit(main())
