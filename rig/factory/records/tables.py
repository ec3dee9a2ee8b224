"""The tables as they are now. Each change needs a migration, and schema.py names the latest.

`details` holds the whole record. The other tables index it, so that no page has to parse 100,000 documents.
"""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Column,
    DateTime,
    Dialect,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)


class _Utc(TypeDecorator[datetime]):
    """SQLite drops a time's zone, and PostgreSQL answers in the session's."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


def _number() -> Column[int]:
    """Records are numbered in the order in which this database committed them."""
    return Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False)


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


record_tables = MetaData()

records = Table(
    "records",
    record_tables,
    _number(),
    *_texts("id", "serial", "product", "variant", "kind", "outcome"),
    *_texts("operator", "lot", "station", "slot", "plan", "firmware"),
    Column("started", _Utc, nullable=False),
    Column("seconds", Double, nullable=False),
    Index("records_by_id", "id", unique=True),
    Index("records_by_time", "started", "number"),
    Index("records_by_unit", "serial", "product", "kind", "started", "number", "outcome"),
)
details = Table("details", record_tables, _number(), *_texts("document"), Column("trace", LargeBinary, nullable=False))
failures = Table(
    "failures", record_tables, _number(), Column("position", Integer, primary_key=True), *_texts("part", "key")
)

# A row for each reading would dirty an index page for each on every save. Instead a record's readings are one array,
# and its layout, shared by all records with the same measurements, says which is where.
readings = Table("readings", record_tables, _number(), *_texts("layout"), Column("packed", LargeBinary, nullable=False))
layouts = Table(
    "layouts",
    record_tables,
    Column("layout", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    *_texts("name", "unit"),
)

# A run under way, as the record that it will leave if its process dies.
runs = Table("runs", record_tables, Column("id", Text, primary_key=True), *_texts("document"))

# The last record that each destination is known to have.
deliveries = Table(
    "deliveries",
    record_tables,
    Column("destination", Text, primary_key=True),
    Column("number", BigInteger, nullable=False),
)

journal_tables = MetaData()

journal = Table(
    "journal",
    journal_tables,
    _number(),
    *_texts("id", "kind", "serial", "product", "record", "station", "slot", "person", "code", "note"),
    Column("time", _Utc, nullable=False),
    Index("journal_by_id", "id", unique=True),
    Index("journal_by_unit", "serial"),
)

# The records that a test saved here. The others were forwarded, or are older than this table.
own_records = Table("own_records", journal_tables, _number())

# The records that a destination has answered with a refusal.
rejections = Table(
    "rejections",
    journal_tables,
    Column("destination", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    *_texts("state", "cause"),
    Column("tries", Integer, nullable=False),
)
