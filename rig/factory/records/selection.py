"""Which records a list, an export or a statistic is about."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Self

import sqlalchemy as sa

from rig.core.errors import InputError, suggest
from rig.factory.records.results import Outcome
from rig.factory.records.rows import storable
from rig.factory.records.serials import ANY_PATTERN, normalise_serial
from rig.factory.records.tables import records

_OUTCOMES = [outcome for outcome in Outcome if outcome is not Outcome.NOT_RUN]


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Records that started at or after `since` and before `until`, and match every text that is not empty.

    `after` is the id of a record: only those that were stored later are selected.
    """

    since: datetime | None = None
    until: datetime | None = None
    lot: str = ""
    station: str = ""
    firmware: str = ""
    product: str = ""
    variant: str = ""
    serial: str = ""
    outcome: str = ""
    slot: str = ""
    kind: str = ""
    after: str = ""

    @classmethod
    def parse(cls, typed: Mapping[str, Any]) -> Self:
        """From flags or a query string. A time with no zone is UTC, and a bare `until` date includes that day."""
        values: dict[str, Any] = {field.name: typed[field.name] for field in fields(cls) if typed.get(field.name)}
        for name in values.keys() & {"since", "until"}:
            values[name] = _parse_time(name, values[name].strip())
        if "serial" in values:
            values["serial"] = normalise_serial(values["serial"], ANY_PATTERN)
        if "outcome" in values:
            values["outcome"] = values["outcome"].upper()
            if values["outcome"] not in _OUTCOMES:
                raise InputError(f"no outcome {typed['outcome']!r}; {suggest(typed['outcome'], _OUTCOMES)}")
        if "since" in values and "until" in values and values["since"] >= values["until"]:
            raise InputError("since must be before until")
        return cls(**values)

    def narrowed(self, serial: str, outcome: str) -> Self:
        """To one unit or one outcome, as typed."""
        parsed = self.parse({"serial": serial, "outcome": outcome})
        return replace(self, serial=parsed.serial, outcome=parsed.outcome)

    def conditions(self) -> list[sa.ColumnElement[bool]]:
        texts = {name: value for name, value in vars(self).items() if value and isinstance(value, str)}
        lot, after = storable(texts.pop("lot", "")), texts.pop("after", "")
        conditions = [records.c[name] == storable(value) for name, value in texts.items()]
        if lot:  # a station keeps it in capitals
            conditions.append(records.c.lot.in_({lot, lot.upper()}))
        if after:
            other = records.alias()
            conditions.append(records.c.number > sa.select(other.c.number).where(other.c.id == after).scalar_subquery())
        if self.since:
            conditions.append(records.c.started >= self.since)
        if self.until:
            conditions.append(records.c.started < self.until)
        return conditions


EVERYTHING = Selection()


def _parse_time(name: str, text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
        if name == "until" and len(text) <= len("2026-03-01"):
            time += timedelta(days=1)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise InputError(f"{name}: {text!r} is not a time like 2026-03-01 or 2026-03-01T06:00+08:00") from None
