from dataclasses import replace

import pytest

from rig.core.errors import InputError
from rig.engine import Rules, all_fleets, make_fleet
from rig.engine.fleets import occupied, readings

SMALL = Rules(6, 6, [3, 2, 2], names=["Submarine", "Patrol Boat", "Torpedo Boat"])
APART = replace(SMALL, ships_can_touch=False)


@pytest.mark.parametrize(("rules", "count"), [(SMALL, 113_648), (APART, 34_016)])
def test_the_count_of_legal_layouts(rules, count):
    assert sum(1 for _ in all_fleets(rules)) == count


@pytest.mark.parametrize(
    ("submarine", "message"),
    [
        ("A1-B2", "not in a straight line"),
        (["A1", "A2", "A4"], "has a gap"),
        ("A1-A4", "more than its 3"),
        ("A1-A2", "fewer than its 3"),
        (["A1", "A2", "A3", "A3"], "twice"),
        ("A1-C1", "lies on another"),
        ("B3-B5", "touches another"),
        ("G1-G3", r'no cell "G1" on a 6×6 board \(rows A–F, columns 1–6\)'),
    ],
)
def test_an_illegal_ship_is_refused_with_its_fault(submarine, message):
    with pytest.raises(InputError, match=message):
        make_fleet(APART, [submarine, "C1-C2", "E1-F1"])


def test_ships_may_be_named_in_any_order_and_case():
    named = make_fleet(SMALL, {"torpedo boat": "f1-e1", "SUBMARINE": "A1 – A3", "Patrol Boat": ["C1", "C2"]})
    assert named == make_fleet(SMALL, ["A1-A3", "C1-C2", "E1-F1"])


def test_touching_ships_have_every_reading():
    cells = occupied(make_fleet(SMALL, ["A1-A3", "A4-A5", "F1-F2"]))
    assert set(readings(SMALL, cells)) == {fleet for fleet in all_fleets(SMALL) if occupied(fleet) == cells}
    assert len(list(readings(SMALL, cells))) == 4
    assert not list(readings(APART, cells))
