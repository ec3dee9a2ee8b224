"""The record store: begin a run before testing, and finish it before showing any verdict."""

import json
import time
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import fields, replace
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa

from rig.core.errors import BenchError
from rig.factory.records.database import Database
from rig.factory.records.document import load_record
from rig.factory.records.journal import Journal
from rig.factory.records.order import in_order, made_here
from rig.factory.records.record import Approval, Instrument, Kind, Record, Setup, Summary
from rig.factory.records.results import Outcome, Step, outcome_of
from rig.factory.records.rows import INSERT, encode, insert_record, storable
from rig.factory.records.selection import EVERYTHING, Selection
from rig.factory.records.serials import ANY_PATTERN, normalise_serial
from rig.factory.records.tables import details, own_records, records, runs

_BATCH = 500
_END_RUN = runs.delete().where(runs.c.id == sa.bindparam("run"))


class Store:
    """Opens a SQLAlchemy URL or a SQLite file, by default `reports/records.db`. Threads and processes may share it."""

    def __init__(self, location: str | Path | None = None, *, create: bool = True) -> None:
        self.database = Database(location, create)
        self.journal = Journal(self.database)
        with suppress(BenchError):  # on a full disk, what is stored can still be read; a later start will do this
            self._abort_dead_runs()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def begin(self, setup: Setup, steps: Iterable[str] = (), approvals: Iterable[Approval] = ()) -> "OpenRecord":
        """Note on disk that a test has started. `steps` are those planned: any that gives no result bars a PASS."""
        now = datetime.now(UTC)
        known: dict[str, Any] = {field.name: getattr(setup, field.name) for field in fields(Setup)}
        known |= {"serial": normalise_serial(setup.serial, ANY_PATTERN), "kind": Kind(setup.kind)}
        fallback = Record(
            **known,
            id=str(uuid.uuid4()),
            outcome=Outcome.ABORTED,
            started=now,
            finished=now,
            seconds=0.0,
            rig=_rig_version(),
            steps=tuple(Step(name) for name in steps),
            approvals=tuple(approvals),
            trouble="the test was cut off before its results were saved",
        )
        with ExitStack() as stack:
            stack.push(self.database.claim(fallback.id) or ExitStack())  # the id is new, so nobody has it
            with self.database.writing() as connection:
                connection.execute(INSERT[runs], {"id": fallback.id, "document": encode(fallback)})
            return OpenRecord(self.database, fallback, stack.pop_all())

    def get(self, record_id: str) -> Record | None:
        query = sa.select(details).join(records, records.c.number == details.c.number)
        with self.database.reading() as connection:
            row = connection.execute(query.where(records.c.id == storable(record_id))).first()
        return None if row is None else load_record(json.loads(row.document), row.trace)

    def history(self, serial: str) -> list[Summary]:
        """Every test of one unit, oldest first."""
        query, unit = _tests_of_a_unit(self.database.has_journal), {"serial": normalise_serial(serial, ANY_PATTERN)}
        with self.database.reading() as connection:
            return [_summary(row) for row in in_order(connection.execute(query, unit))]

    def serials_with(self, part: str, count: int) -> list[str]:
        """Serial numbers that have `part` in them, in order."""
        holds = records.c.serial.contains(normalise_serial(part, ANY_PATTERN), autoescape=True)
        query = sa.select(records.c.serial).where(holds).distinct().order_by(records.c.serial).limit(count)
        with self.database.reading() as connection:
            return list(connection.scalars(query))

    def latest(self, selection: Selection = EVERYTHING, count: int = 50, skip: int = 0) -> list[Summary]:
        """Newest first, by the order in which they were stored."""
        newest_first = sa.select(records).order_by(records.c.number.desc())
        with self.database.reading() as connection:
            rows = connection.execute(newest_first.where(*selection.conditions()).limit(count).offset(skip))
            return [_summary(row) for row in rows]

    def summaries(self, selection: Selection = EVERYTHING) -> Iterator[Summary]:
        """Oldest first, in flat memory."""
        return map(_summary, self._stream(sa.select(records), selection, _BATCH))

    def records(self, selection: Selection = EVERYTHING, *, traces: bool = False) -> Iterator[Record]:
        """Oldest first, in flat memory."""
        trace = details.c.trace if traces else sa.literal(b"").label("trace")
        query = sa.select(records.c.number, details.c.document, trace)
        query = query.join_from(records, details, records.c.number == details.c.number)
        for row in self._stream(query, selection, _BATCH // 10):
            yield load_record(json.loads(row.document), row.trace)

    def _stream(self, query: Any, selection: Selection, batch: int) -> Iterator[Any]:
        """Each batch is a short read of its own, so a slow reader holds no connection or snapshot."""
        page = query = query.where(*selection.conditions()).order_by(records.c.number).limit(batch)
        while True:
            with self.database.reading() as connection:
                rows = connection.execute(page).all()
            yield from rows
            if len(rows) < batch:
                return
            page = query.where(records.c.number > rows[-1].number)

    def _abort_dead_runs(self) -> None:
        with self.database.reading() as connection:
            found = connection.execute(sa.select(runs)).all()
        for run in found:
            if claim := self.database.claim(run.id):
                with claim:
                    _settle(self.database, load_record(json.loads(run.document)))


class OpenRecord:
    """A test under way. As a context manager, it records ERROR or ABORTED if the block ends before `finish`."""

    def __init__(self, database: Database, fallback: Record, claim: ExitStack) -> None:
        self.id = fallback.id
        self._database, self._fallback, self._claim = database, fallback, claim
        self._began = time.monotonic()
        self._open = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self._open:
            trouble = str(error or "") or self._fallback.trouble
            self.finish((), trouble=trouble, aborted=not isinstance(error, Exception))

    def finish(
        self,
        steps: Iterable[Step],
        *,
        firmware: str = "",
        instruments: Iterable[Instrument] = (),
        unsensed: Iterable[str] = (),
        trace: bytes = b"",
        trouble: str = "",
        aborted: bool = False,
    ) -> Record:
        """Derive the outcome and return the record once it is on disk. If this raises, show no verdict.

        `trouble` is a fault of the bench outside any step, and makes the outcome ERROR.
        """
        done = tuple(steps)
        missing = Counter(step.name for step in self._fallback.steps) - Counter(step.name for step in done)
        done += tuple(Step(name) for name in missing.elements())
        outcome = outcome_of(done)
        if aborted or outcome is Outcome.ABORTED:
            outcome = Outcome.ABORTED
        elif trouble:
            outcome = Outcome.ERROR
        record = replace(
            self._fallback,
            outcome=outcome,
            finished=datetime.now(UTC),
            seconds=time.monotonic() - self._began,
            steps=done,
            firmware=firmware,
            instruments=tuple(instruments),
            unsensed=tuple(unsensed),
            trace=trace,
            trouble=trouble,
        )
        self._open = False
        with self._claim:
            if not _settle(self._database, record):
                raise BenchError(f"this test of {record.serial} already has its record, which is never changed")
        return record


def _settle(database: Database, record: Record) -> bool:
    """Swap a run for its record in one transaction. False if that has been done already."""
    document = encode(record)
    with database.writing() as connection:
        if not connection.execute(_END_RUN, {"run": record.id}).rowcount:
            return False
        number = insert_record(connection, record, document)
        if database.has_journal:
            connection.execute(INSERT[own_records], {"number": number})
    return True


@cache
def _tests_of_a_unit(has_journal: bool) -> sa.Executable:
    unit = records.c.serial == sa.bindparam("serial")
    return sa.select(records, made_here(has_journal)).where(unit).order_by(records.c.number)


def _summary(row: Any) -> Summary:
    values = row._asdict() | {"kind": Kind(row.kind), "outcome": Outcome(row.outcome)}
    return Summary(**{field.name: values[field.name] for field in fields(Summary)})


@cache
def _rig_version() -> str:
    return version("battleship-rig")
