"""`rig replay` of a factory test's evidence."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from rig.core.errors import ExitStatus, InputError
from rig.factory.evidence.archive import Evidence, Heading, read_evidence
from rig.factory.evidence.folder import PHOTO
from rig.factory.evidence.replay import Replay, replay_evidence
from rig.factory.inspection.planned import planned_limits
from rig.factory.plan import read_plan
from rig.factory.records.results import Outcome
from rig.files.words import fold, printable
from rig.harness.product import product_class

_STATUS = {Outcome.PASS: ExitStatus.PASSED, Outcome.FAIL: ExitStatus.FAILED}
_FORMAT = 1  # of the JSON


def run(arguments: argparse.Namespace) -> ExitStatus:
    if unused := [flag for flag in ("profile", "manual_only", "vcd", "wires_only") if getattr(arguments, flag)]:
        raise InputError(f"--{unused[0].replace('_', '-')} is for a trace, and this is evidence", arguments.trace)
    evidence = read_evidence(arguments.trace)
    heading, limits = evidence.heading, None
    try:
        face = product_class(heading.product).face
    except InputError as error:
        raise InputError(error.cause, arguments.trace) from None
    if arguments.plan:
        plan = read_plan(arguments.plan, heading.variant)
        if fold(plan.product) != fold(heading.product):
            raise InputError(f"this plan is for {plan.product}, not {heading.product}", plan.path)
        limits = planned_limits(plan, face)
    replay = replay_evidence(evidence, arguments.trace, face, limits)
    photo = arguments.out and _save_photo(evidence, arguments.out / PHOTO)
    lines = [*_lines(heading, replay), *([f"photo  {photo}"] if photo else [])]
    print(json.dumps(_figures(heading, replay)) if arguments.json else "\n".join(map(printable, lines)))
    return _STATUS.get(replay.outcome, ExitStatus.NO_VERDICT)


def _save_photo(evidence: Evidence, path: Path) -> Path | None:
    if not (evidence.captures.films and evidence.captures.films[-1].shots):
        return None
    from rig.factory.records.export import write_file
    from rig.sensors.camera.photo import photograph

    write_file(path, [photograph(evidence.captures.films[-1])])
    return path


def _lines(heading: Heading, replay: Replay) -> Iterator[str]:
    yield f"{replay.outcome}  {heading.serial}"
    yield from [f"  {replay.trouble}"] if replay.trouble else []
    yield ""
    for step in replay.steps:
        was = "" if step.result.outcome is step.then.outcome else f", and was {step.then.outcome.replace('_', ' ')}"
        how = f"judged again{was}" if step.now else "as recorded"
        yield f"  {step.result.outcome.replace('_', ' '):8} {step.then.name} ({how})"
        yield from (f"           {reason}" for reason in step.result.reasons)
        if step.now and step.then.outcome is Outcome.ERROR and step.now.reasons != step.then.reasons:
            yield from (f"           at the station: {reason}" for reason in step.then.reasons)
    yield ""
    yield f"record {heading.record}, which is not changed"


def _figures(heading: Heading, replay: Replay) -> dict[str, object]:
    def reasons(outcome: Outcome) -> list[str]:
        return [reason for step in replay.steps if step.result.outcome is outcome for reason in step.result.reasons]

    return {
        "format": _FORMAT,
        "serial": heading.serial,
        "outcome": replay.outcome,
        "failures": reasons(Outcome.FAIL),
        "troubles": [*filter(None, [replay.trouble]), *reasons(Outcome.ERROR)],
        "record": heading.record,
        "judged": {
            step.then.name: {"outcome": step.now.outcome, "was": step.then.outcome, "readings": step.values}
            for step in replay.steps
            if step.now
        },
    }
