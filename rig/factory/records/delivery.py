"""Getting records to another system. The store is the queue, so an outage or a crash loses nothing."""

import json
import logging
import threading
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import sqlalchemy as sa

from rig.core.errors import BenchError, RigError
from rig.factory.records.document import load_record
from rig.factory.records.record import Record
from rig.factory.records.store import Store
from rig.factory.records.tables import deliveries, details, records

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parcel:
    record: Record
    document: str  # as stored, so that a copy is the same to the byte


class Destination(Protocol):
    """`key` identifies it in the store and `name` in messages. Neither holds a secret."""

    key: str
    name: str
    batch: int

    def still_has(self, record_id: str) -> bool:
        """False if it has lost a record that it once took."""

    def send(self, parcels: Sequence[Parcel]) -> None:
        """Return only once all are safely there. After a crash, some may be sent again."""

    def close(self) -> None:
        """Drop any connection. The next call makes a new one."""


def waiting(store: Store, destination: Destination) -> int:
    """How many records the destination has not yet confirmed."""
    with store.database.reading() as connection:
        return connection.execute(sa.select(sa.func.count()).where(records.c.number > _mark(destination))).scalar_one()


def deliver(store: Store, destination: Destination, stop: threading.Event | None = None) -> int:
    """Send what is waiting, oldest first, and return how many records that was."""
    claim = store.database.claim(str(uuid.uuid5(uuid.NAMESPACE_URL, destination.key)))
    if claim is None:
        raise BenchError(f"another process is sending these records to {destination.name}")
    with claim:
        with store.database.reading() as connection:
            last_id = connection.scalar(sa.select(records.c.id).where(records.c.number == _mark(destination)))
        if last_id and not destination.still_has(last_id):  # it was replaced, or restored from a backup
            _set_mark(store, destination, 0)
        pending = sa.select(details).where(details.c.number > _mark(destination)).order_by(details.c.number)
        sent = 0
        while not (stop and stop.is_set()):
            with store.database.reading() as connection:
                rows = connection.execute(pending.limit(destination.batch)).all()
            if not rows:
                break
            destination.send([Parcel(load_record(json.loads(row.document), row.trace), row.document) for row in rows])
            _set_mark(store, destination, rows[-1].number)
            sent += len(rows)
        return sent


class Forwarder:
    """While entered, delivers in the background. After each failure it waits twice as long, up to `longest_s`."""

    def __init__(self, store: Store, destination: Destination, every_s: float = 1, longest_s: float = 60) -> None:
        self.destination = destination
        self.trouble = ""  # why the latest try failed
        self._store, self._every_s, self._longest_s = store, every_s, longest_s
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._work, name=f"courier to {destination.name}", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()
        self.destination.close()

    @property
    def waiting(self) -> int:
        return waiting(self._store, self.destination)

    def _work(self) -> None:
        pause = 0.0
        while not self._stop.wait(pause):
            try:
                deliver(self._store, self.destination, self._stop)
            except Exception as error:  # a courier that died would strand every later record
                self.destination.close()  # the next try starts afresh, in case the other end was rebuilt
                trouble = str(error) or repr(error)
                if trouble != self.trouble:
                    _log.warning("records are waiting: %s", trouble, exc_info=not isinstance(error, RigError))
                self.trouble, pause = trouble, min(2 * max(pause, self._every_s), self._longest_s)
            else:
                self.trouble, pause = "", self._every_s


def _mark(destination: Destination) -> sa.ColumnElement[int]:
    marked = sa.select(deliveries.c.number).where(deliveries.c.destination == destination.key)
    return sa.func.coalesce(marked.scalar_subquery(), 0)


def _set_mark(store: Store, destination: Destination, number: int) -> None:
    with store.database.writing() as connection:
        connection.execute(deliveries.delete().where(deliveries.c.destination == destination.key))
        connection.execute(deliveries.insert(), {"destination": destination.key, "number": number})
