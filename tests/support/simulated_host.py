"""A computer, its ports and the units behind them, all on one simulated clock. So each run is exact and quick."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from rig.bench.file import DEFAULT_UNCERTAINTY
from rig.bench.hold_ups import BusyHostError
from rig.bench.realtime import RealTimeBench
from rig.core.bench import Bench
from rig.core.errors import UnsupportedError
from rig.core.findings import UnitFailure
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.firmware.build import build, source_folders
from rig.firmware.compiler import find_compiler
from rig.harness.product import Case, Product
from rig.harness.stand import Stand

BOARD = Path(__file__).with_name("scripted_board")


class World:
    """The clock, in ms. About every `every` ms, something stalls for up to `longest`."""

    def __init__(self, seed: int, every: float = 0, longest: float = 0) -> None:
        self.now, self.every, self.longest = 0.0, every, longest
        self._random = Random(seed)
        self.units: list[ScriptedUnit] = []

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
        world.units.append(self)

    def receive(self, timeout: float) -> bytes:
        data = super().receive(timeout)
        self._world.now += len(data) * self._byte_time
        return data

    def touch(self, line: bytes) -> None:
        """Work one of its switches, from outside the test port."""
        super().send(b"+%d\n%s\n" % (self._world.now * self._rate, line))

    def send(self, data: bytes) -> None:
        world, half = self._world, self._trip / 2
        last_ran = world.now = world.now + half + world.stall(half) + len(data) * self._byte_time
        world.now += world.stall(half) if self._emulated else 0
        super().send(b"+%d\n=%d\n%s" % (last_ran * self._rate, world.now * self._rate, data))
        world.now += half + world.stall(half)


def scripted_bench(
    product: Product, world: World, *, firmware: Path | None = None, tunnel: bool = True, units: int = 2, **unit: float
) -> RealTimeBench:
    program = build([*source_folders(product.name, firmware)[:-1], BOARD], find_compiler(), ["-O1"]).program
    baud = int(unit.get("baud", 0))
    ports = [
        Port(ScriptedUnit(program, world, **unit), f"console {n + 1}", limit=128 if baud else 4096, baud=baud)
        for n in range(min(units, product.units))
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
