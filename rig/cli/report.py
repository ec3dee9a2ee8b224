"""`rig report`: one report over the matrix, the scenarios and the soak of one firmware."""

import argparse
from pathlib import Path

from rig.cli import _options
from rig.core.errors import ExitStatus
from rig.report.combining import combine
from rig.report.folder import publish, with_traces
from rig.report.history import history_of, in_words, read_runs
from rig.report.summary import read_run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("runs", nargs="+", type=Path, metavar="RUN", help="each run's folder or summary.json")
    add("--history", nargs="+", type=Path, default=[], metavar="DIR", help="earlier runs, or folders that hold them")
    _options.add_out(parser, "report")
    add("--json", action="store_true", help="print summary.json")


def run(arguments: argparse.Namespace) -> ExitStatus:
    _options.claim_out(arguments, [*arguments.runs, *arguments.history])
    parts = [(path, read_run(path)) for path in arguments.runs]
    sources = [path for path, part in parts for _ in part.tests]
    whole = with_traces(combine(parts), sources, arguments.out)
    history = None
    if arguments.history:
        earlier = [(path, each) for path, each in read_runs(arguments.history) if all(each != x for _, x in parts)]
        history = history_of(earlier, (arguments.out, whole))
    publish(whole, arguments.out, history)
    if history and not arguments.json:
        print(in_words(history))
    return _options.announce(whole, arguments)
