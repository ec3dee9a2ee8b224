"""One measurement across many records: of each test, the first valid reading."""

import math
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from rig.core.errors import InputError, suggest
from rig.factory.records.capability import Capability, capability
from rig.factory.records.gage import GageStudy, gage_study
from rig.factory.records.results import Outcome
from rig.factory.records.rows import READING, storable
from rig.factory.records.selection import Selection
from rig.factory.records.store import Store
from rig.factory.records.tables import layouts, readings, records
from rig.factory.records.yields import judged

APPRAISERS = ("operator", "station", "slot")
_WITH_READINGS = records.join(readings, readings.c.number == records.c.number)


@dataclass
class Series:
    """Oldest first. `low` and `high` are the latest limits, and `serials` says whose each value is."""

    name: str
    unit: str
    product: str
    values: list[float] = field(default_factory=list)
    serials: list[str] = field(default_factory=list)
    low: float | None = None
    high: float | None = None
    limits_changed: bool = False
    outside: int = 0  # of the limits in force at the time

    def add(self, serial: str, value: float, low: float, high: float) -> None:
        if not math.isnan(value):
            limits = (None if math.isnan(low) else low, None if math.isnan(high) else high)
            if limits != (self.low, self.high):
                self.limits_changed = bool(self.values)
                self.low, self.high = limits
            self.outside += value < low or value > high
            self.values.append(value)
            self.serials.append(serial)

    def capability(self) -> Capability:
        """Limits that allow one value only, as for a count, leave no tolerance to compare the spread with."""
        return capability(self.values) if self.low == self.high else capability(self.values, self.low, self.high)


def series(store: Store, selection: Selection, name: str, unit: str | None = None) -> Series:
    """From production tests that gave a verdict."""
    unit, rows = _read(store, name, unit, records.c.serial, where=[judged(), *selection.conditions()])
    found = Series(name, unit, rows[0].product)
    for _, packed, serial in rows:
        found.add(serial, *READING.unpack(packed))
    return found


def recent_series(store: Store, selection: Selection, tests: int) -> list[Series]:
    """Every measurement of the latest `tests` production tests that gave a verdict."""
    query = sa.select(records.c.product, records.c.serial, readings.c.layout, readings.c.packed)
    query = query.select_from(_WITH_READINGS).where(judged(), *selection.conditions())
    columns: dict[str, list[tuple[str, str]]] = {}
    with store.database.reading() as connection:
        rows = connection.execute(query.order_by(records.c.number.desc()).limit(tests)).all()
        used = sa.select(layouts).where(layouts.c.layout.in_({row.layout for row in rows}))
        for column in connection.execute(used.order_by(layouts.c.position)):
            columns.setdefault(column.layout, []).append((column.name, column.unit))
    found: dict[tuple[str, str, str], Series] = {}
    for product, serial, layout, packed in reversed(rows):
        for (name, unit), reading in zip(columns[layout], READING.iter_unpack(packed), strict=True):
            if (key := (name, unit, product)) not in found:
                found[key] = Series(*key)
            found[key].add(serial, *reading)
    return list(found.values())


def stored_gage_study(
    store: Store, selection: Selection, name: str, unit: str | None = None, by: str = "operator"
) -> GageStudy:
    """Each unit is a part, and `by` is what stands for the operator. Reference units count too."""
    if by not in APPRAISERS:
        raise InputError(f"a gage study cannot compare by {by!r}; {suggest(by, APPRAISERS)}")
    appraiser = records.c.station + " " + records.c.slot if by == "slot" else records.c[by]
    where = [records.c.outcome.in_([Outcome.PASS, Outcome.FAIL]), *selection.conditions()]
    _, rows = _read(store, name, unit, records.c.serial, appraiser, where=where)
    values = ((serial, who, READING.unpack(packed)[0]) for _, packed, serial, who in rows)
    return gage_study(reading for reading in values if not math.isnan(reading[2]))


def measurement_names(store: Store) -> list[str]:
    with store.database.reading() as connection:
        return sorted(connection.scalars(sa.select(layouts.c.name).distinct()))


def _read(
    store: Store, name: str, unit: str | None, *columns: sa.ColumnElement[str], where: list[sa.ColumnElement[bool]]
) -> tuple[str, list[Any]]:
    """The unit, and rows of product, packed reading and `columns`. Values that are not comparable are refused."""
    named = sa.select(layouts).where(layouts.c.name == storable(name))
    rows: list[Any] = []
    units = set()
    with store.database.reading() as connection:
        places = connection.execute(named if unit is None else named.where(layouts.c.unit == storable(unit))).all()
        for each in sorted({place.unit for place in places}):
            offsets = {place.layout: place.position * READING.size + 1 for place in places if place.unit == each}
            packed = sa.func.substr(readings.c.packed, sa.case(offsets, value=readings.c.layout), READING.size)
            query = sa.select(records.c.product, packed, *columns).select_from(_WITH_READINGS)
            query = query.where(readings.c.layout.in_(offsets), *where).order_by(records.c.number)
            if found := connection.execute(query).all():
                units.add(each)
                rows += found
    if not rows:
        if places or name in (names := measurement_names(store)) or not names:
            raise InputError(f"none of these records has a reading of {name!r}")
        raise InputError(f"no measurement {name!r}; {suggest(name, names)}")
    for what, kinds in (("unit", units), ("product", {row[0] for row in rows})):
        if len(kinds) > 1:
            raise InputError(f"these readings of {name!r} differ in {what} ({', '.join(sorted(kinds))}); choose one")
    return units.pop(), rows
