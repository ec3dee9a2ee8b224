"""A pytest that heeds no ini file, conftest, variable or plugin of the user's. Any of them can drop tests silently."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SUITES = Path(__file__).resolve().parent.parent / "suites"
_INI = Path(__file__).with_name("pytest.ini")


class Child(NamedTuple):
    command: list[str]
    environment: dict[str, str]


def isolated_pytest(
    paths: Sequence[str | Path], plugins: Sequence[str] = ("rig.plugin",), rootdir: Path = SUITES
) -> Child:
    """Further options can be appended to the command."""
    command = [sys.executable, "-P", "-m", "pytest", "-c", str(_INI), f"--rootdir={rootdir}", f"--confcutdir={rootdir}"]
    for plugin in plugins:
        command += ["-p", plugin]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    environment.pop("PYTHONOPTIMIZE", None)  # it would drop every `assert` outside the test's own file
    environment["PYTHONIOENCODING"] = "utf-8:backslashreplace"  # as its log is read, on Windows too
    return Child([*command, *map(str, paths)], environment | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
