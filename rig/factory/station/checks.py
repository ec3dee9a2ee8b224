"""Whether a slot can be trusted. All is worked out from the store, so starting the station again clears nothing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from itertools import count, islice, takewhile
from typing import NamedTuple

from rig.factory.records.journal import EntryKind, JournalEntry
from rig.factory.records.record import Approval, Instrument, Kind, Record, Setup, Summary
from rig.factory.records.results import Outcome
from rig.factory.records.selection import Selection
from rig.factory.records.store import Store
from rig.factory.station.settings import Settings
from rig.factory.station.words import Translatable
from rig.files.words import fold

_NOTICE = timedelta(days=14)
_NO_CALIBRATION = ("bench",)
_TELLING = (Outcome.PASS, Outcome.FAIL, Outcome.ERROR)  # a test that was stopped or refused says nothing of the bench
_PAGE = 50


class HoldCause(StrEnum):
    CALIBRATION = "calibration"
    ERRORS = "bench errors"
    CHECK_FAILED = "failed check"
    CHECK_DUE = "check due"


class Hold(NamedTuple):
    """Why a slot takes no production unit."""

    cause: HoldCause
    phrase: Translatable

    @property
    def is_stop(self) -> bool:
        return self.cause is not HoldCause.CHECK_DUE

    @property
    def can_be_lifted(self) -> bool:
        return self.cause in (HoldCause.ERRORS, HoldCause.CHECK_FAILED)


class SelfCheck:
    """`setup` names the station and the slot, and `plan` gives the label of the plan in force.

    `lifted` says who lifted a stop, until the next test has ended.
    """

    def __init__(self, settings: Settings, store: Store, setup: Setup, plan: Callable[[], str]) -> None:
        self._settings, self._store, self._setup, self._plan = settings, store, setup, plan
        self._place = Selection(station=setup.station, slot=setup.slot, product=setup.product)
        self._references: dict[Kind, Record] = {}
        self._this_shift: set[Kind] = set()
        self._errors, self._latest = 0, ""
        self.lifted: Approval | None = None
        if settings.stop_after_errors or settings.references:
            self._recall()

    def kind_of(self, serial: str) -> Kind:
        known = self._settings.references
        kinds = {known.good: Kind.KNOWN_GOOD, known.bad: Kind.KNOWN_BAD} if known else {}
        return kinds.get(serial, Kind.PRODUCTION)

    def note(self, record: Record) -> None:
        if record.outcome in _TELLING:
            self._errors = self._errors + 1 if record.outcome is Outcome.ERROR else 0
            self._latest, self.lifted = record.id, None
            if record.kind is not Kind.PRODUCTION:
                self._references[record.kind] = record
                self._this_shift.add(record.kind)

    def resume(self, person: str = "") -> None:
        """After bench errors, allow one more test: only a verdict ends the run. A failed check is due again."""
        if (hold := self.hold()) and hold.can_be_lifted:
            setup = self._setup
            entry = JournalEntry(kind=EntryKind.RESUME, record=self._latest, person=person, code=hold.cause)
            self._store.journal.add(replace(entry, station=setup.station, slot=setup.slot, product=setup.product))
            self.lifted = Approval(EntryKind.RESUME, person)
            if hold.cause is HoldCause.CHECK_FAILED:
                self._references.clear()

    def new_shift(self) -> None:
        self._this_shift.clear()

    def hold(self) -> Hold | None:
        for name, due in self._settings.calibration.items():
            if due < date.today():
                late = Translatable("The calibration of {instrument} ran out on {date}.", instrument=name, date=due)
                return Hold(HoldCause.CALIBRATION, late)
        if not self.lifted and 0 < (self._settings.stop_after_errors or 0) <= self._errors:
            why = Translatable(
                "Stopped after {count} bench errors in a row. Have the bench mended.", count=self._errors
            )
            return Hold(HoldCause.ERRORS, why)
        holds = [hold for hold in map(self._hold_for, (Kind.KNOWN_GOOD, Kind.KNOWN_BAD)) if hold]
        return max(holds, key=lambda hold: hold.is_stop, default=None)

    def as_known(self, record: Record) -> bool:
        """The bad unit must fail for each of its own faults: failing for another reason shows nothing."""
        if record.kind is Kind.KNOWN_GOOD or not self._settings.references:
            return record.outcome is Outcome.PASS
        found = {fold(name) for each in record.failures for name in (each.part, f"{each.part} {each.key}")}
        return record.outcome is Outcome.FAIL and found >= set(map(fold, self._settings.references.faults))

    def _hold_for(self, kind: Kind) -> Hold | None:
        if (known := self._settings.references) is None:
            return None
        if kind is Kind.KNOWN_GOOD:
            serial = known.good
            due = Translatable("Check the station: test the known-good unit {serial}.", serial=serial)
            wrong = Translatable("The known-good unit {serial} did not pass.", serial=serial)
        else:
            serial = known.bad
            due = Translatable("Check the station: test the known-bad unit {serial}.", serial=serial)
            wrong = Translatable("The faults of the known-bad unit {serial} were not found.", serial=serial)
        last = self._references.get(kind)
        if not last or (last.serial, last.plan) != (serial, self._plan()) or last.outcome is Outcome.ERROR:
            return Hold(HoldCause.CHECK_DUE, due)
        fresh = kind in self._this_shift and timedelta() <= datetime.now(UTC) - last.started <= known.every
        # Where only an engineer lifts a stop, neither a new shift nor waiting does.
        if not self.as_known(last) and (fresh or self._settings.users):
            return Hold(HoldCause.CHECK_FAILED, wrong)
        return None if fresh else Hold(HoldCause.CHECK_DUE, due)

    def _recall(self) -> None:
        setup, journal = self._setup, self._store.journal
        place = {"station": setup.station, "slot": setup.slot, "product": setup.product}
        tests = list(islice(self._tests(), self._settings.stop_after_errors or 1))
        self._errors = len(list(takewhile(lambda test: test.outcome is Outcome.ERROR, tests)))
        self._latest = tests[0].id if tests else ""
        for entry in journal.latest(1, kind=EntryKind.RESUME, record=self._latest, **place):
            self.lifted = Approval(EntryKind.RESUME, entry.person)
        if self._settings.references:
            voided = journal.latest(1, kind=EntryKind.RESUME, code=HoldCause.CHECK_FAILED, **place)
            shift = journal.latest(1, kind=EntryKind.SHIFT, station=setup.station)
            for kind in (Kind.KNOWN_GOOD, Kind.KNOWN_BAD):
                if (last := next(self._tests(kind, voided), None)) and (record := self._store.get(last.id)):
                    self._references[kind] = record
                if next(self._tests(kind, shift), None):
                    self._this_shift.add(kind)

    def _tests(self, kind: str = "", since: Iterable[JournalEntry] = ()) -> Iterator[Summary]:
        """Of this slot, newest first."""
        selection = replace(self._place, kind=kind, after=next((entry.record for entry in since), ""))
        pages = (self._store.latest(selection, _PAGE, skip) for skip in count(0, _PAGE))
        return (test for page in takewhile(bool, pages) for test in page if test.outcome in _TELLING)


def calibrated(settings: Settings, found: Iterable[tuple[str, str]]) -> tuple[list[Instrument], str]:
    """Each instrument with its date, looked up by its serial number or else its role; and the trouble, if any."""
    dates = {fold(name): due for name, due in settings.calibration.items()}
    instruments, troubles = [], []
    for role, identity in found:
        due = next((dates[name] for name in map(fold, (*identity.split(","), role)) if name in dates), None)
        instruments.append(Instrument(role, identity, due.isoformat() if due else ""))
        if due is None and dates and role not in _NO_CALIBRATION:
            troubles.append(f"the station file has no calibration date for the {role} ({identity})")
    return instruments, "; ".join(troubles)


def calibration_notices(settings: Settings) -> list[Translatable]:
    return [
        Translatable("{instrument} is due for calibration on {date}.", instrument=name, date=due)
        for name, due in settings.calibration.items()
        if timedelta() <= due - date.today() <= _NOTICE
    ]
