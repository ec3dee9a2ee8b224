"""`rig records`: read, export, forward and serve stored records, and log repairs."""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING

from rig.cli._secret import signed_name
from rig.cli._stored import add_filters, add_store_option, open_store, selection
from rig.core.bundled import PRODUCTS
from rig.core.errors import BenchError, ExitStatus, InputError
from rig.factory.records.document import dump_record, dump_summary
from rig.factory.records.export import openhtf_lines, write_file, write_openhtf
from rig.factory.records.record import Record, Summary
from rig.factory.records.spreadsheet import csv_chunks
from rig.factory.station.settings import Settings, read_settings
from rig.factory.station.users import Role
from rig.files.words import printable

if TYPE_CHECKING:
    from rig.factory.records.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    parsers = {}
    for action in (_list, _show, _repair, _label, _export, _forward, _serve):
        name = action.__name__.lstrip("_")
        parsers[name] = actions.add_parser(name, help=action.__doc__, description=action.__doc__)
        parsers[name].set_defaults(action=action)
        add_store_option(parsers[name])
    for name in ("list", "export"):
        add_filters(parsers[name], "serial", "outcome")
    parsers["list"].add_argument("--json", action="store_true", help="print a JSON object a line")

    show, export, forward, serve = (parsers[name].add_argument for name in ("show", "export", "forward", "serve"))
    show("record", metavar="ID|SERIAL", help="a serial number means that unit's latest test")
    show("--json", action="store_true", help="print the whole record")
    show("--trace", metavar="FILE", type=Path, help="also save the trace")
    repair = parsers["repair"].add_argument
    for name in ("repair", "label"):
        parsers[name].add_argument("serial", metavar="SERIAL")
        parsers[name].add_argument("--by", default="", metavar="NAME", help="who does it")
    parsers["label"].add_argument("--station", metavar="FILE", required=True, help="the station file with the printer")
    repair("--station", metavar="FILE", help="a station file, whose users and repair codes apply")
    repair("--code", required=True, help="the kind of repair, which the Pareto chart counts")
    repair("--note", default="", metavar="TEXT")
    export("--format", choices=("csv", "openhtf"), default="csv")
    export("--out", metavar="PATH", required=True, help="a file, - for standard output, or a folder for openhtf")
    export("--verbatim", action="store_true", help="CSV for a program: no apostrophes and no byte order mark")
    forward("--to", metavar="URL", help="a central store, such as postgresql://user@host/name")
    forward("--webhook", metavar="URL", help="POST each record here, signed with $RIG_WEBHOOK_SECRET if set")
    forward("--follow", action="store_true", help="keep sending new records, and retry after failures")
    forward("--again", action="store_true", help="also send the records that were set aside")
    serve("--host", default="127.0.0.1", help="any address but loopback needs $RIG_LOGIN, as USER:PASSWORD")
    serve("--station", metavar="FILE", help="also log repairs, with the users, codes and languages of this file")
    serve("--port", type=int, default=8000)
    serve("--tls", metavar="PEM", type=Path, help="serve HTTPS with the private key and certificate in this file")


def run(arguments: argparse.Namespace) -> ExitStatus:
    with open_store(arguments) as store:
        try:
            arguments.action(store, arguments)
            sys.stdout.flush()
        except BrokenPipeError:  # the reader, such as `head`, has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return ExitStatus.PASSED


def _list(store: "Store", arguments: argparse.Namespace) -> None:
    """print a line for each record, oldest first"""
    each = None
    for each in store.summaries(selection(arguments)):
        if arguments.json:
            print(json.dumps(dump_summary(each)))
        else:
            _say(f"{each.started:%Y-%m-%d %H:%M:%S}Z  {each.outcome:7}  {each.serial:12}  {each.id}  {each.station}")
    if each is None:
        print("no records match", file=sys.stderr)


def _show(store: "Store", arguments: argparse.Namespace) -> None:
    """print one record, and the unit's history"""
    from rig.factory.records.history import UnitHistory

    record = store.get(arguments.record)
    if record is None and (history := store.history(arguments.record)):
        record = store.get(history[-1].id)
    if record is None:
        raise InputError(f"no record has the id or serial number {arguments.record!r}")
    if arguments.trace:
        if not record.trace:
            raise InputError(f"record {record.id} has no trace")
        write_file(arguments.trace, [record.trace])
    unit = UnitHistory.read(store, record.serial, record.product)
    if arguments.json:
        print(json.dumps(dump_record(record) | {"journal": [each.document() for each in unit.entries]}))
        return
    for line in _describe(record):
        _say(line)
    if len(timeline := unit.timeline()) > 1:
        print("history")
        for each in timeline:
            if isinstance(each, Summary):
                _say(f"  {each.started:%Y-%m-%d %H:%M:%S}Z  {each.outcome:7}  {each.id}")
            else:
                _say(f"  {each.time:%Y-%m-%d %H:%M:%S}Z  {each}")


