"""Rerun every benchmark in this folder, or those named, one after another: `python -m benchmarks [NAME ...]`."""

import argparse
import ast
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

from rig.core.errors import suggest

FOLDER = Path(__file__).resolve().parent


def find_benchmarks(folder: Path) -> dict[str, str]:
    """The first line of each one's docstring, by name. A module that cannot be run is a helper."""
    sources = {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("[!_]*.py"))}
    return {
        name: (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]
        for name, source in sources.items()
        if '__name__ == "__main__"' in source
    }


def main(argv: list[str] | None = None, folder: Path = FOLDER) -> int:
    known = find_benchmarks(folder)
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--list", action="store_true", help="say what each one measures, and run none")
    arguments = parser.parse_args(argv)
    for name in arguments.names:
        if name not in known:
            parser.error(f'no benchmark is called "{name}"; {suggest(name, known)}')
    names = arguments.names or list(known)
    if arguments.list:
        print(*(f"{name:14}{known[name]}" for name in names), sep="\n")
        return 0

    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    failed = []
    for name in names:
        print(f"\n== {name}: {known[name]}", flush=True)
        began = time.monotonic()
        # A process each, so that none inherits another's memory or warm caches.
        status = subprocess.run([sys.executable, "-m", f"{folder.name}.{name}"], cwd=folder.parent).returncode
        print(f"== {name} took {time.monotonic() - began:.0f} s", flush=True)
        if status:
            failed.append(name)
    print(f"\n{len(names)} run" + (f"; missed a target or did not finish: {', '.join(failed)}" if failed else ""))
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
