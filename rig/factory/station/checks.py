"""Whether a slot can be trusted. All is worked out from its records, so starting the station again clears nothing."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta

from rig.factory.records.record import Instrument, Kind, Record, Setup
from rig.factory.records.results import Outcome
from rig.factory.records.selection import Selection
from rig.factory.records.store import Store
from rig.factory.station.settings import Settings
from rig.factory.station.words import Phrase
from rig.files.words import fold

_NOTICE = timedelta(days=14)
_NO_CALIBRATION = ("bench",)


class SelfCheck:
    """`setup` names the station and the slot. `plan` gives the label of the plan in force."""

    def __init__(self, settings: Settings, store: Store, setup: Setup, plan: Callable[[], str]) -> None:
        self._settings, self._plan = settings, plan
        self._errors = 0
        self._references: dict[Kind, Record] = {}
        place = {"station": setup.station, "slot": setup.slot, "product": setup.product}
        for kind in (Kind.KNOWN_GOOD, Kind.KNOWN_BAD) if settings.references else ():
            for summary in store.latest(Selection.parse({**place, "kind": kind}), 1):
                if record := store.get(summary.id):
                    self._references[kind] = record
        if settings.stop_after_errors:
            for summary in reversed(store.latest(Selection.parse(place), 10 * settings.stop_after_errors)):
                self._count(summary.outcome)

    def kind_of(self, serial: str) -> Kind:
        known = self._settings.references
        kinds = {known.good: Kind.KNOWN_GOOD, known.bad: Kind.KNOWN_BAD} if known else {}
        return kinds.get(serial, Kind.PRODUCTION)

    def note(self, record: Record) -> None:
        self._count(record.outcome)
        if record.kind is not Kind.PRODUCTION:
            self._references[record.kind] = record

    def resume(self) -> None:
        """After a stop for errors, allow one more test. Only a verdict ends the run of errors."""
        self._errors = min(self._errors, (self._settings.stop_after_errors or 1) - 1)

    def new_shift(self) -> None:
        self._references.clear()

    def hold(self) -> Phrase | None:
        """Why no production unit may be tested now."""
        if overdue := _overdue(self._settings):
            return overdue
        if self._errors >= (self._settings.stop_after_errors or self._errors + 1):
            return Phrase("errors", count=self._errors)
        known, now = self._settings.references, datetime.now(UTC)
        for kind, serial in ((Kind.KNOWN_GOOD, known.good), (Kind.KNOWN_BAD, known.bad)) if known else ():
            last = self._references.get(kind)
            fresh = known and last and last.plan == self._plan() and timedelta() <= now - last.started <= known.every
            if not (fresh and last and last.serial == serial):
                return Phrase(f"scan {kind}", serial=serial)
            if not self.as_known(last):
                return Phrase(f"wrong {kind}", serial=serial)
        return None

    def as_known(self, record: Record) -> bool:
        """The bad unit must fail for each of its own faults: failing for another reason shows nothing."""
        if record.kind is Kind.KNOWN_GOOD or not self._settings.references:
            return record.outcome is Outcome.PASS
        found = {fold(name) for each in record.failures for name in (each.part, f"{each.part} {each.key}")}
        return record.outcome is Outcome.FAIL and found >= set(map(fold, self._settings.references.faults))

    def _count(self, outcome: Outcome) -> None:
        if outcome not in (Outcome.ABORTED, Outcome.REFUSED):
            self._errors = self._errors + 1 if outcome is Outcome.ERROR else 0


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


def calibration_notices(settings: Settings) -> list[Phrase]:
    soon = {name: due for name, due in settings.calibration.items() if timedelta() <= due - date.today() <= _NOTICE}
    return [Phrase("calibration soon", instrument=name, date=due) for name, due in soon.items()]


def _overdue(settings: Settings) -> Phrase | None:
    late = (Phrase("calibration", instrument=name, date=due) for name, due in settings.calibration.items())
    return next((each for each in late if each.values["date"] < date.today()), None)
