import json

import pytest

from rig.cli import main
from rig.factory.records.record import Setup
from rig.factory.records.results import Limits, Measurement, Outcome, Step, Try
from rig.factory.records.store import Store


def study(tmp_path, capsys, values, *flags, slots="A"):
    with Store(tmp_path / "line.db") as store:
        for number, value in enumerate(values):
            readings = (Measurement("level", value, "%", Limits(20, 60)), Measurement("faults", 0, "", Limits(high=0)))
            setup = Setup(serial=f"SN{number}", product="oceanbattle", slot=slots[number % len(slots)])
            with store.begin(setup) as run:
                run.finish([Step("lights", (Try(Outcome.PASS, readings),))])
    status = main(["stats", "fixture", "--db", str(tmp_path / "line.db"), "--json", *flags])
    printed = capsys.readouterr()
    return status, json.loads(printed.out or "null"), printed.err


@pytest.mark.parametrize(
    ("values", "status", "fit"),
    [
        ([38, 40, 42, 39, 41], 0, "fits"),
        ([33, 40, 47, 37, 43], 1, "unsure"),
        ([33, 40, 47, 37, 43] * 8, 0, "fits"),
        ([22, 24, 26, 21, 27], 1, "does not fit"),
        ([40] * 30 + [61], 1, "does not fit"),
    ],
)
def test_the_spread_of_good_units_is_held_against_the_limits(tmp_path, capsys, values, status, fit):
    found = study(tmp_path, capsys, values)
    assert (found[0], found[1]["fit"], found[1]["units"]) == (status, fit, len(values))
    assert found[1]["readings"]["faults"]["fit"] == "fits"
    assert len(found[1]["not_passed"]) == values.count(61)


def test_the_figures(tmp_path, capsys):
    level = study(tmp_path, capsys, [38, 40, 42])[1]["readings"]["level"]
    assert [level[name] for name in ("mean", "sigma", "ppk", "least_ppk")] == pytest.approx(
        [40, 2, 3.333, 1.183], 0.001
    )


def test_too_few_units_are_refused(tmp_path, capsys):
    status, _, said = study(tmp_path, capsys, [40, 41])
    assert status == 2
    assert "at least 3 good units" in said


def test_a_study_is_of_one_slot(tmp_path, capsys):
    assert study(tmp_path, capsys, [40, 22, 41, 30, 39, 50], slots="AB")[0] == 2
    assert [study(tmp_path, capsys, [], "--slot", slot)[0] for slot in "aB"] == [0, 1]
