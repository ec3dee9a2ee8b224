"""`rig run`: play scenario files, or the product's library."""

import argparse
import json

from rig.cli import _options
from rig.core.errors import ExitStatus, InputError, suggest
from rig.files.words import fold, printable, quoted
from rig.harness.product import Product
from rig.report.folder import clear
from rig.scenarios.script import Script, load_scripts, product_named_in
from rig.scenarios.script.schema import json_schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="scenario files or folders (default: the product's library)")
    add("--only", action="append", metavar="ID", help="only this configuration, such as 6x6-duel-salvo")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--list", action="store_true", help="check the files and list their tests, and run nothing")
    instead("--schema", action="store_true", help="print the JSON Schema of a scenario, for an editor")
    _options.add_suite(parser, "run")
    parser.set_defaults(product=None)


def run(arguments: argparse.Namespace) -> ExitStatus:
    if not (arguments.list or arguments.schema):
        clear(arguments.out)
    arguments.product = arguments.product or product_named_in(arguments.paths)
    product = _options.target(arguments).load_product()
    if arguments.schema:
        print(json.dumps(json_schema(product.dialect()), indent=2))
        return ExitStatus.PASSED
    scripts = _chosen(product, arguments)
    if arguments.list:
        width = max(len(script.id) for script in scripts)
        print("\n".join(printable(f"{script.id:{width}}  {script.title}") for script in scripts))
        return ExitStatus.PASSED
    only = sorted({script.configuration_id for script in scripts}) if arguments.only else None
    return _options.launch(arguments, product, "run", "scenarios", paths=arguments.paths, only=only)


def _chosen(product: Product, arguments: argparse.Namespace) -> list[Script]:
    scripts = load_scripts(product, arguments.paths)
    known = {fold(script.configuration_id): script.configuration_id for script in scripts}
    for typed in arguments.only or ():
        if fold(typed) not in known:
            raise InputError(f"no scenario has the configuration {quoted(typed)}; {suggest(typed, known.values())}")
    wanted = set(map(fold, arguments.only or known))
    return [script for script in scripts if fold(script.configuration_id) in wanted]
