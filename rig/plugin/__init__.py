"""The pytest plugin. Every pytest run loads it, so it imports only pytest until an option or a fixture is used.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from pathlib import Path

    from rig.factory.worker.fixtures import Measure, Operator
    from rig.harness.stand import Stand
    from rig.plugin.running import Runner

_RUNNER = "rig-runner"
_SHOWN = {"failed": ("failed", "F", "FAILED"), "error": ("error", "E", "ERROR")}


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("rig", "Battleship consoles").addoption
    add("--rig-product", metavar="NAME", help="the product under test (default: oceanbattle)")
    add("--rig-profile", metavar="FILE", help="its colours, texts and durations")
    add("--rig-manual-only", action="store_true", help="hold the unit to the manual alone, and check no ruling")
    add("--rig-bench", metavar="FILE|NAME", help="the bench (default: emulated)")
    add("--rig-firmware", metavar="DIR", help="build the emulated console from this copy of firmware-under-test")
    add("--rig-fault", metavar="KIND[:WHERE]", action="append", help="break the emulated unit; repeatable")
    add("--rig-clip", metavar="NAME=WAV", action="append", help="swap a sound clip; repeatable")
    add("--rig-seed", metavar="N", type=int, help="the same seed plays the same games (default: 0)")
    add("--rig-out", metavar="DIR", help="leave report.html, junit.xml, summary.json and traces here")
    add("--rig-trace", action="store_true", help="keep the traces of tests that pass, too")
    add("--rig-job", metavar="FILE", help="how a rig command hands over its run; not for use by hand")
    parser.addini("rig_scenarios", "folders whose YAML files are scenarios", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "rig(**settings): the game that the fixture duel or solo starts, as board=8")
    config.addinivalue_line("markers", "rig_case(case, again, covers): the case that a test of a shipped suite plays")
    if config.option.rig_job or config.option.rig_out:
        runner(config)


def runner(config: pytest.Config) -> Runner:
    """The working part of the plugin, with this process's `job` and `product`. The first call brings it in."""
    if not config.pluginmanager.has_plugin(_RUNNER):
        from rig.plugin.running import Runner

        config.pluginmanager.register(Runner(config), _RUNNER)
    found: Any = config.pluginmanager.get_plugin(_RUNNER)
    return found  # type: ignore[no-any-return]


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in (".yaml", ".yml"):
        return None
    from rig.plugin.scenarios import collect

    return collect(file_path, parent)


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Here, and not in the runner, since a test can be the first to ask for a stand while it is being called."""
    yield
    if item.config.pluginmanager.has_plugin(_RUNNER):
        runner(item.config).finish(item)


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, str] | None:
    """FAILED is the unit and ERROR is the bench, whichever phase it came in."""
    return _SHOWN.get(getattr(report, "rig_outcome", "")) if report.failed else None


@pytest.fixture
def stand(request: pytest.FixtureRequest) -> Stand:
    """The product on its bench. Its sessions are judged to their end before the test can pass."""
    return runner(request.config).stand(request.node)


@pytest.fixture
def duel(request: pytest.FixtureRequest, stand: Stand) -> Any:
    """Two players at their first turn, set up as @pytest.mark.rig(...) says."""
    from rig.plugin.games import start_game

    return start_game(request.node, stand, players=2)


@pytest.fixture
def solo(request: pytest.FixtureRequest, stand: Stand) -> Any:
    """One player against the computer at the first turn, set up as @pytest.mark.rig(...) says."""
    from rig.plugin.games import start_game

    return start_game(request.node, stand, players=1)


@pytest.fixture
def measure() -> Iterator[Measure]:
    """Takes a factory step's readings. Outside a station, one that is out of its limits fails the test."""
    from rig.factory.worker.fixtures import standalone_measure

    yield from standalone_measure()


@pytest.fixture
def operator() -> Operator:
    """The person at the station. Outside a station there is nobody."""
    from rig.factory.worker.fixtures import standalone_operator

    return standalone_operator()
