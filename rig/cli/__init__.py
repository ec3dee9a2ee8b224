"""The `rig` command. Each subcommand is a module here, with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module

from rig.cli._parsing import refuse_empty, withdraw_reports
from rig.core.errors import ExitStatus, InputError, RigError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OBJECTS_BETWEEN_COLLECTIONS = 10_000

# Only the chosen command's module is imported, which keeps `rig --help` quick.
COMMANDS = {
    "matrix": "play every configuration and check each step against the reference",
    "learn": "find out how a console is read and driven, and write its profile",
    "run": "run scenario files or folders",
    "soak": "look for what one game a configuration cannot show",
    "diff": "give two builds the same inputs, and show each kind of difference",
    "explore": "generate inputs, and shrink a failure to a scenario",
    "replay": "judge a recorded run again, with no console",
    "play": "play the emulated consoles in a browser, and save the play as a scenario",
    "compare": "show what changed between two runs",
    "merge": "join the shards of a run into one report",
    "report": "make one report of the matrix, the scenarios and the soak",
    "history": "show when each test and requirement began to fail",
    "referee": "judge logged games, and name the first wrong shot of each",
    "mutate": "measure the share of firmware bugs that the rig catches",
    "doctor": "check each part of a bench, and say how to mend what is wrong",
    "calibrate": "calibrate a bench's microphone by a good unit",
    "flash": "load firmware into a unit, and verify it",
    "faults": "list the faults that an emulated unit or bench can be given",
    "audio": "find a clip in a recording, or measure a speaker by its sweep",
    "accept": "run the factory test on one unit, and store the record",
    "station": "serve the operator's page",
    "users": "add or remove the people who may sign in at a station",
    "records": "list, export, forward and serve stored factory records, and log repairs",
    "stats": "compute process capability or Gage R&R, or propose limits",
    "init": "start a project of your own",
}


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _spare_the_collector()
    words = list(sys.argv[1:] if argv is None else argv)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin, which triples an inspection's CPU time.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in its own code page, which JSON's readers do not expect.
            as_it_is = sys.platform != "win32" or stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if as_it_is else "utf-8", errors="backslashreplace")
    status = ExitStatus.NO_VERDICT
    try:
        try:
            return int(_dispatch(words))
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except RigError as error:
        message, status = str(error), error.status
    except KeyboardInterrupt:
        message = "interrupted, so there is no verdict"
    except BrokenPipeError:  # The reader has left, as `head` does.
        message = "a pipe was closed before the end, so there is no verdict"
    except Exception as error:  # Python would exit with 1, which blames the unit.
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            message = (
                f"cannot write {error.filename or 'the output'}: {error.strerror}; what was already stored is kept"
            )
        else:
            sys.excepthook(*sys.exc_info())
            message = "this is a fault in the rig, so there is no verdict"
    _say_last(f"rig: {message}")
    return int(status)


def _spare_the_collector() -> None:
    """Importing makes many objects and no garbage, and what is left at the exit need not be searched either."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _say_last(message: str) -> None:
    with suppress(OSError):
        print(message, file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python's last flush would fail too, and change the status, unless it has somewhere to go.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _dispatch(words: list[str]) -> ExitStatus:
    parser = argparse.ArgumentParser(
        prog="rig",
        description="Test electronic Battleship consoles, real or emulated.",
        epilog="Exit status: 0 passed, 1 the unit failed, 2 bad input, 3 trouble with the rig or bench.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    chosen = None
    with ExitStack() as resources:
        for name, summary in COMMANDS.items():
            command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
            if words[:1] == [name]:
                if name == "accept":  # Its worker has as much to load as it has itself, so the two start together.
                    from rig.factory.worker.child import spare_child

                    command.set_defaults(child=resources.enter_context(spare_child()))
                module, chosen = import_module(f"rig.cli.{name}"), command
                command.set_defaults(run=module.run, words=words[1:], resources=resources)
                module.add_arguments(command)
        arguments = _parse(parser, chosen, words)
        status: ExitStatus = arguments.run(arguments)
    return status


def _parse(
    parser: argparse.ArgumentParser, command: argparse.ArgumentParser | None, words: list[str]
) -> argparse.Namespace:
    try:
        refuse_empty(words)
        return parser.parse_args(words)
    except (InputError, SystemExit) as error:
        if getattr(error, "code", None) != 0 and (command is None or command.get_default("leaves_reports")):
            withdraw_reports(words, command.get_default("out") if command else None)
        raise
