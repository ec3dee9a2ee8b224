"""Getting records to another system. The store is the queue, so an outage or a crash loses nothing."""

import json
import logging
import threading
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol, Self, runtime_checkable

import sqlalchemy as sa

from rig.core.errors import BenchError, RigError
from rig.factory.records.document import load_record
from rig.factory.records.journal import JournalEntry, entries_of
from rig.factory.records.record import Record
from rig.factory.records.rejections import RejectedError, Rejections
from rig.factory.records.store import Store
from rig.factory.records.tables import deliveries, details, journal, records

_log = logging.getLogger(__name__)
_LOOK_AHEAD, _FURTHEST = 10, 1000  # records to try behind a rejected one: for each of its tries, and at most


@dataclass(frozen=True)
class Parcel:
    number: int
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
        """Return only once all are safely there. After a crash, some may be sent again.

        One that raises RejectedError takes its records one at a time.
        """

    def close(self) -> None:
        """Drop any connection. The next call makes a new one."""


@runtime_checkable
class JournalDestination(Protocol):
    """A destination that takes the journal too, and keeps each entry once."""

    def has_entry(self, entry_id: str) -> bool: ...

    def send_entries(self, entries: Sequence[JournalEntry]) -> None: ...


def waiting(store: Store, destination: Destination) -> int:
    """How many records the destination has not yet confirmed, besides any that are set aside."""
    count = sa.select(sa.func.count()).where(records.c.number > _mark(destination.key))
    with store.database.reading() as connection:
        return connection.execute(count).scalar_one()


def deliver(store: Store, destination: Destination, stop: threading.Event | None = None) -> int:
    """Send what is waiting, oldest first, and return how many records that was."""
    claim = store.database.claim(str(uuid.uuid5(uuid.NAMESPACE_URL, destination.key)))
    if claim is None:
        raise BenchError(f"another process is sending these records to {destination.name}")
    with claim:
        delivery = _Delivery(store, destination, stop or threading.Event())
        sent = delivery.send_again() + delivery.send_new()
        if isinstance(destination, JournalDestination) and store.database.has_journal:
            delivery.send_journal(destination)
        return sent


class _Delivery:
    def __init__(self, store: Store, destination: Destination, stop: threading.Event) -> None:
        self._database, self._destination, self._stop = store.database, destination, stop
        self._key, self._rejections = destination.key, Rejections(store.database, destination.key)

    def send_again(self) -> int:
        """Those that were set aside, and that someone has asked for."""
        numbers = self._rejections.asked_for()
        return sum(self._offer(parcel) for each in numbers for parcel in self._parcels(details.c.number == each))

    def send_new(self) -> int:
        last_id = self._last_sent(records, self._key)
        if last_id and not self._destination.still_has(last_id):  # it was replaced, or restored from a backup
            self._set_mark(self._key, 0)
        sent = 0
        while parcels := self._parcels(details.c.number > _mark(self._key), self._destination.batch):
            try:
                self._destination.send(parcels)
            except RejectedError as error:
                sent += self._get_past(parcels[0], error)
            else:
                self._set_mark(self._key, parcels[-1].number)
                sent += len(parcels)
        return sent

    def send_journal(self, destination: JournalDestination) -> None:
        key = f"{self._key} journal"
        if (last_id := self._last_sent(journal, key)) and not destination.has_entry(last_id):
            self._set_mark(key, 0)
        pending = sa.select(journal).where(journal.c.number > _mark(key)).order_by(journal.c.number)
        while not self._stop.is_set():
            with self._database.reading() as connection:
                rows = connection.execute(pending.limit(self._destination.batch)).all()
            if not rows:
                return
            destination.send_entries(entries_of(rows))
            self._set_mark(key, rows[-1].number)

    def _get_past(self, rejected: Parcel, error: RejectedError) -> int:
        """Only if the server takes a later record is the fault this one's. A server that takes none is just down."""
        tries = self._rejections.count(rejected.number, str(error))
        if tries < error.patience:
            raise error
        passed_over = [rejected.number]
        while len(passed_over) <= min(_LOOK_AHEAD * tries, _FURTHEST):
            if not (later := self._parcels(details.c.number > passed_over[-1])):
                break
            try:
                self._destination.send(later)
            except RejectedError:
                passed_over.append(later[0].number)
                continue
            # The server may have come back only just now, so each of the others is sent once more.
            self._rejections.pass_over(passed_over)
            self._set_mark(self._key, later[0].number)
            return 1 + self.send_again()
        raise error

    def _offer(self, parcel: Parcel) -> bool:
        try:
            self._destination.send([parcel])
        except RejectedError as error:
            self._rejections.set_aside(parcel.number, str(error))
            _log.warning("the record of %s is set aside: %s", parcel.record.serial, error)
            return False
        self._rejections.forget(parcel.number)
        return True

    def _parcels(self, which: sa.ColumnElement[bool], count: int = 1) -> list[Parcel]:
        if self._stop.is_set():
            return []
        with self._database.reading() as connection:
            rows = connection.execute(sa.select(details).where(which).order_by(details.c.number).limit(count)).all()
        return [Parcel(row.number, load_record(json.loads(row.document), row.trace), row.document) for row in rows]

    def _last_sent(self, table: sa.Table, key: str) -> str:
        with self._database.reading() as connection:
            return str(connection.scalar(sa.select(table.c.id).where(table.c.number == _mark(key))) or "")

    def _set_mark(self, key: str, number: int) -> None:
        with self._database.writing() as connection:
            connection.execute(deliveries.delete().where(deliveries.c.destination == key))
            connection.execute(deliveries.insert(), {"destination": key, "number": number})


class Forwarder:
    """While entered, delivers in the background. After each failure it waits twice as long, up to `longest_s`."""

    def __init__(self, store: Store, destination: Destination, every_s: float = 1, longest_s: float = 60) -> None:
        self.destination = destination
        self._rejections = Rejections(store.database, destination.key)
        self.set_aside = self._rejections.listed()
        self.trouble = ""  # why the latest try failed
        self._store, self._every_s, self._longest_s = store, every_s, longest_s
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._work, name=f"forwarder to {destination.name}", daemon=True)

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

    def send_again(self) -> None:
        self._rejections.ask_again()
        self.set_aside = self._rejections.listed()

    def _work(self) -> None:
        pause = 0.0
        while not self._stop.wait(pause):
            try:
                deliver(self._store, self.destination, self._stop)
            except Exception as error:  # a forwarder that died would strand every later record
                self.destination.close()  # the next try starts afresh, in case the other end was rebuilt
                trouble = str(error) or repr(error)
                if trouble != self.trouble:
                    _log.warning("records are waiting: %s", trouble, exc_info=not isinstance(error, RigError))
                self.trouble, pause = trouble, min(2 * max(pause, self._every_s), self._longest_s)
            else:
                self.trouble, pause = "", self._every_s
            with suppress(BenchError):
                self.set_aside = self._rejections.listed()


def _mark(key: str) -> sa.ColumnElement[int]:
    marked = sa.select(deliveries.c.number).where(deliveries.c.destination == key)
    return sa.func.coalesce(marked.scalar_subquery(), 0)
