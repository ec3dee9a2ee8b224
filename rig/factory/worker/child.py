"""Starts a worker's process. This imports little, so that a command can do it before it loads anything else."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rig.core.children import APART
from rig.plugin.isolation import isolated_environment

Child = subprocess.Popen[bytes]


def start_child() -> Child:
    """It loads pytest and the rig, and waits for a plan. Ctrl-C reaches it only through the station."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "rig.factory.worker"],
        env={"OPENBLAS_NUM_THREADS": "1", **isolated_environment()},  # the matrices are small, and idle threads spin
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        **APART,
    )


@contextmanager
def spare_child() -> Iterator[Child]:
    """For `Worker.launch`, whose worker must be closed first. One that no worker took has nothing to wind up."""
    with start_child() as child:
        try:
            yield child
        finally:
            if child.stdin and not child.stdin.closed:
                child.kill()
