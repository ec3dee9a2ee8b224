"""Ordinary slips that must not end in a PASS, nor leave one behind."""

import argparse
import gzip
import json
import os
import resource
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from rig.cli import COMMANDS
from rig.core.errors import BenchError
from rig.core.results import Result
from rig.harness.product import product_class
from rig.report.folder import claimed, publish, write
from rig.report.journal import Entry, RunJournal
from rig.report.summary import read_run

ONE = ["--board", "6", "--mode", "solo", "--rules", "default"]


def reports_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file() and path.name != "games.jsonl")


def flags_with_values(command):
    parser = argparse.ArgumentParser()
    import_module(f"rig.cli.{command}").add_arguments(parser)
    return [action.option_strings[-1] for action in parser._actions if action.option_strings and action.nargs != 0]


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_takes_an_empty_value_but_for_free_text(rig, command):
    for flag in set(flags_with_values(command)) - {"--lot", "--operator"}:
        for words in ([flag, ""], [f"{flag}="], [flag, " "]):
            done = rig(command, *words)
            assert (done.status, done.err) == (2, f"rig: the value of {flag} is empty; is a variable unset?\n")
    assert "an argument is empty" in rig(command, "").err


def test_a_lot_may_be_empty_as_free_text_but_not_as_a_selection(rig):
    assert "none.yaml" in rig("accept", "U1", "--lot", "", "--operator=", "--plan", "none.yaml").err
    assert "--lot is empty" in rig("records", "list", "--lot", "").err


@pytest.mark.parametrize(
    "words", [["--rig-firmware="], ["--rig-fault", ""], ["--no-such-flag"], ["--rig-seed", "x"], ["--rig-bench"]]
)
def test_a_usage_error_of_pytest_leaves_no_old_pass(own_pytest, passing, copy_of, tmp_path, words):
    out = copy_of(passing)
    done = own_pytest(tmp_path, f"--rig-out={out}", *words)
    assert (done.status, words[0].strip("=") in done.err) == (pytest.ExitCode.USAGE_ERROR, True)
    assert reports_in(out) == []


def test_a_refused_value_also_withdraws_the_folder_that_the_ini_file_names(own_pytest, passing, copy_of, tmp_path):
    out = copy_of(passing)
    (tmp_path / "pytest.ini").write_text(f"[pytest]\naddopts = --rig-out='{out}'\n")
    assert own_pytest(tmp_path, "--rig-seed=x", "--collect-only").status == pytest.ExitCode.USAGE_ERROR
    assert "summary.json" in reports_in(out)
    assert own_pytest(tmp_path, "--rig-seed=x").status == pytest.ExitCode.USAGE_ERROR
    assert reports_in(out) == []


@pytest.mark.parametrize(
    "words",
    [
        ["matrix", "--no-such-flag"],
        ["matrix", "--seed", "x"],
        ["matrix", "--firmware", ""],
        ["run", "--shard", "3/2"],
        ["explore", "--seconds"],
        ["soak", "-n", "many"],
        ["mutate", "--sample", "0"],
        ["mutate", "--firmware", "none"],
        ["merge"],
        ["replay"],
        ["matrx"],
    ],
    ids=" ".join,
)
def test_a_usage_error_leaves_no_old_pass(rig, passing, copy_of, words):
    ((out := copy_of(passing)) / "mutation.json").write_text("{}")
    assert rig(*words, "--out", out).status == 2
    assert reports_in(out) == []


def test_a_usage_error_clears_the_default_folder_but_no_input_and_a_listing_clears_nothing(rig, passing, copy_of):
    out = copy_of(passing, "reports/matrix")
    assert rig("merge", out, "--out", out, "--oops").status == rig("matrix", "--list", "--oops").status == 2
    assert rig("matrix", "--help").status == 0
    assert read_run(out).verdict == "PASS"
    assert rig("matrix", "--oops").status == 2
    assert reports_in(out) == []


def test_a_second_run_on_one_folder_is_refused_and_disturbs_nothing(rig, passing, tmp_path):
    with claimed(out := tmp_path / "out"):
        publish(read_run(passing), out)
        done = rig("matrix", *ONE, "--out", out)
        assert (done.status, "another run is writing to this folder" in done.err) == (2, True)
        assert rig("matrix", "--oops", "--out", out).status == 2
        assert reports_in(out) == ["junit.xml", "report.html", "summary.json"]
    assert rig("matrix", *ONE, "--out", out).status == 0


