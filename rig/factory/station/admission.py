"""The rules that a unit meets before it is tested, at the page and in `rig accept` alike."""

from dataclasses import dataclass, replace

from rig.core.errors import BenchError
from rig.factory.records.history import UnitHistory
from rig.factory.records.journal import EntryKind, JournalEntry
from rig.factory.records.record import Approval, Kind, Summary
from rig.factory.records.serials import ANY_PATTERN, normalise_serial, unframed
from rig.factory.records.store import Store
from rig.factory.station.settings import Settings
from rig.factory.station.slot import Slot, UnitTest
from rig.factory.station.words import NotReadyError, Translatable, TurnedAwayError


class NoRetestError(TurnedAwayError):
    """An engineer may allow one more."""


class GateRefusalError(TurnedAwayError):
    pass


@dataclass(frozen=True)
class Admission:
    """A unit that may be tested. `verdicts` are its earlier ones; `unverified` is what the gate left open."""

    slot: Slot
    serial: str
    operator: str
    lot: str
    verdicts: tuple[Summary, ...] = ()
    approvals: tuple[Approval, ...] = ()
    unverified: tuple[str, ...] = ()

    def lot_notice(self, current: str) -> Translatable | None:
        kept = Translatable("{serial} stays in its own lot, {lot}.", serial=self.serial, lot=self.lot)
        return None if current in ("", self.lot) else kept

    def start(self, *, last: bool = False) -> UnitTest:
        facts = (self.serial, self.operator, self.lot, len(self.verdicts))
        return self.slot.start(*facts, last=last, approvals=self.approvals, unverified=self.unverified)


def read_serial(scan: str, settings: Settings) -> str:
    """A reference unit need not match the pattern."""
    known = settings.references
    is_reference = known and unframed(scan).upper() in (known.good, known.bad)
    return normalise_serial(scan, ANY_PATTERN if is_reference else settings.serial_pattern)


def admit(store: Store, settings: Settings, slot: Slot, serial: str, operator: str, lot: str) -> Admission:
    """By the station's own rules. It changes nothing. A unit that has had a verdict keeps its lot."""
    is_reference = slot.check.kind_of(serial) is not Kind.PRODUCTION
    # A reference unit's verdict ends a stop, which is only for an engineer to do if there are users.
    if (hold := slot.check.hold()) and (not is_reference or (settings.users and hold.can_be_lifted)):
        raise NotReadyError(hold.phrase.english, **hold.phrase.values)
    if settings.needs_operator and not operator:
        raise TurnedAwayError("Scan your badge first (OP:name).")
    approvals: tuple[Approval, ...] = (slot.check.lifted,) if slot.check.lifted else ()
    if is_reference:
        return Admission(slot, serial, operator, lot, approvals=approvals)
    unit = UnitHistory.read(store, serial, slot.plan.product)
    if settings.needs_lot and not (unit.lot or lot):
        raise TurnedAwayError("Scan the lot first (LOT:number).")
    if not _has_retests(unit, settings):
        if not (allowed := _allowance(unit)):
            raise NoRetestError(
                "{serial} has no retests left (tests so far: {count}). Give it to the line engineer.",
                serial=serial,
                count=len(unit.verdicts),
            )
        approvals += (Approval(EntryKind.RETEST, allowed.person),)
    return Admission(slot, serial, operator, unit.lot or lot, tuple(unit.verdicts), approvals)


def pass_gate(store: Store, settings: Settings, admission: Admission) -> Admission:
    """By the plant's system, which knows nothing of reference units. A refusal goes into the unit's history."""
    slot, serial = admission.slot, admission.serial
    if settings.gate is None or slot.check.kind_of(serial) is not Kind.PRODUCTION:
        return admission
    setup = replace(slot.setup, serial=serial, operator=admission.operator, lot=admission.lot)
    try:
        reason = settings.gate.objection(setup, len(admission.verdicts))
    except BenchError as error:
        if settings.gate.optional:
            return replace(admission, unverified=(f"gate (it was down: {error})",))
        raise NotReadyError(
            "{serial} was not tested, as the gate is down: {cause}", serial=serial, cause=error
        ) from None
    if reason is None:
        return admission
    unit = UnitHistory.read(store, serial, setup.product)
    store.journal.add(replace(_entry(EntryKind.REFUSAL, unit, slot), note=reason))
    raise GateRefusalError("{serial} is refused: {reason}", serial=serial, reason=reason)


def allow_retest(store: Store, settings: Settings, slot: Slot, serial: str, engineer: str) -> None:
    """One more verdict, for a unit that has used up its retests."""
    unit = UnitHistory.read(store, serial, slot.plan.product)
    if not (_has_retests(unit, settings) or _allowance(unit)):
        store.journal.add(replace(_entry(EntryKind.RETEST, unit, slot), person=engineer))


def _has_retests(unit: UnitHistory, settings: Settings) -> bool:
    return settings.retests is None or len(unit.verdicts) <= settings.retests


def _allowance(unit: UnitHistory) -> JournalEntry | None:
    return next(iter(unit.entries_since(unit.verdicts[-1], EntryKind.RETEST)), None)


def _entry(kind: EntryKind, unit: UnitHistory, slot: Slot) -> JournalEntry:
    setup, after = slot.setup, unit.tests[-1].id if unit.tests else ""
    return JournalEntry(kind=kind, serial=unit.serial, product=setup.product, record=after, station=setup.station)
