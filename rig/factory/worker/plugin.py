"""What makes pytest a station's worker: collect the plan, wait for a unit, run its steps and say what happened.

Each unit gets a process of its own, so nothing that a step remembers can vouch for the next unit. The fixtures are
those of rig.plugin.
"""

import base64
import gc
import os
import signal
import sys
import threading
import time
from pathlib import Path
from typing import NoReturn

import pytest

from rig.core.errors import InputError, RigError
from rig.core.signals import always
from rig.factory.evidence.folder import EvidenceFolder
from rig.factory.evidence.keeping import keep_evidence
from rig.factory.plan import STANDARD_SUITE, Plan, parse_plan
from rig.factory.records.document import dump_try
from rig.factory.records.results import Outcome, Step
from rig.factory.worker.pipe import Pipe
from rig.factory.worker.runner import StepRunner
from rig.factory.worker.sources import UserCode
from rig.factory.worker.steps import arrange, describe
from rig.files.typed import typed
from rig.harness.target import Target
from rig.plugin.isolation import isolated_options
from rig.plugin.operator import Operator
from rig.plugin.running import RUNNER

_OPTIONS = (
    *("-qq", "--tb=short", "--capture=no"),
    *(f"-pno:{unused}" for unused in ("logging", "unraisableexception", "faulthandler", "doctest", "junitxml")),
    *("-pno:setuponly", "-pno:setupplan"),
    "-Werror::pytest.PytestCollectionWarning",  # of a test that it cannot collect
)
# Ending a process and copying memory would take the processor from the station, which has a record to store.
_BEFORE_LEAVING_S, _BEFORE_COPYING_S = 0.005, 0.02


def serve() -> NoReturn:
    pipe = Pipe()
    brief = pipe.receive("plan") or _leave(3)
    plan = parse_plan(brief["text"], Path(brief["path"]), brief["variant"])
    folder = next((each.parent for each in plan.suites if each != STANDARD_SUITE), STANDARD_SUITE.parent)
    loop = _Loop(pipe, plan, Operator(pipe.tell if brief["attended"] else None), only_one=brief["only_one"])
    _leave(pytest.main([*isolated_options(plan.suites, folder), *_OPTIONS], [loop]))


class _Loop:
    def __init__(self, pipe: Pipe, plan: Plan, operator: Operator, *, only_one: bool) -> None:
        self._pipe, self._plan, self._operator, self._code = pipe, plan, operator, UserCode()
        self._only_one = only_one
        self._collected: list[pytest.Item] = []
        self._broken: list[str] = []
        self._trouble, self._switched_off = "", False

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
        self._runner = StepRunner(early_config, self._plan, self._operator)
        early_config.pluginmanager.register(self._runner, RUNNER)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._collected.append(item)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._broken.append(f"{report.nodeid} cannot be collected:\n{report.longreprtext}")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        try:
            steps = self._steps(session)
            digests = self._code.survey(self._plan)
            self._runner.prepare(self._code.checks)
        except RigError as error:
            self._pipe.send("refused", cause=str(error))
            _leave(error.status)
        ready: dict[str, object] = {"steps": list(steps), "label": self._plan.label(digests), "digests": digests}
        for item in steps.values():
            _ = item.location  # pytest works it out once, so have that done before the fork
        typed({}, Target)  # and msgspec reads a class's annotations once
        gc.freeze()
        gc.enable()
        if self._only_one or sys.platform != "linux" or threading.active_count() > 1:
            self._pipe.send("ready", **ready)  # Where forking is unsafe, the station starts a process for each unit.
        else:
            _fork_for_each_unit(self._pipe, ready)
        order = self._pipe.receive("unit") or _leave(3)
        self._planned, self._evidence = list(steps), order["evidence"]
        self._runner.begin(order["serial"], typed(order["target"], Target))
        signal.signal(signal.SIGINT, lambda *_: None)  # a stop that comes after the last step has nothing to stop
        try:
            with always(lambda: self._shut_down(session)):
                self._pipe.listen(overdue=self._runner.cut_power)
                self._run(steps)
        except (KeyboardInterrupt, pytest.exit.Exception) as stop:
            self._trouble = self._trouble or str(stop) or "interrupted"
            self._end(aborted=True)
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            self._trouble = "; ".join(filter(None, (describe(error), self._trouble)))
        self._end(aborted=False)

    def _steps(self, session: pytest.Session) -> dict[str, pytest.Item]:
        kept = set(session.items)
        dropped = [
            f"{item.nodeid} was deselected; a plan runs every step" for item in self._collected if item not in kept
        ]
        if reasons := self._broken + dropped:
            raise InputError(reasons[0], self._plan.path)
        return arrange(self._plan, session.items)

    def _run(self, steps: dict[str, pytest.Item]) -> None:
        failed = False
        for name, item in steps.items():
            planned = self._plan.step(name)
            if failed and planned.skip_after_fail:
                continue
            for _ in range(planned.tries):
                self._pipe.send("began", step=name)
                try:
                    self._runner.run(planned, item)
                finally:
                    attempt = self._runner.last_try
                    self._pipe.queue("tried", step=name, result=dump_try(attempt))
                if (outcome := attempt.outcome) not in (Outcome.FAIL, Outcome.ERROR):
                    break
            self._runner.steps.append(Step(name, (attempt,)))
            failed |= outcome is Outcome.FAIL
            if outcome in (Outcome.ERROR, Outcome.REFUSED) or (outcome is Outcome.FAIL and planned.stop_on_fail):
                return
        self._code.require_unchanged()
        if not failed:
            self._runner.require_own_serial()

    def _shut_down(self, session: pytest.Session) -> None:
        self._pipe.flush()
        try:
            self._runner.shut_down(session)
            self._switched_off = True
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            self._trouble = f"the bench was not shut down cleanly: {describe(error)}"

    def _keep_evidence(self) -> None:
        runner, plan = self._runner, self._plan
        if self._evidence and runner.inspector:
            done = {step.name: step for step in runner.steps}
            steps = [done.get(name, Step(name)) for name in self._planned]
            whose = {"serial": runner.unit.serial, "product": plan.product, "variant": plan.variant}
            folder, record = EvidenceFolder(**self._evidence["folder"]), self._evidence["record"]
            keep_evidence(folder, runner.inspector, steps, self._trouble, record=record, **whose)

    def _end(self, aborted: bool) -> NoReturn:
        runner = self._runner
        if not aborted:
            self._keep_evidence()
        facts = {"firmware": runner.firmware, "instruments": runner.unit.instruments, "unsensed": runner.unsensed}
        trace = base64.b64encode(runner.trace).decode()
        self._pipe.send("end", trouble=self._trouble, aborted=aborted, trace=trace, off=self._switched_off, **facts)
        time.sleep(_BEFORE_LEAVING_S)
        _leave(0)


def _fork_for_each_unit(pipe: Pipe, ready: dict[str, object]) -> None:
    """Returns in a fresh copy of this process, again each time that the last has ended well.

    That saves importing and collecting for every unit.
    """
    from rig.factory.worker.pages import copy_ahead, written_memory

    sys.stdout.flush()
    memory = written_memory()
    while child := os.fork():
        if os.waitpid(child, 0)[1]:
            _leave(3)
    pipe.send("ready", **ready)
    if not pipe.has_input(within_s=_BEFORE_COPYING_S):
        copy_ahead(memory, pipe.has_input)


def _leave(status: int) -> NoReturn:
    """Pytest's own way out would wait for the thread that listens to the station."""
    try:
        sys.stdout.flush()
    finally:
        os._exit(status)
