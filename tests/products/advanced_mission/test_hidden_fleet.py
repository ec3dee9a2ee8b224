from random import Random

import pytest

from rig.engine.fleets import occupied, random_fleet
from rig.products.advanced_mission.chart import Chart
from rig.products.advanced_mission.manual import Manual
from rig.products.advanced_mission.orders import APACHE, EXOCET, SONAR, SURVEY, TOMAHAWK, TORPEDO

GRID = Manual().grid


def cells(names):
    return tuple(map(GRID.cell, names.split()))


def hit(chart, names, sunk=None):
    *first, final = cells(names)
    for cell in first:
        chart = chart.hit(cell, None)
    return chart.hit(final, sunk)


@pytest.mark.parametrize("seed", range(12))
def test_true_answers_are_always_explained(seed):
    random, chart = Random(seed), Chart(GRID)
    fleet = random_fleet(GRID, random)
    for cell in random.sample(GRID.cells, len(GRID.cells)):
        live = occupied(fleet) - chart.struck
        if (area := SONAR.cover(GRID, cell)) and random.random() < 0.4:
            chart = chart.contact(area) if live.intersection(area) else chart.clear(area)
        sunk = next((ship.name for ship in fleet if ship.cells & live == {cell}), None)
        chart = (chart.hit(cell, sunk) if cell in live else chart.clear([cell])).explained()
        assert chart
    assert frozenset().union(*chart.example.values()) == occupied(fleet)


@pytest.mark.parametrize("seed", range(12))
def test_an_example_that_is_kept_or_mended_excuses_no_lie(seed):
    random, chart = Random(seed), Chart(GRID).explained()
    for cell in random.sample(GRID.cells[:70], 70):
        afloat = [name for name in GRID.names if name not in [wreck[0] for wreck in chart.wrecks]]
        sunk = random.choice([None, None, *afloat[-1:]])
        told = chart.hit(cell, sunk) if random.random() < 0.3 else chart.clear([cell])
        if (explained := told.explained()) is None:
            assert told.find_fleet() is None
        else:
            chart = explained
            assert chart.example is None or chart.find_fleet(fixed=chart.example) == chart.example


@pytest.mark.parametrize(
    "chart",
    [
        hit(Chart(GRID).clear(cells("A2 B1")), "A1"),
        hit(Chart(GRID), "A1 A2", "destroyer"),
        hit(Chart(GRID), "A1 C1", "patrol_boat"),
        hit(Chart(GRID).clear(cells("A3 B1 B2")), "A1 A2"),
        hit(Chart(GRID), "A1 B3 C5 D7 E9 F11"),
        Chart(GRID).contact(SONAR.cover(GRID, GRID.cell("E5"))).clear(SONAR.cover(GRID, GRID.cell("E5"))),
        Chart(GRID).clear(cell for cell in GRID.cells if (cell.row + cell.column) % 5 == 0),
    ],
    ids=["walled in", "sunk too soon", "sunk with a gap", "never sunk", "six ships", "false contact", "no room"],
)
def test_answers_that_no_fleet_explains(chart):
    assert chart.explained() is None


def test_touching_ships_stay_open_to_each_reading():
    row = hit(Chart(GRID), "A1 A2 A3 A4 A5")
    assert hit(row, "A6", "destroyer").explained()
    assert hit(row, "A6", "carrier").explained()


def test_a_blast_that_names_no_cell_may_sink_only_what_it_covers():
    area = TOMAHAWK.cover(GRID, GRID.cell("B2"))
    blast = Chart(GRID).contact(area)
    assert blast.strike(area, ["destroyer", "patrol_boat"]).explained()
    assert blast.strike(area, ["battleship"]).explained() is None


def test_the_patterns_are_the_manuals():
    centre = GRID.cell("B2")
    assert EXOCET.cover(GRID, centre, 1) == cells("A1 A3 B2 C1 C3")
    assert EXOCET.cover(GRID, centre, 2) == cells("A2 B1 B2 B3 C2")
    assert TOMAHAWK.cover(GRID, centre) == SONAR.cover(GRID, centre) == cells("A1 A2 A3 B1 B2 B3 C1 C2 C3")
    assert (APACHE.cover(GRID, centre, 1), APACHE.cover(GRID, centre, 2)) == (cells("B1 B2 B3"), cells("A2 B2 C2"))
    assert (SURVEY.cover(GRID, centre, 1), SURVEY.cover(GRID, centre, 2)) == (
        cells("A1 A3 C1 C3"),
        cells("A2 B1 B3 C2"),
    )
    assert TORPEDO.cover(GRID, GRID.cell("J2"), 1) == cells("J2 I2 H2 G2 F2 E2 D2 C2 B2 A2")
    assert [len(order.targets(GRID, n)) for order in (EXOCET, APACHE, TORPEDO) for n in (1, 2)] == [
        96,
        96,
        120,
        112,
        28,
        20,
    ]
