"""The pytest plugin of a station's child process: collect the plan, wait for a unit, run it and say what happened.

Each unit gets a process of its own, so nothing that a step remembers can vouch for the next unit.
"""

import base64
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Generator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NoReturn, cast

import pytest
from _pytest.runner import runtestprotocol

from rig.core.errors import InputError, RigError
from rig.core.events import Event
from rig.core.signals import always
from rig.factory.plan import Plan, PlannedStep, parse_plan
from rig.factory.records.document import dump_try
from rig.factory.records.results import Outcome, Step, Try
from rig.factory.worker.fixtures import Measure, Operator
from rig.factory.worker.pipe import Pipe
from rig.factory.worker.steps import arrange, ending

_WORKER = pytest.StashKey["_Worker"]()
_WORST_FIRST = (Outcome.ERROR, Outcome.FAIL, Outcome.NOT_RUN)


@dataclass
class Unit:
    """The unit under test, and what is learnt of it for the record. `target` says which bench it is on."""

    serial: str
    variant: str
    target: dict[str, Any]
    firmware: str = ""
    instruments: list[tuple[str, str]] = field(default_factory=list)
    inspection: list[Event] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # each with its last try
    trace: bytes = b""
    refusal: str = ""

    def refuse(self, reason: str) -> NoReturn:
        """End the test with no verdict. It stands even if the step catches the exception."""
        self.refusal = self.refusal or str(reason).strip() or "a step refused it"
        pytest.skip(self.refusal)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    early_config.stash[_WORKER] = _Worker(Pipe())
    early_config.pluginmanager.register(early_config.stash[_WORKER])


@pytest.fixture(scope="session")
def unit(pytestconfig: pytest.Config) -> Unit:
    return pytestconfig.stash[_WORKER].unit


@pytest.fixture(scope="session")
def plan(pytestconfig: pytest.Config) -> Plan:
    return pytestconfig.stash[_WORKER].plan


@pytest.fixture(scope="session")
def operator(pytestconfig: pytest.Config) -> Operator:
    return pytestconfig.stash[_WORKER].operator


@pytest.fixture
def measure(pytestconfig: pytest.Config) -> Measure:
    return pytestconfig.stash[_WORKER].measure


class _Worker:
    def __init__(self, channel: Pipe) -> None:
        self._channel = channel
        brief = channel.receive("plan") or _leave(3)
        self.plan = parse_plan(brief["text"], Path(brief["path"]), brief["variant"])
        self.operator = Operator(channel.tell if brief["attended"] else None)
        self._broken: list[str] = []
        self._endings: list[Try] = []
        self.measure = Measure(PlannedStep(""))
        self._trouble = ""

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._broken.append(f"{report.nodeid} cannot be collected:\n{report.longreprtext}")

    def pytest_deselected(self, items: list[pytest.Item]) -> None:
        self._broken += [f"{item.nodeid} was deselected; a plan runs every step" for item in items]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, object, object]:
        report = yield
        if call.excinfo:
            self._endings.append(ending(call.excinfo.value, call.when))
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        try:
            if self._broken:
                raise InputError(self._broken[0], self.plan.path)
            steps = arrange(self.plan, session.items)
        except RigError as error:
            self._channel.send("refused", cause=str(error))
            _leave(error.status)
        _fork_for_each_unit()
        self._channel.send("ready", steps=list(steps))
        order = self._channel.receive("unit") or _leave(3)
        self.unit = Unit(order["serial"], self.plan.variant, order["target"])
        signal.signal(signal.SIGINT, lambda *_: None)  # a stop that comes after the last step has nothing to stop
        try:
            with always(lambda: self._tear_down(session)):
                self._channel.listen()
                self._run(steps, session)
        except (KeyboardInterrupt, pytest.exit.Exception) as stop:
            self._trouble = self._trouble or str(stop) or "interrupted"
            self._end(aborted=True)
        except Exception as error:
            self._trouble = ending(error, "teardown").message
        self._end(aborted=False)

    def _run(self, steps: dict[str, pytest.Item], session: pytest.Session) -> None:
        failed = False
        for name, item in steps.items():
            planned = self.plan.step(name)
            if failed and planned.skip_after_fail:
                continue
            for _ in range(planned.tries):
                attempt = self._try(name, item, session)
                if attempt.outcome in (Outcome.PASS, Outcome.NOT_RUN, Outcome.REFUSED):
                    break
            self.unit.steps.append(Step(name, (attempt,)))
            outcome = attempt.outcome
            failed |= outcome is Outcome.FAIL
            if outcome in (Outcome.ERROR, Outcome.REFUSED) or (outcome is Outcome.FAIL and planned.stop_on_fail):
                return

    def _try(self, name: str, item: pytest.Item, session: pytest.Session) -> Try:
        session._setupstate.teardown_exact(item)  # what the last step's module or class had set up
        self._channel.send("began", step=name)
        self.measure, self._endings = Measure(self.plan.step(name)), []
        ended, began = Try(Outcome.ABORTED, message="stopped"), time.monotonic()
        try:
            # Wider fixtures outlive the step, so that only `_tear_down`, which no signal cuts short, switches off.
            runtestprotocol(item, log=False, nextitem=cast(pytest.Item, item.parent))
            ended = min(self._endings, key=lambda each: _WORST_FIRST.index(each.ended), default=Try(Outcome.PASS))
            if self.unit.refusal and ended.ended is not Outcome.ERROR:
                ended = Try(Outcome.REFUSED, message=self.unit.refusal)
        finally:
            attempt = self.measure.result(replace(ended, seconds=time.monotonic() - began))
            self._channel.send("tried", step=name, result=dump_try(attempt))
        return attempt

    def _tear_down(self, session: pytest.Session) -> None:
        try:
            session._setupstate.teardown_exact(None)
        except (Exception, pytest.fail.Exception) as error:
            self._trouble = f"the bench was not shut down cleanly: {ending(error, 'teardown').message}"

    def _end(self, aborted: bool) -> NoReturn:
        unit = self.unit
        facts = {"firmware": unit.firmware, "instruments": unit.instruments}
        trace = base64.b64encode(unit.trace).decode()
        self._channel.send("end", trouble=self._trouble, aborted=aborted, trace=trace, **facts)
        _leave(0)


def _fork_for_each_unit() -> None:
    """Returns in a fresh copy of this process, again each time that the last has ended well.

    That saves importing and collecting for every unit. Where forking is unsafe, the station starts a new process.
    """
    if sys.platform != "linux" or threading.active_count() > 1:
        return
    sys.stdout.flush()
    gc.freeze()
    while child := os.fork():
        if os.waitpid(child, 0)[1]:
            _leave(3)


def _leave(status: int) -> NoReturn:
    """Pytest's own way out would wait for the thread that listens to the station."""
    try:
        sys.stdout.flush()
    finally:
        os._exit(status)
