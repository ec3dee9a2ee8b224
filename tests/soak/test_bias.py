from random import Random
from types import SimpleNamespace

import pytest

from rig.core.cells import Cell
from rig.core.findings import UnitFailure
from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.judging.clauses import Clause
from rig.soak import Soak, Tally
from rig.soak.case import FALSE_ALARM

CELLS = [Cell(row, column) for row in range(6) for column in range(6)]
SEARCH = Clause("SOLO-2", "it searches everywhere", "Playing solo")


def drawn(cells, draws, weights=None):
    tally = Tally(6, 6)
    for cell in Random(draws).choices(cells, weights, k=draws):
        tally.add([cell])
    return tally


@pytest.fixture
def soak():
    return Soak(Stand(load_product(), SimpleNamespace(now=0), 0))


def test_a_cell_that_is_never_used_fails_with_a_heat_map(soak):
    with pytest.raises(UnitFailure, match="3,000 shots never used F6"):
        drawn(CELLS[:-1], 3000).judge(soak, drawn(CELLS, 9000), SEARCH, "shots")
    assert soak.stand.heat_maps[0].counts[5][5] == 0


def test_too_few_draws_are_neither_a_failure_nor_a_check(soak):
    tally, fair = drawn(CELLS[:-1], 300), drawn(CELLS, 9000)
    tally.judge(soak, fair, SEARCH, "shots")
    assert tally.undecided(fair)
    assert (soak.stand.finding, soak.stand.checks, soak.stand.false_alarm) == (None, {}, FALSE_ALARM)


def test_mere_unevenness_is_only_noted(soak):
    drawn(CELLS, 3000, [4] * 6 + [1] * 30).judge(soak, drawn(CELLS, 9000), SEARCH, "shots")
    assert soak.stand.checks == {"SOLO-2": 1}
    assert "use row A" in soak.stand.notes[0]
