"""`--watch`: run again whenever a file that the run depends on is saved."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import sleep

from rig.core.errors import ExitStatus, RigError
from rig.core.results import Run
from rig.core.signals import always
from rig.files.watching import FileWatcher
from rig.report.folder import clear
from rig.report.summary import read_run
from rig.report.terminal import harmless

_POLL = 0.05  # seconds


def last_failures(out: Path) -> list[str]:
    with suppress(RigError):
        return _failures(read_run(out), [])
    return []


def watch(
    run: Callable[[Sequence[str], Callable[[], bool]], Run],
    inputs: Callable[[], list[Path]],
    out: Path,
    first: list[str],
) -> ExitStatus:
    """`run` is given the tests to play first, and a way to ask whether it is outdated. Only a signal ends this."""
    status = ExitStatus.NO_VERDICT
    with suppress(KeyboardInterrupt), always(lambda: None):
        while True:
            status, changes = ExitStatus.NO_VERDICT, FileWatcher(inputs())
            try:
                done = run(first, changes.seen)
                status, first = done.status, _failures(done, first)
            except RigError as error:
                status = error.status
                print(harmless(f"rig: {error}"), file=sys.stderr)
            if not changes.seen():
                print("Watching for changes; Ctrl-C ends it.", file=sys.stderr, flush=True)
            while not changes.seen():
                sleep(_POLL)
            status = ExitStatus.NO_VERDICT
            clear(out)
            print(harmless(f"\n{changes.first} changed"), file=sys.stderr, flush=True)
    return status


def _failures(run: Run, earlier: list[str]) -> list[str]:
    """One that the run did not get to is still a failure."""
    failing = {*earlier} - {test.id for test in run.tests if test.outcome == "passed"}
    return [test.id for test in run.tests if test.outcome in ("failed", "error") or test.id in failing]
