"""report.html: the verdict, the grid, the requirements, the failures and every test, in one file.

It is filled in from the finished run, so a run that was killed and one that was merged get the same page as any other.
"""

import base64
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from rig.core.findings import Requirement
from rig.core.results import Outcome, Result, Run, Standing
from rig.files.text import MIB
from rig.files.trace import kept_trace
from rig.report import terminal
from rig.report.history import History

_ASSETS = Path(__file__).with_name("assets")
_MOST_EMBEDDED = 8 * MIB  # of traces; the browser unpacks one only when its failure is opened
_MOST_NAMED = 20
_WORST_FIRST: tuple[Outcome, ...] = ("failed", "error", "cut off", "skipped", "passed")


class Exhibit(NamedTuple):
    """A test that is shown in full. `trace` is in base64. The tests `alike` ended in the same error."""

    anchor: str
    test: Result
    trace: str
    alike: list[Result]


class Traced(NamedTuple):
    """A requirement, with the tests that broke it, that were written for it and checked it, and that checked it."""

    requirement: Requirement
    standing: Standing
    broken_by: list[Result]
    covered_by: list[str]
    checked_by: list[Result]


@cache
def template() -> Template:
    """Compiling it takes longer than filling it in, so a command has that done while the tests run."""
    templates = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: terminal.harmless(value) if type(value) is str else value,
    )
    templates.filters["counted"] = terminal.counted
    templates.globals["asset"] = lambda name: (_ASSETS / name).read_text("utf-8")
    for part in ("heat.html", "parts.html"):
        templates.get_template(part)
    return templates.get_template("report.html")


def page(run: Run, out: Path, history: History | None = None) -> str:
    exhibits = _exhibits(run, out)
    return template().render(
        run=run,
        counts=terminal.counts(run),
        configurations=terminal.configurations(run),
        notes=terminal.notes(run),
        defects=_defects(run),
        differences=terminal.differences(run),
        not_checked=run.not_checked,
        grid=_grid(run),
        traced=_traced(run),
        exhibits=exhibits,
        anchors={test.id: each.anchor for each in exhibits for test in (each.test, *each.alike)},
        tests=sorted(run.tests, key=lambda test: _WORST_FIRST.index(test.outcome)),
        history=history,
        most_named=_MOST_NAMED,
    )


def _defects(run: Run) -> list[tuple[Requirement, list[Result]]]:
    """Each clause that was broken, but for the rulings that are listed as differences. The commonest comes first."""
    broken = defaultdict(list)
    for test in run.tests:
        if test.outcome == "failed" and test.broke and all(each.requirement != test.broke for each in test.differences):
            broken[test.broke].append(test)
    return sorted(broken.items(), key=lambda each: -len(each[1]))


def _exhibits(run: Run, out: Path) -> list[Exhibit]:
    """The first failure of each requirement leads, so that it has its trace even if others must go without."""
    seen, breakages = Counter[object](), Counter(test.broke for test in run.tests)

    def rank(test: Result) -> tuple[int, int, bool, int]:
        kind = test.broke or test.outcome
        seen[kind] += 1
        only_differs = test.broke is not None and test.broke.kind == "ruling"
        return min(seen[kind], 2), _WORST_FIRST.index(test.outcome), only_differs, -breakages[test.broke]

    shown = [
        test
        for test in run.tests
        if test.outcome in ("failed", "error")
        or test.excused
        or (test.trace and (test.outcome == "cut off" or len(run.tests) == 1))
    ]
    exhibits: dict[tuple[Outcome, str], Exhibit] = {}
    room = _MOST_EMBEDDED
    for test in sorted(shown, key=rank):
        kind = test.outcome, test.reason if test.outcome == "error" else test.id
        if kind in exhibits:
            exhibits[kind].alike.append(test)
            continue
        path, data = kept_trace(out, test.trace), b""
        if path and path.stat().st_size <= room:
            data = path.read_bytes()
            room -= len(data)
        exhibits[kind] = Exhibit(f"case-{len(exhibits) + 1}", test, base64.b64encode(data).decode(), [])
    return list(exhibits.values())


def _grid(run: Run) -> dict[str, Any]:
    """A cell stands for every test of its configurations, and shows the worst of them."""
    cells: dict[tuple[str, str], Result] = {}
    for test in run.tests:
        if test.place:
            spot = test.place.row, test.place.column
            cells[spot] = min(cells.get(spot, test), test, key=lambda each: _WORST_FIRST.index(each.outcome))
    rows, columns = (list(dict.fromkeys(spot[axis] for spot in cells)) for axis in (0, 1))
    return {"rows": rows, "columns": columns, "cells": cells} if cells else {}


def _traced(run: Run) -> list[Traced]:
    broken, checked = defaultdict(list), defaultdict(list)
    for test in run.tests:
        for name in {each.id for each in test.broken}:
            broken[name].append(test)
        for name in test.checks if test.judged else ():
            checked[name].append(test)
    traced = [
        Traced(each, standing, broken[each.id], _covering(each, checked[each.id]), checked[each.id])
        for each, standing in run.requirements.items()
    ]
    return sorted(traced, key=lambda each: -len(each.broken_by))


def _covering(requirement: Requirement, tests: list[Result]) -> list[str]:
    """A scenario is named once, without the configurations that follow the dot in its titles."""
    return list(dict.fromkeys(test.title.split(" · ")[0] for test in tests if requirement.id in test.covers))
