"""The plugin's runner as a factory test needs it: one unit, one bench, and a record in place of a report."""

import time
import warnings
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from rig.bench import greet
from rig.bench.flashing import flash
from rig.bench.memory import UnitMemory
from rig.core.bench import Bench
from rig.core.errors import BenchError, RigError
from rig.core.events import Event
from rig.core.trace import Recording
from rig.drivers.driver import Driver, Site
from rig.drivers.port import Port
from rig.factory.inspection import Inspector
from rig.factory.plan import STANDARD_SUITE, Plan, PlannedStep
from rig.factory.records.results import Outcome, Step, Try, outcome_of
from rig.factory.worker.checks import CheckWatch, FileChecks
from rig.factory.worker.steps import as_try
from rig.files.words import quoted
from rig.harness.conclusion import Ending, ending, trace_bytes
from rig.harness.job import Job
from rig.harness.product import product_class
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.plugin.blame import blame
from rig.plugin.games import STAND
from rig.plugin.measure import Measure
from rig.plugin.operator import Operator
from rig.plugin.private import run_test, tear_down
from rig.plugin.running import Runner
from rig.plugin.unit import Unit

# Pytest passes a test that returns False, or whose thread has died.
_ONLY_WARNED_OF = (pytest.PytestReturnNotNoneWarning, pytest.PytestUnhandledThreadExceptionWarning)
_SLOW_TO_IMPORT = {
    "supply current": ("pyvisa_py",),
    **dict.fromkeys(("lights", "screen"), ("rig.sensors.camera.film",)),
    **dict.fromkeys(("speaker", "clock"), ("rig.sensors.audio.speaker_test",)),
}
_WORST_FIRST = (Outcome.ERROR, Outcome.REFUSED, Outcome.FAIL, Outcome.NOT_RUN)


