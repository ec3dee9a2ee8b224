"""All that is known of one unit, and where it stands."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from rig.core.errors import InputError
from rig.factory.records.journal import EntryKind, JournalEntry
from rig.factory.records.record import Kind, Summary
from rig.factory.records.repair_codes import repair_code
from rig.factory.records.results import Outcome
from rig.factory.records.selection import Selection
from rig.factory.records.serials import ANY_PATTERN, normalise_serial
from rig.factory.records.store import Store
from rig.files.words import quoted

LONGEST_NOTE = 2000


@dataclass(frozen=True)
class UnitHistory:
    """`tests` and `entries` are oldest first. `stored_last` are the same tests, newest in the store first."""

    serial: str
    tests: list[Summary]
    entries: list[JournalEntry]
    stored_last: list[Summary]

    @classmethod
    def read(cls, store: Store, serial: str, product: str = "") -> Self:
        """Two products may share a serial number. With no `product`, it is the one that was tested last."""
        serial = normalise_serial(serial, ANY_PATTERN)
        tests = store.history(serial)
        product = product or (tests[-1].product if tests else "")
        tests = [each for each in tests if each.product == product]
        entries = [each for each in store.journal.latest(serial=serial)[::-1] if product in ("", each.product)]
        several = len({each.station for each in tests}) > 1
        stored_last = store.latest(Selection(serial=serial, product=product), len(tests)) if several else tests[::-1]
        return cls(serial, tests, entries, stored_last)

    @property
    def verdicts(self) -> list[Summary]:
        return [each for each in self.tests if _is_verdict(each)]

    @property
    def verdict(self) -> Summary | None:
        """The one that stands. A test with no verdict changes nothing."""
        return next(reversed(self.verdicts), None)

    @property
    def standing(self) -> Summary | None:
        """The test to show for the unit: its verdict or, if it has none, its latest test."""
        return self.verdict or next(reversed(self.tests), None)

    @property
    def lot(self) -> str:
        """The lot in which it was first judged, which it keeps."""
        return next((each.lot for each in self.verdicts if each.lot), "")

    def tests_since(self, test: Summary) -> list[Summary]:
        return self.tests[[each.id for each in self.tests].index(test.id) + 1 :]

    def entries_since(self, test: Summary, kind: EntryKind) -> list[JournalEntry]:
        ids = {test.id, *(each.id for each in self.tests_since(test))}
        return [each for each in self.entries if each.kind is kind and each.record in ids]

    def timeline(self) -> list[Summary | JournalEntry]:
        """Oldest first, with each entry after the test that it follows."""
        places = {test.id: place for place, test in enumerate(self.tests)}
        placed: list[tuple[int, Summary | JournalEntry]] = [*enumerate(self.tests)]
        placed += [(places.get(each.record, len(places) if each.record else -1), each) for each in self.entries]
        return [each for _, each in sorted(placed, key=lambda pair: pair[0])]

    def objection(self, test: Summary) -> str:
        """Why a test earns no certificate and no label of a pass, if it does not."""
        if test.outcome is not Outcome.PASS:
            return f"its outcome is {test.outcome}"
        if test.kind is not Kind.PRODUCTION:
            return "it was a check of the station"
        if any(map(_is_verdict, self.tests_since(test))):
            return "the unit has been tested again since"
        if self.entries_since(test, EntryKind.REPAIR):
            return "the unit has been repaired since, and must be tested again"
        if (last := next(filter(_is_verdict, self.stored_last))).outcome is Outcome.FAIL:
            return f"a failure at {last.station} arrived later, and only the clocks put it earlier; test the unit again"
        return ""


def log_repair(
    store: Store, serial: str, code: str, note: str, person: str = "", station: str = "", codes: Collection[str] = ()
) -> JournalEntry:
    history = UnitHistory.read(store, serial)
    if not history.tests:
        raise InputError(f"no unit with the serial number {quoted(history.serial)} has been tested")
    code, note = repair_code(code, codes), note.strip()
    if len(note) > LONGEST_NOTE:
        raise InputError(f"a repair's note is at most {LONGEST_NOTE:,} characters")
    test = history.tests[-1]
    repair = JournalEntry(
        kind=EntryKind.REPAIR,
        serial=test.serial,
        product=test.product,
        record=test.id,
        station=station,
        person=person,
        code=code,
        note=note,
    )
    store.journal.add(repair)
    return repair


def _is_verdict(test: Summary) -> bool:
    return test.kind is Kind.PRODUCTION and test.outcome in (Outcome.PASS, Outcome.FAIL)
