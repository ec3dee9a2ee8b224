"""Scenario files. `rig run` runs this, and `pytest --pyargs rig.suites.scenarios` runs the product's library."""

import pytest

from rig.harness.stand import Stand
from rig.plugin.running import runner
from rig.plugin.scenarios import marker
from rig.scenarios.script import Script, load_scripts


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    running = runner(metafunc.config)
    scripts = load_scripts(running.product, running.job.parameters.get("paths", ()))
    if (chosen := running.job.parameters.get("only")) is not None:
        scripts = [script for script in scripts if script.configuration_id in chosen]
    metafunc.parametrize("script", [pytest.param(each, id=each.id, marks=marker(each)) for each in scripts])


def test_scenario(stand: Stand, script: Script) -> None:
    stand.play(script)
