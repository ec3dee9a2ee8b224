"""The repairer's page: scan a unit, see its fault, and log what was done."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse

from rig.factory.records.history import UnitHistory, log_repair
from rig.factory.records.journal import EntryKind
from rig.factory.records.selection import EVERYTHING
from rig.factory.records.serials import unframed
from rig.factory.records.yields import repair_pareto
from rig.factory.station.signing import SignOff, authorise
from rig.factory.station.users import Role, read_name
from rig.factory.station.web import TheStore, latest_records, render
from rig.factory.station.words import TurnedAwayError

router = APIRouter(prefix="/repair", include_in_schema=False)
_SUGGESTED = 30


@dataclass(frozen=True)
class RepairDesk:
    """Where repairs are logged. With no `codes` any is taken, and those used before are suggested."""

    station: str
    codes: tuple[str, ...] = ()


class _Repair(SignOff):
    serial: str
    code: str
    note: str = ""
    repairer: str = ""  # asked only where there are no users


@router.get("")
def page(request: Request, store: TheStore, serial: str = "") -> HTMLResponse:
    unit = UnitHistory.read(store, serial) if unframed(serial) else None
    test = unit.standing if unit else None
    context: dict[str, Any] = {"unit": unit, "record": store.get(test.id) if test else None}
    if unit and test:
        context |= {
            "records": latest_records(store, unit),
            "repaired": unit.entries_since(test, EntryKind.REPAIR),
            "suggested": list(repair_pareto(store, EVERYTHING))[:_SUGGESTED],
        }
    return render(request, "repair.html", translated=True, **context)


@router.post("")
def log(request: Request, store: TheStore, repair: _Repair) -> dict[str, bool]:
    desk: RepairDesk | None = request.app.state.repairs
    if desk is None:
        raise HTTPException(403, "this server only reads; start it with --station to log repairs")
    person = authorise(request, repair, Role.REPAIRER) or read_name(repair.repairer)
    if not repair.code.strip():
        raise TurnedAwayError("Give the repair a code.")
    log_repair(store, repair.serial, repair.code, repair.note, person, desk.station, desk.codes)
    return {"refused": False}
