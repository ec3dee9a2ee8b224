"""`rig stats limits`."""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rig.cli._stored import add_filters, add_store_option, open_store, selection
from rig.core.errors import InputError
from rig.factory.records.limits import DEFAULT_CPK
from rig.files.words import printable

if TYPE_CHECKING:
    from rig.factory.records.proposal import Proposal

_CPK_RANGE = (0.1, 10)


def add_arguments(parser: argparse.ArgumentParser, number: Callable[[str], float]) -> None:
    add = parser.add_argument
    add("--cpk", type=number, default=DEFAULT_CPK, metavar="X", help="that the units would show (default: %(default)s)")
    add("--measurement", action="append", default=[], metavar="NAME", help="only this one; it may be repeated")
    add("--lsl", type=number, metavar="X", help="with one --measurement: try this low limit instead")
    add("--usl", type=number, metavar="Y", help="with one --measurement: try this high limit instead")
    add("--out", type=Path, metavar="FILE", help="write the limits to a new file, as a piece of a plan")
    add("--json", action="store_true", help="print the figures as JSON")
    add_store_option(parser)
    add_filters(parser)
    parser.set_defaults(study=_limits)


def _limits(arguments: argparse.Namespace) -> tuple[dict[str, Any], str, str]:
    given = {side: bound for side, bound in (("low", arguments.lsl), ("high", arguments.usl)) if bound is not None}
    if given and len(arguments.measurement) != 1:
        raise InputError("--lsl and --usl are for one --measurement")
    if not _CPK_RANGE[0] <= arguments.cpk <= _CPK_RANGE[1]:
        raise InputError("--cpk is from {:g} to {:g}".format(*_CPK_RANGE))
    with open_store(arguments) as store:
        from rig.factory.records.proposal import propose, save_as_plan

        proposal = propose(store, selection(arguments), arguments.cpk, arguments.measurement, given)
    for warning in proposal.warnings:
        print(f"warning: {printable(warning)}", file=sys.stderr)
    if arguments.out:
        save_as_plan(proposal, arguments.out)
    text = "\n".join(map(printable, [*_lines(proposal, arguments.cpk), "", *proposal.as_plan().splitlines()]))
    return _figures(proposal, arguments.cpk), text, ""


def _figures(proposal: "Proposal", cpk: float) -> dict[str, Any]:
    from rig.factory.records.proposal import bounds

    details = {
        each.name: {
            **{name: getattr(each, name) for name in ("unit", "step", "outliers", "would_reject", "would_accept")},
            **{name: getattr(each.fit, name) for name in ("units", "mean", "sigma")},
            "today": bounds(each.old),
        }
        for each in proposal.changes
    }
    return {
        "cpk": cpk,
        "limits": {each.name: bounds(each.new) for each in proposal.changes},
        "measurements": details,
        "first_pass": asdict(proposal.first_pass),
        "warnings": proposal.warnings,
    }


def _lines(proposal: "Proposal", cpk: float) -> Iterator[str]:
    rows: list[tuple[str, ...]]
    rows = [("measurement", "unit", "today", f"for Cpk {cpk:g}", "units", "outliers", "would reject", "would accept")]
    for each in proposal.changes:
        counts = map(str, (each.fit.units, len(each.outliers), each.would_reject, each.would_accept))
        rows.append((each.name, each.unit, str(each.old), str(each.new), *counts))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    tally = proposal.first_pass
    was, would = tally.passed / tally.units, tally.would_pass / tally.units
    yield ""
    yield f"first-pass yield of these {tally.units:,} units: it was {was:.1%}, and would have been {would:.1%}"
    if tally.unknown:
        yield f"{tally.unknown:,} more might have passed, but their later steps were never run"
