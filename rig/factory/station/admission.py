"""The rules that a unit meets before it is tested, at the page and in `rig accept` alike."""

from rig.core.errors import InputError
from rig.factory.records.record import Kind, Summary
from rig.factory.records.results import Outcome
from rig.factory.records.serials import ANY_PATTERN, normalise_serial, unframed
from rig.factory.records.store import Store
from rig.factory.station.settings import Settings
from rig.factory.station.slot import Slot
from rig.factory.station.words import Phrase
from rig.files.words import printable

_LONGEST_NAME = 64


class RefusalError(InputError):
    """It can be said in the operator's language."""

    def __init__(self, key: str, **values: object) -> None:
        self.phrase = Phrase(key, **values)
        super().__init__(str(self.phrase))


def shown(scan: str) -> str:
    return printable(unframed(scan)[:_LONGEST_NAME])


def read_serial(scan: str, settings: Settings) -> str:
    """A reference unit need not match the pattern."""
    known = settings.references
    is_reference = known and unframed(scan).upper() in (known.good, known.bad)
    return normalise_serial(scan, ANY_PATTERN if is_reference else settings.serial_pattern)


def read_name(typed: str) -> str:
    """An operator or a lot, in capitals, so that neither Caps Lock nor a flag makes a second one."""
    name = unframed(typed)
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise RefusalError("bad name", scan=shown(typed), count=_LONGEST_NAME)
    return name.upper()


def admit(store: Store, settings: Settings, slot: Slot, serial: str, operator: str, lot: str) -> list[Summary]:
    """The unit's earlier verdicts, unless it is refused. The bench's errors use up none of its retests."""
    if slot.check.kind_of(serial) is not Kind.PRODUCTION:
        return []
    if hold := slot.check.hold():
        raise RefusalError(hold.key, **hold.values)
    if settings.needs_operator and not operator:
        raise RefusalError("needs operator")
    if settings.needs_lot and not lot:
        raise RefusalError("needs lot")
    tests = (each for each in store.history(serial) if each.product == slot.plan.product)
    verdicts = [each for each in tests if each.kind is Kind.PRODUCTION and each.outcome in (Outcome.PASS, Outcome.FAIL)]
    if settings.retests is not None and len(verdicts) > settings.retests:
        raise RefusalError("no retests", serial=serial, count=len(verdicts))
    return verdicts
