"""Gives each test what its fixtures ask for, and has pytest report it as the rig judges it."""

import json
import warnings
from collections.abc import Generator, Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import cast

import pytest

from rig.bench.memory import UnitMemory
from rig.core.bench import Bench
from rig.core.errors import BenchError, RigError
from rig.core.findings import UnitFailure
from rig.core.results import Result
from rig.core.signals import always
from rig.drivers.driver import Driver, Site
from rig.drivers.port import Port, PortLostError
from rig.files.typed import typed
from rig.files.words import command_line
from rig.firmware.build import building_once
from rig.harness.conclusion import Ending, ending
from rig.harness.job import Job
from rig.harness.product import Product
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.plugin.blame import blame
from rig.plugin.games import STAND
from rig.plugin.isolation import SUITES
from rig.plugin.measure import Measure
from rig.plugin.operator import Operator
from rig.plugin.unit import Unit

RUNNER = "rig-runner"
_TOUCHING = {"stand", "bench"}  # a test with one of these fixtures is reported as the rig judges it
ENDING = pytest.StashKey[Ending]()


def runner(config: pytest.Config) -> "Runner":
    """The working part of the plugin, with this process's `job` and `product`. The first call brings it in."""
    if not config.pluginmanager.has_plugin(RUNNER):
        config.pluginmanager.register(Runner(config, _job(config)), RUNNER)
    return cast(Runner, config.pluginmanager.get_plugin(RUNNER))


class Runner:
    """One for each process. The bench is opened when first needed, and again after any trouble but a lost port."""

    inspecting = False  # whether the sensors are left to the factory's inspection
    memory: UnitMemory  # console 1's, while the bench is open

    def __init__(self, config: pytest.Config, job: Job) -> None:
        self.config, self.job = config, job
        self.operator, self.unit = Operator(), Unit()
        self._bench: Bench | None = None
        self._measuring: Measure | None = None
        self.no_bench: RigError | None = None
        self._closing = ExitStack()
        config.add_cleanup(self._closing.close)

    @property
    def launched(self) -> bool:
        """Whether a rig command started this pytest, to run a suite."""
        return bool(self.config.option.rig_job)

    @cached_property
    def product(self) -> Product:
        with chdir(self.config.invocation_params.dir):  # options name paths from there, wherever a test has gone
            product = self.job.target.load_product()
        for warning in () if self.launched else product.warnings:
            warnings.warn(warning, pytest.PytestWarning, stacklevel=1)
        return product

    def bench(self) -> Bench:
        if self.no_bench:
            raise self.no_bench.with_traceback(None)
        if self._bench is None:
            try:
                with chdir(self.config.invocation_params.dir), building_once():
                    if workers := getattr(self.config, "workerinput", {}).get("workercount"):
                        self.job.target.prepare(self.product, workers)
                    self._bench = self.job.target.open_bench(
                        self.product, inspecting=self.inspecting, first_port=self.first_port
                    )
                self._closing.enter_context(always(self._bench.close))
            except RigError as error:
                self.no_bench = error
                raise
        return self._bench

    def first_port(self, driver: Driver, site: Site, name: str) -> Port:
        port = driver.port(site, name)
        self.memory = UnitMemory(port)
        return port

    def close_bench(self) -> None:
        self._bench = None
        self._closing.close()

    def stand(self, item: pytest.Item) -> Stand:
        with chdir(self.config.invocation_params.dir):
            stand = self.job.target.stand(self.product, self.bench(), self.planned(item).id, brief=self.job.brief)
        item.stash[STAND] = stand
        return stand

    @contextmanager
    def measuring(self) -> Iterator[Measure]:
        measure = self._measuring = Measure()
        yield measure
        self._measuring = None
        measure.raise_if_bad()  # for what a fixture measured after the test's own end

    def planned(self, item: pytest.Item) -> Result:
        within = item.nodeid.partition("::")[2]
        planned = Result(f"{item.path.name}::{within}", item.name)  # the id seeds the test, so no root folder is in it
        if marker := item.get_closest_marker("rig_case"):
            [case] = marker.args
            planned = self.job.planned(case, marker.kwargs.get("again", ()), marker.kwargs.get("covers", ()))
        if self.launched:
            return planned
        flags = ["=".join(flag) for flag in self.job.target.flags("--rig-")]
        here = self.config.invocation_params.dir
        path = item.path.relative_to(here) if item.path.is_relative_to(here) else item.path
        test = [f"{path}::{within}"]
        if item.path.is_relative_to(SUITES):  # whose path is that of one installation
            test = ["--pyargs", f"rig.suites.{item.path.stem}::{within}"]
        return replace(planned, again=command_line(["pytest", *test, *flags]))

    def finish(self, item: pytest.Item) -> None:
        """The test's own code has returned. It has passed if all that it did holds to the end."""
        if stand := item.stash.get(STAND, None):
            stand.finish()
        if self._measuring:
            self._measuring.raise_if_bad()
        if ENDING not in item.stash or item.stash[ENDING].outcome == "skipped":  # as a subtest may have been
            item.stash[ENDING] = ending(stand, None)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        stand, error = item.stash.get(STAND, None), call.excinfo.value if call.excinfo else None
        ours = stand is not None or self._measuring is not None or not _TOUCHING.isdisjoint(_fixtures(item))
        if error is None or not (ours or self.job.out):
            return report
        planned, earlier = self.planned(item), item.stash.get(ENDING, None)
        end = blame(None if earlier and earlier.finding else stand, error, call.when, planned.title)
        if earlier is None or earlier.outcome in ("passed", "skipped"):
            by_assertion = end.outcome == "failed" and not end.finding
            item.stash[ENDING] = end._replace(message=end.message + _place(item, call)) if by_assertion else end
        if ours:
            _show(report, item, call, end, planned.again)
        if end.outcome == "error" and isinstance(error, BenchError):
            if isinstance(error, PortLostError):
                self.no_bench = error
            with suppress(RigError):  # the trouble that came first is the one to report
                self.close_bench()
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        try:
            return (yield)
        finally:
            if STAND in item.stash:  # pytest keeps every item, and a stand holds every event
                del item.stash[STAND]


