"""Made-up records with known contents, for proofs, benchmarks and tests."""

import random
import uuid
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from rig.factory.records.record import Record
from rig.factory.records.results import Failure, Limits, Measurement, Outcome, Step, Try, outcome_of
from rig.factory.records.rows import encode, insert_record
from rig.factory.records.store import Store

START = datetime(2026, 3, 1, tzinfo=UTC)
_LIMITS = Limits(4.75, 5.25)


def made_record(serial: str, steps: Iterable[Step], minute: float = 0, **facts: Any) -> Record:
    steps, started = tuple(steps), START + timedelta(minutes=minute)
    facts = {"product": "oceanbattle", "seconds": 20.0, "rig": "0.1.0", "outcome": outcome_of(steps)} | facts
    return Record(id=str(uuid.uuid4()), serial=serial, steps=steps, started=started, finished=started, **facts)


def fill(store: Store, records: Iterable[Record]) -> None:
    """In one transaction, and with the records' own times."""
    with store.database.writing() as connection:
        for record in records:
            insert_record(connection, record, encode(record))


def sample_line(count: int, measurements: int = 50) -> Iterator[Record]:
    """A test a minute on four stations. Every fifth lot has a weak LED at C7, and failed units are tested again."""
    chance = random.Random(1)
    unit, again = 0, False
    for index in range(count):
        unit += not again
        lot = 10 * index // count
        readings = [
            Measurement(f"rail {n}", round(chance.gauss(5, 0.075 if n == 0 else 0.03), 4), "V", _LIMITS, "supply")
            for n in range(measurements)
        ]
        key = f"{chance.choice('ABCDEFGHIJKL')}{chance.randint(1, 12)}"
        risks = [("LED", "C7", 0.08 * (lot % 5 == 3)), ("LED", key, 0.02), ("key", key, 0.012), ("speaker", "", 0.006)]
        faults = tuple(Failure(part, "did not respond", place) for part, place, p in risks if chance.random() < p)
        panel = Try(Outcome.PASS, failures=faults)
        if chance.random() < 0.005:
            panel = Try(Outcome.ERROR, message="the camera gave no frame")
        record = made_record(
            f"OB-{unit:06}",
            [Step("supply", (Try(Outcome.PASS, tuple(readings)),)), Step("panel", (panel,))],
            index,
            lot=f"L{lot:02}",
            station=f"line-{index % 4 + 1}",
            operator=f"badge {index % 3}",
            firmware="1.9" if lot < 6 else "1.10",
            seconds=chance.gauss(24, 1.5),
            plan="acceptance 1",
        )
        again = record.outcome is not Outcome.PASS and chance.random() < 0.8
        yield record
