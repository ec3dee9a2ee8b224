"""Follows a page of the docs as its reader would, in one shell."""

import os
import re
import shlex
import subprocess
import sys

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_NEXT = "-- next command --"
_GIT = {f"GIT_{who}_{what}": "a@example.test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


def follow(page, folder):
    """Run each `$` line of the console blocks, and write each YAML block that starts with its path.

    What the page shows under a command must be printed, in that order, with … for any text. A command that shows
    nothing must succeed.
    """
    steps = []
    for language, block in _BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            commands = re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
            steps += [(command, shown) for command, *shown in map(str.splitlines, commands)]
        elif named := re.match(r"# (\S+\.yaml)\n", block):
            steps.append((f"mkdir -p $(dirname {named[1]}) && printf %s {shlex.quote(block)} > {named[1]}", []))
    script = [f'rig() {{ {shlex.quote(sys.executable)} -m rig "$@"; }}']
    script += [f'{command}\nstatus=$?; echo "{_NEXT}$status"; (exit $status)' for command, _ in steps]
    environment = os.environ | _GIT | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        ["bash", "-c", "\n".join(script)], cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    outputs = re.findall(rf"(.*?){_NEXT}(\d+)\n", done.stdout.decode(), re.DOTALL)
    for (command, shown), (printed, status) in zip(steps, outputs, strict=True):
        lines = (".*".join(map(re.escape, line.split("…"))) for line in shown)
        assert re.search(r"(?s:.*?)".join(f"^{line}$" for line in lines), printed, re.M), f"$ {command}\n{printed}"
        assert shown or status == "0", f"$ {command}\n{printed}"
    return len(steps)
