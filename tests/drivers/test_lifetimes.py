"""What becomes of a run whose port vanishes, and of its processes when it is killed."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from rig.drivers import tether
from tests.support.processes import descendants
from tests.support.units import command_of, eventually


@pytest.fixture
def launch(tmp_path):
    started = []

    def start(*words):
        command = [sys.executable, "-m", "rig", *words, "--out", "out"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen(command, cwd=tmp_path, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(
    ("flags", "console", "count"),
    [
        (["--bench", "emulated"], "/firmware/oceanbattle-", 2),
        (["--bench", "qemu", "-n", "2"], "qemu-system-arm", 8),  # each with its guard
    ],
    ids=["emulated", "qemu, with workers"],
)
def test_nothing_outlives_kill_9(request, launch, flags, console, count):
    if "qemu" in flags:
        request.getfixturevalue("qemu")
    run = launch("matrix", *flags)
    eventually(lambda: sum(console in command_of(each) for each in descendants(run.pid)) >= count)
    family = descendants(run.pid)
    assert len(family) > count  # the workers too
    run.kill()
    eventually(lambda: not any(map(command_of, family)), 30)


@pytest.mark.parametrize("victim", ["rig", "guard"])
def test_a_tethered_program_takes_its_children_with_it(victim):
    guard = tether.start(["sh", "-c", "sleep 600 & sleep 600"])
    family = eventually(lambda: len(found := descendants(guard.pid)) >= 2 and found)
    if victim == "guard":
        os.kill(guard.pid, signal.SIGKILL)
        guard.wait()
    tether.stop(guard)
    eventually(lambda: not any(map(command_of, family)), 30)


def test_a_port_that_vanishes_gives_no_verdict_with_the_cause_and_the_trace(launch, console, bench_file, tmp_path):
    requests = []
    console.inward = lambda data: requests.append(data) or (data if len(requests) < 100 else b"")
    bench = bench_file(f"clock: virtual\nunits: [{{driver: serial, port: {console.device}}}]")
    run = launch("matrix", "--bench", bench, "--mode", "solo")
    eventually(lambda: len(requests) >= 100)
    console.close()
    unplugged = time.monotonic()
    said = run.communicate(timeout=120)[0]
    print(f"it ended {time.monotonic() - unplugged:.1f} s after the port vanished")
    assert run.returncode == 3
    assert f"the port {console.device} is gone" in said
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert (summary["passed"], summary["failed"]) == (0, 0)
    assert any("OCEANBATTLE" in read_any(path) for path in (tmp_path / "out").rglob("*") if "trace" in str(path))


def read_any(path):
    data = path.read_bytes() if path.is_file() else b""
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode(errors="replace")
