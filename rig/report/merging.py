"""Joins the shards of one run. One that is missing leaves the whole with no verdict."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

from rig.core.errors import InputError
from rig.core.results import Run, Shard
from rig.report.terminal import some


def merge(parts: Sequence[tuple[Path, Run]]) -> Run:
    shards: dict[Shard, tuple[Path, Run]] = {}
    for path, run in parts:
        if run.shard is None or not 1 <= run.shard.number <= run.shard.total <= 9999:
            raise InputError("this run is no shard; run it with --shard I/N, or see rig report", path)
        for other_path, other in shards.values():
            if difference := _difference(run, other):
                raise InputError(f"this shard is not of the same run as {other_path}: {difference}", path)
        if run.shard in shards:
            raise InputError(f"shard {run.shard} is given twice, here and in {shards[run.shard][0]}", path)
        shards[run.shard] = path, run
    total = next(iter(shards)).total
    runs = [shards[shard][1] for shard in sorted(shards)]
    troubles = [f"shard {run.shard}: {run.trouble}" for run in runs if run.trouble]
    troubles += [f"shard {run.shard} has no tests" for run in runs if not run.tests and not run.trouble]
    if missing := [str(shard) for number in range(1, total + 1) if (shard := Shard(number, total)) not in shards]:
        troubles.insert(0, f"missing: shard {some(missing)}")
    # The shards were dealt out in turn, so this puts the tests back in order.
    tests = tuple(filter(None, chain.from_iterable(zip_longest(*(run.tests for run in runs)))))
    if len({test.id for test in tests}) < len(tests):
        raise InputError("these shards hold one test twice, so they are not the parts of one run")
    return replace(
        runs[0],
        tests=tests,
        bench=next((run.bench for run in runs if run.bench), None),
        trouble="\n".join(troubles),
        strict=any(run.strict for run in runs),
        shard=None,
        commit=max((run.commit for run in runs), key=len),
        started=min(run.started for run in runs),
        seconds=round(sum(run.seconds for run in runs), 3),
    )


def _difference(one: Run, other: Run) -> str:
    """A shard that broke early has no plan or bench to compare."""
    mine, theirs = _facts(one), _facts(other)
    for name, value in mine.items():
        if value and theirs[name] and value != theirs[name]:
            return f"its {name} differ" if value is one.plan else f"its {name} is {value}, not {theirs[name]}"
    return ""


def _facts(run: Run) -> dict[str, str]:
    bench = run.bench
    return {
        "command": run.command,
        "product": run.product,
        "seed": str(run.seed),
        "number of shards": str(run.shard.total) if run.shard else "",
        "firmware": run.firmware,
        "bench": ("emulated" if bench.emulated else "physical") if bench else "",
        "commit": run.commit.removesuffix("-dirty"),
        "tests, scenarios, known bugs, profile, clips or faults": run.plan,
    }
