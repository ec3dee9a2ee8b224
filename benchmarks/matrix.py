"""The whole OceanBattle matrix on one core, against sending the same bytes with no judging. It needs Linux."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rig.bench.virtual import VirtualBench
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.firmware.build import build_for_host
from rig.harness.product import load_product
from rig.harness.stand import Stand

SEED = 1
TARGET_SECONDS, TARGET_MB = 30, 300


class Tapped(ProcessTransport):
    def __init__(self, program: Path, unit: int, tape: list[tuple[int, bytes]]) -> None:
        super().__init__([program])
        self._unit, self._tape = unit, tape

    def send(self, data: bytes) -> None:
        self._tape.append((self._unit, data))
        super().send(data)


def whole_command() -> tuple[float, float, dict[str, int]]:
    """Seconds, the largest process in MB, and the summary."""
    with tempfile.TemporaryDirectory() as out:
        began = time.perf_counter()
        command = [sys.executable, "-m", "rig", "matrix", "--seed", str(SEED), "--out", out]
        subprocess.run(command, check=True, capture_output=True)
        seconds = time.perf_counter() - began
        summary = json.loads(Path(out, "summary.json").read_text(encoding="utf-8"))
    return seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, summary


def record(program: Path) -> tuple[list[tuple[int, bytes]], float]:
    """Every request of the same run, and the seconds that passed on the consoles' clock."""
    product, played = load_product(), 0
    tape: list[tuple[int, bytes]] = []
    bench = VirtualBench("emulated", [Port(Tapped(program, unit, tape), "console") for unit in (0, 1)])
    for case in product.cases():
        stand = Stand(product, bench, SEED, case.id)
        stand.play(case)
        played += sum(session.judged_until for session in stand.sessions)
    bench.close()
    return tape, played / 1000


def bytes_alone(program: Path, tape: list[tuple[int, bytes]]) -> float:
    consoles = [ProcessTransport([program]) for _ in (0, 1)]
    for console in consoles:
        console.open()
    began = time.perf_counter()
    for unit, request in tape:
        consoles[unit].send(request)
        consoles[unit].receive(1)
    seconds = time.perf_counter() - began
    for console in consoles:
        console.close()
    return seconds


def main() -> int:
    program = build_for_host("oceanbattle").program
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    seconds, megabytes, summary = whole_command()
    tape, played = record(program)
    bare = bytes_alone(program, tape)
    print(f"{summary['configurations']} configurations, {summary['shots']:,} shots, {len(tape):,} requests")
    print(f"rig matrix   {seconds:5.1f} s (target {TARGET_SECONDS}), {megabytes:.0f} MB (target {TARGET_MB})")
    print(f"bytes alone  {bare:5.1f} s, so the rig takes {seconds / bare:.1f} times as long")
    print(f"real time    {played / 3600:5.1f} h, so the rig is {played / seconds:,.0f} times as fast")
    return 0 if seconds <= TARGET_SECONDS and megabytes <= TARGET_MB else 1


if __name__ == "__main__":
    sys.exit(main())
