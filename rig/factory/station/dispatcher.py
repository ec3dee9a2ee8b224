"""What each scan means. The page holds no state, so reloading it loses nothing and a second screen shows the same."""

import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rig.core.errors import InputError, RigError
from rig.factory.records.journal import EntryKind, JournalEntry
from rig.factory.records.results import Outcome
from rig.factory.records.serials import unframed
from rig.factory.records.store import Store
from rig.factory.station.admission import Admission, NoRetestError, admit, allow_retest, pass_gate, read_serial
from rig.factory.station.hooks import Hooks
from rig.factory.station.rotation import Rotation
from rig.factory.station.settings import Settings
from rig.factory.station.slot import Slot
from rig.factory.station.users import Role, RoleError, User, Users, read_name, require_role, shown
from rig.factory.station.words import Translatable, TurnedAwayError

_COMMAND = re.compile(r"(OP|LOT|SLOT|CMD):(.*)", re.IGNORECASE | re.DOTALL)
DOUBLE_READ_S = 1.0  # a scanner that is held on a label reads it again and again


@dataclass(frozen=True)
class ScanAnswer:
    """A refused scan may have been one that someone in the role `needs` could make, or a unit `out_of_retests`."""

    refused: bool = False
    notice: Translatable | None = None
    needs: Role | None = None
    out_of_retests: str = ""


class _Warned(NamedTuple):
    serial: str
    time: float


