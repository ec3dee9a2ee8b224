"""Starts a suite in one pytest for each worker, follows their journal, and leaves the reports however it ends."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic, sleep
from typing import NamedTuple

from rig.core.errors import BenchError, InputError
from rig.core.results import Result, Run
from rig.core.signals import always
from rig.files.typed import to_json
from rig.firmware.build import building_once
from rig.harness.job import Job
from rig.harness.product import Product
from rig.plugin.forking import Fork, await_end, start_pytest
from rig.plugin.isolation import SUITES
from rig.report.folder import prepare_to_publish, publish, utc_now, write
from rig.report.journal import Entry, RunJournal
from rig.report.progress import Progress

_POLL = 0.03  # seconds
_GRACE = 20  # seconds for a child that was told to stop to switch its bench off
_LEAST_TESTS_A_WORKER = 3  # fewer do not repay its start
_UNUSED = (
    *("logging", "unraisableexception", "threadexception", "junitxml", "doctest", "unittest", "pastebin"),
    *("tmpdir", "legacypath", "monkeypatch", "recwarn", "setuponly", "setupplan"),
)
_OPTIONS = ("-qq", "--tb=native", "--no-summary", "--assert=plain", "--capture=no", *(f"-pno:{x}" for x in _UNUSED))

Process = Fork | subprocess.Popen[bytes]


class Picking(NamedTuple):
    """What pytest calls -k and -n. With no number of `workers`, each core gets one if the bench allows it."""

    keyword: str | None = None
    workers: int | None = None

    @property
    def options(self) -> list[str]:
        return [f"-k={self.keyword}"] if self.keyword else []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@building_once()
def run_suite(
    suite: str, job: Job, product: Product, picking: Picking, outdated: Callable[[], bool] | None = None
) -> Run:
    """Run `rig/suites/SUITE.py`, and publish the run in `job.out`, which the caller has cleared.

    A caller that watches for changes passes `outdated`, which stops the run. It is also told of a stop by a signal.
    """
    assert job.out
    started, clock = utc_now(), monotonic()
    # Whatever is wrong with the clips, the firmware or the bench is said once here, and not by every test.
    side_by_side = job.target.prepare(product, picking.workers or 1)
    cases = job.parameters.get("cases")
    useful = cores() if cases is None else min(cores(), len(cases) // _LEAST_TESTS_A_WORKER)
    workers = max(1, picking.workers if picking.workers is not None else useful if side_by_side else 1)
    if job.games:
        write(Path(job.games), "", InputError)
    with _journal() as journal:
        interrupted = _follow(suite, job, picking.options, journal, workers, outdated or (lambda: False))
    seconds = round(monotonic() - clock, 3)
    details = {"trouble": journal.trouble, "plan": journal.plan, "started": started, "seconds": seconds}
    run = job.run(product, journal.bench, journal.tests, **details)
    if job.games:
        write(Path(job.games), "".join(f"{to_json(game)}\n" for game in journal.games))
    publish(run, Path(job.out))
    if interrupted and outdated:
        raise KeyboardInterrupt
    return run


def list_suite(suite: str, job: Job, picking: Picking) -> list[Result]:
    """The tests that `run_suite` would run, picked by the very same code."""
    with _journal() as journal:
        _follow(suite, replace(job, out=str(journal.folder)), [*picking.options, "--collect-only"], journal)
    if journal.trouble:
        raise BenchError(journal.trouble)
    return journal.tests


@contextmanager
def _journal() -> Iterator[RunJournal]:
    with tempfile.TemporaryDirectory(prefix="rig-") as scratch:
        yield (journal := RunJournal(Path(scratch), "parent"))
    if journal.refusal:
        raise InputError(journal.refusal)


def _follow(
    suite: str,
    job: Job,
    options: Sequence[str],
    journal: RunJournal,
    workers: int = 1,
    outdated: Callable[[], bool] = lambda: False,
) -> bool:
    """Whether a signal stopped it."""
    lifeline, interrupted = os.pipe(), False
    children: dict[Path, Process] = {}
    try:
        with always(lambda: _stop(list(children.values()), lifeline)):
            for worker in range(workers):
                order = journal.folder / f"{worker}.job"
                order.write_text(to_json(replace(job, worker=worker)), "ascii")
                words, log = [*_OPTIONS, f"--rig-job={order}", *options], order.with_suffix(".log")
                children[log] = start_pytest(SUITES / f"{suite}.py", words, log, lifeline)
                _give_a_core(children[log], worker, workers)
            if not (listing := "--collect-only" in options):
                prepare_to_publish()
            _wait(list(children.values()), journal, outdated, quiet=listing)
    except KeyboardInterrupt as stop:
        journal.trouble, interrupted = str(stop) or "stopped by Ctrl-C", True
    journal.read()
    # A status can only add doubt: 0 and 1 are how pytest ends a whole run, and 2 how it ends one that was stopped.
    for log, child in children.items():
        if log.stem not in journal.ended or child.returncode not in (0, 1, 2):
            last_words = log.read_text("utf-8", "replace")[-2000:].strip(" \n.FEs")
            journal.write(Entry(trouble=f"pytest ended with status {child.returncode}\n{last_words}".strip()))
    journal.read()
    return interrupted


def _give_a_core(child: Process, worker: int, workers: int) -> None:
    """A worker and its consoles take turns, and to wake another core for each exchange costs more than the exchange."""
    if sys.platform == "linux" and workers == len(allowed := sorted(os.sched_getaffinity(0))):
        with suppress(OSError):
            os.sched_setaffinity(child.pid, {allowed[worker]})


def _wait(children: list[Process], journal: RunJournal, outdated: Callable[[], bool], *, quiet: bool) -> None:
    with nullcontext() if quiet else closing(Progress()) as progress:
        while True:
            statuses = [child.poll() for child in children]
            results = journal.read()
            if progress:
                progress.show(results, len(journal))
            if None not in statuses:
                return
            if outdated():
                journal.trouble = "a file changed, so the run was given up"
                return
            if set(statuses) - {None, 0, 1}:
                journal.stop()
            await_end(children[statuses.index(None)].pid, _POLL)


def _stop(children: list[Process], lifeline: tuple[int, int]) -> None:
    for child in children if sys.platform != "win32" else ():  # There it allows no clean-up, so the lifeline must do.
        child.terminate()
    for end in lifeline:
        os.close(end)
    deadline = monotonic() + _GRACE
    while alive := [child for child in children if child.poll() is None]:
        for child in alive if monotonic() > deadline else ():
            child.kill()
        sleep(_POLL)
