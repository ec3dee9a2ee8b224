"""`rig station`: the operator's page, with the line engineer's beside it."""

import argparse
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rig.cli._factory import DEFAULT_BENCH, LineSetup, add_line, check_benches, create_store, read_line
from rig.core.errors import ExitStatus, require_extra
from rig.core.face import Face
from rig.core.signals import always
from rig.factory.station.settings import Settings

if TYPE_CHECKING:
    from rig.factory.records.delivery import Destination
    from rig.factory.station.slot import Slot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With neither --bench nor --station, it is a demo line of emulated units, some of them faulty."
    add_line(parser)
    add = parser.add_argument
    add("--port", type=int, default=8000, help="0 takes any that is free (default: %(default)s)")
    add("--host", default="127.0.0.1", help="any address but loopback needs $RIG_LOGIN, as USER:PASSWORD")
    add("--tls", metavar="PEM", type=Path, help="serve HTTPS with the private key and certificate in this file")


def run(arguments: argparse.Namespace) -> ExitStatus:
    for module in ("fastapi", "uvicorn", "barcode"):
        require_extra(module, "factory")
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
    from rig.factory.records.delivery import Forwarder
    from rig.factory.station.admission import read_name
    from rig.factory.station.app import create_app
    from rig.factory.station.dispatcher import Dispatcher
    from rig.factory.station.operator import operator_router
    from rig.factory.station.slot import Slot
    from rig.web.access import Login
    from rig.web.server import serving

    settings, plan, product, target = line
    login, face = Login.from_environment(), product.face
    with create_store(arguments) as store, ExitStack() as stack:
        couriers = [stack.enter_context(Forwarder(store, each)) for each in _destinations(settings)]
        slots = [Slot(name, settings, plan, store, target, attended=True) for name in settings.slots]
        desk = Dispatcher(settings, store, slots)
        desk.operator, desk.lot = read_name(arguments.operator), read_name(arguments.lot)
        grids = {product.name: (face.rows, face.columns)} if face.lights else {}
        router = operator_router(desk, face, samples)
        app = create_app(store, operator=router, login=login, couriers=couriers, grids=grids)
        stack.enter_context(always(lambda: _close(slots)))
        with ThreadPoolExecutor(len(slots)) as pool:
            list(pool.map(lambda slot: slot.worker.prepare(), slots))
        with serving(app, arguments.host, arguments.port, arguments.tls) as url:
            print(f"station {settings.name} is at {url} (Ctrl-C stops)", file=sys.stderr, flush=True)
            while True:
                time.sleep(3600)


def _close(slots: list["Slot"]) -> None:
    for slot in slots:
        slot.finish_up()
    for slot in slots:
        slot.close()


def _destinations(settings: Settings) -> list["Destination"]:
    from rig.factory.records.central import CentralStore
    from rig.factory.records.webhook import Webhook

    destinations: list[Destination] = [CentralStore(settings.forward)] if settings.forward else []
    if settings.webhook:
        destinations.append(Webhook(settings.webhook, os.environ.get("RIG_WEBHOOK_SECRET", "")))
    return destinations
