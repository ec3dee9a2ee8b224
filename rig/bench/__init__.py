"""Opens what a bench file names."""

from collections.abc import Sequence
from pathlib import Path

from rig.bench.virtual import VirtualBench
from rig.core.bench import Bench
from rig.core.face import Face
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.emulation.build import build_for_host


def open_bench(
    name: str,
    product: str,
    face: Face,
    units: int,
    *,
    firmware: Path | None = None,
    faults: Sequence[str] = (),
    seed: int = 0,
) -> Bench:
    program = build_for_host(product, firmware).program
    return VirtualBench(name, [Port(ProcessTransport([program]), f"console {unit + 1}") for unit in range(units)])
