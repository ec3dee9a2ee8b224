"""`rig station`: the operator's page, with the line engineer's beside it."""

import argparse
import sys
import time
from contextlib import suppress
from pathlib import Path

from rig.cli._factory import DEFAULT_BENCH, LineSetup, add_line, check_benches, create_store, read_line
from rig.core.errors import ExitStatus, InputError, require_extra
from rig.core.face import Face
from rig.factory.station.settings import Settings
from rig.factory.station.users import read_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With neither --bench nor --station, it is a demo line of emulated units, some of them faulty."
    add_line(parser)
    add = parser.add_argument
    add("--port", type=int, default=8000, help="0 takes any that is free (default: %(default)s)")
    add("--host", default="127.0.0.1", help="any address but loopback needs $RIG_LOGIN, as USER:PASSWORD")
    add("--tls", metavar="PEM", type=Path, help="serve HTTPS with the private key and certificate in this file")
    add("--catalogue", metavar="FILE", type=Path, help="only write the pages' texts to a new .po file, to translate")


def run(arguments: argparse.Namespace) -> ExitStatus:
    for module in ("fastapi", "uvicorn", "barcode", "babel"):
        require_extra(module, "factory")
    if arguments.catalogue:
        from rig.factory.station.languages import write_blank_catalogue

        write_blank_catalogue(arguments.catalogue)
        return ExitStatus.PASSED
    line, samples = read_line(arguments), []
    if not (arguments.bench or arguments.station):
        faults = _demo_faults(line.product.face)
        settings = Settings(name="demo", slots=dict.fromkeys("12", DEFAULT_BENCH), emulated_faults=faults)
        line = line._replace(settings=settings)
        samples = [("OB-000123", ""), *((f"OB-00012{pattern[-1]}", fault) for pattern, fault in faults.items())]
    check_benches(line)
    with suppress(KeyboardInterrupt):
        _serve(arguments, line, samples)
    return ExitStatus.PASSED


def _demo_faults(face: Face) -> dict[str, str]:
    """By a serial number's last digit."""
    faults = {".*7": "dead-led:C7"} if face.rows >= 3 and face.columns >= 7 else {}
    key = next((key for key in face.keys if key.name == "B2"), face.keys[0])
    return faults | {".*8": f"stuck-key:{key.name}", ".*9": "dead-speaker"}


def _serve(arguments: argparse.Namespace, line: LineSetup, samples: list[tuple[str, str]]) -> None:
    from rig.factory.station.serve import open_station
    from rig.web.server import serving

    settings, plan, product, target = line
    if settings.users and arguments.operator:
        raise InputError("this station has users, who sign in at the page; leave out --operator")
    operator, lot = read_name(arguments.operator), read_name(arguments.lot)
    with create_store(arguments) as store, open_station(settings, plan, target, product.face, store, samples) as opened:
        app, desk = opened
        desk.operator, desk.lot = operator, lot
        with serving(app, arguments.host, arguments.port, arguments.tls) as url:
            print(f"station {settings.name} is at {url} (Ctrl-C stops)", file=sys.stderr, flush=True)
            while True:
                time.sleep(3600)
