"""One place for a unit, with a bench and a pytest process of its own."""

import logging
import threading
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from rig.core.errors import BenchError, RigError
from rig.factory.plan import Plan
from rig.factory.records.record import Approval, Record, Setup
from rig.factory.records.results import Outcome, Step, outcome_of
from rig.factory.records.store import Store
from rig.factory.station.checks import SelfCheck, calibrated
from rig.factory.station.settings import Settings
from rig.factory.worker.process import StepProgress, Worker
from rig.harness.target import Target

_log = logging.getLogger(__name__)
# Waits until the lid is closed, or until the wait that it is given says to give up, and says whether it is closed.
LidWait = Callable[[Callable[[float], bool]], bool]


@dataclass
class UnitTest:
    """Once `over` is set there is a `record`, which is on disk, or else the `problem` that kept it from being saved.

    One that is `called_off` was stopped before its lid closed, and has neither.
    """

    setup: Setup
    progress: StepProgress
    earlier: int = 0
    approvals: tuple[Approval, ...] = ()
    unverified: tuple[str, ...] = ()
    awaits_lid: bool = False
    called_off: bool = False
    record: Record | None = None
    problem: str = ""
    evidence: Path | None = None
    stopping: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)


class Slot:
    """`target` gives all but the bench. Its seed is mixed with each serial number, so that emulated units differ.

    `then` is given each record once it is stored, and must not wait for anything.
    """

    def __init__(
        self,
        name: str,
        settings: Settings,
        plan: Plan,
        store: Store,
        target: Target,
        *,
        attended: bool,
        lid: LidWait | None = None,
        then: Callable[[Record], None] = lambda _: None,
    ) -> None:
        self.name, self.plan = name, plan
        self.test: UnitTest | None = None
        self.worker = Worker(plan, attended=attended)
        self._settings, self._store, self._target = settings, store, replace(target, bench=settings.slots[name])
        self.evidence = settings.evidence.for_store(store.database.file)
        self._lid, self._then = lid, then
        self._setup = Setup(serial="", product=plan.product, variant=plan.variant, station=settings.name, slot=name)
        self.check = SelfCheck(settings, store, self._setup, lambda: self.worker.label)
        self._thread: threading.Thread | None = None
        self._closing = False

    @property
    def setup(self) -> Setup:
        """What all the tests of this slot have in common."""
        return replace(self._setup, plan=self.worker.label)

    @property
    def busy(self) -> bool:
        return self.test is not None and not self.test.over.is_set()

    def start(
        self,
        serial: str,
        operator: str = "",
        lot: str = "",
        earlier: int = 0,
        *,
        last: bool = False,
        approvals: Iterable[Approval] = (),
        unverified: Iterable[str] = (),
    ) -> UnitTest:
        """Test in the background. Call `worker.prepare` before the first. After the `last`, nothing is prepared."""
        if self._closing:
            raise BenchError("the station is shutting down")
        self._closing = last
        setup = replace(self.setup, serial=serial, operator=operator, lot=lot, kind=self.check.kind_of(serial))
        progress = StepProgress({name: Step(name) for name in self.worker.steps})
        self.test = UnitTest(setup, progress, earlier, tuple(approvals), tuple(unverified), self._lid is not None)
        self._thread = threading.Thread(target=self._work, args=(self.test, self._thread), name=f"slot {self.name}")
        self._thread.start()
        return self.test

    def stop(self, why: str) -> None:
        if self.test and self.busy:
            self.worker.stop(self.test.progress, why)
            self.test.stopping.set()

    def answer(self, yes: bool) -> bool:
        return self.test is not None and self.worker.answer(self.test.progress, yes)

    def finish_up(self) -> None:
        """Take no more units, and stop any that is under test."""
        self._closing = True
        self.stop("the rig was told to stop")

    def close(self) -> None:
        """Return once the unit is switched off and recorded."""
        self.finish_up()
        if self._thread:
            self._thread.join()
        self.worker.close()

    def _work(self, test: UnitTest, before: threading.Thread | None) -> None:
        try:
            if before:
                before.join()
            self._await_lid(test)
            if not test.called_off:
                record = self._test(test)
                self.check.note(record)
                test.record, test.evidence = record, self.evidence.find(record.id)
                self._then(record)
        except Exception as error:
            _log.warning("%s has no verdict: %s", test.setup.serial, error, exc_info=not isinstance(error, RigError))
            test.problem = str(error) or repr(error)
        finally:
            test.over.set()
        try:
            if not self._closing:
                self.worker.prepare()
        except RigError as error:  # the next test tries again, and records it
            _log.warning("slot %s is not ready: %s", self.name, error)

    def _await_lid(self, test: UnitTest) -> None:
        try:
            test.called_off = self._lid is not None and not self._lid(test.stopping.wait)
        except BenchError as error:  # a lid that cannot be read is recorded like any other trouble of the bench
            self.worker.stop(test.progress, str(error), Outcome.ERROR)
        test.awaits_lid = test.called_off

    def _test(self, test: UnitTest) -> Record:
        progress, serial = test.progress, test.setup.serial
        faults = (*self._target.faults, *self._settings.faults_of(serial))
        target = replace(self._target, faults=faults, seed=self._target.seed ^ zlib.crc32(serial.encode()))
        target = replace(target, retest=len(self._store.history(serial)))
        with self._store.begin(test.setup, progress.steps, test.approvals) as run:
            try:
                self.worker.test(progress, serial, vars(target), {"folder": vars(self.evidence), "record": run.id})
            except RigError as error:
                progress.trouble = str(error)
            steps = list(progress.steps.values())
            instruments, uncalibrated = calibrated(self._settings, progress.instruments)
            waived = [f"{step.name} (waived by the plan)" for step in self.plan.steps.values() if step.waived]
            skipped = [f"{s.name} ({s.tries[-1].message})" for s in steps if s.tries and s.outcome is Outcome.NOT_RUN]
            troubles = [progress.trouble, uncalibrated]
            if all(step.outcome is Outcome.PASS and step.tries[-1].only_acted for step in steps):
                troubles.append("no step of the plan checked anything")
            if skipped and outcome_of(steps) is Outcome.ERROR:
                troubles.append(f"not run: {', '.join(skipped)}")
            return run.finish(
                steps,
                firmware=progress.firmware,
                instruments=instruments,
                unsensed=[*waived, *skipped, *progress.unsensed, *test.unverified],
                trace=progress.trace,
                trouble="; ".join(filter(None, troubles)),
                aborted=progress.aborted,
            )