def _repair(store: "Store", arguments: argparse.Namespace) -> None:
    """add a repair to a unit's history"""
    from rig.factory.records.history import log_repair

    settings = Settings(slots={}) if arguments.station is None else read_settings(arguments.station)
    person = signed_name(settings.users, arguments.by, Role.REPAIRER, "--by")
    where = (settings.name, settings.repair_codes)
    repair = log_repair(store, arguments.serial, arguments.code, arguments.note, person, *where)
    _say(f"{repair.serial}  {repair}")


def _label(store: "Store", arguments: argparse.Namespace) -> None:
    """print the label of a unit's verdict again"""
    from rig.factory.station.hooks import Hooks

    settings = read_settings(arguments.station)
    with Hooks(settings, store) as hooks:
        hooks.reprint(arguments.serial, "", signed_name(settings.users, arguments.by, Role.OPERATOR, "--by"))
    if hooks.troubles:
        raise BenchError(str(hooks.troubles[0].phrase))


def _export(store: "Store", arguments: argparse.Namespace) -> None:
    """write records as CSV or as OpenHTF's JSON"""
    as_csv, count = arguments.format == "csv", 0

    def counted(records: Iterable[Record]) -> Iterator[Record]:
        nonlocal count
        for record in records:
            count += 1
            yield record

    records = counted(store.records(selection(arguments), traces=not as_csv))
    chunks = csv_chunks(records, verbatim=arguments.verbatim) if as_csv else openhtf_lines(records)
    if arguments.out == "-":
        sys.stdout.buffer.writelines(chunk.encode() for chunk in chunks)
    elif as_csv:
        write_file(Path(arguments.out), chunks)
    else:
        write_openhtf(records, Path(arguments.out))
    print(f"records exported: {count}", file=sys.stderr)


def _forward(store: "Store", arguments: argparse.Namespace) -> None:
    """send records to a central store or a webhook"""
    from rig.factory.records.central import CentralStore
    from rig.factory.records.delivery import Destination, Forwarder, deliver
    from rig.factory.records.rejections import Rejections
    from rig.factory.records.webhook import Webhook

    if bool(arguments.to) == bool(arguments.webhook):
        raise InputError("give either --to or --webhook")
    secret = os.environ.get("RIG_WEBHOOK_SECRET", "")
    destination: Destination = CentralStore(arguments.to) if arguments.to else Webhook(arguments.webhook, secret)
    if destination.name == store.database.name:
        raise InputError("a store cannot be forwarded to itself")
    rejections = Rejections(store.database, destination.key)
    if arguments.again:
        rejections.ask_again()
    if arguments.follow:
        with Forwarder(store, destination):
            _wait(f"forwarding to {destination.name}")
    else:
        with closing(destination):
            print(f"records sent to {destination.name}: {deliver(store, destination)}", file=sys.stderr)
        if set_aside := rejections.listed():
            for each in set_aside:
                print(printable(f"set aside: {each.serial}: {each.cause}"), file=sys.stderr)
            raise BenchError(f"records set aside: {len(set_aside)}; once the server will take them, add --again")


def _serve(store: "Store", arguments: argparse.Namespace) -> None:
    """serve the line engineer's pages and the HTTP API"""
    from rig.factory.station.app import create_app
    from rig.harness.product import product_class
    from rig.web.access import Login
    from rig.web.server import serving

    faces = {name: product_class(name).face for name in entry_points(group=PRODUCTS).names}
    settings = None if arguments.station is None else read_settings(arguments.station)
    app = create_app(store, settings=settings, login=Login.from_environment(), faces=faces)
    with serving(app, arguments.host, arguments.port, arguments.tls) as url:
        _wait(f"serving {url}")


def _describe(record: Record) -> Iterator[str]:
    yield f"{record.serial}  {record.outcome}  {record.started:%Y-%m-%d %H:%M:%S}Z  {record.seconds:.1f} s"
    facts = ("id", "product", "variant", "lot", "station", "slot", "operator", "firmware", "plan", "rig")
    yield from (f"  {name:9} {getattr(record, name)}" for name in facts if getattr(record, name))
    lists = {"fault": record.failures, "trouble": record.troubles, "unsensed": record.unsensed}
    for label, items in (*lists.items(), ("approval", record.approvals)):
        yield from (f"  {label:9} {item}" for item in items)
    for step in record.steps:
        yield f"{step.outcome:8} {step.name}"
        for number, attempt in enumerate(step.tries, 1):
            if len(step.tries) > 1:
                yield f"  try {number}: {attempt.outcome} {attempt.message}"
            yield from (f"    {m.verdict:8} {m.name}: {m.reading} ({m.limits})" for m in attempt.measurements)


def _say(line: str) -> None:
    """Text from a unit must not steer the terminal."""
    print(printable(line.rstrip()))


def _wait(doing: str) -> None:
    with suppress(KeyboardInterrupt):
        print(f"{doing} (Ctrl-C stops)", file=sys.stderr, flush=True)
        while True:
            time.sleep(3600)
