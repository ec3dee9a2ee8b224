"""Records and steps as strict JSON values: the stored form, which the HTTP API and the webhook also send."""

import math
from dataclasses import asdict, fields
from datetime import datetime
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from rig.core.errors import InputError
from rig.factory.records.record import Approval, Instrument, Kind, Record, Summary
from rig.factory.records.results import Failure, Limits, Measurement, Outcome, Step, Try

FORMAT = 1
Document = dict[str, Any]
_limits = lru_cache(maxsize=4096, typed=True)(Limits)  # each unit has those of the one before


def dump_summary(summary: Summary) -> Document:
    document = {field.name: getattr(summary, field.name) for field in fields(Summary)}
    return document | {"started": summary.started.isoformat()}


def dump_record(record: Record) -> Document:
    """Everything but the trace."""
    return {
        "format": FORMAT,
        **dump_summary(record),
        "finished": record.finished.isoformat(),
        "rig": record.rig,
        "trouble": record.trouble,
        "failures": [asdict(failure) for failure in record.failures],
        "unsensed": list(record.unsensed),
        "approvals": [asdict(approval) for approval in record.approvals],
        "instruments": [asdict(instrument) for instrument in record.instruments],
        "steps": [dump_step(step) for step in record.steps],
    }


def load_record(document: Document, trace: bytes = b"") -> Record:
    if document["format"] > FORMAT:
        raise InputError(f"record {document['id']} was written by a newer rig; upgrade this one to read it")
    values: Document = {field.name: document.get(field.name) for field in fields(Record)}
    converted: Document = {
        "kind": Kind(document["kind"]),
        "outcome": Outcome(document["outcome"]),
        "started": datetime.fromisoformat(document["started"]),
        "finished": datetime.fromisoformat(document["finished"]),
        "unsensed": tuple(document["unsensed"]),
        "approvals": tuple(Approval(**each) for each in document.get("approvals", ())),
        "instruments": tuple(Instrument(**each) for each in document["instruments"]),
        "steps": tuple(load_step(each) for each in document["steps"]),
        "trace": trace,
    }
    return Record(**(values | converted))


def dump_step(step: Step) -> Document:
    return {"name": step.name, "outcome": step.outcome, "tries": [dump_try(each) for each in step.tries]}


def load_step(document: Document) -> Step:
    return Step(document["name"], tuple(load_try(each) for each in document["tries"]))


def dump_try(attempt: Try) -> Document:
    return {
        "ended": attempt.ended,
        "message": attempt.message,
        "seconds": attempt.seconds,
        "failures": [{"part": each.part, "message": each.message, "key": each.key} for each in attempt.failures],
        # Apart, since a station of the first release takes no other key in a failure.
        "failure_values": [{"kind": each.kind, "values": each.values} for each in attempt.failures],
        "only_acted": attempt.only_acted,
        "measurements": [_dump_measurement(each) for each in attempt.measurements],
    }


def load_try(document: Document) -> Try:
    measurements = tuple(_load_measurement(each) for each in document["measurements"])
    halves = zip_longest(document["failures"], document.get("failure_values", ()), fillvalue=Document())
    failures = tuple(Failure(**words, **values) for words, values in halves)
    only_acted = document.get("only_acted", False)
    return Try(document["ended"], measurements, failures, document["message"], document["seconds"], only_acted)


def _dump_measurement(measurement: Measurement) -> Document:
    value, limits = measurement.value, measurement.limits
    document: Document = {"name": measurement.name, "verdict": measurement.verdict}
    if isinstance(value, str):
        document["text"] = value
    elif value is not None:
        document["value"] = value if math.isfinite(value) else str(value)  # JSON has no NaN or infinity
    for key, bound in (("low", limits.low), ("high", limits.high), ("equals", limits.equals)):
        if bound is not None:
            document[key] = bound
    for key, text in (("unit", measurement.unit), ("part", measurement.part), ("key", measurement.key)):
        if text:
            document[key] = text
    return document


def _load_measurement(document: Document) -> Measurement:
    get = document.get
    value = float(document["value"]) if isinstance(get("value"), str) else get("value", get("text"))
    limits = _limits(get("low"), get("high"), get("equals"))
    return Measurement(document["name"], value, get("unit", ""), limits, get("part", ""), get("key", ""))
