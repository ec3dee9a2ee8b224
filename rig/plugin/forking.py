"""Starts an isolated pytest: as a copy of this process where that is safe, since then nothing is imported twice."""

import gc
import os
import select
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from time import sleep
from typing import NoReturn

from rig.core.errors import ExitStatus
from rig.plugin.isolation import isolated_environment, isolated_options


class Fork:
    """As much of `subprocess.Popen` as a run needs."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.returncode: int | None = None

    def poll(self) -> int | None:
        if self.returncode is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self.returncode = os.waitstatus_to_exitcode(ended[1])
        return self.returncode

    def terminate(self) -> None:
        self._signal(signal.SIGTERM)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)

    def _signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)


def can_fork() -> bool:
    """macOS's libraries do not survive a fork, nor does another thread's lock. Under -O, asserts are already lost."""
    return sys.platform == "linux" and threading.active_count() == 1 and not sys.flags.optimize


def await_end(pid: int, seconds: float) -> None:
    """Sleep, but on Linux no longer than this child lives. It must not have been reaped."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError), ExitStack() as opened:  # an old kernel has no such descriptor
            opened.callback(os.close, ended := os.pidfd_open(pid))
            watching = select.poll()
            watching.register(ended, select.POLLIN)
            watching.poll(seconds * 1000)
            return
    sleep(seconds)


def start_pytest(
    suite: Path, options: Sequence[str], log: Path, lifeline: tuple[int, int]
) -> "Fork | subprocess.Popen[bytes]":
    """`lifeline` is a pipe. The child's standard input is its reading end, which closes once this process is gone."""
    words, environment = [*isolated_options([suite]), *options], isolated_environment()
    with log.open("wb") as output:
        if not can_fork():
            command = [sys.executable, "-P", "-m", "pytest", *words]
            return subprocess.Popen(command, env=environment, stdin=lifeline[0], stdout=output, stderr=output)
        import pytest  # noqa: F401 (once, for all the copies)

        if not (pid := os.fork()):
            _become_pytest(words, environment, output.fileno(), lifeline)
    return Fork(pid)


def _become_pytest(words: list[str], environment: dict[str, str], log: int, lifeline: tuple[int, int]) -> NoReturn:
    status: int = ExitStatus.NO_VERDICT
    try:
        import pytest

        gc.freeze()  # What was imported stays shared with the parent, and is not searched for garbage again.
        os.close(lifeline[1])
        for source, standard in ((lifeline[0], 0), (log, 1), (log, 2)):
            os.dup2(source, standard)
        sys.stdout = sys.stderr = open(1, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        os.environ.clear()
        os.environ.update(environment)
        status = pytest.main(words)
        sys.stdout.flush()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)  # The copy must never go on as the command.