def _job(config: pytest.Config) -> Job:
    option = config.option
    if option.rig_job:
        return typed(json.loads(Path(option.rig_job).read_bytes()), Job)
    names = ("product", "profile", "requirements", "bench", "firmware", "seed")
    given = {name: getattr(option, f"rig_{name}") for name in names}
    target = Target(
        **{name: value for name, value in given.items() if value is not None},
        faults=tuple(option.rig_fault or ()),
        clips=tuple(option.rig_clip or ()),
        manual_only=option.rig_manual_only,
    )
    out = str(config.invocation_params.dir / option.rig_out) if option.rig_out and not option.collectonly else None
    return Job("pytest", target, out, all_traces=option.rig_trace)


def _fixtures(item: pytest.Item) -> list[str]:
    return getattr(item, "fixturenames", [])


def _show(report: pytest.TestReport, item: pytest.Item, call: pytest.CallInfo[None], end: Ending, again: str) -> None:
    """Have pytest say what the rig says. A traceback stays only where it tells more than the message."""
    assert call.excinfo
    if end.outcome == "skipped":
        if not report.skipped and not isinstance(call.excinfo.value, pytest.xfail.Exception):
            report.outcome, report.longrepr = "skipped", (str(item.path), (item.location[1] or 0) + 1, end.message)
        return
    report.outcome = "failed"
    report.__dict__["rig_outcome"] = end.outcome
    if end.finding or isinstance(call.excinfo.value, RigError | UnitFailure):
        report.longrepr = f"{end.message}{_place(item, call)}\n  again:    {again}"
    elif hasattr(report.longrepr, "addsection"):
        report.longrepr.addsection("again", again)  # type: ignore[union-attr]


def _place(item: pytest.Item, call: pytest.CallInfo[None]) -> str:
    """The line of the test's own file at which it stopped."""
    lines = [entry.lineno + 1 for entry in (call.excinfo.traceback if call.excinfo else ()) if entry.path == item.path]
    return f"\n  at        {item.location[0]}:{lines[-1]}" if lines else ""
