"""The HTTP API, version 1. It only reads."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import FileResponse, Response, StreamingResponse

from rig.factory.records.delivery import Forwarder
from rig.factory.records.document import dump_record, dump_summary
from rig.factory.records.export import openhtf_lines
from rig.factory.records.series import measurement_names, series, stored_gage_study
from rig.factory.records.spreadsheet import csv_chunks
from rig.factory.records.yields import Yield, cycle_time, faults_by_key, pareto, repair_pareto, yield_report
from rig.factory.station.web import Listed, Selected, TheRecord, TheStore

router = APIRouter(prefix="/api/v1")
Json = dict[str, Any]


@router.get("/records")
def list_records(
    store: TheStore,
    selection: Listed,
    count: Annotated[int, Query(ge=1, le=1000)] = 100,
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Json:
    """Summaries, newest first. `more` says whether any follow."""
    found = store.latest(selection, count + 1, skip)
    return {"records": [dump_summary(each) for each in found[:count]], "more": len(found) > count}


@router.get("/records/{record_id}")
def get_record(record: TheRecord) -> Json:
    """The whole record, but for its trace."""
    return dump_record(record)


@router.get("/records/{record_id}/trace", response_class=Response)
def get_trace(record: TheRecord) -> Response:
    """The trace, byte for byte."""
    return Response(record.trace, media_type="application/octet-stream", headers=_saved_as(f"{record.id}.trace"))


@router.get("/records/{record_id}/evidence", response_class=Response)
def get_evidence(request: Request, record: TheRecord) -> Response:
    """The frames and sound of the test, for `rig replay`, if this station still has them."""
    if not (file := request.app.state.evidence.find(record.id)):
        raise HTTPException(404, "this station has no evidence of that test")
    return FileResponse(file, media_type="application/zip", filename=file.name)


@router.get("/records/{record_id}/photo", response_class=Response)
def get_photo(request: Request, record: TheRecord) -> Response:
    """What the camera saw, with each fault marked."""
    if not (photo := request.app.state.evidence.photo(record.id)):
        raise HTTPException(404, "this station has no photo of that test")
    return Response(photo, media_type="image/jpeg")


@router.get("/export.csv", response_class=Response)
def export_csv(store: TheStore, selection: Listed, verbatim: bool = False) -> Response:
    """A row for each measurement. `verbatim` leaves out the apostrophes that keep a spreadsheet from changing text."""
    chunks = csv_chunks(store.records(selection), verbatim=verbatim)
    return StreamingResponse(chunks, media_type="text/csv", headers=_saved_as("records.csv"))


@router.get("/export.jsonl", response_class=Response)
def export_openhtf(store: TheStore, selection: Listed) -> Response:
    """OpenHTF's JSON, a record a line."""
    lines = openhtf_lines(store.records(selection, traces=True))
    return StreamingResponse(lines, media_type="application/x-ndjson", headers=_saved_as("records.jsonl"))


@router.get("/yield")
def get_yield(store: TheStore, selection: Selected) -> Json:
    """First-pass and final yield as shares of 1: overall, over time, and by product, lot, station and firmware."""
    report, cycle = yield_report(store, selection), cycle_time(store, selection)
    return {
        **_dump_yield(report.overall),
        "tests": dict(report.tests),
        "cycle_seconds": cycle and {"median": cycle.median, "p95": cycle.p95},
        "trend": [{"start": start.isoformat(), **_dump_yield(each)} for start, each in report.trend.items()],
        "by": {facet: {name: _dump_yield(each) for name, each in split.items()} for facet, split in report.by.items()},
    }


@router.get("/faults")
def get_faults(store: TheStore, selection: Selected) -> Json:
    """How many units failed for each part, and at each key of each product, and how many had each repair."""
    counts = {"parts": pareto, "keys": faults_by_key, "repairs": repair_pareto}
    return {name: count(store, selection) for name, count in counts.items()}


@router.get("/measurements")
def list_measurements(store: TheStore) -> Json:
    """The names of all numeric measurements."""
    return {"names": measurement_names(store)}


@router.get("/capability")
def get_capability(store: TheStore, selection: Selected, name: str, unit: str | None = None) -> Json:
    """One measurement against its latest limits."""
    found = series(store, selection, name, unit)
    figures = {key: value for key, value in vars(found.capability()).items() if key not in ("location", "spread")}
    return {"name": name, "unit": found.unit, "limits_changed": found.limits_changed, **figures}


@router.get("/gage")
def get_gage(store: TheStore, selection: Selected, name: str, unit: str | None = None, by: str = "operator") -> Json:
    """Gage R&R of one measurement, comparing by `operator`, `station` or `slot`."""
    study = stored_gage_study(store, selection, name, unit, by)
    return {"percent_grr": study.percent_grr, "ndc": study.ndc, **asdict(study)}


@router.get("/deliveries")
def list_deliveries(request: Request) -> Json:
    """For each central store and webhook: how many records are waiting and why, and which are set aside."""
    return {"deliveries": [_dump_delivery(each) for each in request.app.state.forwarders]}


@router.get("/journal")
def list_journal(
    store: TheStore, serial: str = "", kind: str = "", count: Annotated[int, Query(ge=1, le=1000)] = 100
) -> Json:
    """Repairs, refusals, shifts and what engineers allowed, newest first."""
    matching = {"serial": serial.upper(), "kind": kind}
    entries = store.journal.latest(count, **{name: value for name, value in matching.items() if value})
    return {"entries": [each.document() for each in entries]}


def _dump_delivery(forwarder: Forwarder) -> Json:
    facts = {"to": forwarder.destination.name, "waiting": forwarder.waiting, "trouble": forwarder.trouble}
    return facts | {"set_aside": [each._asdict() for each in forwarder.set_aside]}


def _dump_yield(tally: Yield) -> Json:
    return {**asdict(tally), "first_pass": tally.first_pass, "final": tally.final}


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
