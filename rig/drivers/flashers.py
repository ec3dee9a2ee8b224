"""Loads an image into a real unit, through pyOCD or a command that the bench file names."""

import json
import shutil
import subprocess
import sysconfig
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rig.core.errors import BenchError
from rig.drivers import tether
from rig.drivers.command import read_command
from rig.files.node import Node
from rig.files.words import printable

_LAST_BYTES = 1500


class Flasher(NamedTuple):
    """In `words`, {image} and {port} are filled in. No shell reads them. `timeout` is in seconds."""

    words: list[str]
    timeout: float
    folder: Path
    takes_any_probe: bool = False

    def check(self) -> str:
        """The program, if it can run with nobody there. With two probes and no name, pyOCD would ask which to use."""
        program = self.program()
        if self.takes_any_probe and len(probes := _probes(program, self.timeout)) > 1:
            raise BenchError(
                f"{len(probes)} debug probes are attached ({printable(', '.join(probes))}); "
                'name the one at this unit with "probe" in the bench file'
            )
        return program

    def program(self) -> str:
        name = self.words[0]
        beside_the_file = str(self.folder / name) if Path(name).name != name else name
        if found := shutil.which(beside_the_file) or shutil.which(name, path=sysconfig.get_path("scripts")):
            return found
        mend = "run: pip install pyocd" if name == "pyocd" else "install it, or mend the bench file"
        raise BenchError(f"the program {printable(name)} is not there; {mend}")


def read_flasher(node: Node) -> Flasher:
    fields = node.fields(optional=["pyocd", "probe", "command", "timeout"])
    if ("pyocd" in fields) == ("command" in fields):
        raise node.error('give either "pyocd", with the name of its target, or "command"')
    if "pyocd" in fields:
        probe = ["--uid", fields["probe"].text()] if "probe" in fields else []
        words = ["pyocd", "load", "--no-wait", "--target", fields["pyocd"].text(), *probe, "{image}"]
    elif "probe" in fields:
        raise fields["probe"].error('"probe" goes with "pyocd"')
    else:
        words = _words(fields["command"])
    timeout = fields["timeout"].duration() / 1000 if "timeout" in fields else 120
    return Flasher(words, timeout, Path(node.file).parent, "pyocd" in fields and "probe" not in fields)


def run_flasher(flasher: Flasher, image: Path, find_port: Callable[[], str]) -> None:
    port = find_port() if any("{port}" in word for word in flasher.words) else ""
    arguments = [word.replace("{port}", port).replace("{image}", str(image.resolve())) for word in flasher.words[1:]]
    command = [flasher.check(), *arguments]
    with tempfile.TemporaryFile() as output:
        guard = tether.start(command, stdout=output.fileno(), stderr=subprocess.STDOUT)
        try:
            if (status := guard.wait(flasher.timeout)) == 0:
                return
            how = f"ended with status {status}"
        except subprocess.TimeoutExpired:
            how = f"did not end within {flasher.timeout:g} s"
        finally:
            tether.stop(guard)
        output.seek(max(output.seek(0, 2) - _LAST_BYTES, 0))
        said = output.read().decode(errors="replace").splitlines()
    raise BenchError("\n  ".join([f"{flasher.words[0]} {how}", *map(printable, said)]))


def _probes(pyocd: str, timeout: float) -> list[str]:
    """None if it cannot list them. Loading then says what is wrong."""
    try:
        listed = subprocess.run(
            [pyocd, "json", "--probes"], stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout
        )
        return [f"{probe['unique_id']} {probe['info']}" for probe in json.loads(listed.stdout)["boards"]]
    except (OSError, subprocess.TimeoutExpired, ValueError, LookupError, TypeError):
        return []


def _words(command: Node) -> list[str]:
    words = read_command(command)
    if not any("{image}" in word for word in words[1:]):
        raise command.error("the command needs {image}, where the image's path goes")
    return words
