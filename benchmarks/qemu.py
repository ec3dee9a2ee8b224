"""The Cortex-M image under QEMU: `python -m benchmarks.qemu [--all]`.

It gives the image's size, how far real-time durations are from the host's clock, how soon a run ends when its
port vanishes, and the matrix's time. Without --all, the last is scaled up from a sample.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from rig.bench import open_bench
from rig.bench.realtime.hold_ups import BusyHostError
from rig.core.bench import Bench
from rig.core.events import InstallClip, Observation, Play, Power
from rig.firmware.build import build_for_cortex_m
from rig.firmware.image import memory_use
from rig.harness.product import Product, load_product
from rig.harness.stand import Stand
from tests.support.processes import descendants

_LENGTHS = (400, 900, 1500, 2500, 5000)


def time_a_clip(bench: Bench, length: int) -> tuple[int, float]:
    """How long it played by the bench's stamps, and by a stopwatch that is read as the news of each end arrives."""
    bench.reset(0)
    bench.act(0, InstallClip("sweep", length))
    bench.act(0, Power(True, test_mode=True))
    bench.act(0, Play("sweep", 1))
    ends: list[tuple[int, float]] = []
    while len(ends) < 2:
        events = bench.run(bench.now + 1000)
        ends += [(each.time, 1000 * time.perf_counter()) for each in events if isinstance(each, Observation)]
    return ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]


def real_time(product: Product) -> None:
    with closing(open_bench("qemu-real-time", product.name, product.face, 1)) as bench:
        for length in _LENGTHS:
            try:
                stamped, watched = time_a_clip(bench, length)
            except BusyHostError as error:
                print(f"a clip of {length} ms: {error}")
                continue
            off = f"{stamped - watched:+.1f} ms from the host's stopwatch (target 25 ms)"
            print(f"a clip of {length} ms was measured as {stamped} ms, {off}")


def _is_qemu(process: int) -> bool:
    with suppress(OSError):
        return Path(f"/proc/{process}/comm").read_text().startswith("qemu")
    return False


def vanish() -> None:
    """A console's QEMU is killed in the middle of `rig matrix`."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "rig", "matrix", "--bench", "qemu", "--out", out]
        run = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while not (machines := [each for each in descendants(run.pid) if _is_qemu(each)]):
            if run.poll() is not None:
                raise SystemExit("rig matrix did not start QEMU")
            time.sleep(0.1)
        time.sleep(2)
        os.kill(machines[0], signal.SIGKILL)
        start, status = time.perf_counter(), run.wait()
        print(f"a port that vanishes: exit {status} after {time.perf_counter() - start:.1f} s (target 5 s)")


def matrix(product: Product, name: str, step: int) -> float:
    cases = [case for case in product.cases() if case.configuration]
    with closing(open_bench(name, product.name, product.face, product.units)) as bench:
        start = time.perf_counter()
        for case in cases[::step]:
            Stand(product, bench, 0, case.id).play(case)
        return (time.perf_counter() - start) * len(cases) / len(cases[::step])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="play all 192 configurations")
    step = 1 if parser.parse_args().all else 23
    for name in ("oceanbattle", "advanced-mission"):
        print(f"{name}: {memory_use(build_for_cortex_m(name).program)}, with the test port and 8 KiB of stack")
    product = load_product()
    real_time(product)
    vanish()
    how = "all played" if step == 1 else f"from every {step}rd"
    on_qemu, emulated = matrix(product, "qemu", step), matrix(product, "emulated", step)
    print(
        f"192 configurations in one process ({how}): {on_qemu:.0f} s on QEMU (target 600 s), {emulated:.0f} s emulated"
    )


if __name__ == "__main__":
    main()
