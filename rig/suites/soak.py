"""One round of the product's soak. `rig soak` runs this, and so does `pytest --pyargs rig.suites.soak`."""

from dataclasses import replace
from pathlib import Path
from time import time

import pytest

from rig.core.errors import BenchError, UnsupportedError
from rig.harness.stand import Stand
from rig.plugin.running import runner
from rig.soak import Soak, SoakCase
from rig.soak.rounds import OUT_OF_TIME
from rig.soak.shrinking import Shrinker


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    running = runner(metafunc.config)
    chosen = running.job.parameters.get("cases")
    cases = [case for case in running.product.soak() if (not case.long if chosen is None else case.id in chosen)]
    metafunc.parametrize("case", [pytest.param(case, id=case.id, marks=_marker(case)) for case in cases])


@pytest.fixture(scope="session")
def shrinker(pytestconfig: pytest.Config) -> Shrinker | None:
    out = runner(pytestconfig).job.out
    return Shrinker(Path(out)) if out else None


def test_soak(stand: Stand, case: SoakCase, shrinker: Shrinker | None, pytestconfig: pytest.Config) -> None:
    if time() > runner(pytestconfig).job.parameters.get("until", float("inf")):
        raise UnsupportedError(OUT_OF_TIME)
    soak = Soak(stand)
    try:
        stand.play(replace(case.as_case(), play=lambda _: case.play(soak)))
    except Exception:
        if shrinker:
            shrinker.keep(soak, case.id)
        raise
    if not stand.checks:
        raise BenchError("the case ran, but checked nothing")


def _marker(case: SoakCase) -> pytest.MarkDecorator:
    return pytest.mark.rig_case(case.as_case(), again=["--case", case.id])
