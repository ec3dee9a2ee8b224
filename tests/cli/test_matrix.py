import json
import os
import shlex
import signal
import subprocess
import sys
import time
import wave
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rig.core.bundled import FIRMWARE
from rig.core.events import InstallClip, Stimulus
from rig.files.trace import read_trace

ONE = ["--board", "6", "--mode", "solo", "--rules", "default"]


def traces(folder):
    return {path.name: path.read_bytes() for path in folder.glob("traces/*")}


def test_a_narrowed_run_plays_only_what_was_chosen(passing, summary):
    found = summary(passing)
    counts = {
        name: found[name] for name in ("format", "seed", "passed", "failed", "errors", "skipped", "configurations")
    }
    assert counts == {"format": 1, "seed": 7, "passed": 4, "failed": 0, "errors": 0, "skipped": 0, "configurations": 4}
    assert (found["requirements"]["START-1"], found["requirements"]["VIEW-5"]) == ("passed", "not checked")
    assert len(ElementTree.parse(passing / "junit.xml").findall(".//testcase")) == 4


def test_the_referee_accepts_the_games_that_were_logged(rig, passing, summary):
    games = [json.loads(line) for line in (passing / "games.jsonl").read_text().splitlines()]
    assert len(games) == sum(test["games"] for test in summary(passing)["tests"]) >= 4
    assert rig("referee", passing / "games.jsonl").status == 0


@pytest.mark.parametrize("fork", [True, False])
def test_workers_and_filters_play_the_same_games(rig, small, passing, tmp_path, monkeypatch, fork):
    if not fork:
        monkeypatch.setattr("rig.plugin.forking.can_fork", lambda: False)
    assert rig("matrix", *small, "-n", 2, "-k", "duel", "--trace").status == 0
    assert traces(tmp_path / "reports/matrix") == {
        name: data for name, data in traces(passing).items() if "duel" in name
    }


def test_a_failure_is_repeated_by_the_command_that_it_gives(rig, failing, summary, tmp_path):
    test = summary(failing)["tests"][-1]
    done = rig(*shlex.split(test["again"])[1:], "--json")
    assert done.status == 1
    assert [each["message"] for each in json.loads(done.out)["tests"]] == [test["message"]]
    once_more = test["again"].replace("reports/again", "reports/once-more")
    assert f"{test['message']}\n  again:    {once_more}" in done.err
    assert not (tmp_path / "reports/matrix").exists()
    assert (tmp_path / "reports/again" / test["trace"]).read_bytes() == (failing / test["trace"]).read_bytes()


def test_a_game_that_failed_before_its_end_is_not_counted(failing, summary):
    found = summary(failing)
    assert (found["verdict"], found["failed"], found["configurations"]) == ("FAIL", 4, 0)
    assert "failed" in found["requirements"].values()


@pytest.mark.parametrize("workers", [1, 2])
def test_tests_cut_off_by_x_are_listed_as_not_run(rig, cyan_aim, workers):
    done = rig("matrix", "--board", 6, "--firmware", cyan_aim, "-x", "-n", workers, "--json")
    found = json.loads(done.out)
    assert (done.status, found["trouble"], found["failed"] + found["skipped"]) == (1, "", 48)
    assert found["skipped"] > 0


def test_the_users_own_pytest_settings_cannot_cut_a_run_short(rig, tmp_path, monkeypatch):
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --collect-only\n")
    (tmp_path / "conftest.py").write_text("raise SystemExit(0)")
    (tmp_path / "pytest.py").write_text("raise SystemExit(0)")
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k nothing")
    monkeypatch.setenv("PYTEST_PLUGINS", "conftest")
    assert json.loads(rig("matrix", *ONE, "--json").out)["passed"] == 1


def test_a_swapped_clip_is_installed_and_judged(rig, tmp_path):
    with wave.open(str(tmp_path / "short.wav"), "wb") as clip:
        clip.setparams((1, 2, 8000, 0, "NONE", ""))
        clip.writeframes(bytes(2 * 2400))
    assert rig("matrix", *ONE, "--clip", "Launch=short.wav", "--trace").status == 0
    [path] = tmp_path.glob("reports/matrix/traces/*")
    assert Stimulus(0, 0, 0, InstallClip("launch", 300)) in read_trace(path).sessions[0].events


