import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from rig.core.bench import BenchInfo
from rig.core.bundled import FIRMWARE
from rig.core.findings import Requirement
from rig.core.results import Result, Run
from rig.harness.target import Target
from rig.report.folder import publish
from rig.report.summary import read_run

A, B = Requirement("A-1", "manual", "one"), Requirement("B-1", "manual", "two")
NIGHTS = {"steady": "PPPP", "broken": "PFFF", "flaky": "FPFP", "mended": "FFPP", "dropped": "PPF-"}


def run_of(night, marks, command="rig matrix"):
    def result(name, mark):
        about = B if name == "broken" else A
        if mark == "F":
            return Result(name, name, "failed", "it broke", about)
        return Result(name, name, "passed", checks={about.id: 1})

    tests = tuple(result(name, mark) for name, mark in marks.items() if mark != "-")
    bench = BenchInfo("emulated", (f"build{night}",), frozenset())
    return Run(
        command, "toy", "Toy", 0, (A, B), tests, bench, started=f"2026-03-0{night + 1}T02:00:00Z", commit=f"c{night}"
    )


@pytest.fixture
def nights(tmp_path):
    """The folders' names are not in the order of time."""
    for night, name in enumerate(("mon", "tue", "wed", "thu")):
        publish(run_of(night, {test: marks[night] for test, marks in NIGHTS.items()}), tmp_path / f"runs/{name}/matrix")
        publish(run_of(night, {"steady": "P"}, "rig soak"), tmp_path / f"runs/{name}/soak")
    return tmp_path / "runs"


def test_history_tells_when_each_began_to_fail_and_which_come_and_go(rig, nights):
    done = rig("history", nights, "--json")
    found = json.loads(done.out)
    assert (done.status, [each["commit"] for each in found["rounds"]]) == (1, ["c0", "c1", "c2", "c3"])
    assert [(each["name"], each["trend"], each["since"]) for each in found["requirements"] + found["tests"]] == [
        ("B-1", "failing", 1),
        ("A-1", "mended", 3),
        ("matrix: broken", "failing", 1),
        ("matrix: flaky", "comes and goes", 2),
        ("matrix: dropped", "no longer checked", 2),
        ("matrix: mended", "mended", 2),
    ]
    said = rig("history", nights).out
    assert "✓✕✕✕  failing since round 2 (2026-03-02 02:00, commit c1)\n  1 requirement: B-1" in said


def test_history_refuses_what_is_no_series_of_one_product(rig, nights, tmp_path):
    (tmp_path / "empty").mkdir()
    publish(replace(run_of(0, {"a": "P"}), product="other", title="Other"), tmp_path / "other")
    assert "no run has left its summary.json here" in rig("history", "empty").err
    assert "this run is of Other" in rig("history", nights, "other").err


def test_one_report_holds_several_runs_and_their_history(rig, nights, page, tmp_path):
    done = rig("report", nights / "thu/matrix", nights / "thu/soak", "--history", nights, "--out", "all")
    assert (done.status, "rig soak: PASS, 1 passed" in done.out) == (1, True)
    assert [test.id for test in read_run(tmp_path / "all").tests][-2:] == ["matrix: mended", "soak: steady"]
    page.goto((tmp_path / "all/report.html").as_uri())
    assert "commit c3" in page.locator(".verdict").inner_text()
    row = page.locator("#history tr", has_text="matrix: flaky")
    assert row.locator(".round").all_inner_texts() == ["✕", "✓", "✕", "✓"]
    assert "comes and goes" in row.inner_text()


@pytest.mark.parametrize(
    ("changes", "status", "said"),
    [
        ({}, 0, "PASS: 2 passed"),
        ({"tests": (Result("a", "a", "skipped"),)}, 3, "rig soak: ERROR"),
        ({"bench": BenchInfo("emulated", ("other",), frozenset())}, 2, "its firmware is other"),
        ({"manual_only": True}, 2, "the manual alone"),
    ],
)
def test_a_report_passes_only_if_each_of_its_runs_did_on_one_firmware(rig, tmp_path, changes, status, said):
    publish(run_of(0, {"a": "P"}), tmp_path / "matrix")
    publish(replace(run_of(0, {"a": "P"}, "rig soak"), **changes), tmp_path / "soak")
    done = rig("report", "matrix", "soak")
    assert (done.status, said in done.out + done.err) == (status, True)


def test_the_commit_is_named_only_for_the_source_that_the_units_run(passing, tmp_path):
    def git(*words):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.test", *words]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout.strip()

    firmware, bench = shutil.copytree(FIRMWARE, tmp_path / "firmware"), read_run(passing).bench
    target = Target(firmware=str(firmware))
    product = target.load_product()
    git("init")
    git("commit", "--allow-empty", "-m", "Begin")
    assert target.commit(product, bench) == ""
    git("add", ".")
    git("rm", "--cached", "firmware/testport/tp_commands.c")
    git("commit", "-m", "Add nearly all")
    assert target.commit(product, bench) == git("rev-parse", "--short=12", "HEAD") + "-dirty"
    git("add", ".")
    git("commit", "-m", "Add the rest")
    assert target.commit(product, bench) == git("rev-parse", "--short=12", "HEAD")
    assert target.commit(product, replace(bench, builds=("another",))) == ""
