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
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from rig.bench import open_bench
from rig.bench.file import DEFAULT_UNCERTAINTY
from rig.bench.hold_ups import BusyHostError
from rig.bench.realtime import RealTimeBench
from rig.core.bench import Bench
from rig.core.errors import UnsupportedError
from rig.core.findings import UnitFailure
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.firmware.build import build, find_compiler, source_folders
from rig.harness.product import Case, Product, load_product
from rig.harness.stand import Stand
from rig.scenarios.script import load_scripts

BOARD = Path(__file__).with_name("scripted_board")


class World:
    """The clock, in ms. About every `every` ms, something stalls for up to `longest`."""

    def __init__(self, seed: int, every: float = 0, longest: float = 0) -> None:
        self.now, self.every, self.longest = 0.0, every, longest
        self._random = Random(seed)

    def timer(self) -> float:
        return self.now / 1000

    def sleep(self, seconds: float) -> None:
        self.now += 1000 * seconds + self.stall(1000 * seconds)

    def stall(self, within: float) -> float:
        stalls = self.every and self._random.random() < within / self.every
        return self._random.uniform(0, self.longest) if stalls else 0


class ScriptedUnit(ProcessTransport):
    """Its clock runs at `rate` times the world's. One that is `emulated` can itself be stalled."""

    def __init__(
        self, program: Path, world: World, *, rate: float = 1, trip: float = 2, baud: int = 0, emulated: bool = True
    ) -> None:
        super().__init__([program])
        self._world, self._rate, self._trip, self._emulated = world, rate, trip, emulated
        self._byte_time = 10_000 / baud if baud else 0

    def receive(self, timeout: float) -> bytes:
        data = super().receive(timeout)
        self._world.now += len(data) * self._byte_time
        return data

    def send(self, data: bytes) -> None:
        world, half = self._world, self._trip / 2
        last_ran = world.now = world.now + half + world.stall(half) + len(data) * self._byte_time
        world.now += world.stall(half) if self._emulated else 0
        super().send(b"+%d\n=%d\n%s" % (last_ran * self._rate, world.now * self._rate, data))
        world.now += half + world.stall(half)


def scripted_bench(
    product: Product, world: World, *, firmware: Path | None = None, tunnel: bool = True, **unit: float
) -> RealTimeBench:
    program = build([*source_folders(product.name, firmware)[:-1], BOARD], find_compiler(), ["-O1"]).program
    baud = int(unit.get("baud", 0))
    ports = [
        Port(ScriptedUnit(program, world, **unit), f"console {n + 1}", limit=128 if baud else 4096, baud=baud)
        for n in range(product.units)
    ]
    emulated = bool(unit.get("emulated", True))
    return RealTimeBench(
        "scripted",
        ports,
        tunnel=tunnel,
        emulated=emulated,
        limit=DEFAULT_UNCERTAINTY,
        timer=world.timer,
        sleep=world.sleep,
    )


def outcome(product: Product, bench: Bench, case: Case, seed: int) -> str:
    try:
        Stand(product, bench, seed, case.id, brief=True).play(case)
    except BusyHostError:
        return "ERROR"
    except UnsupportedError:
        return "not run"
    except UnitFailure as failure:
        print(f"{case.id}, seed {seed}: {failure}")
        return "FAIL"
    return "PASS"


def simulate(product: Product, cases: Sequence[Case], seeds: range) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for seed in seeds:
        every, longest = Random(seed).choice(((300, 15), (1000, 35), (3000, 60), (5000, 300), (10_000, 3000)))
        with closing(scripted_bench(product, World(seed, every, longest))) as bench:
            outcomes[outcome(product, bench, cases[seed % len(cases)], seed)] += 1
    return outcomes


def descendants(process: int) -> list[int]:
    children = []
    with suppress(OSError):
        for task in Path(f"/proc/{process}/task").iterdir():
            children += map(int, (task / "children").read_text().split())
    return [each for child in children for each in (child, *descendants(child))]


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
