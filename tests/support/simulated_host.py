"""A computer, its ports and the units behind them, all on one simulated clock. So each run is exact and quick."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from rig.bench.file import read_bench
from rig.bench.realtime.base import Host
from rig.bench.realtime.choice import open_real_time
from rig.bench.realtime.free import FreeRunningBench
from rig.bench.realtime.paced import PacedBench
from rig.core.bench import Bench
from rig.core.errors import BenchError, UnsupportedError
from rig.core.findings import UnitFailure
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.firmware.build import build, source_folders
from rig.firmware.compiler import find_compiler
from rig.harness.product import Case, Product
from rig.harness.stand import Stand
from rig.scenarios.script import load_scripts
from rig.testport.replies import Greeting

BOARD = Path(__file__).with_name("scripted_board")
_WIRE_STEP = 6  # ms


class World:
    """The clock, in ms. About every `every` ms, something stalls for up to `longest`."""

    def __init__(self, seed: int, every: float = 0, longest: float = 0) -> None:
        self.now, self.every, self.longest = 0.0, every, longest
        self._random = Random(seed)
        self.host = Host(self.timer, self.sleep)
        self.units: list[ScriptedUnit] = []
        self.wired = False
        self._carried_to, self._on_the_wire = 0.0, b""

    def timer(self) -> float:
        return self.now / 1000

    def sleep(self, seconds: float) -> None:
        self.now += 1000 * seconds + self.stall(1000 * seconds)

    def carry_wire(self) -> None:
        """Two units on their own wire run on together, whatever the host does."""
        while self.wired and self._carried_to + _WIRE_STEP <= self.now:
            self._carried_to += _WIRE_STEP
            for unit in self.units:
                self._on_the_wire = unit.run_on_wire(max(self._carried_to, unit.ran_to), self._on_the_wire)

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
        self.ran_to = 0.0
        world.units.append(self)

    def receive(self, timeout: float) -> bytes:
        data = super().receive(timeout)
        self._world.now += len(data) * self._byte_time
        return data

    def run_on_wire(self, time: float, arriving: bytes) -> bytes:
        """Returns what it has sent, in hex."""
        self.open()
        super().send(b"+%d\nL%s\n" % (time * self._rate, arriving))
        return super().receive(1).strip()

    def touch(self, line: bytes) -> None:
        """Work one of its switches, from outside the test port."""
        super().send(b"+%d\n%s\n" % (self._world.now * self._rate, line))

    def send(self, data: bytes) -> None:
        world, half = self._world, self._trip / 2
        last_ran = world.now = world.now + half + world.stall(half) + len(data) * self._byte_time
        world.now += world.stall(half) if self._emulated and not world.wired else 0
        world.carry_wire()
        self.ran_to = world.now
        super().send(b"+%d\n=%d\n%s" % (last_ran * self._rate, world.now * self._rate, data))
        world.now += half + world.stall(half)


class FirstTestPort(Port):
    """A unit whose test port is older than the feature `timed`."""

    def hello(self) -> Greeting:
        greeting = super().hello()
        return greeting._replace(features=greeting.features - {"timed"})


def scripted_bench(
    product: Product,
    world: World,
    *,
    firmware: Path | None = None,
    tunnel: bool = True,
    units: int = 2,
    timed: bool = True,
    actuated: bool = False,
    features: str = "TESTPORT_ALL_FEATURES",
    **unit: float,
) -> FreeRunningBench | PacedBench:
    folders = [*source_folders(product.name, firmware)[:-1], BOARD]
    program = build(folders, find_compiler(), ["-O1", f"-DBOARD_FEATURES={features}"]).program
    baud, kind = int(unit.get("baud", 0)), Port if timed else FirstTestPort
    ports = [
        kind(ScriptedUnit(program, world, **unit), f"console {n + 1}", limit=128 if baud else 4096, baud=baud)
        for n in range(min(units, product.units))
    ]
    world.wired = not tunnel and len(ports) > 1
    entry = f"{{driver: serial, port: COM1, emulated: {unit.get('emulated', True)}}}"
    text = f"clock: real\nlink: {'tunnel' if tunnel else 'wire'}\nunits: [{entry}]\n"
    with TemporaryDirectory() as folder:
        (path := Path(folder, "scripted.yaml")).write_text(text + "actuator: {driver: serial, port: COM2}" * actuated)
        file = read_bench(str(path))
    return open_real_time(file, ports, emulated=file.emulated, host=world.host)


def scenario(product: Product, name: str) -> Case:
    return next(script for script in load_scripts(product) if script.path.stem == name)


def outcome(product: Product, bench: Bench, case: Case, seed: int) -> str:
    try:
        Stand(product, bench, seed, case.id, brief=True).play(case)
    except BenchError as error:
        print(f"{case.id}, seed {seed}: {error}")
        return "ERROR"
    except UnsupportedError:
        return "not run"
    except UnitFailure as failure:
        print(f"{case.id}, seed {seed}: {failure}")
        return "FAIL"
    return "PASS"


BENCHES: dict[str, dict[str, Any]] = {
    "one console": {"emulated": False, "units": 1},
    "two on their wire, at 115200 baud": {"emulated": False, "tunnel": False, "baud": 115200, "trip": 4},
    "two through a tunnel": {"emulated": False},
    "two emulated": {},
    "two emulated, with the first test port": {"timed": False},
}
STALLS = ((300, 15), (1000, 35), (3000, 60), (1000, 500), (10_000, 3000))  # about every so many ms, for up to so many


def simulate(
    product: Product, cases: Sequence[Case], seeds: range, bench: str, stalls: Sequence[tuple[int, int]] = STALLS
) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for seed in seeds:
        with closing(scripted_bench(product, World(seed, *Random(seed).choice(stalls)), **BENCHES[bench])) as opened:
            outcomes[outcome(product, opened, cases[seed % len(cases)], seed)] += 1
    return outcomes
