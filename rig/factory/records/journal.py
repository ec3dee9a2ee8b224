"""What happens on a line besides tests: repairs, shifts, and what an engineer allowed. Entries are never changed."""

import uuid
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from rig.factory.records.database import Database
from rig.factory.records.rows import storable
from rig.factory.records.tables import journal


class EntryKind(StrEnum):
    REPAIR = "repair"
    RETEST = "retest allowed"
    RESUME = "stop lifted"
    SHIFT = "new shift"
    REFUSAL = "refused by the gate"
    LABEL = "label printed again"
    HOOK_TROUBLE = "hook failed"


@dataclass(frozen=True, kw_only=True)
class JournalEntry:
    """`record` is the id of the test that it follows, which places it among the records with no need of a clock."""

    kind: EntryKind
    serial: str = ""
    product: str = ""
    record: str = ""
    station: str = ""
    slot: str = ""
    person: str = ""
    code: str = ""
    note: str = ""
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    time: datetime = field(default_factory=lambda: datetime.now(UTC))

    def __str__(self) -> str:
        said = ": ".join(filter(None, (self.code, self.note)))
        return self.kind + (f" by {self.person}" if self.person else "") + (f": {said}" if said else "")

    def document(self) -> dict[str, str]:
        return asdict(self) | {"time": self.time.isoformat()}


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, *entries: JournalEntry) -> None:
        """They are on disk when it returns. One that is there already is passed over."""
        with self._database.writing() as connection:
            ids = sa.select(journal.c.id).where(journal.c.id.in_([entry.id for entry in entries]))
            present = set(connection.scalars(ids))
            number = connection.scalar(sa.select(sa.func.max(journal.c.number))) or 0
            for offset, entry in enumerate((each for each in entries if each.id not in present), 1):
                row = {name: storable(text) if isinstance(text, str) else text for name, text in vars(entry).items()}
                connection.execute(journal.insert(), row | {"number": number + offset})

    def latest(self, count: int | None = None, **matching: str) -> list[JournalEntry]:
        """Newest first: those whose fields are as given."""
        if not self._database.has_journal:
            return []
        query, values = _newest_first(tuple(matching), count), {name: storable(text) for name, text in matching.items()}
        with self._database.reading() as connection:
            return entries_of(connection.execute(query, values))


@lru_cache
def _newest_first(columns: tuple[str, ...], count: int | None) -> sa.Executable:
    query = sa.select(journal).where(*(journal.c[name] == sa.bindparam(name) for name in columns))
    query = query.where(journal.c.kind.in_(EntryKind))  # a newer station may forward other kinds
    return query.order_by(journal.c.number.desc()).limit(count)


def entries_of(rows: Iterable[Any]) -> list[JournalEntry]:
    found = [row._asdict() | {"kind": EntryKind(row.kind)} for row in rows]
    return [JournalEntry(**{name: value for name, value in each.items() if name != "number"}) for each in found]
