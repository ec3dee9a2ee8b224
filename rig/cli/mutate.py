"""`rig mutate`: seed the firmware with small bugs, one at a time, and count those that the rig catches."""

import argparse
import hashlib
import json
import os
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from rig.cli import _options
from rig.core.bundled import FIRMWARE
from rig.core.errors import BenchError, ExitStatus, InputError, suggest
from rig.files.words import fold, quoted
from rig.harness.product import product_class
from rig.mutation import report
from rig.mutation.baseline import establish
from rig.mutation.builder import Builder, read_sources
from rig.mutation.checks import gather_checks
from rig.mutation.mutants import Mutant, find_mutants
from rig.mutation.plan import MutationPlan, read_plan
from rig.mutation.summary import FORMAT, EarlierRun, read_earlier, summarise
from rig.mutation.trial import MutantRunner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_target(parser, "product", "profile", "manual-only", "firmware")
    add = parser.add_argument
    add("--scenarios", type=Path, action="append", default=[], metavar="PATH", help="in place of the product's library")
    add("--seed", type=int, metavar="N", help="picks the sample and the games (default: 0, or that of --survivors)")
    add("--games", type=_positive, default=24, metavar="N", help="most configurations to play for one mutant (24)")
    add("--jobs", type=_positive, default=os.cpu_count() or 1, metavar="N", help="default: one for each core")
    add("--afresh", action="store_true", help="do not resume an earlier run")
    add("--min-score", type=float, metavar="PERCENT", help="exit with 1 if the adjusted score is lower")
    add("--out", type=Path, metavar="DIR", help="default: reports/mutation-PRODUCT")
    parser.set_defaults(leaves_reports=True)
    add("--json", action="store_true", help="print the scores as JSON")
    add = parser.add_argument_group("which mutants (default: all)").add_argument
    add("--sample", type=_positive, metavar="N", help="try N of them, drawn by the seed")
    add("--group", action="append", default=[], metavar="NAME", help='only this group, such as "game logic"')
    add("--only", action="append", default=[], metavar="ID", help="a mutant, FILE or FILE:FUNCTION; * matches anything")
    add("--exclude", type=Path, action="append", default=[], metavar="RUN", help="none that this earlier run tried")
    add("--survivors", type=Path, metavar="RUN", help="only those that survived this earlier run")


def run(arguments: argparse.Namespace) -> ExitStatus:
    if os.name != "posix":
        raise BenchError("rig mutate needs Linux or macOS; on Windows, run it under WSL")
    from rig.mutation.campaign import fingerprint, open_home, try_mutants

    out = arguments.out = arguments.out or Path("reports", f"mutation-{product_class(arguments.product).name}")
    _options.claim_out(arguments, [path for path in (arguments.survivors, *arguments.exclude) if path])
    product, firmware = _options.load_product(_options.target(arguments)), Path(arguments.firmware or FIRMWARE)
    sources = read_sources(product.name, firmware)
    files = [file for file in sources if file.endswith((".c", ".h"))]
    plan = read_plan(firmware, product.name, files)
    earlier = read_earlier(arguments.survivors, product.name) if arguments.survivors else None
    seed = arguments.seed if arguments.seed is not None else earlier.seed if earlier else 0
    possible = [mutant for file in files if plan.group(file) for mutant in find_mutants(file, sources[file])]
    candidates = _select(arguments, product.name, plan, possible, earlier)
    candidates.sort(key=lambda mutant: hashlib.sha256(f"{seed}/{mutant.id}".encode()).digest())
    checks = gather_checks(product, arguments.scenarios, seed)

    name = f"{product.name}-{fingerprint(product, sources, checks, arguments.scenarios, seed)}"
    with open_home(name, afresh=arguments.afresh) as home:
        workshop = Builder(sources, home)
        baseline = establish(workshop, checks, arguments.jobs)
        court = MutantRunner(workshop, checks, baseline, arguments.games)
        verdicts = try_mutants(court, candidates, arguments.sample, arguments.jobs)

    summary = {
        "format": FORMAT,
        "product": product.name,
        "seed": seed,
        "selection": _describe_selection(arguments),
        "possible": len(possible),
        "checks": len(baseline.surveys),
        "games": arguments.games,
        "stale_labels": sorted(plan.equivalents.keys() - {mutant.id for mutant in possible}),
        **summarise(plan, verdicts, baseline.coverage),
    }
    page = report.write(summary, product, sources, out)
    print(*report.as_text(summary), f"report: {page}", sep="\n", file=sys.stderr if arguments.json else sys.stdout)
    if arguments.json:
        print(json.dumps({key: value for key, value in summary.items() if key not in ("results", "coverage")}))
    if not summary["mutants"]:
        raise BenchError("none of the chosen mutants compiles, so there is no score")
    if arguments.min_score is not None and summary["score"] is not None and not summary["score"] >= arguments.min_score:
        print(f"the adjusted score is below {arguments.min_score:g}%", file=sys.stderr)
        return ExitStatus.FAILED
    return ExitStatus.PASSED


def _select(
    arguments: argparse.Namespace, product: str, plan: MutationPlan, mutants: list[Mutant], earlier: EarlierRun | None
) -> list[Mutant]:
    names = {fold(name): name for name in plan.groups}
    for typed in arguments.group:
        if fold(typed) not in names:
            raise InputError(f"no group is called {quoted(typed)}; {suggest(typed, plan.groups)}")
    for pattern in arguments.only:
        if not any(_is_named(mutant, pattern) for mutant in mutants):
            raise InputError(
                f"no mutant matches {quoted(pattern)}; an id is FILE:FUNCTION:HASH, and the hash may be left off"
            )
    groups = {names[fold(typed)] for typed in arguments.group} or set(plan.groups)
    tried = {name for path in arguments.exclude for name in read_earlier(path, product).tried}
    chosen = [
        mutant
        for mutant in mutants
        if plan.group(mutant.file) in groups
        and mutant.id not in tried
        and (earlier is None or mutant.id in earlier.survivors)
        and any(_is_named(mutant, pattern) for pattern in arguments.only or ["*"])
    ]
    if not chosen:
        raise InputError(f"no mutant is left to try among {_describe_selection(arguments)}")
    return chosen


def _is_named(mutant: Mutant, pattern: str) -> bool:
    return mutant.file == pattern or fnmatchcase(mutant.id, pattern) or fnmatchcase(mutant.id, f"{pattern}:*")


def _describe_selection(arguments: argparse.Namespace) -> str:
    parts = [
        "a random sample" if arguments.sample else "",
        "the survivors of an earlier run" if arguments.survivors else "",
        "those that an earlier run did not try" if arguments.exclude else "",
        *arguments.group,
        *arguments.only,
    ]
    return "; ".join(filter(None, parts)) or "all"


def _positive(typed: str) -> int:
    if not typed.isdecimal() or int(typed) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, but found {quoted(typed)}")
    return int(typed)
