"""`rig matrix`: play every configuration, or some, and judge each step."""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from rig.bench.pairwise import duration_in_words, pairwise
from rig.cli import _options
from rig.core.configuration import Option
from rig.core.errors import ExitStatus, InputError, suggest
from rig.core.results import Run
from rig.files.words import fold, quoted
from rig.harness.product import DEFAULT, Case, Product, product_class
from rig.harness.rehearsal import rehearse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    narrowing = parser.add_argument_group("narrowing", "Each can be given more than once. They depend on --product.")
    for name, option in _product_options(parser.get_default("words")).items():
        narrowing.add_argument(
            f"--{name}", dest=f"only {name}", action="append", metavar=option.metavar, help=option.help
        )
    narrowing.add_argument("--case", action="append", metavar="ID", help="one test, by its id")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--list", action="store_true", help="list the tests that would run, and run nothing")
    instead("--watch", action="store_true", help="run again whenever the firmware is saved, the last failures first")
    parser.add_argument("--brief", action="store_true", help="play the shortest games that still end, muted")
    parser.add_argument(
        "--pairwise", action="store_true", help="a short plan for real time: each pair of settings, briefly"
    )
    _options.add_suite(parser, "matrix")


def run(arguments: argparse.Namespace) -> ExitStatus:
    if arguments.watch:
        return _watch(arguments)
    product = _options.begin(arguments)
    cases = _ids(product, arguments)
    return _options.launch(arguments, product, "matrix", "matrix", cases=cases)


def _watch(arguments: argparse.Namespace) -> ExitStatus:
    from rig.cli._watch import last_failures, watch
    from rig.plugin.launch import run_suite

    target, failures = _options.target(arguments), last_failures(arguments.out)
    product = _options.begin(arguments)
    _ids(product, arguments)  # No saved file will mend a wrong flag.
    files = [Path(arguments.known_bugs)] if arguments.known_bugs else []

    def once(first: Sequence[str], outdated: Callable[[], bool]) -> Run:
        product = _options.load_product(target)
        cases = _ids(product, arguments)
        job = replace(_options.job(arguments, product, "matrix", cases=cases), first=tuple(first))
        done = run_suite("matrix", job, product, _options.picking(arguments), outdated)
        if not outdated():
            _options.announce(done, arguments)
        return done

    return watch(once, lambda: [*files, *target.inputs(product)], arguments.out, failures)


def _ids(product: Product, arguments: argparse.Namespace) -> list[str]:
    cases = _chosen(product, arguments)
    if arguments.pairwise:
        cases, arguments.brief = _pairwise(product, cases, arguments), True
    return [case.id for case in cases]


def _product_options(words: list[str] | None) -> Mapping[str, Option]:
    """The flags depend on the product, so --product is read ahead of the others."""
    ahead = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    ahead.add_argument("--product", nargs="?")
    try:
        return product_class(ahead.parse_known_args(words or [])[0].product or DEFAULT).options
    except InputError:  # said by `run`, once the last run's reports are gone
        return product_class(DEFAULT).options


def _chosen(product: Product, arguments: argparse.Namespace) -> list[Case]:
    cases = list(product.cases())
    typed = {name[5:]: values for name, values in vars(arguments).items() if name.startswith("only ") and values}
    if typed:
        configurations = set(product.select(typed))
        cases = [case for case in cases if case.configuration in configurations]
    if arguments.case:
        known = {fold(case.id): case.id for case in cases}
        for name in arguments.case:
            if fold(name) not in known:
                hint = suggest(name, known.values())
                hint = hint if hint.endswith("?") else "rig matrix --list shows them"
                raise InputError(f"no {'selected ' if typed else ''}test has the id {quoted(name)}; {hint}")
        cases = [case for case in cases if fold(case.id) in map(fold, arguments.case)]
    return cases


def _pairwise(product: Product, cases: list[Case], arguments: argparse.Namespace) -> list[Case]:
    among = [case.configuration for case in cases if case.configuration]
    if not among:
        raise InputError("--pairwise picks among configurations, and none is selected")
    chosen = set(pairwise(among))
    cases = [case for case in cases if case.configuration in chosen]
    length = rehearse(product, cases, arguments.seed, Path(arguments.firmware) if arguments.firmware else None)
    print(
        f"{len(chosen)} of {len(among)} configurations, about {duration_in_words(length)} in real time", file=sys.stderr
    )
    return cases
