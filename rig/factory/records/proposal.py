"""Limits from the stored units that passed, and what they would have done to the yield."""

import math
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import sqlalchemy as sa
import yaml

from rig.core.errors import InputError, suggest
from rig.factory.records.export import write_file
from rig.factory.records.limits import ENOUGH_UNITS, FEWEST_UNITS, ProposedLimits, propose_limits
from rig.factory.records.order import in_order, made_here
from rig.factory.records.record import Record
from rig.factory.records.results import Limits, Measurement, Outcome, Step, outcome_of
from rig.factory.records.rows import READING
from rig.factory.records.selection import Selection
from rig.factory.records.store import Store
from rig.factory.records.tables import layouts, readings, records
from rig.factory.records.yields import judged
from rig.files.text import read_text

_HEADING = "# Proposed by rig stats limits. Copy them into the plan, and raise its version."


@dataclass
class LimitChange:
    """Of the units' first readings, how many the `new` limits would reject that were accepted, and the other way."""

    name: str
    unit: str
    step: str
    old: Limits
    new: Limits
    fit: ProposedLimits
    outliers: list[str]
    would_reject: int = 0
    would_accept: int = 0

    @property
    def widens(self) -> bool:
        return any(bound is not None and not _within(bound, self.old) for bound in (self.new.low, self.new.high))


@dataclass
class YieldChange:
    """Of the units' first tests. An `unknown` one would no longer fail, but its later steps were never run."""

    units: int = 0
    passed: int = 0
    would_pass: int = 0
    unknown: int = 0


@dataclass
class Proposal:
    changes: list[LimitChange] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    first_pass: YieldChange = field(default_factory=YieldChange)

    def as_plan(self) -> str:
        steps: dict[str, Any] = {}
        for each in self.changes:
            limits = bounds(each.new) | ({"unit": each.unit} if each.unit else {})
            steps.setdefault(each.step, {"limits": {}})["limits"][each.name] = limits
        return yaml.safe_dump({"steps": steps}, sort_keys=False, default_flow_style=None, allow_unicode=True)


@dataclass
class _Sample:
    """One measurement of the good units, and the latest test that took it."""

    values: "array[float]" = field(default_factory=lambda: array("d"))
    serials: list[str] = field(default_factory=list)
    record: str = ""


def bounds(limits: Limits) -> dict[str, Any]:
    return {side: bound for side in ("low", "high") if (bound := getattr(limits, side)) is not None}


def propose(
    store: Store,
    selection: Selection,
    cpk: float,
    names: Collection[str] = (),
    given: Mapping[str, float] | None = None,
) -> Proposal:
    """For the measurements of `names`, or else all. `given` is a low or high limit to try instead of the proposal."""
    tests = _Tests(store, selection)
    samples: dict[tuple[str, str], _Sample] = defaultdict(_Sample)
    for test in tests.good:
        for column, (value, _, _) in tests.readings(test):
            sample = samples[column]
            sample.values.append(value)
            sample.serials.append(test.serial)
            sample.record = test.id
    known = [name for name, _ in samples]
    if missing := [name for name in names if name not in known]:
        hint = f"; {suggest(missing[0], known)}" if known else ""
        raise InputError(f"no unit that passed has a reading of {missing[0]!r}{hint}")

    proposal = Proposal()
    for (name, unit), sample in samples.items():
        try:
            if known.count(name) > 1:
                raise InputError("it was recorded in several units; choose the tests with --since")
            if not names or name in names:
                proposal.changes.append(_change(store, name, unit, sample, cpk, given or {}))
        except InputError as error:
            proposal.warnings.append(f"no limits for {name}: {error}")
    if not proposal.changes:
        raise InputError("; ".join(proposal.warnings) or "the units that passed have no numeric measurement")
    if (fewest := min(each.fit.units for each in proposal.changes)) < ENOUGH_UNITS:
        proposal.warnings.append(f"only {fewest} units: that is too few to trust, so test at least {ENOUGH_UNITS}")
    if wider := [each.name for each in proposal.changes if each.widens]:
        proposal.warnings.append(f"wider than today's limits, so check against the design: {', '.join(wider)}")
    _try_out(store, tests, proposal)
    return proposal


def save_as_plan(proposal: Proposal, path: Path) -> None:
    """It replaces an earlier piece, but nothing else: named by mistake, the plan itself would be lost."""
    if path.is_file() and path.stat().st_size and not read_text(path).startswith(_HEADING):
        raise InputError("this file was not written by rig stats limits; name a new one", path)
    write_file(path, [_HEADING, "\n", proposal.as_plan()])


