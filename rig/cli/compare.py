"""`rig compare`: what is newly failing, mended or no longer checked, and which durations moved."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from rig.core.errors import ExitStatus
from rig.files.typed import plain, to_json
from rig.files.words import finite_number
from rig.report.comparison import Comparison, compare
from rig.report.summary import read_run
from rig.report.terminal import counted, harmless, headline, some

_LAST_WORDS = {
    ExitStatus.PASSED: "Nothing got worse.",
    ExitStatus.FAILED: "Worse: something fails that did not before.",
    ExitStatus.NO_VERDICT: "No verdict: the later run did not check all that it should.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("before", type=Path, metavar="BEFORE", help="the earlier run's folder or summary.json")
    add("after", type=Path, metavar="AFTER", help="the later run's")
    add("--tolerance", type=_percent, default=5, metavar="PERCENT", help="how far a duration may move (default: 5)")
    add("--json", action="store_true", help="print the changes as JSON")


def run(arguments: argparse.Namespace) -> ExitStatus:
    before, after = read_run(arguments.before), read_run(arguments.after)
    comparison = compare(before, after, arguments.tolerance / 100)
    if arguments.json:
        print(to_json({"format": 1, **plain(comparison)}))
    else:
        lines = [f"before  {headline(before)} (seed {before.seed})", f"after   {headline(after)} (seed {after.seed})"]
        print(harmless("\n".join([*lines, *_in_words(comparison), _LAST_WORDS[comparison.status]])))
    return comparison.status


def _in_words(comparison: Comparison) -> Iterator[str]:
    for kind, tests in vars(comparison.tests).items():
        requirements = getattr(comparison.requirements, kind)
        if tests or requirements:
            yield kind.replace("_", " ")
        for noun, names in (("requirement", requirements), ("test", tests)):
            if names:
                yield f"  {counted(len(names), noun)}: {some(names)}"
    if comparison.durations:
        yield "durations that moved"
    for move in comparison.durations:
        yield f"  {move.name}: {move.before:,} ms, now {move.after:,} ms"


def _percent(typed: str) -> float:
    if (number := finite_number(typed.removesuffix("%"))) is None or number < 0:
        raise argparse.ArgumentTypeError("give a percentage, such as 5")
    return number
