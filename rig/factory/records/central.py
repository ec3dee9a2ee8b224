"""The store that a whole line forwards to."""

from collections.abc import Sequence

import sqlalchemy as sa

from rig.factory.records.database import Database, parse_url, public_name
from rig.factory.records.delivery import Parcel
from rig.factory.records.journal import Journal, JournalEntry
from rig.factory.records.rows import insert_record
from rig.factory.records.tables import records


class CentralStore:
    """A destination that skips the ids it already has, so each record arrives exactly once however often it is sent."""

    batch = 50

    def __init__(self, location: str) -> None:
        self.key = self.name = public_name(parse_url(location))
        self._location = location
        self._opened: Database | None = None

    def still_has(self, record_id: str) -> bool:
        with self._database().reading() as connection:
            return bool(_present(connection, [record_id]))

    def send(self, parcels: Sequence[Parcel]) -> None:
        with self._database().writing() as connection:
            present = _present(connection, [parcel.record.id for parcel in parcels])
            for parcel in parcels:
                if parcel.record.id not in present:
                    insert_record(connection, parcel.record, parcel.document)

    def has_entry(self, entry_id: str) -> bool:
        return bool(Journal(self._database()).latest(1, id=entry_id))

    def send_entries(self, entries: Sequence[JournalEntry]) -> None:
        Journal(self._database()).add(*entries)

    def close(self) -> None:
        if self._opened:
            self._opened.close()
            self._opened = None

    def _database(self) -> Database:
        """Opened late, so that a station can start while the server is down."""
        if self._opened is None:
            self._opened = Database(self._location, create=True)
        return self._opened


def _present(connection: sa.Connection, ids: list[str]) -> set[str]:
    return set(connection.scalars(sa.select(records.c.id).where(records.c.id.in_(ids))))
