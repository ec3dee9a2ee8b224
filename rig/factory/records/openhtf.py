"""A record in the shape that OpenHTF 1.6's `OutputToJSON` writes, for tools that already read that."""

import base64
import hashlib
import math
import re
from dataclasses import asdict

from rig.factory.records.document import Document, dump_summary
from rig.factory.records.record import Record
from rig.factory.records.results import Limits, Measurement, Outcome, Try, Verdict

_NO_CODE = {"name": "", "docstring": None, "sourcecode": ""}
_PHASES = {  # our outcome: their outcome and phase result
    Outcome.PASS: ("PASS", "CONTINUE"),
    Outcome.FAIL: ("FAIL", "FAIL_AND_CONTINUE"),
    Outcome.ERROR: ("ERROR", "STOP"),
    Outcome.ABORTED: ("ERROR", "STOP"),
    Outcome.REFUSED: ("SKIP", "STOP"),
    Outcome.NOT_RUN: ("SKIP", "SKIP"),
}


def dump_openhtf(record: Record) -> Document:
    """Each try is a phase, as with OpenHTF's repeats. Phases are timed by adding up their lengths."""
    clock = start = round(record.started.timestamp() * 1000)
    phases = []
    for number, step in enumerate(record.steps):
        for attempt in step.tries or (Try(Outcome.NOT_RUN),):
            end = clock + round(attempt.seconds * 1000)
            timing = {"start_time_millis": clock, "end_time_millis": end}
            phases.append({"name": step.name, "descriptor_id": number, **timing, **_phase(attempt)})
            clock = end
    if record.trace and phases:
        digest, data = hashlib.sha1(record.trace, usedforsecurity=False), base64.b64encode(record.trace)
        phases[-1]["attachments"] = {"trace": {"mimetype": None, "sha1": digest.hexdigest(), "data": data.decode()}}
    reasons = [(failure.part, str(failure)) for failure in record.failures]
    reasons += [("bench", trouble) for trouble in record.troubles]
    ours = {
        "version": record.rig,
        "unsensed": list(record.unsensed),
        "approvals": [asdict(approval) for approval in record.approvals],
        "instruments": [asdict(instrument) for instrument in record.instruments],
    }
    return {
        "dut_id": record.serial,
        "station_id": record.station,
        "start_time_millis": start,
        "end_time_millis": start + round(record.seconds * 1000),
        "outcome": Outcome.ABORTED if record.outcome is Outcome.REFUSED else record.outcome,  # their nearest
        "outcome_details": [{"code": code, "description": description} for code, description in reasons],
        "marginal": None,
        "metadata": _metadata(record) | {"config": {}, "rig": dump_summary(record) | ours},
        "phases": phases,
        "code_info": _NO_CODE,
        **{name: [] for name in ("subtests", "branches", "diagnosers", "diagnoses", "log_records")},
    }


def _metadata(record: Record) -> Document:
    """What importers file a test under. The procedure is the plan in any version, so that its tests stay together."""
    plan = re.fullmatch(r"(.+) \S+ \([0-9a-f]+\)", record.plan)
    return {
        "test_name": record.plan or record.product,
        "procedure_id": plan[1] if plan else record.plan or record.product,
        "part_number": "-".join(filter(None, (record.product, record.variant))),
        **({"batch_number": record.lot} if record.lot else {}),
    }


def _phase(attempt: Try) -> Document:
    measurements: Document = {}
    for each in attempt.measurements:
        name, copies = each.name, 1
        while name in measurements:  # they are keyed by name there, and a repeat must not hide a failure
            copies += 1
            name = f"{each.name} ({copies})"
        measurements[name] = {"name": name, **_measurement(each)}
    outcome, result = _PHASES[attempt.outcome]
    return {
        "outcome": outcome,
        "result": {"phase_result": result},
        "measurements": measurements,
        "attachments": {},
        "options": {},
        "codeinfo": _NO_CODE,
        "marginal": None,
        "subtest_name": None,
        **{name: [] for name in ("diagnosers", "diagnosis_results", "failure_diagnosis_results")},
    }


def _measurement(measurement: Measurement) -> Document:
    value, verdict = measurement.value, measurement.verdict
    document: Document = {"outcome": Verdict.FAIL if verdict is Verdict.INVALID else verdict}
    if validator := _validator(measurement.limits):
        document["validators"] = [validator]
    if measurement.unit:
        document["units"] = {"name": measurement.unit, "code": None, "suffix": measurement.unit}
    if value is not None:
        document["measured_value"] = value if isinstance(value, str) or math.isfinite(value) else str(value)
    return document


def _validator(limits: Limits) -> str:
    if limits.equals is not None:
        return f"'x' matches /^{re.escape(limits.equals)}$/"
    terms = [str(term) for term in (limits.low, "x", limits.high) if term is not None]
    return " <= ".join(terms) if len(terms) > 1 else ""
