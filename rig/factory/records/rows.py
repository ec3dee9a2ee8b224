"""A record as rows of the tables."""

import hashlib
import json
import math
import struct
from dataclasses import fields

import sqlalchemy as sa

from rig.factory.records import tables
from rig.factory.records.document import dump_record
from rig.factory.records.record import Record, Summary
from rig.factory.records.results import Verdict
from rig.files.typed import quick_json

READING = struct.Struct("<3d")  # value, low limit, high limit; NaN where there is none that is valid

_LAST_NUMBER = sa.select(sa.func.coalesce(sa.func.max(tables.records.c.number), 0))
_KNOWN_LAYOUT = sa.select(tables.layouts.c.position).where(tables.layouts.c.layout == sa.bindparam("layout")).limit(1)
# Building a statement costs more than running it, so those of every test are built once.
INSERT = {
    table: table.insert() for each in (tables.record_tables, tables.journal_tables) for table in each.tables.values()
}


def storable(text: str) -> str:
    """No database takes a lone surrogate, and PostgreSQL takes no NUL."""
    return text.encode(errors="replace").decode().replace("\0", "?")


def encode(record: Record) -> str:
    document = dump_record(record)
    if encoded := quick_json(document):
        return encoded.decode()
    return storable(json.dumps(document, ensure_ascii=False, allow_nan=False, separators=(",", ":")))


def insert_record(connection: sa.Connection, record: Record, document: str) -> int:
    """Call it inside `Database.writing`. It gives the record's number."""
    number: int = connection.execute(_LAST_NUMBER).scalar_one() + 1
    connection.execute(INSERT[tables.details], {"number": number, "document": document, "trace": record.trace})
    _insert_readings(connection, record, number)
    if faults := [
        {"number": number, "position": position, "part": storable(failure.part), "key": storable(failure.key)}
        for position, failure in enumerate(record.failures)
    ]:
        connection.execute(INSERT[tables.failures], faults)
    values = {field.name: getattr(record, field.name) for field in fields(Summary)}
    row = {name: storable(value) if isinstance(value, str) else value for name, value in values.items()}
    connection.execute(INSERT[tables.records], row | {"number": number})
    return number


def _insert_readings(connection: sa.Connection, record: Record, number: int) -> None:
    """The first valid reading of each name, since retrying until a step passes would flatter the statistics."""
    packed: dict[tuple[str, str], bytes] = {}
    valid = set()
    for each in (each for step in record.steps for attempt in step.tries for each in attempt.measurements):
        column = (each.name, each.unit)
        if isinstance(each.value, int | float) and column not in valid:
            value, low, high = math.nan, each.limits.low, each.limits.high
            if each.verdict is not Verdict.INVALID:
                valid.add(column)
                value = each.value
            packed[column] = READING.pack(value, math.nan if low is None else low, math.nan if high is None else high)
    if not packed:
        return
    layout = hashlib.blake2b(json.dumps(list(packed)).encode(), digest_size=12).hexdigest()
    if connection.scalar(_KNOWN_LAYOUT, {"layout": layout}) is None:
        columns = [
            {"layout": layout, "position": position, "name": storable(name), "unit": storable(unit)}
            for position, (name, unit) in enumerate(packed)
        ]
        connection.execute(INSERT[tables.layouts], columns)
    row = {"number": number, "layout": layout, "packed": b"".join(packed.values())}
    connection.execute(INSERT[tables.readings], row)
