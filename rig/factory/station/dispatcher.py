"""What each scan means. The page holds no state, so reloading it loses nothing and a second screen shows the same."""

import re
import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

from rig.core.errors import InputError, RigError
from rig.factory.records.record import Kind
from rig.factory.records.results import Outcome
from rig.factory.records.serials import unframed
from rig.factory.records.store import Store
from rig.factory.station.admission import RefusalError, admit, read_name, read_serial, shown
from rig.factory.station.settings import Settings
from rig.factory.station.slot import Slot
from rig.factory.station.words import Phrase

_COMMAND = re.compile(r"(OP|LOT|SLOT|CMD):(.*)", re.IGNORECASE | re.DOTALL)
DOUBLE_READ_S = 1.0  # a scanner that is held on a label reads it again and again


class _Warned(NamedTuple):
    serial: str
    time: float


class Dispatcher:
    """`notice` answers the latest scan, and `refused` says whether that scan was turned down."""

    def __init__(self, settings: Settings, store: Store, slots: Sequence[Slot]) -> None:
        self.settings, self.slots, self._store = settings, {slot.name: slot for slot in slots}, store
        self.operator = self.lot = ""
        self.notice: Phrase | None = None
        self.refused = False
        self._chosen, self._picked = slots[0], False
        self._warned: _Warned | None = None
        self._lock = threading.Lock()

    @property
    def slot(self) -> Slot:
        """Where the next unit goes. It moves only with a scan, and never while the operator is reaching for it."""
        return self._chosen

    def scan(self, text: str) -> tuple[bool, Phrase | None]:
        with self._lock:
            warned, self._warned = self._warned, None
            command = _COMMAND.fullmatch(unframed(text))
            try:
                self.notice = self._obey(command[1].upper(), command[2]) if command else self._admit(text, warned)
                self.refused = False
            except RigError as error:
                self.notice = error.phrase if isinstance(error, RefusalError) else Phrase("trouble", cause=error)
                self.refused = True
                if not command:
                    self._dismiss_pass()
            return self.refused, self.notice

    def _admit(self, scan: str, warned: _Warned | None) -> Phrase | None:
        try:
            serial = read_serial(scan, self.settings)
        except InputError as error:
            raise RefusalError("bad scan", scan=shown(scan), cause=error) from None
        for slot in self.slots.values():
            if slot.test and slot.busy and slot.test.setup.serial == serial:
                raise RefusalError("under test", serial=serial, slot=slot.name)
        # A unit that is scanned again still lies where it was tested. Another slot would judge another unit.
        for slot in () if self._picked else self.slots.values():
            if slot.test and slot.test.setup.serial == serial and slot.test.setup.kind is Kind.PRODUCTION:
                self._chosen = slot
        slot = self._chosen
        if slot.busy:
            raise RefusalError("busy", slot=slot.name)
        verdicts = admit(self._store, self.settings, slot, serial, self.operator, self.lot)
        again = warned if warned and warned.serial == serial else None
        if verdicts and (again is None or time.monotonic() - again.time < DOUBLE_READ_S):
            self._warned = _Warned(serial, time.monotonic())
            raise RefusalError(f"already {verdicts[-1].outcome}", serial=serial)
        for other in self.slots.values():
            if other.test and other.test.setup.serial == serial:
                other.test = None  # its old verdict must not stay on show beside the new one
        slot.start(serial, self.operator, self.lot, len(verdicts))
        self._advance()
        return None

    def _dismiss_pass(self) -> None:
        """A unit that was turned away must not lie under the last one's PASS."""
        test = self._chosen.test
        if test and test.record and test.record.outcome is Outcome.PASS:
            test.dismissed = True

    def _advance(self) -> None:
        """Round the slots in turn, passing over any that is stopped for more than its check."""
        order = list(self.slots.values())
        start = order.index(self._chosen) + 1
        order = order[start:] + order[:start]
        holds = {slot: slot.check.hold() for slot in order}
        working = (slot for slot, hold in holds.items() if hold is None or hold.key.startswith("scan"))
        self._chosen, self._picked = next(working, self._chosen), False

    def _obey(self, prefix: str, value: str) -> Phrase | None:
        value = read_name(value)
        match prefix, value:
            case "OP", _:
                self.operator = value
            case "LOT", _:
                self.lot = value
            case "SLOT", _ if value in self.slots:
                self._chosen, self._picked = self.slots[value], True
            case "CMD", "SHIFT":
                self.operator = ""
                for slot in self.slots.values():
                    slot.check.new_shift()
                return Phrase("new shift")
            case "CMD", "RESUME":
                for slot in self.slots.values():
                    slot.check.resume()
            case "CMD", _ if (parts := value.partition(":"))[0] in ("YES", "NO", "STOP"):
                self._address(parts[0], parts[2])
            case _:
                raise RefusalError("unknown code", scan=f"{prefix}:{value}")
        return None

    def _address(self, word: str, name: str) -> None:
        """A code that names no slot is for the only one that it could be for."""
        slots = [slot for slot in self.slots.values() if slot.busy and name in ("", slot.name)]
        if word != "STOP":
            slots = [slot for slot in slots if slot.test and (asked := slot.test.progress.prompt) and asked.question]
        if len(slots) != 1:
            raise RefusalError("which slot" if slots else "nothing waits", code=f"CMD:{word}")
        if word == "STOP":
            slots[0].stop("the operator stopped the test")
        else:
            slots[0].answer(word == "YES")
