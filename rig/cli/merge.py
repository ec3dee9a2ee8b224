"""`rig merge`: one report from the shards of a run."""

import argparse
from dataclasses import replace
from pathlib import Path

from rig.cli import _options
from rig.core.errors import ExitStatus
from rig.core.results import Result
from rig.files.trace import keep_trace, kept_trace
from rig.report.folder import clear, publish
from rig.report.merging import merge
from rig.report.summary import read_run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shards", nargs="+", type=Path, metavar="RUN", help="each shard's folder or summary.json")
    _options.add_out(parser, "merge")
    parser.add_argument("--json", action="store_true", help="print summary.json")


def run(arguments: argparse.Namespace) -> ExitStatus:
    clear(arguments.out, arguments.shards)
    parts = [(path, read_run(path)) for path in arguments.shards]
    whole = merge(parts)
    folders = {test.id: path if path.is_dir() else path.parent for path, part in parts for test in part.tests}
    whole = replace(whole, tests=tuple(_with_trace(test, folders[test.id], arguments.out) for test in whole.tests))
    publish(whole, arguments.out)
    return _options.announce(whole, arguments)


def _with_trace(test: Result, folder: Path, out: Path) -> Result:
    source = kept_trace(folder, test.trace)
    return replace(test, trace=keep_trace(source.read_bytes(), out, test.id) if source else "")
