"""`rig init`: a project of the user's own, which runs as it stands."""

import argparse
import shlex
from pathlib import Path

from rig.core.errors import ExitStatus
from rig.starter import start_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if need be; no file in it is ever overwritten")


def run(arguments: argparse.Namespace) -> ExitStatus:
    written = start_project(arguments.folder)
    print(f"Wrote {written} files in {arguments.folder}. Start with its README.md, or with:\n")
    print(f"  cd {shlex.quote(str(arguments.folder))}\n  rig matrix\n  pytest")
    return ExitStatus.PASSED
