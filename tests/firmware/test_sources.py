"""The firmware as source: what it depends on, and the bugs that are seeded in it."""

import subprocess

from tests.firmware.toolchain import FIRMWARE, PORTABLE, WARNINGS, gcc, sources
from tests.support.bugs import bugs

BUGS = bugs("oceanbattle")


def test_the_game_and_the_port_are_clean_and_freestanding(tmp_path):
    headers = gcc("-print-file-name=include").strip()
    freestanding = ["-ffreestanding", "-fno-stack-protector", "-nostdinc", "-isystem", headers, "-nostdlib"]
    gcc("-O2", *WARNINGS, *freestanding, "-r", *sources(*PORTABLE), "-o", tmp_path / "all.o")
    needed = subprocess.check_output(["nm", "-uj", tmp_path / "all.o"], text=True).split()
    # A freestanding compiler may still call the first two for a struct.
    assert set(needed) <= {"memset", "memcpy", "_GLOBAL_OFFSET_TABLE_"}


def test_each_seeded_bug_still_applies():
    assert len({bug.id for bug in BUGS}) == len(BUGS) >= 40
    for bug in BUGS:
        for edit in bug.edits:
            assert (FIRMWARE / edit["file"]).read_text(encoding="utf-8").count(edit["old"]) == 1, bug.id
            assert edit["new"] != edit["old"]
