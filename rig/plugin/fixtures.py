"""Every fixture of the rig. docs/pytest.md and docs/acceptance.md describe them. PYTEST_DONT_REWRITE"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import pytest

if TYPE_CHECKING:
    from collections.abc import Iterator

    from rig.core.bench import Bench
    from rig.harness.product import Product
    from rig.harness.stand import Stand
    from rig.plugin.measure import Measure
    from rig.plugin.operator import Operator
    from rig.plugin.provision import Provision
    from rig.plugin.running import Runner
    from rig.plugin.unit import Unit


def _runner(config: pytest.Config) -> Runner:
    from rig.plugin.running import runner

    return runner(config)


def _life_of_bench(fixture_name: str, config: pytest.Config) -> Literal["session", "function"]:
    """A factory test has one bench from start to end. Any other run opens it afresh after trouble."""
    return "session" if getattr(config.pluginmanager.get_plugin("rig-runner"), "inspecting", False) else "function"


@pytest.fixture(scope="session")
def product(pytestconfig: pytest.Config) -> Product:
    """The product under test."""
    return _runner(pytestconfig).product


@pytest.fixture(scope=_life_of_bench)
def bench(pytestconfig: pytest.Config) -> Bench:
    """The open bench, with no judge. In a factory step, console 1 is the unit and any other is a known-good one."""
    return _runner(pytestconfig).bench()


@pytest.fixture
def stand(request: pytest.FixtureRequest) -> Stand:
    """The product on its bench. Its sessions are judged to their end before the test can pass."""
    return _runner(request.config).stand(request.node)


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
def measure(request: pytest.FixtureRequest) -> Iterator[Measure]:
    """Takes named readings. One that is out of its limits fails the test."""
    with _runner(request.config).measuring() as taking:
        yield taking


@pytest.fixture(scope="session")
def operator(pytestconfig: pytest.Config) -> Operator:
    """The person at the station. Outside a station there is nobody."""
    return _runner(pytestconfig).operator


@pytest.fixture(scope="session")
def unit(pytestconfig: pytest.Config) -> Unit:
    """The unit of a factory test, as it was scanned."""
    return _runner(pytestconfig).unit


@pytest.fixture
def provision(pytestconfig: pytest.Config, bench: Bench, measure: Measure) -> Provision:
    """Writes values into console 1 and reads them back, and sends it a maker's own commands."""
    from rig.plugin.provision import Provision

    return Provision(_runner(pytestconfig).memory, measure)
