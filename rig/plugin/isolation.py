"""A pytest that heeds no ini file, conftest, variable or plugin of the user's. Any of them can drop tests silently."""

import os
from collections.abc import Sequence
from pathlib import Path

SUITES = Path(__file__).resolve().parent.parent / "suites"
_INI = Path(__file__).with_name("pytest.ini")


def isolated_options(paths: Sequence[str | Path], rootdir: Path = SUITES) -> list[str]:
    """Further options can be appended."""
    return ["-c", str(_INI), f"--rootdir={rootdir}", f"--confcutdir={rootdir}", "-p", "rig.plugin", *map(str, paths)]


def isolated_environment() -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    environment.pop("PYTHONOPTIMIZE", None)  # it would drop every `assert` outside the test's own file
    environment["PYTHONIOENCODING"] = "utf-8:backslashreplace"  # as its log is read, on Windows too
    return environment | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
