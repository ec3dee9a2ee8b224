"""`rig soak`: look for what one game a configuration cannot show."""

import argparse
import sys
from time import time

from rig.cli import _options
from rig.cli.explore import seconds
from rig.core.errors import ExitStatus, InputError
from rig.report.folder import clear_found, publish
from rig.report.terminal import headline
from rig.soak import rounds
from rig.soak.selection import chosen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seconds", type=seconds, metavar="N", help="run on for this long, the long cases too (default: one round)")
    add("--case", action="append", metavar="ID", help="one test, by its id; repeatable")
    add("--list", action="store_true", help="list the ids of the tests, and run nothing")
    _options.add_suite(parser, "soak")


def run(arguments: argparse.Namespace) -> ExitStatus:
    product = _options.begin(arguments)
    cases = chosen(product, arguments.case or (), long=bool(arguments.seconds))
    names = [case.id for case in cases]
    if not arguments.list:
        clear_found(arguments.out)
    if arguments.list or not arguments.seconds:
        return _options.launch(arguments, product, "soak", "soak", cases=names)
    if arguments.games:
        raise InputError("--games would log games without end; leave it out, or --seconds")
    whole, until = None, time() + arguments.seconds
    for number, seed in enumerate(rounds.seeds(arguments.seed), 1):
        arguments.seed = seed
        whole = rounds.folded(whole, _options.suite_run(arguments, product, "soak", "soak", cases=names, until=until))
        publish(whole, arguments.out)
        names, arguments.shard = rounds.still_to_play(whole), None
        if not names or time() >= until or (arguments.exitfirst and whole.verdict != "PASS"):
            break
        print(f"After round {number}: {headline(whole)}", file=sys.stderr)
    assert whole
    return _options.announce(whole, arguments)
