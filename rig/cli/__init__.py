"""The `rig` command. Each subcommand is a module here, with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from rig.core.errors import ExitStatus, RigError

# Only the chosen command's module is imported, which keeps `rig --help` quick.
COMMANDS = {
    "matrix": "play every configuration and check each step against the reference",
    "learn": "find out how a console is read and driven, and write its profile",
    "run": "run scenario files or folders",
    "soak": "look for what one game a configuration cannot show",
    "explore": "generate inputs, and shrink a failure to a scenario",
    "replay": "judge a recorded run again, with no console",
    "play": "play the emulated consoles in a browser, and save the play as a scenario",
    "compare": "show what changed between two runs",
    "merge": "join the shards of a run into one report",
    "referee": "judge logged games, and name the first wrong shot of each",
    "mutate": "measure the share of firmware bugs that the rig catches",
    "doctor": "check each part of a bench, and say how to mend what is wrong",
    "calibrate": "calibrate a bench's microphone by a good unit",
    "flash": "load firmware into a unit, and verify it",
    "faults": "list the faults that an emulated unit or bench can be given",
    "audio": "find a clip in a recording, or measure a speaker by its sweep",
    "accept": "run the factory test on one unit, and store the record",
    "station": "serve the operator's page",
    "records": "list, export, forward and serve stored factory records",
    "stats": "compute process capability or Gage R&R, or propose limits",
    "init": "start a project of your own",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a pipe on Windows cannot carry every character
    try:
        return int(_dispatch(words))
    except RigError as error:
        print(f"rig: {error}", file=sys.stderr)
        return int(error.status)
    except KeyboardInterrupt:
        print("rig: interrupted, so there is no verdict", file=sys.stderr)
    except BrokenPipeError:
        # The reader has left, as `head` does. Python's last flush would fail too, unless it has somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print("rig: a pipe was closed before the end, so there is no verdict", file=sys.stderr)
    except Exception:
        # Python would exit with 1, which blames the unit.
        sys.excepthook(*sys.exc_info())
        print("rig: this is a fault in the rig, so there is no verdict", file=sys.stderr)
    return int(ExitStatus.NO_VERDICT)


def _dispatch(words: list[str]) -> ExitStatus:
    parser = argparse.ArgumentParser(
        prog="rig",
        description="Test electronic Battleship consoles, real or emulated.",
        epilog="Exit status: 0 passed, 1 the unit failed, 2 bad input, 3 trouble with the rig or bench.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:
            module = import_module(f"rig.cli.{name}")
            command.set_defaults(run=module.run, words=words[1:])
            module.add_arguments(command)
    arguments = parser.parse_args(words)
    status: ExitStatus = arguments.run(arguments)
    return status
