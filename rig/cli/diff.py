"""`rig diff`: give two builds the same inputs, and print each kind of difference."""

import argparse
import shlex
import sys
from dataclasses import replace
from time import monotonic

from rig.cli import _options
from rig.cli.explore import seconds
from rig.core.errors import ExitStatus
from rig.diff.builds import check_both_start, open_build
from rig.diff.comparing import SPECIFICATION, compare_builds
from rig.diff.survey import cases_for
from rig.harness.job import Job
from rig.report.folder import clear_found, publish, utc_now
from rig.report.summary import summary
from rig.report.terminal import counted, harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD", help="a copy of firmware-under-test, or a bench file")
    add("new", metavar="NEW", help="another")
    add("--seconds", type=seconds, default=60, metavar="N", help="the longest that it may take (default: 60)")
    add("-k", dest="keyword", metavar="TEXT", help="only the inputs of the tests with this in their ids")
    _options.add_target(parser, "product", "profile", "manual-only", "seed")
    _options.add_out(parser, "diff")
    add("--json", action="store_true", help="print summary.json")


def run(arguments: argparse.Namespace) -> ExitStatus:
    started, clock = utc_now(), monotonic()
    product, target, out = _options.begin(arguments), _options.target(arguments), arguments.out
    cases = cases_for(product, arguments.keyword or "")
    clear_found(out)
    with (
        open_build("OLD", arguments.old, target, product) as old,
        open_build("NEW", arguments.new, target, product) as new,
    ):
        check_both_start(old, new)
        print(f"Giving both builds of {product.title} the same inputs", file=sys.stderr)
        left = max(arguments.seconds - (monotonic() - clock), arguments.seconds / 2)
        *kinds, whole = compare_builds(product, cases, old, new, out, left)
    job = Job(f"rig diff {shlex.join([arguments.old, arguments.new])}", target)
    bench = replace(new.bench.info, builds=(old.bench.info.builds[0], new.bench.info.builds[0]))
    finished = job.run(product, bench, [*kinds, whole], started=started, seconds=round(monotonic() - clock, 3))
    finished = replace(finished, specification=SPECIFICATION, unchecked={})
    publish(finished, out)
    verdict = f"DIFFERENT: {counted(len(kinds), 'kind')} of difference" if kinds else "SAME: no difference"
    lines = [*(f"{kind.text}\n" for kind in kinds), *whole.notes, f"{verdict} in {whole.title}"]
    words = harmless("\n".join([*lines, f"  report: {out / 'report.html'}"]))
    print(summary(finished).rstrip() if arguments.json else words)
    return finished.status
