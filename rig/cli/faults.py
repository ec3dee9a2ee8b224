"""`rig faults`: list what `--fault` can break."""

import argparse
import json
from itertools import groupby

from rig.core.errors import ExitStatus
from rig.sensors.board.catalogue import KINDS, PLACES, FaultKind

_SHOWN_BY = {"game": "any bench", "camera": "sensed", "microphone": "sensed", "inspection": "accept"}
_KEY = """\
Write --fault KIND[:WHERE][@S], once for each fault: dead-led:C7, dim-led:C7/red@0.5, stuck-key:B2, dead-speaker.
S is a severity above 0 and up to 1. A die is red, green or blue. Every fault is in console 1, or in its fixture.
rig accept finds them all. A game (rig run, rig matrix) shows those marked "any bench" on any emulated bench, and
those marked "sensed" with --bench sensed. It refuses the rest."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each fault")


def run(arguments: argparse.Namespace) -> ExitStatus:
    if arguments.json:
        for kind in KINDS.values():
            print(json.dumps(_describe(kind)))
        return ExitStatus.PASSED
    width = max(len(_form(kind)) for kind in KINDS.values())
    for in_bench, kinds in groupby(KINDS.values(), key=lambda kind: kind.in_bench):
        print(f"{'In the bench (ERROR)' if in_bench else 'In the unit (FAIL)':{width + 2}}  {'S':4}  Shown by")
        for kind in kinds:
            print(f"  {_form(kind):{width}}  {kind.severity or '':<4}  {_SHOWN_BY[kind.shown_by]:9}  {kind.text}")
        print()
    print(_KEY)
    return ExitStatus.PASSED


def _form(kind: FaultKind) -> str:
    return f"{kind.name}:{PLACES[kind.place].form}" if kind.place else kind.name


def _describe(kind: FaultKind) -> dict[str, object]:
    return {
        "kind": kind.name,
        "in": "bench" if kind.in_bench else "unit",
        "part": kind.part,
        "where": PLACES[kind.place].form if kind.place else None,
        "severity": kind.severity,
        "shown_by": kind.shown_by,
        "description": kind.text,
    }
