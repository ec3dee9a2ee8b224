"""The line engineer's pages."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import HTMLResponse

from rig.core.errors import InputError
from rig.factory.records.capability import Capability
from rig.factory.records.history import UnitHistory
from rig.factory.records.selection import Selection
from rig.factory.records.series import APPRAISERS, Series, measurement_names, recent_series, series, stored_gage_study
from rig.factory.records.store import Store
from rig.factory.records.yields import cycle_time, facet_values, faults_by_key, pareto, repair_pareto, yield_report
from rig.factory.station import charts
from rig.factory.station.deliveries import delivery_notices
from rig.factory.station.keymap import key_map
from rig.factory.station.web import Listed, Selected, TheRecord, TheStore, latest_records, render

router = APIRouter(prefix="/line", include_in_schema=False)
_PAGE = 50
_RECENT_TESTS = 500


@router.get("")
def overview(request: Request, store: TheStore, selection: Selected) -> HTMLResponse:
    report, parts, cycle = yield_report(store, selection), pareto(store, selection), cycle_time(store, selection)
    places, repairs = faults_by_key(store, selection), repair_pareto(store, selection)
    context = {
        "report": report,
        "parts": parts,
        "cycle": cycle,
        "maps": {product: key_map(keys, _grid(request, product)) for product, keys in places.items()},
        "trend_chart": charts.trend(report),
        "pareto_chart": charts.pareto(parts),
        "repair_chart": repairs and charts.pareto(repairs),
        "undelivered": delivery_notices(request),
        "cycle_chart": cycle and charts.histogram(cycle.seconds, "seconds", {"median": cycle.median}),
    }
    return _filtered(request, store, selection, "overview.html", context)


@router.get("/measurements")
def measurements(request: Request, store: TheStore, selection: Selected) -> HTMLResponse:
    rows = [(each, _capability(each)) for each in recent_series(store, selection, _RECENT_TESTS)]
    rows.sort(key=lambda row: row[1].ppk if row[1] and row[1].ppk is not None else float("inf"))
    return _filtered(request, store, selection, "measurements.html", {"rows": rows, "tests": _RECENT_TESTS})


@router.get("/measurement")
def measurement(
    request: Request, store: TheStore, selection: Selected, name: str, unit: str | None = None
) -> HTMLResponse:
    context: dict[str, Any] = {"name": name, "unit": unit, "problem": ""}
    try:
        found = series(store, selection, name, unit)
        figures = found.capability()
    except InputError as error:
        context["problem"] = str(error)
    else:
        context |= {
            "series": found,
            "figures": figures,
            "shown": min(figures.n, charts.CONTROL_POINTS),
            "histogram": charts.histogram(found.values, found.unit, {"low limit": found.low, "high limit": found.high}),
            "individuals": charts.control(figures.location, found.serials, found.unit),
            "ranges": charts.control(figures.spread, found.serials, found.unit),
        }
    return _filtered(request, store, selection, "measurement.html", context)


@router.get("/gage")
def gage(request: Request, store: TheStore, selection: Selected, name: str = "", by: str = "operator") -> HTMLResponse:
    context: dict[str, Any] = {"name": name, "names": measurement_names(store), "by": by, "appraisers": APPRAISERS}
    context |= {"study": None, "problem": ""}
    if name:
        try:
            context["study"] = stored_gage_study(store, selection, name, by=by)
        except InputError as error:
            context["problem"] = str(error)
    return _filtered(request, store, selection, "gage.html", context)


@router.get("/records")
def list_records(
    request: Request, store: TheStore, selection: Listed, skip: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> HTMLResponse:
    found = store.latest(selection, _PAGE + 1, skip)
    context = {"summaries": found[:_PAGE], "more": len(found) > _PAGE, "skip": skip, "page": _PAGE}
    return _filtered(request, store, selection, "records.html", context)


@router.get("/unit")
def unit_history(request: Request, store: TheStore, serial: str) -> HTMLResponse:
    unit = UnitHistory.read(store, serial)
    if not (unit.tests or unit.entries):
        # Even a single match is only listed: its verdict could be taken for that of the unit that was scanned.
        if serials := store.serials_with(serial, _PAGE + 1):
            return render(request, "matches.html", part=unit.serial, serials=serials, most=_PAGE)
        raise HTTPException(404, f"no unit with {unit.serial} in its serial number has been tested")
    standing = store.get(unit.standing.id) if unit.standing else None
    objection = unit.objection(standing) if standing else ""
    records = latest_records(store, unit)
    return render(request, "unit.html", unit=unit, standing=standing, objection=objection, records=records)


@router.get("/records/{record_id}")
def show_record(request: Request, store: TheStore, record: TheRecord) -> HTMLResponse:
    places = {failure.key: 1 for failure in record.failures if failure.key}
    grid = _grid(request, record.product)
    keys = key_map(places, grid) if grid and places else None
    objection = UnitHistory.read(store, record.serial, record.product).objection(record)
    return render(request, "record.html", record=record, keys=keys, objection=objection)


@router.get("/records/{record_id}/certificate")
def certificate(request: Request, store: TheStore, record: TheRecord) -> HTMLResponse:
    unit = UnitHistory.read(store, record.serial, record.product)
    if objection := unit.objection(record):
        raise HTTPException(409, f"there is no certificate for this test of {record.serial}: {objection}")
    later = unit.tests_since(record)
    faults = [fault for test in later[-_PAGE:] if (unfinished := store.get(test.id)) for fault in unfinished.failures]
    return render(request, "certificate.html", record=record, later=later, faults=faults)


def _grid(request: Request, product: str) -> tuple[int, int] | None:
    face = request.app.state.faces.get(product)
    return (face.rows, face.columns) if face and face.lights else None


def _capability(found: Series) -> Capability | None:
    with suppress(InputError):  # too few values
        return found.capability()
    return None


def _filtered(
    request: Request, store: Store, selection: Selection, template: str, context: dict[str, Any]
) -> HTMLResponse:
    return render(request, template, selection=selection, facets=facet_values(store), **context)