@pytest.mark.parametrize("room", [100, 5000], ids=["for no file", "for junit.xml alone"])
def test_a_full_disk_leaves_no_report_and_spoils_no_file(passing, tmp_path, room):
    run, limits = read_run(passing), resource.getrlimit(resource.RLIMIT_FSIZE)
    (tmp_path / "profile.yaml").write_text("mine")
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(BenchError, match="cannot be written"):
            publish(run, tmp_path)
        with pytest.raises(BenchError, match="cannot be written"):
            write(tmp_path / "profile.yaml", "x" * 10_000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (reports_in(tmp_path), (tmp_path / "profile.yaml").read_text()) == (["profile.yaml"], "mine")


def test_a_full_standard_output_gets_a_message_and_the_record_is_kept(rig, tmp_path):
    (tmp_path / "steps.py").write_text("def test_sum(measure):\n    measure('sum', 2, equals=2)\n")
    (tmp_path / "plan.yaml").write_text(
        "format: 1\nversion: 1\nproduct: oceanbattle\nsuites: [steps.py]\nsteps: {sum: {}}\n"
    )
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "rig", "accept", "U1", "--plan", "plan.yaml", "--bench", "emulated"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
        listing = subprocess.run([*command[:3], "run", "--schema"], stdout=full, stderr=subprocess.PIPE, text=True)
    for each in (done, listing):
        assert (each.returncode, each.stderr.count("\n"), "No space left on device" in each.stderr) == (3, 1, True)
    assert json.loads(rig("records", "list", "--json").out)["outcome"] == "PASS"


def test_a_module_in_the_current_folder_is_not_taken_for_a_library(tmp_path):
    (tmp_path / "pytest.py").write_text("raise SystemExit(0)")
    done = subprocess.run([sys.executable, "-m", "rig", "matrix", "-k", "none"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (2, b"rig: no test is selected\n")


def test_a_run_whose_firmware_changed_on_the_way_has_no_verdict(passing, tmp_path):
    bench, journal = read_run(passing).bench, RunJournal(tmp_path)
    for name, builds in (("a", bench.builds), ("b", ("other", "other"))):
        journal.read()
        assert not journal.trouble
        journal.write(Entry(result=Result(name, name, "passed"), bench=replace(bench, builds=builds)))
    journal.read()
    assert "the firmware changed" in journal.trouble


@pytest.mark.parametrize("words", [["-k", "salvo and solo"], ["--shard", "2/3"], ["-k", "duel", "--shard", "1/2"]])
def test_list_names_what_would_run(rig, small, words):
    listed = [line.split()[0] for line in rig("matrix", *small, *words, "--list").out.splitlines()]
    assert len(listed) == 1
    assert listed == [test["id"] for test in json.loads(rig("matrix", *small, *words, "--json").out)["tests"]]


@pytest.mark.parametrize("uncertainty", [-1, 60_000, 10**18])
def test_a_trace_with_huge_uncertainties_is_refused(rig, passing, tmp_path, uncertainty):
    rows = [json.loads(line) for line in gzip.decompress(min(passing.glob("traces/*")).read_bytes()).splitlines()]
    rows = [[row[0], uncertainty, *row[2:]] if isinstance(row, list) else row for row in rows]
    (tmp_path / "odd.trace").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    done = rig("replay", "odd.trace")
    assert (done.status, f"is unsure by {uncertainty:,} ms" in done.err) == (2, True)


def test_the_referees_json_has_a_format(rig, passing):
    first = json.loads(rig("referee", passing / "games.jsonl", "--json").out.splitlines()[0])
    assert first == {"format": 1, "game": 1, "ok": True}


@pytest.mark.parametrize(
    "words",
    [
        ["matrix", "--bench", "none"],
        ["run", "--schema"],
        ["explore", "--bench", "none"],
        ["soak", "--bench", "none"],
        ["doctor", "--bench", "none"],
        ["accept", "U1", "--bench", "none"],
        ["station", "--bench", "none"],
        ["mutate", "--firmware", "none"],
        ["replay", "TRACE"],
    ],
    ids=lambda words: words[0],
)
def test_every_command_that_loads_a_profile_gives_its_warnings_once(rig, passing, monkeypatch, words):
    loose = property(lambda _: ["aim: 8 s is looser than the manual"], lambda *_: None)
    monkeypatch.setattr(product_class("oceanbattle"), "warnings", loose)
    done = rig(*(min(passing.glob("traces/*")) if word == "TRACE" else word for word in words))
    assert done.err.startswith("rig: warning: aim: 8 s is looser than the manual\n")
    assert (done.out + done.err).count("is looser") == 1


def test_workers_are_started_for_each_core_only_if_the_bench_allows_it(rig, small, tmp_path, monkeypatch):
    started = []

    def refuse(suite, job, options, journal, workers, outdated):
        started.append(workers)
        raise BenchError("enough")

    monkeypatch.setattr("rig.plugin.launch._follow", refuse)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2}, raising=False)
    (tmp_path / "slow.yaml").write_text("clock: real\nunits: [{driver: process}]\n")
    for words in ([], ["-n", 2], small, ["--bench", "slow.yaml"]):
        assert rig("matrix", *words).err == "rig: enough\n"
    assert started == [3, 2, 1, 1]
