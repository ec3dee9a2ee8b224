"""Copying a forked worker's memory before the scan."""

import subprocess
import sys

import pytest

FORK_AND_COPY = """
import os, sys
from rig.factory.worker.pages import copy_ahead, written_memory

data = bytearray(b"x") * (8 << 20)
memory = written_memory()
if os.fork():
    sys.exit(os.wait()[1])
asked = []
copy_ahead(memory, lambda: asked.append(1) or sys.argv[1] == "scanned")
assert data.count(b"x") == len(data)
print(len(asked))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there is the worker forked")
def test_memory_is_copied_unchanged_and_a_scan_is_not_kept_waiting():
    asked_idle, asked_scanned = (
        int(subprocess.check_output([sys.executable, "-c", FORK_AND_COPY, state])) for state in ("idle", "scanned")
    )
    assert asked_scanned == 1 < 8 <= asked_idle
