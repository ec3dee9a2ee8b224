"""The plugin's options and hooks. PYTEST_DONT_REWRITE"""

import argparse
import os
import shlex
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

_SHOWN = {"failed": ("failed", "F", "FAILED"), "error": ("error", "E", "ERROR")}
_PARSED = pytest.StashKey[bool]()


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    add = parser.getgroup("rig", "Battleship consoles").addoption
    add("--rig-product", metavar="NAME", help="the product under test (default: oceanbattle)")
    add("--rig-profile", metavar="FILE", help="its colours, texts and durations")
    add("--rig-manual-only", action="store_true", help="hold the unit to the manual alone, and check no ruling")
    add("--rig-requirements", metavar="FILE", help="requirements of your own, beside the product's")
    add("--rig-bench", metavar="FILE|NAME", help="the bench (default: emulated)")
    add("--rig-firmware", metavar="DIR", help="build the emulated console from this copy of firmware-under-test")
    add("--rig-fault", metavar="KIND[:WHERE]", action="append", help="break the emulated unit; repeatable")
    add("--rig-clip", metavar="NAME=WAV", action="append", help="swap a sound clip; repeatable")
    add("--rig-seed", metavar="N", type=int, help="the same seed plays the same games (default: 0)")
    add("--rig-out", metavar="DIR", help="leave report.html, junit.xml, summary.json and traces here")
    add("--rig-trace", action="store_true", help="keep the traces of tests that pass, too")
    add("--rig-job", metavar="FILE", help="how a rig command hands over its run; not for use by hand")
    parser.addini("rig_scenarios", "folders whose YAML files are scenarios", type="paths")
    if config := pluginmanager.get_plugin("pytestconfig"):
        config.add_cleanup(lambda: _withdraw_unparsed(config))


def _withdraw_unparsed(config: pytest.Config) -> None:
    """If pytest has refused a value before it called any other hook, the words are read here as far as they can be."""
    if _PARSED in config.stash:
        return
    words = [*config.getini("addopts"), *shlex.split(os.environ.get("PYTEST_ADDOPTS", ""))]
    lenient = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    lenient.add_argument("--rig-out", nargs="?")
    lenient.add_argument("--collectonly", "--collect-only", "--co", action="store_true")
    lenient.add_argument("--help", "-h", action="store_true")
    with suppress(argparse.ArgumentError):
        _withdraw(config, lenient.parse_known_args([*words, *config.invocation_params.args])[0])


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """This comes before pytest refuses a flag or a conftest, either of which must not leave an old PASS behind."""
    early_config.stash[_PARSED] = True
    _withdraw(early_config, early_config.known_args_namespace)
    _refuse_empty(early_config.known_args_namespace)


def _withdraw(config: pytest.Config, options: argparse.Namespace) -> None:
    if options.rig_out and not (options.collectonly or options.help or "PYTEST_XDIST_WORKER" in os.environ):
        from rig.report.folder import withdraw

        withdraw(config.invocation_params.dir / options.rig_out)


def _refuse_empty(options: object) -> None:
    for name, given in vars(options).items():
        values = (given if isinstance(given, list) else [given]) if name.startswith("rig_") else []
        if any(isinstance(value, str) and not value.strip() for value in values):
            raise pytest.UsageError(f"the value of --{name.replace('_', '-')} is empty; is a variable unset?")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_PARSED] = True  # also if a conftest has loaded the plugin
    _refuse_empty(config.option)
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
