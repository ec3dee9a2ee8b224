"""Plays the same games on a noisy port and on a clean one."""

from collections.abc import Sequence
from contextlib import ExitStack, closing

from rig.bench import open_bench
from rig.bench.virtual import VirtualBench
from rig.core.bench import Bench
from rig.core.events import Event
from rig.drivers.port import Port
from rig.drivers.serial_address import SerialAddress
from rig.drivers.serial_port import SerialTransport
from rig.firmware.build import build_for_host
from rig.harness.product import Case, Product
from rig.harness.stand import Stand
from rig.testport.lines import MIN_REPLY
from tests.support.pty_console import Noise, PtyConsole


def timeline(product: Product, bench: Bench, case: Case) -> list[Event]:
    stand = Stand(product, bench, 1, case.id)
    stand.play(case)
    return [event for session in stand.sessions for event in session.events]


def compare(product: Product, cases: Sequence[Case], share: float = 0.01) -> dict[str, int]:
    noises = [Noise(share, seed) for seed in range(4)]
    with ExitStack() as stack:
        ports = []
        for inward, outward in (noises[:2], noises[2:]):
            console = stack.enter_context(closing(PtyConsole(build_for_host(product.name).program, inward, outward)))
            # A pseudo-terminal is quick, so a lost line is asked for again sooner than on a real port.
            ports.append(Port(SerialTransport(SerialAddress(console.device)), "noisy", limit=MIN_REPLY, retry=0.002))
        noisy = stack.enter_context(closing(VirtualBench("noisy", ports)))
        clean = stack.enter_context(closing(open_bench("emulated", product.name, product.face, 2)))
        different = sum(timeline(product, noisy, case) != timeline(product, clean, case) for case in cases)
    return {
        "games": len(cases),
        "different": different,
        "bytes": sum(noise.bytes for noise in noises),
        "corrupted": sum(noise.corrupted for noise in noises),
        "requests repeated": sum(port.retries for port in ports),
    }
