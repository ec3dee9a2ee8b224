"""Running a line's own program as a hook. It is a process of its own, so it cannot hang or crash the station."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

from rig.core.errors import BenchError
from rig.files.words import printable
from rig.files.yaml import Node

LONGEST_ANSWER = 65536


@dataclass(frozen=True)
class Program:
    """It runs in `folder`, with no shell."""

    name: str
    words: tuple[str, ...]
    folder: Path

    @classmethod
    def read(cls, node: Node, folder: Path) -> Self:
        """A program and its arguments. A Python file is run by the rig's own Python."""
        first, *rest = (word.text() for word in node.one_or_more())
        path = (folder / first.replace("\\", "/")).absolute()
        if path.suffix.lower() == ".py":
            if not path.is_file():
                raise node.error(f"there is no file {path}")
            return cls(path.name, (sys.executable, str(path), *rest), folder)
        return cls(path.name, (str(path) if path.is_file() else first, *rest), folder)

    def run(self, given: bytes, timeout_s: float) -> bytes:
        """What it printed. Files stand for pipes, which a child that it leaves behind would hold open."""
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
            stdin.write(given)
            stdin.seek(0)
            environment = {name: value for name, value in os.environ.items() if name != "RIG_SECRET"}
            try:
                process = subprocess.Popen(
                    self.words,
                    cwd=self.folder,
                    env=environment,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    start_new_session=True,
                )
            except (OSError, ValueError) as error:
                raise BenchError(f"{self.name} cannot be run: {error}") from None
            try:
                status = process.wait(timeout_s)
            except subprocess.TimeoutExpired:
                raise BenchError(f"{self.name} did not end within {timeout_s:g} s") from None
            finally:
                _end(process)
            if status:
                raise BenchError(f"{self.name} ended with status {status}{_last_line(stderr)}")
            stdout.seek(0)
            return stdout.read(LONGEST_ANSWER)


def _end(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
        process.wait()


def _last_line(stream: IO[bytes]) -> str:
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - 300))
    lines = stream.read().decode(errors="replace").strip().splitlines()
    return f": {printable(lines[-1])}" if lines else ""
