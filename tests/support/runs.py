"""Fixtures for the tests of commands that leave reports."""

import json
import os
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest

from rig.cli import main
from rig.core.bundled import FIRMWARE


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def rig(capsys, tmp_path, monkeypatch):
    """The command, in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as usage:
            status = usage.code
        return Done(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def summary():
    return lambda folder: json.loads((folder / "summary.json").read_text())


@pytest.fixture(scope="session")
def cyan_aim(tmp_path_factory):
    """A firmware whose armed key flashes cyan, where the manual says yellow."""
    firmware = shutil.copytree(FIRMWARE, tmp_path_factory.mktemp("faulty") / "cyan aim")
    style = firmware / "oceanbattle/ob_style.h"
    style.write_text(style.read_text().replace("ARMED HAL_BLINK(0xFFC000", "ARMED HAL_BLINK(0x00FFFF"))
    return firmware


@pytest.fixture(scope="session")
def small():
    """Flags for four short games."""
    return ["--board", "6", "--rules", "default", "--rules", "salvo", "--seed", "7"]


@pytest.fixture(scope="session")
def passing(tmp_path_factory, small):
    out = tmp_path_factory.mktemp("passing")
    assert main(["matrix", *small, "--trace", "--games", str(out / "games.jsonl"), "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def failing(tmp_path_factory, small, cyan_aim):
    out = tmp_path_factory.mktemp("failing")
    assert main(["matrix", *small, "--firmware", str(cyan_aim), "--out", str(out)]) == 1
    return out


@pytest.fixture
def copy_of(tmp_path):
    return lambda folder, name="copy": shutil.copytree(folder, tmp_path / name)


@pytest.fixture(scope="session")
def own_pytest():
    """A user's own pytest, with only the rig's plugin and those named by -p."""

    def call(folder, *words):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "200"}
        command = [sys.executable, "-m", "pytest", "-prig.plugin", "-pno:cacheprovider", *map(str, words)]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        return Done(done.returncode, done.stdout, done.stderr)

    return call
