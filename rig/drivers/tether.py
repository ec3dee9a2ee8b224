"""Runs a program that cannot outlive the rig, even if the rig is killed outright.

This file is also the guard: a small process that starts the program, and kills it when the rig's end of a pipe closes.
The guard imports nothing of the rig's, so that it starts at once.
"""

import os
import signal
import subprocess
import sys
import threading

_CANNOT_START = 127


def start(command: list[str], *, stdout: int | None = None, stderr: int | None = None) -> "subprocess.Popen[bytes]":
    """The guard ends when the program does, with its status; a signal's is 128 plus its number."""
    from rig.core.children import APART

    guard = [sys.executable, "-I", "-S", __file__, *command]
    return subprocess.Popen(guard, stdin=subprocess.PIPE, stdout=stdout, stderr=stderr, **APART)


def stop(guard: "subprocess.Popen[bytes]") -> None:
    assert guard.stdin is not None
    guard.stdin.close()
    if sys.platform != "win32" and guard.poll() in (-signal.SIGKILL, -signal.SIGTERM):
        _kill_group(guard.pid)  # the guard was killed, and left the program behind
    guard.wait()


def _kill_group(leader: int) -> None:
    try:
        os.killpg(leader, signal.SIGKILL)
    except ProcessLookupError:
        return


def _guard(command: list[str]) -> int:
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        print(f"cannot start {command[0]}: {error.strerror}", file=sys.stderr, flush=True)
        return _CANNOT_START
    let_go = threading.Event()

    def watch() -> None:
        os.read(0, 1)
        let_go.set()
        program.kill()

    threading.Thread(target=watch, daemon=True).start()
    status = program.wait()
    if let_go.is_set() and sys.platform != "win32":
        _kill_group(os.getpid())  # whatever the program started, and this guard
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    os._exit(_guard(sys.argv[1:]))