class Dispatcher:
    """`answer` is to the latest scan. With `users`, the operator is whoever has signed in, and not `operator`."""

    def __init__(self, settings: Settings, store: Store, slots: Sequence[Slot], hooks: Hooks | None = None) -> None:
        self.settings, self.slots, self._store = settings, {slot.name: slot for slot in slots}, store
        self.hooks = hooks or Hooks(settings, store)
        self.users = Users(settings.users) if settings.users else None
        self.operator = self.lot = ""
        self.answer = ScanAnswer()
        self._rotation = Rotation(slots)
        self._warned: _Warned | None = None
        self._lock = threading.Lock()

    @property
    def slot(self) -> Slot:
        """Where the next unit goes."""
        return self._rotation.next

    def scan(self, text: str, user: User | None = None, named_slot: str = "") -> ScanAnswer:
        """`named_slot` is the one that the page named, if it is known. A refused scan changes nothing."""
        with self._lock:
            try:
                if command := _COMMAND.fullmatch(unframed(text)):
                    self.answer = ScanAnswer(notice=self._obey(command[1].upper(), command[2], user))
                else:
                    self.answer = ScanAnswer(notice=self._test(text, self._person(user), named_slot))
            except RoleError as error:
                self.answer = ScanAnswer(True, error.phrase, needs=error.role)
            except NoRetestError as error:
                self.answer = ScanAnswer(True, error.phrase, out_of_retests=str(error.phrase.values["serial"]))
            except TurnedAwayError as error:
                self.answer = ScanAnswer(True, error.phrase)
            except RigError as error:
                self.answer = ScanAnswer(True, Translatable("The scan was not taken: {cause}", cause=error))
            return self.answer

    def _person(self, user: User | None, role: Role = Role.OPERATOR) -> str:
        return require_role(user, role).name if self.users else self.operator

    def _test(self, scan: str, operator: str, named_slot: str) -> Translatable | None:
        warned, self._warned = self._warned, None
        serial, slot = self._serial(scan), self.slot
        for each in self.slots.values():
            if each.test and each.busy and each.test.setup.serial == serial:
                raise TurnedAwayError("{serial} is being tested in slot {slot}.", serial=serial, slot=each.name)
        if named_slot not in ("", slot.name):
            raise TurnedAwayError("The next slot is now {slot}. Put the unit there, and scan it again.", slot=slot.name)
        if slot.busy:
            raise TurnedAwayError("Slot {slot} is busy. Wait, or choose another slot.", slot=slot.name)
        admission = admit(self._store, self.settings, slot, serial, operator, self.lot)
        confirmed = warned and warned.serial == serial and time.monotonic() - warned.time >= DOUBLE_READ_S
        if admission.verdicts and not confirmed:
            self._warned = _Warned(serial, time.monotonic())
            raise _already_tested(admission)
        pass_gate(self._store, self.settings, admission).start()
        for other in self.slots.values():
            if other is not slot and other.test and other.test.setup.serial == serial:
                other.test = None  # its old verdict must not stay on show beside the new one
        self._rotation.move_on(slot)
        return admission.lot_notice(self.lot)

    def _serial(self, scan: str) -> str:
        try:
            return read_serial(scan, self.settings)
        except InputError:
            raise TurnedAwayError(
                "“{scan}” is not a unit’s serial number. If the label says otherwise, check the keyboard layout.",
                scan=shown(scan),
            ) from None

    def _obey(self, prefix: str, typed: str, user: User | None) -> Translatable | None:
        word, _, rest = unframed(typed).upper().partition(":")
        match prefix, word:
            case "OP", _:
                self._person(None)  # with users a badge is not enough, and the page asks for the secret
                self.operator = read_name(typed)
            case "LOT", _:
                self._person(user)
                self.lot = read_name(typed)
            case "SLOT", _ if word in self.slots and not rest:
                self._person(user)
                self._rotation.pick(self.slots[word])
            case "CMD", "STOP":  # anyone may
                self._addressed(word, rest).stop("the operator stopped the test")
            case "CMD", "YES" | "NO":
                self._person(user)
                self._addressed(word, rest).answer(word == "YES")
            case "CMD", "SHIFT" if not rest:
                return self._new_shift(self._person(user))
            case "CMD", "RESUME" if rest in ("", *self.slots):
                engineer = self._person(user, Role.ENGINEER)
                for name in [rest] if rest else self.slots:
                    self.slots[name].check.resume(engineer)
            case "CMD", "RETEST" if self.users:
                engineer, serial = self._person(user, Role.ENGINEER), self._serial(rest)
                allow_retest(self._store, self.settings, self.slot, serial, engineer)
                self._warned = _Warned(serial, -DOUBLE_READ_S)
                return Translatable("{serial} may be tested once more. Scan it.", serial=serial)
            case "CMD", "LABEL":
                person, serial = self._person(user), self._serial(rest)
                self.hooks.reprint(serial, self.slot.plan.product, person)
                return Translatable("The label of {serial} is being printed again.", serial=serial)
            case _:
                raise TurnedAwayError("“{scan}” is not a code of this station.", scan=shown(f"{prefix}:{typed}"))
        return None

    def _new_shift(self, person: str) -> Translatable:
        after = next((test.id for test in self._store.latest(count=1)), "")
        self._store.journal.add(
            JournalEntry(kind=EntryKind.SHIFT, station=self.settings.name, record=after, person=person)
        )
        self.operator = ""
        if self.users:
            self.users.sign_all_out()
        for slot in self.slots.values():
            slot.check.new_shift()
        return Translatable("A new shift has begun.")

    def _addressed(self, word: str, name: str) -> Slot:
        """A code that names no slot is for the only one that it could be for."""
        slots = [slot for slot in self.slots.values() if slot.busy and name in ("", slot.name)]
        code = f"CMD:{word}"
        if word != "STOP":
            slots = [slot for slot in slots if slot.test and (asked := slot.test.progress.prompt) and asked.question]
        if not slots:
            raise TurnedAwayError("No test is waiting for {code}.", code=code)
        if len(slots) > 1:
            raise TurnedAwayError("Say which slot, as in {code}.", code=":".join((code, slots[0].name)))
        return slots[0]


def _already_tested(admission: Admission) -> TurnedAwayError:
    values = {"serial": admission.serial, "slot": admission.slot.name}
    if admission.verdicts[-1].outcome is Outcome.PASS:
        return TurnedAwayError(
            "{serial} has already passed. To retest it, put it in slot {slot} and scan it again.", **values
        )
    return TurnedAwayError(
        "{serial} has already failed. To retest it, put it in slot {slot} and scan it again.", **values
    )
