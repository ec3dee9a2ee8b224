"""Builds the firmware with gcc, apart from the rig's own builder."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIRMWARE = ROOT / "firmware-under-test"
PORTABLE = ["oceanbattle", "common", "testport"]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
SANITIZERS = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def sources(*folders):
    return [source for folder in folders for source in sorted((FIRMWARE / folder).glob("*.c"))]


def gcc(*arguments):
    if not shutil.which("gcc"):
        pytest.skip("needs gcc")
    includes = [f"-I{FIRMWARE / folder}" for folder in PORTABLE]
    result = subprocess.run(["gcc", "-std=c11", *includes, *arguments], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout
