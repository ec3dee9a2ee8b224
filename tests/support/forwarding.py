"""Stations that forward to a PostgreSQL which crashes under them. The check gives what it found wrong."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from rig.factory.records.central import CentralStore
from rig.factory.records.delivery import deliver
from rig.factory.records.record import Record
from rig.factory.records.store import Store
from tests.support.postgres import Postgres
from tests.support.station_process import kill, start

_PATIENCE_S = 120


def prove(server: Postgres, folder: Path, outages: int) -> list[str]:
    url, chance, found = server.new_database(), random.Random(1), []
    files = [folder / f"station-{number}.db" for number in range(4)]
    options = ("--forward", url, "--pause", "0.1")
    with ExitStack() as stack:
        children = [start(file, f"S{index}", *options) for index, file in enumerate(files)]
        stack.callback(lambda: [kill(child) for child in children])
        stores = [stack.enter_context(Store(file)) for file in files]
        central = stack.enter_context(Store(url))
        for outage in range(outages):
            time.sleep(chance.uniform(0, 0.5))
            server.stop()
            if not _keep_testing(stores):
                found.append("a station stopped testing during an outage")
            server.start()
            time.sleep(chance.uniform(0, 0.3))
            victim = outage % 4  # perhaps between the server's commit and its own note of that
            kill(children[victim])
            children[victim] = start(files[victim], f"S{victim}R{outage}", *options)
            if not _arrive({each.id for store in stores for each in store.summaries()}, central):
                found.append("records did not arrive by themselves after an outage")
    return found + _compare(files, url)


def _arrive(ids: set[str], central: Store) -> bool:
    return _eventually(lambda: ids <= {each.id for each in central.summaries()})


def _keep_testing(stores: list[Store]) -> bool:
    before = [store.latest(count=1) for store in stores]
    return _eventually(lambda: all(store.latest(count=1) != last for store, last in zip(stores, before, strict=True)))


def _eventually(holds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _PATIENCE_S
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def _compare(files: list[Path], url: str) -> list[str]:
    """After sending what the last kill left behind."""
    local: list[Record] = []
    for file in files:
        with Store(file) as store, closing(CentralStore(url)) as destination:
            deliver(store, destination)
            local += store.records(traces=True)
    with Store(url) as central:
        arrived = list(central.records(traces=True))
    print(f"{len(local)} records at the stations, {len(arrived)} in PostgreSQL")
    same = sorted(local, key=lambda record: record.id) == sorted(arrived, key=lambda record: record.id)
    return [] if same and local else ["PostgreSQL does not hold exactly the stations' records"]
