"""`rig explore`: make up scenarios until one fails, and leave it as a short file."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from time import monotonic

from rig.cli import _options
from rig.core.errors import ExitStatus, RigError
from rig.core.results import Result
from rig.core.signals import always
from rig.files.words import finite_number
from rig.harness.conclusion import Ending, conclude, ending
from rig.harness.job import Job
from rig.report.folder import publish, utc_now, write
from rig.scenarios.explore import Search, as_scenario, explore

FOUND = "found.yaml"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seconds", type=seconds, default=60, metavar="N", help="how long to search (default: 60)")
    _options.add_target(parser)
    _options.add_out(parser, "explore")
    parser.add_argument("--json", action="store_true", help="print summary.json")


def run(arguments: argparse.Namespace) -> ExitStatus:
    _options.claim_out(arguments)
    (arguments.out / FOUND).unlink(missing_ok=True)
    product = _options.load_product(target := _options.target(arguments))
    job, started, clock = Job("rig explore", target, str(arguments.out)), utc_now(), monotonic()
    bench = target.open_bench(product)
    with always(bench.close):
        print(f"Exploring {product.title} for {arguments.seconds:g} s", file=sys.stderr)
        result = _explore(Search(target.stand(product, bench, "explore")), job, arguments.seconds, arguments.out)
    finished = job.run(product, bench.info, [result], started=started, seconds=round(monotonic() - clock, 3))
    publish(finished, arguments.out)
    return _options.announce(finished, arguments)


def _explore(search: Search, job: Job, seconds: float, out: Path) -> Result:
    planned = Result("explore", "generated scenarios", again=job.again(["--seconds", f"{seconds:g}"]))
    stand, end = None, Ending("passed")
    try:
        explore(search, seconds)
    except (RigError, KeyboardInterrupt) as error:
        stand = search.trial.stand if search.trial else None
        end = ending(None, error)
    tally = f"{search.trials:,} scenarios of {search.steps:,} steps, through {len(search.situations):,} situations"
    print(f"Played {tally}", file=sys.stderr)
    if failure := search.failure:  # It stands even if the shrinking was cut short.
        write(out / FOUND, as_scenario(failure))
        print(f"Wrote a failing scenario of {len(failure.draft.steps)} steps to {out / FOUND}", file=sys.stderr)
        planned = replace(planned, again=replace(job, command="rig run").again([str(out / FOUND)]))
        stand, end = failure.stand, ending(failure.stand, None, str(out / FOUND))
    elif end.outcome == "passed" and not search.checks:
        end = Ending("error", "the time ran out before anything was checked")
    result = conclude(planned, stand, end, out)
    return replace(result, title=tally, checks=dict(search.checks), shots=search.shots)


def seconds(typed: str) -> float:
    number = finite_number(typed)
    if number is None or number <= 0:
        raise argparse.ArgumentTypeError("give a number of seconds above 0")
    return number
