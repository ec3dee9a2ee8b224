"""The flags that several commands share, and what they come to."""

import argparse
import os
import re
from pathlib import Path
from typing import Any

from rig.core.errors import ExitStatus
from rig.core.results import Run, Shard
from rig.harness.job import Job
from rig.harness.product import DEFAULT, Product
from rig.harness.target import DEFAULT_BENCH, Target
from rig.report.folder import clear
from rig.report.summary import summary
from rig.report.terminal import closing_words

_TARGET_FLAGS: dict[str, dict[str, Any]] = {
    "product": {"metavar": "NAME", "default": DEFAULT, "help": "the product under test (default: %(default)s)"},
    "profile": {"metavar": "FILE", "help": "its colours, texts and durations (default: the product's own)"},
    "manual-only": {"action": "store_true", "help": "hold the unit to the manual alone, and check no ruling"},
    "bench": {"metavar": "FILE|NAME", "help": "a bench file, or one that ships with the rig (default: %(default)s)"},
    "firmware": {"metavar": "DIR", "help": "build the emulated console from this copy of firmware-under-test"},
    "fault": {"metavar": "KIND[:WHERE]", "action": "append", "help": "break the emulated unit; rig faults lists them"},
    "seed": {"metavar": "N", "type": int, "default": 0, "help": "the same seed gives the same run (default: 0)"},
}


def add_target(parser: argparse.ArgumentParser, *only: str, bench: str = DEFAULT_BENCH) -> None:
    """--product, --profile, --manual-only, --bench, --firmware, --fault and --seed, or only those named."""
    for name in only or _TARGET_FLAGS:
        flag = parser.add_argument(f"--{name}", **_TARGET_FLAGS[name])
        if name == "bench":
            flag.default = bench


def target(arguments: argparse.Namespace) -> Target:
    """Then `product = target.load_product()` and `bench = target.open_bench(product)`."""
    given = {name: getattr(arguments, name, None) for name in ("product", "profile", "bench", "firmware", "seed")}
    return Target(
        **{name: value for name, value in given.items() if value is not None},
        faults=tuple(getattr(arguments, "fault", None) or ()),
        clips=tuple(getattr(arguments, "clip", None) or ()),
        manual_only=getattr(arguments, "manual_only", False),
    )


def add_out(parser: argparse.ArgumentParser, command: str) -> None:
    default = Path("reports", command)
    parser.add_argument(
        "--out", type=Path, default=default, metavar="DIR", help="for the reports (default: %(default)s)"
    )


def add_suite(parser: argparse.ArgumentParser, command: str) -> None:
    """All the flags of a command that runs a suite."""
    add_target(parser)
    add_out(parser, command)
    add = parser.add_argument
    add("--clip", action="append", metavar="NAME=WAV", help="swap one of the console's sound clips")
    add("-k", dest="keyword", metavar="EXPRESSION", help="only the tests whose ids match, as in pytest")
    add("-x", "--exitfirst", action="store_true", help="stop at the first failure or error")
    add("-n", dest="workers", type=_workers, default=1, metavar="N|auto", help="processes, on an emulated bench")
    add("--shard", type=_shard, metavar="I/N", help="run the Ith of N parts; rig merge joins them")
    add("--strict", action="store_true", help="do not pass if a test needs what the bench lacks")
    add("--trace", action="store_true", help="keep the traces of tests that pass, too")
    add("--games", metavar="FILE", help="log the games that were played to the end, for rig referee")
    add("--json", action="store_true", help="print summary.json")


def begin(arguments: argparse.Namespace) -> Product:
    """The first step of a command that leaves reports, so that an earlier run's are gone whatever goes wrong next."""
    clear(arguments.out)
    return target(arguments).load_product()


def launch(arguments: argparse.Namespace, product: Product, command: str, suite: str, **parameters: Any) -> ExitStatus:
    return announce(suite_run(arguments, product, command, suite, **parameters), arguments)


def suite_run(arguments: argparse.Namespace, product: Product, command: str, suite: str, **parameters: Any) -> Run:
    """Run a suite under the flags of `add_suite`. It finds `parameters` in `runner(config).job.parameters`."""
    from rig.plugin.launch import Picking, run_suite

    job = Job(
        f"rig {command}",
        target(arguments),
        str(arguments.out),
        parameters,
        arguments.shard,
        brief=getattr(arguments, "brief", False),
        strict=arguments.strict,
        all_traces=arguments.trace,
        games=arguments.games,
    )
    picking = Picking(arguments.keyword, arguments.exitfirst, arguments.workers)
    return run_suite(suite, job, product, picking)


def announce(run: Run, arguments: argparse.Namespace) -> ExitStatus:
    print(summary(run).rstrip() if getattr(arguments, "json", False) else closing_words(run, arguments.out))
    return run.status


def _workers(typed: str) -> int:
    if typed == "auto":
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not re.fullmatch(r"[0-9]{1,3}", typed):
        raise argparse.ArgumentTypeError("give a number of processes below 1000, or auto")
    return int(typed)


def _shard(typed: str) -> Shard:
    match = re.fullmatch(r"\s*([0-9]{1,4})\s*/\s*([0-9]{1,4})\s*", typed)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError("give I/N with I from 1 to N, as in 2/4")
    return Shard(int(match[1]), int(match[2]))
