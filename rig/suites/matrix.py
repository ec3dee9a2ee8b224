"""Every case of the product. `rig matrix` runs this, and so does `pytest --pyargs rig.suites.matrix`."""

import pytest

from rig.core.errors import BenchError
from rig.harness.product import Case
from rig.harness.stand import Stand
from rig.plugin.running import runner


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    running = runner(metafunc.config)
    cases = running.product.cases()
    if (chosen := running.job.parameters.get("cases")) is not None:
        wanted = set(chosen)
        cases = [case for case in cases if case.id in wanted]
    marked = [pytest.param(case, id=case.id, marks=pytest.mark.rig_case(case, again=_picks(case))) for case in cases]
    metafunc.parametrize("case", marked)


def test_matrix(stand: Stand, case: Case) -> None:
    stand.play(case)
    if case.configuration and not any(session.oracle.games for session in stand.sessions):
        raise BenchError("the player stopped before a game had been judged to its end")
    if not stand.checks:
        raise BenchError("the case ran, but checked nothing")


def _picks(case: Case) -> list[str]:
    """The flags of `rig matrix` that run this case alone."""
    if case.configuration is None:
        return ["--case", case.id]
    return [word for option, value in case.configuration.settings.items() for word in (f"--{option}", value)]
