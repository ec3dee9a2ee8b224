"""report.html: pytest-html's page, under the verdict, the grid, the requirements and the failures.

It is filled in from the finished run, so a run that was killed and one that was merged get the same page as any other.
"""

import base64
import json
from collections import Counter, defaultdict
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rig.core.findings import Requirement
from rig.core.results import Outcome, Result, Run, Standing
from rig.files.text import MIB
from rig.files.trace import kept_trace
from rig.report import terminal

_ASSETS = Path(__file__).with_name("assets")
_MOST_EMBEDDED = 8 * MIB  # of traces; the browser unpacks one only when its failure is opened
_MOST_NAMED = 20
_RESULTS: dict[Outcome, str] = {
    "passed": "Passed",
    "failed": "Failed",
    "error": "Error",
    "skipped": "Skipped",
    "cut off": "Skipped",
}
_WORST_FIRST: tuple[Outcome, ...] = ("failed", "error", "cut off", "skipped", "passed")


class Exhibit(NamedTuple):
    """A test that is shown in full. `trace` is in base64."""

    anchor: str
    test: Result
    trace: str


class Traced(NamedTuple):
    """A requirement, with the tests that broke it, that were written for it and checked it, and that checked it."""

    requirement: Requirement
    standing: Standing
    broken_by: list[Result]
    covered_by: list[str]
    checked_by: list[Result]


def page(run: Run, out: Path) -> str:
    # Found by its distribution, since importing pytest_html would import pytest.
    pytest_html = distribution("pytest-html")
    resources = Path(str(pytest_html.locate_file("pytest_html/resources")))
    templates = Environment(loader=FileSystemLoader([resources, _ASSETS]), autoescape=True, undefined=StrictUndefined)
    templates.filters.update(harmless=terminal.harmless, counted=terminal.counted)
    exhibits = _exhibits(run, out)
    overview = templates.get_template("overview.html").render(
        run=run,
        counts=terminal.counts(run),
        notes=terminal.notes(run),
        grid=_grid(run),
        traced=_traced(run),
        exhibits=exhibits,
        anchors={each.test.id: each.anchor for each in exhibits},
        most_named=_MOST_NAMED,
    )
    title = terminal.harmless(f"{run.verdict} · {run.title} · {run.command}")
    return templates.get_template("index.jinja2").render(
        title=title,
        date=run.started[:10],
        time=f"{run.started[11:19]} UTC",
        version=pytest_html.version,
        styles="\n".join(path.read_text("utf-8") for path in (resources / "style.css", _ASSETS / "report.css")),
        self_contained=True,
        run_count=f"{terminal.counted(len(run.tests), 'test')} in {run.seconds:.1f} s.",
        running_state="finished",
        additional_summary={"prefix": [overview], "summary": [], "postfix": []},
        **_results_table(run, title),
    )


def _results_table(run: Run, title: str) -> dict[str, Any]:
    """pytest-html puts cells and logs into the page as they are, so they are escaped here."""
    rows = {}
    for number, test in enumerate(run.tests):
        name, result = terminal.harmless(test.id), _RESULTS[test.outcome]
        cells = {"result": result, "testId": name, "duration": f"{test.seconds * 1000:.0f} ms"}
        checked = ", ".join(sorted(test.checks)) or "nothing"
        log = f"{test.title}\nchecked: {checked}\nagain:   {test.again}" if test.outcome == "passed" else test.text
        rows[str(number)] = [
            {
                **cells,
                "resultsTableRow": [f'<td class="col-{column}">{escape(text)}</td>' for column, text in cells.items()],
                "log": escape(terminal.harmless(log)),
                "extras": [],
            }
        ]
    tally = Counter(_RESULTS[test.outcome].lower() for test in run.tests)
    labels = {"failed": "failed", "error": "in error", "skipped": "not run", "passed": "passed"}
    unused = dict.fromkeys(("xfailed", "xpassed", "rerun", "retried"), "")  # its script wants a box for each
    heads = {"result": "Result", "testId": "Test", "duration": "Duration"}
    data = {"title": title, "environment": {}, "tests": rows, "renderCollapsed": ["all"], "initialSort": "result"}
    return {
        "outcomes": {name: {"label": label, "value": tally[name]} for name, label in (labels | unused).items()},
        "table_head": [f'<th class="sortable" data-column-type="{name}">{head}</th>' for name, head in heads.items()],
        "test_data": json.dumps(data),
    }


def _exhibits(run: Run, out: Path) -> list[Exhibit]:
    """The first failure of each requirement leads, so that it has its trace even if others must go without."""
    seen, breakages = Counter[object](), Counter(test.broke for test in run.tests)

    def rank(test: Result) -> tuple[int, int, int]:
        kind = test.broke or test.outcome
        seen[kind] += 1
        return min(seen[kind], 2), _WORST_FIRST.index(test.outcome), -breakages[test.broke]

    shown = [
        test
        for test in run.tests
        if test.outcome in ("failed", "error") or (test.trace and (test.outcome == "cut off" or len(run.tests) == 1))
    ]
    exhibits, room = [], _MOST_EMBEDDED
    for number, test in enumerate(sorted(shown, key=rank), 1):
        path, data = kept_trace(out, test.trace), b""
        if path and path.stat().st_size <= room:
            data = path.read_bytes()
            room -= len(data)
        exhibits.append(Exhibit(f"case-{number}", test, base64.b64encode(data).decode()))
    return exhibits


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
        if test.broke:
            broken[test.broke.id].append(test)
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
