"""The fixtures through which a factory step reaches the unit. The bench is opened for the first step that needs it."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pytest

from rig.core.bench import Bench
from rig.core.trace import Recording
from rig.factory.records.results import Outcome, outcome_of
from rig.factory.worker.plugin import Unit
from rig.files.typed import typed
from rig.harness.conclusion import Ending, ending, trace_bytes
from rig.harness.product import Product
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.plugin.games import STAND, start_game


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "rig(**settings): the game that the fixture duel or solo starts")


@pytest.fixture(scope="session")
def _target(unit: Unit) -> Target:
    return typed(unit.target, Target)


@pytest.fixture(scope="session")
def product(_target: Target) -> Product:
    return _target.load_product()


@pytest.fixture(scope="session")
def _played(unit: Unit, _target: Target, product: Product) -> Iterator[Stand]:
    """The open bench, on a stand that gathers every step's sessions for the record's trace."""
    with closing(_target.open_bench(product, inspecting=True)) as opened:
        unit.firmware = opened.info.builds[0]
        unit.instruments.append(("bench", opened.info.name + " (emulated)" * opened.info.emulated))
        stand = Stand(product, opened, _target.seed)
        yield stand
        if stand.sessions or unit.inspection:
            unit.trace = _trace(unit, stand)


@pytest.fixture(scope="session")
def bench(_played: Stand) -> Bench:
    """The unit is console 1. Any other is a known-good one, for the link."""
    return _played.bench


@pytest.fixture
def stand(request: pytest.FixtureRequest, _target: Target, _played: Stand) -> Iterator[Stand]:
    own = request.node.stash[STAND] = _target.stand(_played.product, _played.bench, request.node.name, brief=True)
    yield own
    del request.node.stash[STAND]
    _played.sessions += own.sessions


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_call(item: pytest.Item) -> Iterator[None]:
    """A session that has not been judged to its end has not passed."""
    yield
    if own := item.stash.get(STAND, None):
        own.finish()


@pytest.fixture
def duel(request: pytest.FixtureRequest, stand: Stand) -> Any:
    return start_game(request.node, stand, players=2)


@pytest.fixture
def solo(request: pytest.FixtureRequest, stand: Stand) -> Any:
    return start_game(request.node, stand, players=1)


def _trace(unit: Unit, stand: Stand) -> bytes:
    end, outcome = ending(stand, None), outcome_of(unit.steps)
    if not end.finding and outcome is not Outcome.PASS:
        reasons = [str(reason) for step in unit.steps for reason in (*step.failures, step.trouble) if reason]
        end = Ending("failed" if outcome is Outcome.FAIL else "error", "\n".join(reasons))
    who = tuple(f"console {number + 1}" for number in range(stand.bench.info.units))
    inspection = [Recording(0, who, last.time, True, unit.inspection, judged=False) for last in unit.inspection[-1:]]
    return trace_bytes(stand, end, unit.serial, inspection)