def test_a_pairwise_plan_says_first_how_long_it_takes(rig):
    done = rig("matrix", "--board", 6, "--pairwise", "--json")
    found = json.loads(done.out)
    assert done.err.startswith(f"{found['passed']} of 48 configurations, about ")
    assert 4 < found["passed"] < 16
    assert all("--brief" in test["again"] for test in found["tests"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--board", "7"], "7"),
        (["--rules", "salvo,fire-again"], "alvo"),
        (["--case", "6x6-duel-salv"], 'did you mean "6x6-duel-salvo"'),
        (["-k", "nothing"], "no test is selected"),
        (["-k", "duel and"], "-k"),
        ([*ONE, "--shard", "2/2"], "shard 2/2 is empty"),
        (["--product", "oceanbatle"], 'did you mean "oceanbattle"'),
        (["--profile", "none.yaml"], "none.yaml: there is no such file"),
        (["--bench", "none"], "none"),
        (["--firmware", "none"], "none: there is no such folder"),
        (["--fault", "dead-lead:C7"], "dead-led"),
        (["--clip", "launch"], "NAME=WAV"),
        (["--clip", "lunch=a.wav"], 'did you mean "launch"'),
        (["--games", "."], "cannot be written"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_no_stale_report(rig, passing, copy_of, words, cause):
    out = copy_of(passing)
    done = rig("matrix", *words, "--out", out)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
    assert [path.name for path in out.rglob("*") if path.is_file()] == ["games.jsonl"]


def test_firmware_that_does_not_compile_is_bad_input(rig, copy_of):
    firmware = copy_of(FIRMWARE)
    (firmware / "oceanbattle/broken.c").write_text("int broken = ;\n")
    done = rig("matrix", "--firmware", firmware)
    assert done.status == 2
    assert "does not compile" in done.err
    assert "broken.c:1" in done.err


@pytest.fixture
def unplugged(tmp_path):
    path = tmp_path / "bench.yaml"
    path.write_text(f"format: 1\nclock: real\nunits:\n  - {{driver: serial, port: '{tmp_path}/port', wait: 10 ms}}\n")
    return path


def test_a_physical_bench_refuses_workers(rig, unplugged):
    done = rig("matrix", *ONE, "--bench", unplugged, "-n", 2)
    assert (done.status, "is physical" in done.err) == (2, True)


def test_a_bench_that_does_not_open_is_said_once_and_fails_no_unit(rig, unplugged):
    done = rig("matrix", "--board", 6, "--bench", unplugged, "--json")
    found = json.loads(done.out)
    assert (done.status, found["failed"], found["errors"], found["skipped"]) == (3, 0, 0, 48)
    assert "/port" in found["trouble"]


def test_a_missing_compiler_is_the_rigs_trouble(rig, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    done = rig("matrix")
    assert (done.status, done.err.count("\n")) == (3, 1)


@pytest.mark.parametrize("out", ["file", "file/below"])
def test_an_output_folder_that_cannot_be_written_is_bad_input(rig, tmp_path, out):
    (tmp_path / "file").write_text("mine")
    done = rig("matrix", "--out", out)
    assert (done.status, (tmp_path / "file").read_text()) == (2, "mine")
    assert "cannot be used as the output folder" in done.err


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def under_way(tmp_path):
    """The whole matrix, and the process id of one of its workers, once its first tests are over."""
    if sys.platform != "linux":
        pytest.skip("this finds the child process in /proc")
    command = [sys.executable, "-m", "rig", "matrix", "--trace", "-n2", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            until(lambda: len(list(tmp_path.glob("traces/*"))) > 2)
            yield process, int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()[0])
        finally:
            process.kill()


@pytest.mark.parametrize(("whom", "how", "said"), [("rig", "SIGTERM", "SIGTERM"), ("pytest", "SIGKILL", "status -9")])
def test_a_run_that_is_stopped_has_no_verdict(under_way, tmp_path, summary, whom, how, said):
    process, child = under_way
    os.kill(process.pid if whom == "rig" else child, getattr(signal, how))
    assert process.wait() == 3
    found = summary(tmp_path)
    assert (found["verdict"], found["failed"]) == ("ERROR", 0)
    assert said in found["trouble"]
    assert min(found["passed"], found["skipped"]) > 0
    assert found["passed"] + found["skipped"] + found["errors"] > 192
    assert ElementTree.parse(tmp_path / "junit.xml").find(".//error") is not None


def test_pytest_does_not_outlive_a_command_that_is_killed(under_way, tmp_path):
    def ended():
        try:
            return ") Z " in Path(f"/proc/{child}/stat").read_text()
        except OSError:
            return True

    process, child = under_way
    process.kill()
    until(ended)
    assert len(traces(tmp_path)) < 192
    assert not (tmp_path / "summary.json").exists()
