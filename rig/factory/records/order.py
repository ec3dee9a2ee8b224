"""Which of a unit's tests came first. A computer's clock can be set back, so the store's own order decides.

Only a central store needs the clock: a station that was cut off forwards its tests late, after another station's.
"""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from rig.factory.records.tables import own_records, records


def made_here(has_journal: bool) -> sa.Label[bool]:
    """A column for `in_order`: whether a record was saved by a test, and did not arrive from another store."""
    known = sa.exists().where(own_records.c.number == records.c.number) if has_journal else sa.false()
    return known.label("made_here")


def in_order(rows: Iterable[Any]) -> list[Any]:
    """One unit's rows, given by number. A forwarded test goes before other stations' tests that started after it."""
    ordered: list[Any] = []
    for row in rows:
        place = len(ordered)
        while place and not row.made_here and _overtook(ordered[place - 1], row):
            place -= 1
        ordered.insert(place, row)
    return ordered


def _overtook(stored_first: Any, row: Any) -> bool:
    return bool(stored_first.station != row.station and stored_first.started > row.started)
