"""Starts a suite, follows its journal, and leaves the reports however it ends."""

import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from rig.core.errors import InputError
from rig.core.results import Run
from rig.core.signals import always
from rig.files.typed import to_json
from rig.harness.job import Job
from rig.harness.product import Product
from rig.plugin.isolation import SUITES, isolated_pytest
from rig.report.folder import publish, utc_now, write
from rig.report.journal import Entry, Journal
from rig.report.progress import Progress

_POLL = 0.1  # seconds
_GRACE = 20  # seconds for a child that was told to stop to switch its bench off
_UNUSED = ("logging", "unraisableexception", "threadexception", "junitxml", "doctest", "unittest", "pastebin")


class Picking(NamedTuple):
    """What pytest calls -k, -x and -n."""

    keyword: str | None = None
    exit_first: bool = False
    workers: int = 1

    @property
    def options(self) -> list[str]:
        return [
            *([f"-k={self.keyword}"] if self.keyword else []),
            *(["-x"] if self.exit_first else []),
            *(["-p", "xdist.plugin", "-n", str(self.workers), "--max-worker-restart=0"] if self.workers > 1 else []),
        ]


def run_suite(suite: str, job: Job, product: Product, picking: Picking) -> Run:
    """Run `rig/suites/SUITE.py`, and publish the run in `job.out`, which the caller has cleared."""
    assert job.out
    started, clock = utc_now(), monotonic()
    # Whatever is wrong with the clips, the firmware or the bench is said once here, and not by every test.
    job.target.prepare(product, picking.workers)
    if job.games:
        write(Path(job.games), "", InputError)
    with tempfile.TemporaryDirectory(prefix="rig-") as scratch:
        journal = Journal(Path(scratch), "parent")
        Path(scratch, "job.json").write_text(to_json(job), "ascii")
        _follow(suite, [f"--rig-job={scratch}/job.json", *picking.options], journal)
    if journal.refusal:
        raise InputError(journal.refusal)
    seconds = round(monotonic() - clock, 3)
    details = {"trouble": journal.trouble, "plan": journal.plan, "started": started, "seconds": seconds}
    run = job.run(product, journal.bench, journal.tests, **details)
    if job.games:
        write(Path(job.games), "".join(f"{to_json(game)}\n" for game in journal.games))
    publish(run, Path(job.out))
    return run


def _follow(suite: str, options: Sequence[str], journal: Journal) -> None:
    command, environment = isolated_pytest([SUITES / f"{suite}.py"])
    command += ["-qq", "--tb=native", "--no-summary", "--assert=plain", "--capture=no", *options]
    command += [f"-pno:{plugin}" for plugin in _UNUSED]
    log = journal.folder / "pytest.log"
    with log.open("wb") as output, closing(Progress()) as progress:
        child = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=output, stderr=output)
        try:
            with child, always(lambda: _stop(child)):
                while child.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(_POLL)
                    progress.show(journal.read(), len(journal))
        except KeyboardInterrupt as stop:
            journal.trouble = str(stop) or "stopped by Ctrl-C"
        progress.show(journal.read(), len(journal))
    # Its status can only add doubt: 0 and 1 are how pytest ends a whole run, and 2 is also how xdist ends one under -x.
    if not journal.ended or child.returncode not in (0, 1, 2):
        last_words = log.read_text("utf-8", "replace")[-2000:].strip(" \n.FEs")
        journal.write(Entry(trouble=f"pytest ended with status {child.returncode}\n{last_words}".strip()))
        journal.read()


def _stop(child: subprocess.Popen[bytes]) -> None:
    child.terminate()
    try:
        child.wait(_GRACE)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
