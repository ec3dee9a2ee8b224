"""A host that is held up gives PASS or ERROR, and never FAIL, for sound firmware.

Time is simulated, so each run is exact and quick: the units keep "real" time by the proof's clock, and the host, the
units or both are stalled at random. With --qemu, real processes are stopped and continued instead.
"""

import argparse
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from random import Random

from rig.bench import open_bench
from rig.harness.product import Case, Product, load_product
from rig.scenarios.script import load_scripts
from tests.support.processes import descendants
from tests.support.simulated_host import outcome, simulate


def on_qemu(product: Product, cases: Sequence[Case], seeds: range) -> Counter[str]:
    done, random = threading.Event(), Random(seeds.start)

    def stall(machines: list[int]) -> None:
        while not done.wait(random.uniform(0.3, 3)):
            os.kill(machine := random.choice(machines), signal.SIGSTOP)
            time.sleep(random.choice((0.01, 0.02, 0.03, 0.06, 0.3)))
            os.kill(machine, signal.SIGCONT)

    with closing(open_bench("qemu-real-time", product.name, product.face, product.units)) as bench:
        staller = threading.Thread(
            target=stall, args=([each for each in descendants(os.getpid()) if not descendants(each)],)
        )
        staller.start()
        try:
            return Counter(outcome(product, bench, cases[seed % len(cases)], seed) for seed in seeds)
        finally:
            done.set()
            staller.join()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--product", default="oceanbattle")
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=7, help="whole games to play beside the scenario library")
    parser.add_argument("--qemu", action="store_true")
    arguments = parser.parse_args()
    product = load_product(arguments.product)
    cases = [*load_scripts(product), *[case for case in product.cases() if case.configuration][::7][: arguments.games]]
    Random(0).shuffle(cases)
    outcomes = (on_qemu if arguments.qemu else simulate)(
        product, cases, range(arguments.seed, arguments.seed + arguments.runs)
    )
    print(dict(outcomes))
    return int(outcomes["FAIL"] > 0 or not outcomes["PASS"])


if __name__ == "__main__":
    raise SystemExit(main())
