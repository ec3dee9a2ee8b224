"""An emulated console as a child process, with its test port on stdin and stdout.

It ends when its stdin closes, so it cannot outlive the rig.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rig.core.children import APART
from rig.core.errors import BenchError
from rig.core.transport import UnitDiedError

_CRASHES = {"SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL", "SIGABRT", "SIGTRAP"}
_TRAPS = dict.fromkeys(("SIGILL", "SIGTRAP"), "most likely an array index out of bounds")
_WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000409: "an abort",
}
_WINDOWS_CTRL_C = 0xC000013A
_LAST_WORDS = 2000


class ProcessTransport:
    """A pipe loses nothing, so a read just blocks, which is quick and portable. A thread ends a wait that lasts.

    The board's own watchdog finds a hang by CPU time. Silence for `patience` seconds may be the machine's fault.
    """

    def __init__(self, command: Sequence[str | Path], patience: float = 30, folder: Path | None = None) -> None:
        self._command, self._patience, self._folder = [str(word) for word in command], patience, folder
        self._process: subprocess.Popen[bytes] | None = None
        self._requests = 0
        self._waiting = False

    def open(self) -> None:
        if self._process is not None:
            return
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        try:
            process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                bufsize=0,
                cwd=self._folder,
                **APART,
            )
        except OSError as error:
            self._errors.close()
            raise BenchError(f"cannot start {self._command[0]}: {error.strerror}") from error
        assert process.stdin is not None
        assert process.stdout is not None
        self._process, self._input, self._output = process, process.stdin.fileno(), process.stdout.fileno()
        self._closed, self._stalled = threading.Event(), False
        threading.Thread(target=self._watch, args=(process, self._closed), daemon=True).start()

    def send(self, data: bytes) -> None:
        if self._process is None:
            raise BenchError("the emulated console is not running")
        self._requests += 1
        self._waiting = True
        try:
            os.write(self._input, data)
        except OSError:
            raise self._end() from None

    def receive(self, timeout: float) -> bytes:
        self._waiting = True
        data = os.read(self._output, 8192)
        self._waiting = False
        if not data:
            raise self._end()
        return data

    def close(self) -> None:
        if (process := self._process) is None:
            return
        self._process = None
        self._closed.set()
        self._wait_for(process)
        self._errors.close()

    def _watch(self, process: subprocess.Popen[bytes], closed: threading.Event) -> None:
        seen = -1
        while not closed.wait(self._patience):
            if self._waiting and self._requests == seen:
                self._stalled = True
                _kill(process)
            seen = self._requests

    @staticmethod
    def _wait_for(process: subprocess.Popen[bytes]) -> None:
        # A clean exit first, so that a build for coverage writes its counts.
        for pipe in (process.stdin, process.stdout):
            with suppress(OSError):
                assert pipe is not None
                pipe.close()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            _kill(process)
            process.wait()

    def _end(self) -> Exception:
        """Why the process is gone, and whose fault that is."""
        process = self._process
        assert process is not None
        self._wait_for(process)
        self._errors.seek(0)
        last_words = self._errors.read(_LAST_WORDS).decode(errors="replace").strip()
        self.close()
        if self._stalled:
            return BenchError(
                f"the emulated console did not answer within {self._patience:g} s; "
                "it must speak the test port on its standard input and output, and flush each reply"
            )
        if process.returncode == _WINDOWS_CTRL_C:
            return BenchError("the emulated console was ended from outside, as by Ctrl-C")
        if crash := _WINDOWS_CRASHES.get(process.returncode):
            return UnitDiedError(f"it crashed with {crash}" + (f": {last_words}" if last_words else ""))
        if process.returncode >= 0:
            return UnitDiedError(last_words or f"it stopped with status {process.returncode}")
        name = signal.Signals(-process.returncode).name
        if name in _CRASHES:
            last_words = last_words or _TRAPS.get(name, "")
            return UnitDiedError(f"it crashed with {name}" + (f": {last_words}" if last_words else ""))
        return BenchError(f"the emulated console was ended from outside, by {name}")


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With all that it started: a script's child would keep the pipes open."""
    if sys.platform == "win32":
        process.kill()
    elif process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