class _Tests:
    """Each unit counts once: by its `first` verdict for the yield, and by its last if that shows it `good`."""

    def __init__(self, store: Store, selection: Selection) -> None:
        selected = sa.and_(sa.true(), *selection.conditions()).label("selected")
        query = sa.select(
            records, selected, made_here(store.database.has_journal), readings.c.layout, readings.c.packed
        )
        query = query.outerjoin_from(records, readings, readings.c.number == records.c.number)
        chosen = sa.select(records.c.serial).where(*selection.conditions()).correlate(None)
        units = defaultdict(list)
        self._columns = defaultdict(list)
        with store.database.reading() as connection:
            query = query.where(judged(), records.c.serial.in_(chosen)).order_by(records.c.number)
            for row in connection.execute(query):
                units[row.product, row.serial].append(row)
            for column in connection.execute(sa.select(layouts).order_by(layouts.c.position)):
                self._columns[column.layout].append((column.name, column.unit))
        self.first, self.good = [], []
        for verdicts in map(in_order, units.values()):
            if tests := [each for each in verdicts if each.selected]:
                self.first.append(tests[0])
                if tests[-1].outcome == verdicts[-1].outcome == Outcome.PASS:
                    self.good.append(tests[-1])
        self.good.sort(key=lambda test: test.number)
        if len(self.good) < FEWEST_UNITS:
            raise InputError(f"limits need at least {FEWEST_UNITS} units that passed, and there are {len(self.good)}")
        for what in ("product", "variant"):
            if len(kinds := {getattr(test, what) for test in self.first}) > 1:
                raise InputError(f"these units differ in {what} ({', '.join(sorted(kinds))}); choose one with --{what}")

    def readings(self, test: Any) -> Iterator[tuple[tuple[str, str], tuple[float, ...]]]:
        """Each valid one: its name and unit, and its value with the limits that were in force."""
        found = zip(self._columns[test.layout], READING.iter_unpack(test.packed or b""), strict=True)
        return (each for each in found if not math.isnan(each[1][0]))


def _change(store: Store, name: str, unit: str, sample: _Sample, cpk: float, given: Mapping[str, float]) -> LimitChange:
    steps = record.steps if (record := store.get(sample.record)) else ()
    taken = ((step.name, each) for step in steps for attempt in step.tries for each in attempt.measurements)
    step, old = next(((step, each.limits) for step, each in taken if each.name == name), ("", Limits()))
    if old.low is not None and old.low == old.high:
        raise InputError("it must equal one value")
    fit = propose_limits(sample.values, cpk)
    # Where only one side is limited, as for distortion, a unit that is better than the rest is no fault.
    new = {side: getattr(fit, side) for side in bounds(old) or ("low", "high")} | dict(given)
    outliers = [sample.serials[place] for place in fit.outliers]
    return LimitChange(name, unit, step, old, Limits(new.get("low"), new.get("high")), fit, outliers)


def _try_out(store: Store, tests: _Tests, proposal: Proposal) -> None:
    """Only a test in which some reading changes sides is loaded, and judged again."""
    changes, tally = {(each.name, each.unit): each for each in proposal.changes}, proposal.first_pass
    for test in tests.first:
        differs = False
        for column, (value, low, high) in tests.readings(test):
            was_out = value < low or value > high
            if (change := changes.get(column)) and _within(value, change.new) == was_out:
                differs = True
                change.would_accept += was_out
                change.would_reject += not was_out
        outcome = _judged_again(record, changes) if differs and (record := store.get(test.id)) else test.outcome
        tally.units += 1
        tally.passed += test.outcome == Outcome.PASS
        tally.would_pass += outcome == Outcome.PASS
        tally.unknown += outcome == Outcome.ERROR


def _judged_again(record: Record, changes: Mapping[tuple[str, str], LimitChange]) -> Outcome:
    def limited(taken: Measurement) -> Measurement:
        return replace(taken, limits=change.new) if (change := changes.get((taken.name, taken.unit))) else taken

    steps = []
    for step in record.steps:
        last = [replace(each, measurements=tuple(map(limited, each.measurements))) for each in step.tries[-1:]]
        steps.append(Step(step.name, tuple(last)))
    return outcome_of(steps)


def _within(value: float, limits: Limits) -> bool:
    return (limits.low is None or value >= limits.low) and (limits.high is None or value <= limits.high)
