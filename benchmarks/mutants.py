"""What a mutant costs `rig mutate`, against building the firmware and running the matrix for each one."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time

TARGET_MINUTES, TARGET_MUTANTS, TARGET_CORES = 15, 1000, 2


def cost(cache: str, *words: str) -> tuple[float, dict]:
    """The CPU seconds of a command with all its children, and its JSON."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "rig", *words, "--json", "--out", f"{cache}/{words[0]}"]
    done = subprocess.run(command, env=os.environ | {"RIG_CACHE": cache}, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"rig {' '.join(words)} ended with {done.returncode}:\n{done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, json.loads(done.stdout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=40, help="with 1000, the figure is measured and not projected")
    parser.add_argument("--product", default="oceanbattle")
    arguments = parser.parse_args()
    product = ("--product", arguments.product)
    mutate = ("mutate", *product, "--group", "game logic", "--jobs", str(TARGET_CORES), "--sample")
    with tempfile.TemporaryDirectory() as cache:
        plain, _ = cost(cache, "matrix", *product)
        began = time.monotonic()
        first, _ = cost(cache, *mutate, "1")
        between = time.monotonic()
        rest, run = cost(cache, *mutate, str(arguments.sample))  # it resumes after the first
        ended = time.monotonic()
    tried = max(1, run["mutants"] - 1)
    minutes = (between - began + (ended - between) / tried * (TARGET_MUTANTS - 1)) / 60
    print(f"a build and the whole matrix, as for each mutant with no short cuts: {plain:.1f} CPU s")
    print(f"rig mutate: {first:.1f} CPU s to start, then {rest / tried:.2f} CPU s a mutant")
    print(f"  of {run['mutants']}: {run['killed']} killed, {run['equivalent']} equivalent, {run['survived']} survived")
    how = "measured" if run["mutants"] == TARGET_MUTANTS else f"projected from {run['mutants']}"
    print(f"{TARGET_MUTANTS:,} mutants on {TARGET_CORES} cores: {minutes:.1f} min, {how} (target: {TARGET_MINUTES})")
    idle = (first + rest / tried * (TARGET_MUTANTS - 1)) / TARGET_CORES / 60
    print(f"  by CPU time alone: {idle:.1f} min; if that is far less, the machine was busy")
    return int(minutes > TARGET_MINUTES)


if __name__ == "__main__":
    sys.exit(main())