class StepRunner(Runner):
    """`steps` have each its last try. `inspection` is the timeline of the checks of hardware, for the trace."""

    inspecting = True

    def __init__(self, config: pytest.Config, plan: Plan, operator: Operator) -> None:
        super().__init__(config, Job("rig accept", Target(), brief=True))
        self.plan, self.operator = plan, operator
        self.steps: list[Step] = []
        self.inspection: list[Event] = []
        self.inspector: Inspector | None = None
        self.unsensed: list[str] = []
        self.firmware, self.trace = "", b""
        self.last_try = Try(Outcome.ABORTED)
        self._watch = CheckWatch({})
        self._measure = Measure()
        self._endings: list[Try] = []
        self._stands: list[Stand] = []
        self._image: Path | None = None

    def prepare(self, checks: dict[str, FileChecks]) -> None:
        """Before the scan, when time is free."""
        self._watch = CheckWatch(checks)
        with suppress(RigError):  # a step that needs the product will say so
            product_class(self.plan.product)
        for name, step in self.plan.steps.items():
            for module in () if step.waived else _SLOW_TO_IMPORT.get(name, ()):
                with suppress(ImportError):  # a bench with no such sensor needs no extra
                    import_module(module)

    def begin(self, serial: str, target: Target) -> None:
        self.job, self.unit = replace(self.job, target=target), Unit(serial, self.plan.variant)

    def run(self, step: PlannedStep, item: pytest.Item) -> None:
        """One try, which is in `last_try` even if this raises."""
        self._measure, self._endings = Measure(step.limits), []
        ended, began = Try(Outcome.ABORTED, message="stopped"), time.monotonic()
        try:
            try:
                tear_down(item.session, keep_for=item)  # what the last step's module or class had set up
            except (Exception, pytest.fail.Exception) as error:
                self._endings.append(as_try(blame(None, error, "teardown", factory=True), error))
            else:
                with warnings.catch_warnings():
                    for category in _ONLY_WARNED_OF:
                        warnings.simplefilter("error", category)
                    run_test(item)
            if self.unit.refusal:
                self._endings.append(Try(Outcome.REFUSED, message=self.unit.refusal))
            ended = min(self._endings, key=lambda each: _WORST_FIRST.index(each.ended), default=Try(Outcome.PASS))
        finally:
            self.last_try = self._completed(ended, item, time.monotonic() - began)

    def shut_down(self, session: pytest.Session) -> None:
        """The user's fixtures may still need the bench, so it is switched off last."""
        try:
            tear_down(session, keep_for=None)
        finally:
            bench = self._bench
            self.close_bench()
        if bench and (self.inspection or any(stand.sessions for stand in self._stands)):
            self.trace = self._traced(bench)

    def cut_power(self) -> None:
        """From another thread, when the test has been stopped and does not end."""
        for sensors in getattr(self._bench, "kits", ()):
            if sensors.feed:
                with suppress(RigError):  # the station tries again once it has ended this process
                    sensors.feed.supply.off()

    def bench(self) -> Bench:
        if self._bench is None:
            self.no_bench = None  # a step with several tries asks again
            info = super().bench().info
            self.firmware = info.builds[0]
            if (named := ("bench", info.name + " (emulated)" * info.emulated)) not in self.unit.instruments:
                self.unit.instruments.append(named)
            self._refuse_another_unit(self.memory)
        return super().bench()

    def flashed_bench(self, image: Path) -> Bench:
        """Load the image into the unit, and open the bench afresh."""
        self.close_bench()
        self._image = image
        try:
            return self.bench()
        finally:
            self._image = None

    def first_port(self, driver: Driver, site: Site, name: str) -> Port:
        if self._image:
            driver.check_flashable(self._image)
            if driver.shared or not driver.emulated:  # it may have a number already, which flashing may erase
                with closing((port := driver.port(site, name)).transport), suppress(BenchError):  # or be blank
                    greet(port)
                    self._refuse_another_unit(UnitMemory(port))
            flash(driver, self._image, site.product, name)
        return super().first_port(driver, site, name)

    def require_own_serial(self) -> None:
        """After the last step, since any of them may have written one."""
        if self._bench and (stored := self._other_serial(self.memory)):
            raise BenchError(f"a step has left the serial number {quoted(stored)} in {self.unit.serial}")

    def stand(self, item: pytest.Item) -> Stand:
        self._stands.append(super().stand(item))
        return self._stands[-1]

    @contextmanager
    def measuring(self) -> Iterator[Measure]:
        yield self._measure

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, object, object]:
        if item.path == STANDARD_SUITE:
            return (yield)
        with self._watch:
            return (yield)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if call.excinfo:
            error = call.excinfo.value
            self._endings.append(as_try(blame(item.stash.get(STAND, None), error, call.when, factory=True), error))
        return report

    def _other_serial(self, memory: UnitMemory) -> str:
        return "" if (stored := memory.serial).strip().upper() in ("", self.unit.serial.upper()) else stored

    def _refuse_another_unit(self, memory: UnitMemory) -> None:
        if stored := self._other_serial(memory):
            self.unit.refuse(f"the unit's own serial number is {quoted(stored)}, but {self.unit.serial} was scanned")

    def _completed(self, ended: Try, item: pytest.Item, seconds: float) -> Try:
        measurements, stand = self._measure.close(), item.stash.get(STAND, None)
        if stand:
            del item.stash[STAND]
        asserted, always_true = self._watch.take()
        if always_true and ended.ended in (Outcome.PASS, Outcome.FAIL):
            ended = Try(Outcome.ERROR, message=always_true)
        failures = (*self._measure.faults, *ended.failures)
        checked = asserted or failures or (stand and stand.checks) or item.path == STANDARD_SUITE
        only_acted = ended.ended is Outcome.PASS and not (checked or any(each.limits.bounded for each in measurements))
        whole = Try(ended.ended, measurements, failures, ended.message, seconds, only_acted)
        return replace(whole, message="it checked nothing") if only_acted and whole.outcome is Outcome.PASS else whole

    def _traced(self, bench: Bench) -> bytes:
        whole = Stand(self.product, bench, self.job.target.seed)
        whole.sessions = [session for stand in self._stands for session in stand.sessions]
        end, outcome = ending(whole, None), outcome_of(self.steps)
        if not end.finding and outcome is not Outcome.PASS:
            reasons = (reason for step in self.steps for reason in (*step.failures, step.trouble, step.refusal))
            end = Ending("failed" if outcome is Outcome.FAIL else "error", "\n".join(map(str, filter(None, reasons))))
        who = tuple(f"console {number + 1}" for number in range(bench.info.units))
        inspected = [Recording(0, who, last.time, True, self.inspection, judged=False) for last in self.inspection[-1:]]
        return trace_bytes(whole, end, self.unit.serial, inspected)
