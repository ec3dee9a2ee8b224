"""`rig soak` and `rig diff` on one core: their time, and the soak's memory as it runs on. It needs Linux."""

import argparse
import os
import subprocess
import sys
import tempfile

from rig.core.bundled import FIRMWARE

TARGET_SECONDS = 60
MOST_GROWTH = 1.2


def measure(*words: object) -> tuple[float, float]:
    """CPU seconds of a command with its children, and the peak memory of the largest, in MB."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "rig", *map(str, words), "--out", out]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"rig {' '.join(map(str, words))} ended with {child.returncode}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--product", default="oceanbattle")
    parser.add_argument("--seconds", type=int, default=100, help="of the shorter of the two runs that go on")
    arguments = parser.parse_args()
    product = ("--product", arguments.product)
    times = []
    for name, words in (("matrix", ["-n1"]), ("soak", ["-n1"]), ("diff", [FIRMWARE, FIRMWARE])):
        seconds, memory = measure(name, *words, *product)
        times.append(seconds)
        print(
            f"rig {name}: {seconds:.1f} CPU s, {memory:.0f} MB" + f" (target: {TARGET_SECONDS} s)" * (name != "matrix")
        )
    short, long = (measure("soak", "-n1", "--seconds", n * arguments.seconds, *product)[1] for n in (1, 3))
    print(f"rig soak --seconds {arguments.seconds}: {short:.0f} MB; for three times as long: {long:.0f} MB")
    return int(max(times[1:]) > TARGET_SECONDS or long > MOST_GROWTH * short)


if __name__ == "__main__":
    sys.exit(main())
