"""What follows a stored verdict: the label, and the line's own hook. Neither changes it, or holds up a unit."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

from rig.core.errors import BenchError, RigError
from rig.factory.records.document import dump_record
from rig.factory.records.history import UnitHistory
from rig.factory.records.journal import EntryKind, JournalEntry
from rig.factory.records.record import Kind, Record
from rig.factory.records.results import Outcome
from rig.factory.records.store import Store
from rig.factory.station.settings import Settings
from rig.factory.station.words import Translatable, TurnedAwayError

LABEL, AFTER_TEST = "label", "after_test"
HOOK_TIMEOUT_S = 30
_MOST_SHOWN = 5


class HookTrouble(NamedTuple):
    hook: str
    serial: str
    cause: str

    @property
    def phrase(self) -> Translatable:
        if self.hook == LABEL:
            return Translatable("The label of {serial} was not printed: {cause}", serial=self.serial, cause=self.cause)
        return Translatable(
            "The hook failed for {serial}, whose verdict stands: {cause}", serial=self.serial, cause=self.cause
        )


class Hooks:
    """Each hook has a thread, and takes the units in order. Leaving the block waits for those that are due."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self._threads = {name: ThreadPoolExecutor(1, name) for name in (LABEL, AFTER_TEST)}
        self._troubles: dict[str, list[HookTrouble]] = {LABEL: [], AFTER_TEST: []}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for thread in self._threads.values():
            thread.shutdown()

    @property
    def troubles(self) -> list[HookTrouble]:
        """The latest. A label's stays until it has been printed, and the hook's until it works again."""
        return [*self._troubles[LABEL], *self._troubles[AFTER_TEST]]

    def has_label(self, record: Record) -> bool:
        label = self._settings.label
        return label is not None and record.kind is Kind.PRODUCTION and record.outcome in label.outcomes

    def follow(self, record: Record) -> None:
        if record.kind is not Kind.PRODUCTION or record.outcome not in (Outcome.PASS, Outcome.FAIL):
            return
        if self._settings.label and self.has_label(record):
            self._submit(LABEL, self._settings.label.print, record)
        if program := self._settings.after_test:
            document = json.dumps(dump_record(record)).encode()
            self._submit(AFTER_TEST, lambda _: program.run(document, HOOK_TIMEOUT_S), record)

    def reprint(self, serial: str, product: str, person: str) -> None:
        """Only the label of the verdict that stands, so that an old PASS cannot be put on a unit that failed since."""
        if self._settings.label is None:
            raise TurnedAwayError("This station prints no labels.")
        unit = UnitHistory.read(self._store, serial, product)
        record = self._store.get(unit.verdict.id) if unit.verdict else None
        if not record or not self.has_label(record) or (record.outcome is Outcome.PASS and unit.objection(record)):
            raise TurnedAwayError("{serial} has no verdict that earns a label.", serial=unit.serial)
        self._submit(LABEL, self._settings.label.print, record, self._entry(EntryKind.LABEL, record, person))

    def _submit(self, hook: str, run: Callable[[Record], object], record: Record, *then: JournalEntry) -> None:
        def work() -> None:
            others = [each for each in self._troubles[hook] if hook == LABEL and each.serial != record.serial]
            entries = then
            try:
                run(record)
            except Exception as error:  # nobody waits for this thread, so even a fault of the rig is reported here
                cause = str(error) if isinstance(error, RigError) else repr(error)
                others.append(HookTrouble(hook, record.serial, cause))
                entries = (self._entry(EntryKind.HOOK_TROUBLE, record, code=hook, note=cause),)
            with suppress(BenchError):
                if entries:
                    self._store.journal.add(*entries)
            self._troubles[hook] = others[-_MOST_SHOWN:]

        self._threads[hook].submit(work)

    def _entry(self, kind: EntryKind, record: Record, person: str = "", code: str = "", note: str = "") -> JournalEntry:
        entry = JournalEntry(kind=kind, station=self._settings.name, person=person, code=code, note=note)
        return replace(entry, serial=record.serial, product=record.product, record=record.id)
