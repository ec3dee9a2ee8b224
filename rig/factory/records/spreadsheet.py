"""Records as CSV that a spreadsheet opens without running or reinterpreting any text."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from rig.factory.records.record import Record
from rig.factory.records.results import Step

_RECORD_TEXTS = ("product", "variant", "kind", "lot", "station", "slot", "operator", "firmware", "plan", "rig")
COLUMNS = (
    *("record", "serial", "outcome", "started", "seconds", *_RECORD_TEXTS, "unsensed", "trouble"),
    *("step", "try", "try_outcome", "measurement", "value", "unit", "low", "high", "equals", "verdict"),
    *("part", "key", "message"),
)

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_SHOWN_AS_TYPED = re.compile(
    rf"(0|[1-9][0-9]{{0,10}}|%)?\Z|(?!(true|false)\s*\Z|({_MONTHS})[a-z]*[-/., ]*\d)[^\W\d]",
    re.IGNORECASE,
)
# Where the list separator is not a comma, a spreadsheet starts a new cell or row in the middle of ours.
_INNER_FORMULA = re.compile(r'([;\t\r\n])(?=[\s"]*[-=+@])')
_Cell = str | float | None


@lru_cache(maxsize=4096)
def as_text(text: str) -> str:
    """With an apostrophe before whatever could be taken for a formula, a number or a date."""
    text = _INNER_FORMULA.sub(r"\1'", text.replace("\0", "?"))
    return text if _SHOWN_AS_TYPED.match(text) else f"'{text}"


def csv_chunks(records: Iterable[Record], *, verbatim: bool = False) -> Iterator[str]:
    """A row for each measurement and failure of each try. `verbatim` is for programs: no apostrophes and no BOM."""
    text: Callable[[str], str] = str if verbatim else as_text
    yield ("" if verbatim else "\ufeff") + _lines([COLUMNS])  # without the mark, Excel does not read UTF-8
    for record in records:
        head: list[_Cell] = [record.id, text(record.serial), record.outcome, record.started.isoformat(), record.seconds]
        head += [text(getattr(record, name)) for name in _RECORD_TEXTS]
        head += [text(", ".join(record.unsensed)), text(record.trouble)]
        tails = [tail for step in record.steps for tail in _step_rows(step, text)] or [[]]
        yield _lines([*head, *tail, *[None] * (len(COLUMNS) - len(head) - len(tail))] for tail in tails)


def _step_rows(step: Step, text: Callable[[str], str]) -> Iterator[list[_Cell]]:
    if not step.tries:
        yield [text(step.name), None, step.outcome]
    no_measurement: list[_Cell] = [None] * 6
    for number, attempt in enumerate(step.tries, 1):
        head: list[_Cell] = [text(step.name), number, attempt.outcome]
        for each in attempt.measurements:
            value, low, high = (_exact(cell, text) for cell in (each.value, each.limits.low, each.limits.high))
            reading = [text(each.name), value, text(each.unit), low, high, text(each.limits.equals or "")]
            yield [*head, *reading, each.verdict, text(each.part), text(each.key)]
        for failure in attempt.failures:
            yield [*head, *no_measurement, "FAIL", text(failure.part), text(failure.key), text(failure.message)]
        if attempt.message or not (attempt.measurements or attempt.failures):
            yield [*head, *no_measurement, None, None, None, text(attempt.message)]


def _exact(cell: _Cell, text: Callable[[str], str]) -> _Cell:
    """A spreadsheet keeps 15 digits of a number, so a longer integer goes as text."""
    if isinstance(cell, int):
        return cell if abs(cell) < 10**15 else text(str(cell))
    return cell if cell is None or (isinstance(cell, float) and math.isfinite(cell)) else text(str(cell))


def _lines(rows: Iterable[Iterable[_Cell]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue()
