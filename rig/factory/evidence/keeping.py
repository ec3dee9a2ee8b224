"""Turns a finished test into a file of evidence. Nothing that goes wrong here may touch the verdict."""

import sys
from collections.abc import Sequence

from rig.core.errors import RigError
from rig.factory.evidence.folder import EvidenceFolder
from rig.factory.inspection import Inspector
from rig.factory.records.results import Outcome, Step, outcome_of
from rig.files.words import printable


def keep_evidence(
    folder: EvidenceFolder, inspector: Inspector, steps: Sequence[Step], trouble: str, **whose: str
) -> None:
    """`steps` are all that were planned. `whose` gives the record, serial, product and variant."""
    captures, passed = inspector.captures, outcome_of(steps) is Outcome.PASS and not trouble
    if folder.keep == "none" or (passed and folder.keep != "all") or not (captures.films or captures.sweeps):
        return
    try:
        from rig.factory.evidence.archive import Evidence, Heading, StepResult, pack

        results = [
            StepResult(step.name, step.outcome, [str(each) for each in (*step.failures, step.trouble) if each])
            for step in steps
        ]
        heading = Heading(**whose, limits=dict(inspector.limits), steps=results, trouble=trouble)
        folder.add(heading.record, pack(Evidence(heading, captures)))
    except Exception as error:
        cause = str(error) if isinstance(error, RigError) else repr(error)
        message = f"rig: no evidence is kept of {whose['serial']}, and its verdict stands: {cause}"
        print(printable(message), file=sys.stderr, flush=True)
