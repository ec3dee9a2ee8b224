"""One report over different runs on one firmware, such as the matrix, the scenarios and the soak."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rig.core.errors import InputError
from rig.core.results import Part, Result, Run
from rig.report.terminal import counts, headline

COMMAND = "rig report"


def combine(parts: Sequence[tuple[Path, Run]]) -> Run:
    """Its tests are those of the parts, in order. It passes only if every part did."""
    tests: dict[str, Result] = {}
    for number, (path, run) in enumerate(parts):
        if run.shard:
            raise InputError(f"this is only shard {run.shard}; join the shards with rig merge first", path)
        for other_path, other in parts[:number]:
            if path.resolve() == other_path.resolve():
                raise InputError("this run is given twice", path)
            if difference := _difference(run, other):
                raise InputError(f"this run does not belong with {other_path}: {difference}", path)
        for test in run.tests:
            name = run.full_id(test)
            name += f" (run {number + 1})" if name in tests else ""
            tests[name] = replace(test, id=name)
    runs = [run for _, run in parts]
    unfinished = [run for run in runs if run.trouble or run.verdict == "ERROR"]
    return replace(
        runs[0],
        command=COMMAND,
        specification=tuple({each.id: each for run in runs for each in run.specification}.values()),
        tests=tuple(tests.values()),
        bench=next((run.bench for run in runs if run.bench), None),
        trouble="\n".join(f"{run.command}: {run.trouble or headline(run)}" for run in unfinished),
        strict=all(run.strict for run in runs),
        plan="",
        started=min(run.started for run in runs),
        seconds=round(sum(run.seconds for run in runs), 3),
        warnings=tuple(dict.fromkeys(warning for run in runs for warning in run.warnings)),
        commit=next((run.commit for run in runs if run.commit), ""),
        parts=tuple(part for run in runs for part in run.parts or [_part(run)]),
    )


def _part(run: Run) -> Part:
    return Part(run.command, run.verdict, counts(run), run.seed, run.started)


def _difference(one: Run, other: Run) -> str:
    mine, theirs = _facts(one), _facts(other)
    differing = (name for name in mine if mine[name] and theirs[name] and mine[name] != theirs[name])
    return next((f"its {name} is {mine[name]}, not {theirs[name]}" for name in differing), "")


def _facts(run: Run) -> dict[str, str]:
    """What the report's header states for all of its tests. A run that broke early has no bench to compare."""
    return {
        "product": run.product,
        "firmware": run.firmware,
        "bench": ("emulated" if run.bench.emulated else "physical") if run.bench else "",
        "injected fault": ", ".join(run.faults) or "none",
        "standard": "the manual alone" if run.manual_only else "the manual and the rulings",
        "revision": run.revision or "the manual's own",
    }
