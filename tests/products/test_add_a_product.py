"""The console in docs/add-a-product.md, exactly as printed there."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.station import scan, station, wait_for

DOC = (Path(__file__).parents[2] / "docs" / "add-a-product.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", DOC.partition("\n## A console\n")[2], re.DOTALL)
COMMANDS = [line for language, block in BLOCKS if language == "sh" for line in block.splitlines()]


@pytest.fixture
def installed(tmp_path):
    """Each block goes to the file that its first line names. It gives a way to run a command in an empty folder."""
    site, empty = tmp_path / "site", tmp_path / "empty"
    for _, block in BLOCKS:
        if named := re.match(r"(?:#|/\*) (doorbell/[\w/.]+)", block):
            (site / named[1]).parent.mkdir(parents=True, exist_ok=True)
            with (site / named[1]).open("a") as file:
                file.write(block)
    (info := site / "doorbell-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: doorbell\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[rig.products]\ndoorbell = doorbell:Doorbell\n")
    empty.mkdir()

    def run(line):
        command, environment = [sys.executable, "-m", *shlex.split(line)], {**os.environ, "PYTHONPATH": str(site)}
        done = subprocess.run(command, cwd=empty, env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return run


@pytest.mark.parametrize("command", ["matrix", "run", "explore"])
def test_the_doorbell_passes_and_a_mute_one_fails(installed, tmp_path, command):
    [line] = [each for each in COMMANDS if each.startswith(f"rig {command} ")]
    status, said = installed(line)
    assert status == 0, said
    source = tmp_path / "site/doorbell/firmware/doorbell/doorbell.c"
    source.write_text(source.read_text().replace('hal_sound_play("ding", 5)', "hal_sound_stop()"))
    status, said = installed(line.replace("--seconds 1", "--seconds 600"))
    assert (status, "RING-1" in said) == (1, True)


def test_the_doorbell_goes_to_the_factory(installed, tmp_path, monkeypatch, page):
    [line] = [each for each in COMMANDS if each.startswith("rig accept ")]
    status, said = installed(f"{line} --fault dead-speaker")
    assert (status, "speaker: dead" in said, "clock" in said) == (1, True, False), said  # by its own plan

    (tmp_path / "site/doorbell/plan.yaml").unlink()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    with station(tmp_path / "empty", "--product", "doorbell") as url:
        page.goto(url)
        scan(page, "DB-0002", "DB-0008")
        wait_for(page, 1, "PASS", "DB-0002")
        wait_for(page, 2, "FAIL", "key bell")
