"""The flags that several commands share, and what they come to."""

import argparse
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rig.core.bundled import named_or_usual
from rig.core.errors import ExitStatus
from rig.core.results import Run, Shard
from rig.files.words import printable
from rig.harness.job import Job
from rig.harness.known_bugs import read_known_bugs
from rig.harness.product import DEFAULT, Product
from rig.harness.target import DEFAULT_BENCH, Target
from rig.report.folder import claimed
from rig.report.summary import summary
from rig.report.terminal import closing_words, harmless

if TYPE_CHECKING:
    from rig.plugin.launch import Picking

_TARGET_FLAGS: dict[str, dict[str, Any]] = {
    "product": {"metavar": "NAME", "default": DEFAULT, "help": "the product under test (default: %(default)s)"},
    "profile": {"metavar": "FILE", "help": "its colours, texts and durations (default: the product's own)"},
    "manual-only": {"action": "store_true", "help": "hold the unit to the manual alone, and check no ruling"},
    "requirements": {"metavar": "FILE", "help": "requirements of your own, beside the product's"},
    "bench": {"metavar": "FILE|NAME", "help": "a bench file, or one that ships with the rig (default: %(default)s)"},
    "firmware": {"metavar": "DIR", "help": "build the emulated console from this copy of firmware-under-test"},
    "fault": {"metavar": "KIND[:WHERE]", "action": "append", "help": "break the emulated unit; rig faults lists them"},
    "seed": {"metavar": "N", "type": int, "default": 0, "help": "the same seed gives the same run (default: 0)"},
}


def add_target(parser: argparse.ArgumentParser, *only: str, bench: str = DEFAULT_BENCH) -> None:
    """--product, --profile, --manual-only, --requirements, --bench, --firmware, --fault and --seed, or those named."""
    for name in only or _TARGET_FLAGS:
        flag = parser.add_argument(f"--{name}", **_TARGET_FLAGS[name])
        if name == "bench":
            flag.default = bench


def target(arguments: argparse.Namespace) -> Target:
    """Then `product = load_product(target)` and `bench = target.open_bench(product)`."""
    names = ("product", "profile", "requirements", "bench", "firmware", "seed")
    given = {name: getattr(arguments, name, None) for name in names}
    return Target(
        **{name: value for name, value in given.items() if value is not None},
        faults=tuple(getattr(arguments, "fault", None) or ()),
        clips=tuple(getattr(arguments, "clip", None) or ()),
        manual_only=getattr(arguments, "manual_only", False),
    )


def add_out(parser: argparse.ArgumentParser, command: str) -> None:
    default = Path("reports", command)
    parser.set_defaults(leaves_reports=True)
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
    add("-n", dest="workers", type=_workers, metavar="N|auto", help="processes (default: one a core, if emulated)")
    add("--shard", type=_shard, metavar="I/N", help="run the Ith of N parts; rig merge joins them")
    add("--strict", action="store_true", help="do not pass if any test is not run")
    add("--known-bugs", metavar="FILE", help="failures that have a ticket: they are listed, and do not fail the run")
    add(
        "--commit", metavar="ID", help="the firmware's commit, for the report (default: from git, if the rig builds it)"
    )
    add("--trace", action="store_true", help="keep the traces of tests that pass, too")
    add("--games", metavar="FILE", help="log the games that were played to the end, for rig referee")
    add("--json", action="store_true", help="print summary.json")


def load_product(chosen: Target) -> Product:
    return warn_of(chosen.load_product())


def warn_of(product: Product) -> Product:
    """Say where its profile is looser than the manual."""
    for warning in product.warnings:
        print(harmless(f"rig: warning: {warning}"), file=sys.stderr)
    return product


def claim_out(arguments: argparse.Namespace, inputs: Iterable[Path] = ()) -> None:
    """The first step of a command that leaves reports, so that an earlier run's are gone whatever goes wrong next."""
    if arguments.out and not getattr(arguments, "list", False):
        arguments.resources.enter_context(claimed(arguments.out, inputs))


def begin(arguments: argparse.Namespace) -> Product:
    claim_out(arguments)
    return load_product(target(arguments))


def job(arguments: argparse.Namespace, product: Product, command: str, **parameters: Any) -> Job:
    """From the flags of `add_suite`. The suite finds `parameters` in `runner(config).job.parameters`."""
    known_bugs = named_or_usual(arguments.known_bugs, "known-bugs", product.name)
    return Job(
        f"rig {command}",
        target(arguments),
        str(arguments.out),
        parameters,
        arguments.shard,
        brief=getattr(arguments, "brief", False),
        strict=arguments.strict,
        all_traces=arguments.trace,
        games=arguments.games,
        exit_first=arguments.exitfirst,
        known_bugs=read_known_bugs(known_bugs, product.requirements) if known_bugs else (),
        commit=arguments.commit or "",
    )


def launch(arguments: argparse.Namespace, product: Product, command: str, suite: str, **parameters: Any) -> ExitStatus:
    """Run a suite or, under --list, name the tests that would run."""
    from rig.plugin.launch import list_suite

    if not getattr(arguments, "list", False):
        return announce(suite_run(arguments, product, command, suite, **parameters), arguments)
    tests = list_suite(suite, job(arguments, product, command, **parameters), picking(arguments))
    width = max(len(test.id) for test in tests)
    print("\n".join(printable(f"{test.id:{width}}  {test.title}") for test in tests))
    return ExitStatus.PASSED


def suite_run(arguments: argparse.Namespace, product: Product, command: str, suite: str, **parameters: Any) -> Run:
    from rig.plugin.launch import run_suite

    return run_suite(suite, job(arguments, product, command, **parameters), product, picking(arguments))


def picking(arguments: argparse.Namespace) -> "Picking":
    from rig.plugin.launch import Picking

    return Picking(arguments.keyword, arguments.workers)


def announce(run: Run, arguments: argparse.Namespace) -> ExitStatus:
    told = replace(run, warnings=()) if "profile" in arguments else run  # They were given when it was loaded.
    print(
        summary(run).rstrip() if getattr(arguments, "json", False) else closing_words(told, arguments.out), flush=True
    )
    return run.status


def _workers(typed: str) -> int:
    if typed == "auto":
        from rig.plugin.launch import cores

        return cores()
    if not re.fullmatch(r"[0-9]{1,3}", typed):
        raise argparse.ArgumentTypeError("give a number of processes below 1000, or auto")
    return int(typed)


def _shard(typed: str) -> Shard:
    match = re.fullmatch(r"\s*([0-9]{1,4})\s*/\s*([0-9]{1,4})\s*", typed)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError("give I/N with I from 1 to N, as in 2/4")
    return Shard(int(match[1]), int(match[2]))
