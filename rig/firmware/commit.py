"""The git commit that a firmware's source is at."""

import os
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

_PATIENCE = 10  # seconds


def commit_of(folders: Sequence[Path]) -> str:
    """Such as "1f3a9c2e5b7d" or, with changes that are not committed, "1f3a9c2e5b7d-dirty".

    It is empty if git does not track the first folder, as it does not the rig's own firmware in a virtual environment.
    """
    with ThreadPoolExecutor() as pool:
        tracked = pool.submit(_git, folders[0], "ls-files", "--", ".")
        head = pool.submit(_git, folders[0], "rev-parse", "--short=12", "HEAD")
        changed = any(pool.map(lambda folder: _git(folder, "status", "--porcelain", "--", "."), folders))
    commit = head.result() if tracked.result() else ""
    return f"{commit}-dirty" if commit and changed else commit


def _git(folder: Path, *words: str) -> str:
    # In a hook, GIT_DIR and its kin would point git at another repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    command = ["git", "--no-optional-locks", "-C", str(folder), *words]
    try:
        done = subprocess.run(command, capture_output=True, env=environment, timeout=_PATIENCE, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace").strip()
