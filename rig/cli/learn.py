"""`rig learn`: find out how a console is read and driven, and write its profile."""

import argparse
import sys
from pathlib import Path

from rig.cli import _options
from rig.core.errors import BenchError, ExitStatus, InputError
from rig.core.signals import always
from rig.report.folder import write
from rig.report.terminal import harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_target(parser, "product", "bench", "firmware", "seed")
    parser.add_argument("--out", type=Path, required=True, metavar="PROFILE", help="the profile to write")


def run(arguments: argparse.Namespace) -> ExitStatus:
    target = _options.target(arguments)
    product = _options.load_product(target)
    bench = target.open_bench(product)
    with always(bench.close):
        lesson = product.learn(bench, lambda doing: print(harmless(f"learning: {doing}"), file=sys.stderr))
    lines = [*(f"found      {each}" for each in lesson.found), *(f"not found  {each}" for each in lesson.missing)]
    if lesson.finding:
        lines += ["", lesson.finding.describe(), ""]
    if lesson.profile:
        write(arguments.out, lesson.profile, InputError)
        whole = not (lesson.lost or lesson.finding)
        lines.append(f"wrote {arguments.out}" + ("; pass it with --profile" if whole else ", as far as it got"))
    print(harmless("\n".join(lines)))
    if lesson.lost:
        raise BenchError(harmless(lesson.lost))
    return ExitStatus.FAILED if lesson.finding else ExitStatus.PASSED
