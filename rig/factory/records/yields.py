"""How the line is doing: yield, what fails, and how long a test takes.

Only production tests count, and only PASS and FAIL are verdicts: the bench's trouble is never held against a unit.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from rig.factory.records.journal import EntryKind
from rig.factory.records.order import in_order, made_here
from rig.factory.records.record import Kind
from rig.factory.records.results import Outcome
from rig.factory.records.selection import Selection
from rig.factory.records.store import Store
from rig.factory.records.tables import failures, journal, records

FACETS = ("product", "lot", "station", "firmware")
_HOUR, _DAY = 3600, 86400
_HOURLY_UP_TO = 3 * _DAY


@dataclass
class Yield:
    """Of the units whose first verdict ever is in the selection: how many passed then, and stand passed now."""

    units: int = 0
    passed_first: int = 0
    passed_finally: int = 0

    @property
    def first_pass(self) -> float | None:
        return self.passed_first / self.units if self.units else None

    @property
    def final(self) -> float | None:
        return self.passed_finally / self.units if self.units else None


@dataclass(frozen=True)
class YieldReport:
    """`trend` is by the hour or the day in which a period starts. `by` splits the yield by each of FACETS."""

    overall: Yield
    tests: Counter[str]
    period_s: int
    trend: dict[datetime, Yield]
    by: dict[str, dict[str, Yield]]


class CycleTime(NamedTuple):
    seconds: list[float]  # ascending
    median: float
    p95: float


def judged(table: sa.FromClause = records) -> sa.ColumnElement[bool]:
    return sa.and_(table.c.kind == Kind.PRODUCTION, table.c.outcome.in_([Outcome.PASS, Outcome.FAIL]))


def yield_report(store: Store, selection: Selection) -> YieldReport:
    outcomes = sa.select(records.c.outcome, sa.func.count()).where(records.c.kind == Kind.PRODUCTION)
    with store.database.reading() as connection:
        rows = [
            *_judged_once(connection, selection),
            *_retested(connection, selection, made_here(store.database.has_journal)),
        ]
        counts = connection.execute(outcomes.where(*selection.conditions()).group_by(records.c.outcome)).all()

    hours = [int(row[0]) for row in rows]
    period = _DAY if hours and max(hours) - min(hours) > _HOURLY_UP_TO else _HOUR
    overall = Yield()
    trend: dict[int, Yield] = defaultdict(Yield)
    by: dict[str, dict[str, Yield]] = {facet: defaultdict(Yield) for facet in FACETS}
    for hour, (_, *names, units, first, final) in zip(hours, rows, strict=True):
        shares = (by[facet][name] for facet, name in zip(FACETS, names, strict=True))
        for tally in (overall, trend[hour - hour % period], *shares):
            tally.units += units
            tally.passed_first += first
            tally.passed_finally += final
    return YieldReport(
        overall=overall,
        tests=Counter({outcome: count for outcome, count in counts}),  # noqa: C416 (a row is not typed as a pair)
        period_s=period,
        trend={datetime.fromtimestamp(start, UTC): trend[start] for start in sorted(trend)},
        by={facet: dict(sorted(shares.items())) for facet, shares in by.items()},
    )


def _judged_again() -> sa.ColumnElement[bool]:
    other = records.alias("other")
    same_unit = (other.c.serial == records.c.serial, other.c.product == records.c.product, judged(other))
    return sa.exists().where(*same_unit, other.c.number != records.c.number)


def _groups() -> list[sa.ColumnElement[Any]]:
    epoch = sa.extract("epoch", records.c.started)
    return [(epoch - epoch % _HOUR).label("hour"), *(records.c[facet] for facet in FACETS)]


def _judged_once(connection: sa.Connection, selection: Selection) -> Sequence[Sequence[Any]]:
    """Rows of the hour, each facet, and the counts of a Yield. Most units are these, and the database adds them up."""
    groups, passed = _groups(), sa.func.count().filter(records.c.outcome == Outcome.PASS)
    query = sa.select(*groups, sa.func.count(), passed.label("first"), passed.label("final"))
    return connection.execute(query.where(judged(), *selection.conditions(), ~_judged_again()).group_by(*groups)).all()


def _retested(connection: sa.Connection, selection: Selection, origin: sa.Label[bool]) -> Iterator[Sequence[Any]]:
    """Such a row for each unit that has several verdicts, if its first is in the selection."""
    groups, selected = _groups(), sa.and_(sa.true(), *selection.conditions()).label("selected")
    query = sa.select(*groups, selected, origin, records.c.serial, records.c.started, records.c.outcome)
    units = defaultdict(list)
    for row in connection.execute(query.where(judged(), _judged_again()).order_by(records.c.number)):
        units[row.serial, row.product].append(row)
    for first, *_, last in map(in_order, units.values()):
        if first.selected:
            yield (*first[: len(groups)], 1, first.outcome == Outcome.PASS, last.outcome == Outcome.PASS)


def repair_pareto(store: Store, selection: Selection) -> dict[str, int]:
    """The units that had each kind of repair after a test in the selection, most first. Letter case does not count."""
    if not store.database.has_journal:
        return {}
    query = sa.select(journal.c.code, journal.c.product, journal.c.serial).order_by(journal.c.number)
    query = query.join_from(journal, records, records.c.id == journal.c.record)
    with store.database.reading() as connection:
        rows = connection.execute(query.where(journal.c.kind == EntryKind.REPAIR, *selection.conditions())).all()
    spellings = {row.code.casefold(): row.code for row in reversed(rows)}
    repairs = {(spellings[row.code.casefold()], row.product, row.serial) for row in rows}
    return _most_first(Counter(code for code, _, _ in repairs))


def pareto(store: Store, selection: Selection) -> dict[str, int]:
    """The units that failed for each part, most first. Retests and further faults of that part add nothing."""
    with store.database.reading() as connection:
        rows = connection.execute(_failed_units(selection, failures.c.part)).all()
    totals: Counter[str] = Counter()
    for _, part, units in rows:
        totals[part] += units
    return _most_first(totals)


def faults_by_key(store: Store, selection: Selection) -> dict[str, dict[str, int]]:
    """For each product, the units that failed at each key."""
    places: dict[str, dict[str, int]] = {}
    with store.database.reading() as connection:
        for product, key, units in connection.execute(_failed_units(selection, failures.c.key)):
            if key:
                places.setdefault(product, {})[key] = units
    return places


def cycle_time(store: Store, selection: Selection) -> CycleTime | None:
    with store.database.reading() as connection:
        seconds = sorted(connection.scalars(sa.select(records.c.seconds).where(judged(), *selection.conditions())))
    if not seconds:
        return None
    middle = len(seconds) // 2
    return CycleTime(seconds, (seconds[middle] + seconds[~middle]) / 2, seconds[(95 * len(seconds) - 1) // 100])


def facet_values(store: Store) -> dict[str, list[str]]:
    """What there is to filter by."""
    with store.database.reading() as connection:
        rows = connection.execute(sa.select(*(records.c[facet] for facet in FACETS)).distinct()).all()
    return {facet: sorted({row[index] for row in rows} - {""}) for index, facet in enumerate(FACETS)}


def _most_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _failed_units(selection: Selection, column: sa.ColumnElement[str]) -> sa.Executable:
    return (
        sa.select(records.c.product, column, sa.func.count(records.c.serial.distinct()))
        .join_from(failures, records, records.c.number == failures.c.number)
        .where(judged(), *selection.conditions())
        .group_by(records.c.product, column)
    )
