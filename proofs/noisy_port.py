"""With 1% of the test port's bytes corrupted, each game gives the very timeline that it gives on a clean port.

So no verdict is wrong, and no press is lost or doubled. The noisy games go through pyserial and a pseudo-terminal.
"""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack, closing

from proofs.pty_console import Noise, PtyConsole
from rig.bench import open_bench
from rig.bench.virtual import VirtualBench
from rig.core.bench import Bench
from rig.core.events import Event
from rig.drivers.port import Port
from rig.drivers.serial_address import SerialAddress
from rig.drivers.serial_port import SerialTransport
from rig.firmware.build import build_for_host
from rig.harness.product import Case, Product, load_product
from rig.harness.stand import Stand
from rig.testport.lines import MIN_REPLY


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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    product = load_product()
    games = [case for case in product.cases() if case.configuration]
    figures = compare(product, [games[number * 37 % len(games)] for number in range(parser.parse_args().games)])
    print(figures)
    return int(figures["different"] > 0)


if __name__ == "__main__":
    raise SystemExit(main())
