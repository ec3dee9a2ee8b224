"""What 1,000 mutants cost `rig mutate` on two cores, beside another release."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time

TARGET_MINUTES, TARGET_MUTANTS, TARGET_CORES = 6, 1000, 2


def cost(python: str, cache: str, *words: str) -> tuple[float, float, dict]:
    """The wall and CPU seconds of a command with all its children, and its JSON."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    command = [python, "-m", "rig", *words, "--json", "--out", f"{cache}/{words[0]}"]
    done = subprocess.run(command, cwd=cache, env=os.environ | {"RIG_CACHE": cache}, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"rig {' '.join(words)} ended with {done.returncode}:\n{done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.monotonic() - began, cpu, json.loads(done.stdout)


def minutes_for_a_thousand(name: str, python: str, product: str, sample: int) -> float:
    mutate = ("mutate", "--product", product, "--group", "game logic", "--jobs", str(TARGET_CORES), "--seed", "1")
    with tempfile.TemporaryDirectory() as cache:
        first_wall, first_cpu, _ = cost(python, cache, *mutate, "--sample", "1")
        wall, cpu, run = cost(python, cache, *mutate, "--sample", str(sample))  # it resumes after the first
    tried = max(1, run["mutants"] - 1)
    minutes = (first_wall + wall / tried * (TARGET_MUTANTS - 1)) / 60
    idle = (first_cpu + cpu / tried * (TARGET_MUTANTS - 1)) / TARGET_CORES / 60
    how = "measured" if run["mutants"] == TARGET_MUTANTS else f"projected from {run['mutants']}"
    print(f"{name}: {first_cpu:.1f} CPU s to start, then {cpu / tried:.2f} CPU s a mutant")
    print(f"  of {run['mutants']}: {run['killed']} killed, {run['equivalent']} equivalent, {run['survived']} survived")
    print(f"  {TARGET_MUTANTS:,} mutants on {TARGET_CORES} cores: {minutes:.1f} min, {how} (target: {TARGET_MINUTES})")
    print(f"  by CPU time alone: {idle:.1f} min; if that is far less, the machine was busy", flush=True)
    return minutes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=40, help="with 1000, the figure is measured and not projected")
    parser.add_argument("--product", default="oceanbattle")
    parser.add_argument("--released", metavar="PYTHON", help="the interpreter of another release, to set beside this")
    arguments = parser.parse_args()
    if arguments.released:
        minutes_for_a_thousand("released", arguments.released, arguments.product, arguments.sample)
    return int(minutes_for_a_thousand("this", sys.executable, arguments.product, arguments.sample) > TARGET_MINUTES)


if __name__ == "__main__":
    sys.exit(main())
