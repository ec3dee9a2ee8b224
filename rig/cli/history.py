"""`rig history`: when each test and requirement began to fail, and which come and go."""

import argparse
from pathlib import Path

from rig.core.errors import ExitStatus
from rig.files.typed import plain, to_json
from rig.report.history import history_of, in_words, read_runs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="+", type=Path, metavar="DIR", help="runs, or folders that hold them")
    parser.add_argument("--json", action="store_true", help="print the history as JSON")


def run(arguments: argparse.Namespace) -> ExitStatus:
    history = history_of(read_runs(arguments.runs))
    print(to_json({"format": 1, **plain(history)}) if arguments.json else in_words(history))
    return history.status
