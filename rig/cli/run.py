"""`rig run`: play scenario files, or the product's library."""

import argparse
import json

from rig.cli import _options
from rig.core.errors import ExitStatus
from rig.scenarios.script import load_scripts, product_named_in
from rig.scenarios.script.schema import json_schema
from rig.scenarios.selection import ScenarioFilter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="scenario files or folders (default: the product's library)")
    add("--only", action="append", metavar="ID", help="only this configuration, such as 6x6-duel-salvo")
    add("--case", action="append", metavar="ID", help="one test, by its id")
    add("--tag", action="append", metavar="TAG", help="only scenarios with this tag, or one of these")
    add("--without-tag", action="append", metavar="TAG", help="no scenario with this tag")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--list", action="store_true", help="check the files and list the tests that would run")
    instead("--schema", action="store_true", help="print the JSON Schema of a scenario, for an editor")
    _options.add_suite(parser, "run")
    parser.set_defaults(product=None)


def run(arguments: argparse.Namespace) -> ExitStatus:
    if not arguments.schema:
        _options.claim_out(arguments)
    arguments.product = arguments.product or product_named_in(arguments.paths)
    product = _options.load_product(_options.target(arguments))
    if arguments.schema:
        print(json.dumps(json_schema(product.dialect()), indent=2))
        return ExitStatus.PASSED
    wishes = ScenarioFilter(*(getattr(arguments, name) or () for name in ("case", "only", "tag", "without_tag")))
    ids = [script.id for script in wishes.among(load_scripts(product, arguments.paths))]
    return _options.launch(arguments, product, "run", "scenarios", paths=arguments.paths, cases=ids)
