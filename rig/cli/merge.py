"""`rig merge`: one report from the shards of a run."""

import argparse
from pathlib import Path

from rig.cli import _options
from rig.core.errors import ExitStatus
from rig.report.folder import publish, with_traces
from rig.report.merging import merge
from rig.report.summary import read_run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shards", nargs="+", type=Path, metavar="RUN", help="each shard's folder or summary.json")
    _options.add_out(parser, "merge")
    parser.add_argument("--json", action="store_true", help="print summary.json")


def run(arguments: argparse.Namespace) -> ExitStatus:
    _options.claim_out(arguments, arguments.shards)
    parts = [(path, read_run(path)) for path in arguments.shards]
    whole = merge(parts)
    sources = {test.id: path for path, part in parts for test in part.tests}
    whole = with_traces(whole, [sources[test.id] for test in whole.tests], arguments.out)
    publish(whole, arguments.out)
    return _options.announce(whole, arguments)
