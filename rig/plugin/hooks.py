"""The plugin's options and hooks. PYTEST_DONT_REWRITE"""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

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
        from rig.plugin.recorder import Recorder
        from rig.plugin.running import runner

        if runner(config).job.out:
            config.pluginmanager.register(Recorder(runner(config)), "rig-recorder")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in (".yaml", ".yml"):
        return None
    from rig.plugin.scenarios import collect

    return collect(file_path, parent)


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Here, and not in the runner, since a test can be the first to ask for a stand while it is being called."""
    yield
    running: Any = item.config.pluginmanager.get_plugin("rig-runner")
    if running:
        running.finish(item)


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, str] | None:
    """FAILED is the unit and ERROR is the bench, whichever phase it came in."""
    return _SHOWN.get(getattr(report, "rig_outcome", "")) if report.failed else None
