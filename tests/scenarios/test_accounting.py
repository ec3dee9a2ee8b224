"""Every scenario that was named is run, or listed with the reason why not."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from rig.core.bundled import SCENARIOS

SOUND = "steps: [expect: {host: {sound: none}}]\n"
WRONG = "steps: [expect: {host: {screen: NOT THIS}}]\n"


@pytest.fixture
def files(rig):
    def write(texts):
        for name, text in texts.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    return write


def outcomes(done):
    return {test["id"]: test["outcome"] for test in json.loads(done.out)["tests"]}


def test_a_linked_folder_is_run_once_and_a_link_to_nowhere_is_refused(rig, files):
    files({"mine/a.yaml": SOUND, "shared/b.yaml": WRONG})
    for name, target in (("linked", "../shared"), ("twice", "../shared"), ("loop", ".")):
        Path("mine", name).symlink_to(target)
    done = rig("run", "mine", "--strict", "--json")
    assert (done.status, outcomes(done)) == (1, {"mine/a.yaml": "passed", "mine/linked/b.yaml": "failed"})
    Path("shared").rename("moved")
    done = rig("run", "mine")
    assert (done.status, "this link leads nowhere" in done.err) == (2, True)


def test_what_cannot_run_is_listed_and_bars_a_strict_pass(rig, files):
    files({"a.yaml": SOUND, "talking.yaml": "product: advanced-mission\nsteps: [x]", ".old/b.yaml": SOUND})
    files({"ours.yaml": f"conventions: true\n{SOUND}", ".github/build.yml": "jobs: {}"})
    done = rig("run", ".", "--strict", "--manual-only")
    assert (done.status, "ERROR (no verdict): 1 passed, 3 not run" in done.out) == (3, True)
    for reason in ("--product advanced-mission", "is hidden", "pins the conventions"):
        assert reason in done.out


def test_a_name_in_latin_1_runs_and_its_command_repeats_it(rig, files):
    files({os.fsdecode(b"caf\xe9/\xe9t\xe9.yaml"): WRONG})
    done = rig("run", ".", "--json", "--out", os.fsdecode(b"r\xe9sultats"))
    [test] = json.loads(done.out)["tests"]
    assert (done.status, test["id"]) == (1, r"caf\xe9/\xe9t\xe9.yaml")
    path = subprocess.run(["bash", "-c", f'rig() {{ printf %s "$2"; }}; {test["again"]}'], capture_output=True).stdout
    assert path == b"caf\xe9/\xe9t\xe9.yaml"


def test_the_command_for_a_scenario_of_the_library_holds_no_path_of_the_installation(rig):
    [test] = json.loads(rig("run", "--shard", "1/999", "--json").out)["tests"]
    assert str(SCENARIOS) not in test["again"]
    assert rig(*shlex.split(test["again"])[1:], "--list").out.split()[0] == test["id"]


def test_shards_whose_scenarios_differ_are_not_merged(rig, files):
    files({"s/a.yaml": SOUND, "s/b.yaml": SOUND})
    assert rig("run", "s", "--shard", "1/2", "--out", "1").status == 0
    for text, status in ((f"# a comment\r\n{SOUND}", 0), (SOUND.replace("host", "guest"), 2)):
        files({"s/a.yaml": text})  # which the second shard does not even play
        assert rig("run", "s", "--shard", "2/2", "--out", "2").status == 0
        assert rig("merge", "1", "2").status == status


def test_tags_select(rig, files):
    files({"a.yaml": f"tags: [smoke, link]\n{SOUND}", "b.yaml": f"tags: Smoke\n{SOUND}", "c.yaml": SOUND})

    def listed(*words):
        return [line.split()[0] for line in rig("run", ".", "--list", *words).out.splitlines()]

    assert listed("--tag", "SMOKE") == ["a.yaml", "b.yaml"]
    assert listed("--without-tag", "link") == ["b.yaml", "c.yaml"]
    assert 'did you mean "link"' in rig("run", ".", "--without-tag", "lnk").err
    assert "no scenario fits" in rig("run", ".", "--tag", "link", "--without-tag", "smoke").err
    files({"c.yaml": f"tags: smoke, link\n{SOUND}"})
    assert "c.yaml:1: a tag is one word" in rig("run", ".").err


def test_a_known_bug_is_listed_never_passed_and_reported_once_it_stops_failing(rig, files, own_pytest, summary):
    files({"s/open.yaml": f"known bug: OB-1\n{WRONG}", "s/mended.yaml": f"known bug: OB-2\n{SOUND}"})
    done = rig("run", "s", "-x", "--out", "out")
    assert (done.status, "PASS: 1 passed, 1 with a known bug" in done.out) == (0, True)
    assert "known bug OB-1 still breaks EXPECT in 1 test" in done.out
    assert "known bug OB-2 no longer fails" in done.out
    assert (summary(Path("out"))["passed"], summary(Path("out"))["requirements"]["EXPECT"]) == (1, "failed")
    assert rig("run", "s", "--strict").status == 3
    said = own_pytest(Path.cwd(), "-o", "rig_scenarios=s").out
    assert "1 passed, 1 xfailed" in said
    assert "known bug OB-2 no longer fails" in said


def test_a_file_of_known_bugs_excuses_only_what_it_names(rig, files):
    bugs = "bugs:\n  - {ticket: OB-1, breaks: EXPECT, tests: s/a*}\n  - {ticket: OB-2, breaks: FIRE-4}\n"
    files({"s/a.yaml": WRONG, "s/b.yaml": WRONG, "bugs.yaml": bugs})
    done = rig("run", "s", "--known-bugs", "bugs.yaml", "--json")
    assert (done.status, outcomes(done)) == (1, {"s/a.yaml": "skipped", "s/b.yaml": "failed"})
    files({"bugs.yaml": bugs.replace("FIRE-4", "FIRE-44")})
    assert 'bugs.yaml:3: unknown value "FIRE-44"' in rig("run", "s", "--known-bugs", "bugs.yaml").err


def test_a_project_declares_requirements_of_its_own(rig, files, own_pytest, summary):
    files({"ours.yaml": "requirements:\n  CUST-7: it starts silent\n  CUST-8: it greets\n  CUST-9: it floats\n"})
    files({"s/a.yaml": f"covers: CUST-7\n{SOUND}", "s/b.yaml": f"covers: CUST-8\n{WRONG}"})
    done = rig("run", "s", "--requirements", "ours.yaml", "--json")
    standings = json.loads(done.out)["requirements"]
    assert [standings[f"CUST-{number}"] for number in (7, 8, 9)] == ["passed", "failed", "not checked"]
    assert "CUST-8 (project): it greets" in done.err

    tests = "def test_known(stand):\n    stand.passed('CUST-9')\ndef test_slip(stand):\n    stand.passed('OURS')\n"
    files({"test_ours.py": tests})
    said = own_pytest(Path.cwd(), "test_ours.py", "--rig-requirements=ours.yaml", "--rig-out=out").out
    assert summary(Path("out"))["requirements"]["CUST-9"] == "passed"
    assert 'no requirement has the id "OURS"; if it is your own, declare it in' in said
    assert "KeyError" not in said

    files({"ours.yaml": "requirements:\n  fire-4: anything goes\n"})
    assert 'ours.yaml:2: "fire-4" is a requirement already' in rig("run", "s", "--requirements", "ours.yaml").err
