"""Keeps the journal of a run that is to leave reports. Each process writes down what it knows."""

import os
import signal
import sys
import tempfile
import threading
from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from time import monotonic, sleep
from typing import Any

import pytest

from rig.core.children import take_standard_input
from rig.core.errors import ExitStatus, InputError, RigError
from rig.core.results import Result, Run
from rig.core.signals import always
from rig.harness.conclusion import Ending, conclude, ending
from rig.harness.known_bugs import excuse
from rig.plugin.games import STAND
from rig.plugin.running import ENDING, Runner
from rig.report.folder import claimed, publish, utc_now
from rig.report.journal import Entry, RunJournal
from rig.report.terminal import closing_words

_GRACE = 20  # seconds


class Recorder:
    """A rig command reads the journal and writes the reports. In a user's own pytest run, this does."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._job, config = runner, runner.job, runner.config
        self._out = Path(self._job.out or "")
        self._worker = getattr(config, "workerinput", None)
        self._planned: dict[str, Result] = {}
        self._reports: list[pytest.TestReport] = []
        self._run: Run | None = None
        self._started, self._clock = utc_now(), monotonic()
        writer = "main"
        if self._worker:  # of xdist, in a user's own run
            folder, writer = self._worker["rig_journal"], self._worker["workerid"]
        elif runner.launched:
            folder, writer = Path(config.option.rig_job).parent, str(self._job.worker)
            threading.Thread(target=_stop_with_parent, args=(take_standard_input(),), daemon=True).start()
        else:
            held = ExitStack()
            config.add_cleanup(held.close)
            try:
                held.enter_context(claimed(self._out))
                self._job.target.clip_lengths(runner.product)
            except RigError as error:
                raise pytest.UsageError(str(error)) from None
            folder = held.enter_context(tempfile.TemporaryDirectory(prefix="rig-"))
        self._journal = RunJournal(Path(folder), writer)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["rig_journal"] = str(self._journal.folder)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, error: object) -> None:
        if error:
            self._journal.write(Entry(trouble=f"one of pytest's workers died: {error}"))

    def pytest_exception_interact(self, call: pytest.CallInfo[Any], report: pytest.CollectReport) -> None:
        if report.when == "collect":
            error = call.excinfo.value if call.excinfo else None
            if isinstance(error, InputError):
                self._journal.write(Entry(refusal=str(error)))
            else:
                self._journal.write(Entry(trouble=f"{report.nodeid} could not be collected:\n{report.longreprtext}"))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        try:
            yield
        except pytest.UsageError as error:
            self._journal.write(Entry(refusal=str(error)))
            raise
        for item in items:
            planned = self._runner.planned(item)
            self._planned[item.nodeid] = planned if self._runner.launched else replace(planned, id=item.nodeid)
        names = [planned.id for planned in self._planned.values()]
        if len(set(names)) < len(items):
            self._journal.write(Entry(trouble="two tests have one id, so a result would be lost"))
        everything = list(items)
        if shard := self._job.shard:
            items[:] = items[shard.number - 1 :: shard.total]
        if self._runner.launched and not items and not session.testsfailed:
            cause = f"shard {shard} is empty, as there are only {len(names)} tests" if names else "no test is selected"
            self._journal.write(Entry(refusal=cause))
        texts = [getattr(_case(item), "digest", "") for item in everything]
        plan = self._job.digest(self._runner.product, [*names, *filter(None, texts)])
        self._journal.write(Entry([self._planned[item.nodeid] for item in items], plan))

    @pytest.hookimpl(specname="pytest_runtestloop", tryfirst=True)
    def pytest_take_turns(self, session: pytest.Session) -> bool | None:
        """Every worker of a rig command collects all the tests, and plays those that it is the first to claim.

        Half of the workers start from the end, so that its long tests do not keep one busy after the rest.
        """
        if not self._runner.launched or session.config.option.collectonly or session.testsfailed:
            return None
        first = set(self._job.first)
        numbered = list(enumerate(session.items))[:: -1 if self._job.worker % 2 else 1]
        for number, item in sorted(numbered, key=lambda each: self._planned[each[1].nodeid].id not in first):
            if self._journal.stopped:
                break
            if self._journal.claim(number):
                # Which comes next is not known yet. Naming any other keeps the fixtures that they share.
                other = session.items[number - 1] if len(numbered) > 1 else None
                item.config.hook.pytest_runtest_protocol(item=item, nextitem=other)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        with always(lambda: None):  # SIGTERM and SIGHUP now end the run as Ctrl-C does
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        self._reports, started = [], monotonic()
        try:
            return (yield)
        except KeyboardInterrupt as stop:
            if ENDING not in item.stash or item.stash[ENDING].outcome == "passed":
                item.stash[ENDING] = ending(item.stash.get(STAND, None), stop, item.name)
            raise
        finally:
            error = self._runner.no_bench if self._runner.launched else None
            if error:  # every other test would say the same
                self._journal.write(
                    Entry(refusal=str(error)) if isinstance(error, InputError) else Entry(trouble=str(error))
                )
                self._journal.stop()
            if ENDING in item.stash and (STAND in item.stash or not error):
                self._record(item, item.stash[ENDING], monotonic() - started)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._reports.append(report)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        stop = excinfo.value
        if "stopping after" not in str(stop):  # which is how xdist carries out -x
            self._journal.write(Entry(trouble=str(stop) or "stopped by Ctrl-C"))

    def pytest_internalerror(self, excrepr: object) -> None:
        self._journal.write(Entry(trouble=f"pytest broke:\n{excrepr}"))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._worker:
            return
        journal = self._journal
        journal.write(Entry(ended=journal.writer))
        if self._runner.launched:
            return
        journal.read()
        self._run = self._job.run(
            self._runner.product,
            journal.bench,
            journal.tests,
            trouble=journal.refusal or journal.trouble,
            started=self._started,
            seconds=round(monotonic() - self._clock, 3),
        )
        try:
            publish(self._run, self._out)
        except RigError as error:
            raise pytest.exit.Exception(f"rig: {error}", int(error.status)) from None
        if session.exitstatus == pytest.ExitCode.OK and self._run.verdict != "PASS":
            session.exitstatus = int(self._run.status)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._run:
            terminalreporter.write_sep("-", "rig")
            terminalreporter.write_line(closing_words(self._run, self._out))

    def _record(self, item: pytest.Item, end: Ending, seconds: float) -> None:
        stand, planned = item.stash.get(STAND, None), self._planned.get(item.nodeid) or self._runner.planned(item)
        try:
            result = conclude(
                planned, stand, _as_pytest_has_it(end, self._reports), self._out, keep=self._job.all_traces
            )
        except RigError as error:
            self._journal.write(Entry(trouble=str(error)))
            result = conclude(planned, stand, end, None)
        result = excuse(result, [*self._job.known_bugs, *getattr(_case(item), "known_bugs", ())])
        if self._job.exit_first and result.outcome in ("failed", "error"):
            self._journal.stop()
        sessions = stand.sessions if stand and self._job.games else ()
        games = [game for session in sessions for game in session.oracle.games if game]
        bench = stand.bench.info if stand else None
        self._journal.write(Entry(result=replace(result, seconds=round(seconds, 4)), games=games, bench=bench))


def _case(item: pytest.Item) -> object:
    marker = item.get_closest_marker("rig_case")
    return marker.args[0] if marker else None


def _stop_with_parent(lifeline: int) -> None:
    """The command that started this holds the other end of standard input, which closes even if it is killed."""
    os.read(lifeline, 1)
    for _ in range(_GRACE):  # more than once, since a signal that lands in a finalizer is lost
        if sys.platform == "win32":  # where `kill` would end the process with its supply still on
            signal.raise_signal(signal.SIGTERM)
        else:
            os.kill(os.getpid(), signal.SIGTERM)
        sleep(1)
    os._exit(ExitStatus.NO_VERDICT)


def _as_pytest_has_it(end: Ending, reports: list[pytest.TestReport]) -> Ending:
    """Other plugins have the last word on a report. What they fail cannot pass, and xfail excuses a failure."""
    failed = [report for report in reports if report.failed]
    if failed and end.outcome in ("passed", "skipped"):
        return Ending("failed" if failed[0].when == "call" else "error", failed[0].longreprtext)
    if not failed and end.outcome == "failed" and any(hasattr(report, "wasxfail") for report in reports):
        return Ending("skipped", f"expected to fail: {end.message}", end.finding)
    return end
