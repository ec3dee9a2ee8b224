import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from rig.cli import main
from rig.harness.stand import Stand
from rig.scenarios.explore import Search
from tests.support.bugs import bugs
from tests.support.explorer import hunt

AIM = "covers: [FIRE-2, LINK-2]\ngiven: {board: [6, 8], mode: solo}\nsteps:\n  - host: press B2\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def summary(tmp_path):
    return json.loads((tmp_path / "out/summary.json").read_text())


def test_run(tmp_path, capsys):
    (tmp_path / "aim.yaml").write_text(AIM)
    (tmp_path / "odd.yaml").write_text('name: "<script>x\\e\\0"\nsteps:\n  - expect: {host: {screen: <script>y}}')
    assert main(["run", "aim.yaml", "odd.yaml", "--out", "out"]) == 1
    assert (summary(tmp_path)["passed"], summary(tmp_path)["failed"]) == (2, 1)
    assert summary(tmp_path)["requirements"]["LINK-2"] == "not checked"
    said = "".join(capsys.readouterr())
    assert "covers LINK-2, whose check never fired" in said
    assert "odd.yaml:3" in said
    assert "\x1b" not in said
    assert len(ElementTree.parse("out/junit.xml").findall(".//failure")) == 1
    page = (tmp_path / "out/report.html").read_text("utf-8")
    assert "<script>x" not in page
    assert "<script>y" not in page


def test_one_bad_file_stops_the_run_before_any_console_is_opened(tmp_path, capsys):
    (tmp_path / "a.yaml").write_text(AIM)
    (tmp_path / "b.yaml").write_text(f"{AIM}  - host: press G2\n")
    assert main(["run", ".", "--bench", "no-such-bench"]) == 2
    assert capsys.readouterr().err == 'rig: b.yaml:5: no cell "G2" on a 6×6 board (rows A–F, columns 1–6)\n'


def test_list_and_schema(tmp_path, capsys):
    (tmp_path / "aim.yaml").write_text(AIM)
    assert main(["run", "aim.yaml", "--list", "--only", "8X8-solo-default"]) == 0
    assert capsys.readouterr().out == "aim.yaml[8x8-solo-default]  aim · 8×8 solo, default rules\n"
    assert main(["run", "--schema"]) == 0
    assert json.loads(capsys.readouterr().out)["required"] == ["steps"]
    assert not (tmp_path / "reports").exists()


def test_plain_pytest_collects_scenarios_and_nothing_else(tmp_path):
    foreign = "steps:\n  - run: make\n"
    files = {
        "pytest.ini": "[pytest]\nrig_scenarios = mine\n",
        "scenarios/aim.yaml": AIM,
        "scenarios/another-tools.yaml": foreign,
        "pipeline.yaml": AIM,
        "mine/wrong.yaml": "steps: [expect: {host: {A1: hit}}]",
        "tests/typo.scenario.yml": foreign,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"]
    said = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    assert "1 failed, 2 passed, 2 warnings, 1 error" in said
    assert 'typo.scenario.yml:2: unknown key "run"' in said
    assert "saw       A1 dark" in said
    assert "covers LINK-2, whose check never fired" in said


def test_what_explore_finds_fails_the_same_way_under_run(tmp_path, buggy):
    flags = ["--firmware", buggy("turn-cancels-the-aim"), "--out", "out"]
    assert main(["explore", "--seconds", "600", *flags]) == 1
    assert summary(tmp_path)["requirements"]["FIRE-6"] == "failed"
    assert list(tmp_path.glob("out/traces/*"))
    (tmp_path / "out/found.yaml").rename("kept.yaml")
    assert (tmp_path / "kept.yaml").read_text("utf-8").count("\n  - ") <= 3
    assert main(["run", "kept.yaml", *flags]) == 1
    assert summary(tmp_path)["requirements"]["FIRE-6"] == "failed"


def test_explore_passes_the_sound_firmware(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/found.yaml").write_text("an earlier run's")
    assert main(["explore", "--seconds", "0.5", "--out", "out"]) == 0
    assert summary(tmp_path)["requirements"]["START-1"] == "passed"
    assert not (tmp_path / "out/found.yaml").exists()


@pytest.mark.parametrize("name", ["title-keeps-the-rules", "link-lost-after-6-s", "enemy-ships-tint-the-water"])
def test_the_explorer_reaches_deep_bugs(ocean, name):
    catch = hunt(ocean, next(bug for bug in bugs(ocean.name) if bug.id == name), 600, 0)
    assert catch.steps <= 10


def test_the_search_depends_on_its_seed_alone(ocean, sound_bench):
    def searched(seed):
        search = Search(Stand(ocean, sound_bench, seed))
        search.run(lambda: search.trials >= 4)
        assert search.failure is None
        return search.situations, search.checks

    assert searched(1) == searched(1) != searched(2)
