"""Scenario files. `rig run` runs this, and `pytest --pyargs rig.suites.scenarios` runs the product's library."""

import pytest

from rig.harness.stand import Stand
from rig.plugin.running import runner
from rig.plugin.scenarios import marker
from rig.scenarios.script import Script, load_scripts
from rig.scenarios.selection import ScenarioFilter


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    running = runner(metafunc.config)
    paths = running.job.parameters.get("paths", ())
    scripts = load_scripts(running.product, paths)
    if (chosen := running.job.parameters.get("cases")) is not None:
        scripts = ScenarioFilter(ids=chosen).among(scripts)
    metafunc.parametrize(
        "script", [pytest.param(each, id=each.id, marks=marker(each, in_library=not paths)) for each in scripts]
    )


def test_scenario(stand: Stand, script: Script) -> None:
    stand.play(script)
