"""The schema as it is now. Each change needs a migration, and REVISION names the latest.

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

REVISION = "0001"
VERSION_TABLE = "rig_schema"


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


metadata = MetaData()

records = Table(
    "records",
    metadata,
    _number(),
    *_texts("id", "serial", "product", "variant", "kind", "outcome"),
    *_texts("operator", "lot", "station", "slot", "plan", "firmware"),
    Column("started", _Utc, nullable=False),
    Column("seconds", Double, nullable=False),
    Index("records_by_id", "id", unique=True),
    Index("records_by_time", "started", "number"),
    Index("records_by_unit", "serial", "product", "kind", "started", "number", "outcome"),
)
details = Table("details", metadata, _number(), *_texts("document"), Column("trace", LargeBinary, nullable=False))
failures = Table("failures", metadata, _number(), Column("position", Integer, primary_key=True), *_texts("part", "key"))

# A row for each reading would dirty an index page for each on every save. Instead a record's readings are one array,
# and its layout, shared by all records with the same measurements, says which is where.
readings = Table("readings", metadata, _number(), *_texts("layout"), Column("packed", LargeBinary, nullable=False))
layouts = Table(
    "layouts",
    metadata,
    Column("layout", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    *_texts("name", "unit"),
)

# A run under way, as the record that it will leave if its process dies.
runs = Table("runs", metadata, Column("id", Text, primary_key=True), *_texts("document"))

# The last record that each destination is known to have.
deliveries = Table(
    "deliveries", metadata, Column("destination", Text, primary_key=True), Column("number", BigInteger, nullable=False)
)
