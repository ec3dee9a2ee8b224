import json
import math
from datetime import timedelta

import pytest

from rig.cli import main
from rig.core.errors import InputError
from rig.factory.records.gage import gage_study
from rig.factory.records.results import Failure, Limits, Measurement, Step, Try
from rig.factory.records.selection import EVERYTHING, Selection
from rig.factory.records.series import recent_series, series, stored_gage_study
from rig.factory.records.yields import Yield, cycle_time, facet_values, faults_by_key, pareto, yield_report
from tests.support.sample_line import START, fill, made_record

GOOD, BROKEN = Step("leds", (Try("PASS"),)), Step("power", (Try("ERROR"),))


def bad(*keys, part="LED"):
    return Step("leds", (Try("PASS", failures=tuple(Failure(part, "dark", key) for key in keys)),))


def read(*values, name="current", unit="A", high=1):
    return Step(name, tuple(Try("PASS", (Measurement(name, value, unit, Limits(high=high)),)) for value in values))


def test_yield_follows_units_and_ignores_the_bench(store):
    fill(
        store,
        [
            made_record("MENDED", [GOOD], 70, lot="rework", station="B"),  # forwarded before its first test was
            made_record("MENDED", [bad("C7", "C8")], 0, lot="a"),
            made_record("MENDED", [bad("C7")], 1, lot="a"),
            made_record("UNLUCKY", [bad("A1"), BROKEN], 2, lot="a"),
            made_record("UNLUCKY", [GOOD], 3, lot="a", seconds=50.0),
            made_record("RETURNED", [GOOD], 59.99, lot="a"),
            made_record("RETURNED", [bad("", part="speaker")], 61, lot="a"),
            made_record("SCRAP", [bad("C7")], 62, lot="b"),
            made_record("SCRAP", [GOOD], 63, lot="b", outcome="ABORTED"),
            made_record("REFERENCE", [bad("B2")], 64, kind="known-bad"),
        ],
    )
    report = yield_report(store, EVERYTHING)
    assert report.overall == Yield(units=4, passed_first=2, passed_finally=2)
    assert report.tests == {"PASS": 3, "FAIL": 4, "ERROR": 1, "ABORTED": 1}
    assert report.trend == {START: Yield(3, 2, 2), START + timedelta(hours=1): Yield(1, 0, 0)}
    assert report.by["lot"] == {"a": Yield(3, 2, 2), "b": Yield(1, 0, 0)}
    assert yield_report(store, Selection(lot="rework")).overall.first_pass is None  # a retest is no first pass
    assert list(pareto(store, EVERYTHING).items()) == [("LED", 2), ("speaker", 1)]
    assert faults_by_key(store, EVERYTHING) == {"oceanbattle": {"C7": 2, "C8": 1}}
    assert pareto(store, Selection(until=START + timedelta(hours=1))) == {"LED": 1}
    assert cycle_time(store, EVERYTHING)[1:] == (20, 50)
    assert facet_values(store)["lot"] == ["a", "b", "rework"]


def test_a_series_takes_the_first_valid_reading_wherever_it_is_stored(store):
    fill(
        store,
        [
            made_record("A", [read(0.25)], 1),
            made_record("B", [read(5, name="volts", high=9), read(math.nan, 2, 0.5)], 0),  # the clock was set back
            made_record("C", [read(0.75, high=3)], 2),
            made_record("D", [read(0.1), BROKEN], 3),
            made_record("E", [read(9.9e37, "overload"), bad("C7")], 4, outcome="FAIL"),
        ],
    )
    found = series(store, EVERYTHING, "current")
    assert (found.values, found.serials, found.unit) == ([0.25, 2, 0.75], ["A", "B", "C"], "A")
    assert (found.low, found.high, found.limits_changed, found.outside) == (None, 3, True, 1)
    assert found.capability().cpk == pytest.approx((3 - 1) / (3 * 1.5 / 1.128))
    assert recent_series(store, EVERYTHING, 10)[0] == found
    assert [each.values for each in recent_series(store, EVERYTHING, 2)] == [[0.75]]
    with pytest.raises(InputError, match='did you mean "current"'):
        series(store, EVERYTHING, "curent")


def test_readings_that_are_not_comparable_are_never_pooled(local):
    fill(local, [made_record("A", [read(0.2)]), made_record("B", [read(200, unit="mA")])])
    fill(local, [made_record("C", [read(0.7)], product="other")])
    with pytest.raises(InputError, match="differ in unit"):
        series(local, EVERYTHING, "current")
    with pytest.raises(InputError, match="differ in product"):
        series(local, EVERYTHING, "current", "A")
    assert series(local, Selection(product="other"), "current").values == [0.7]


def test_a_gage_study_of_stored_records(store):
    taken = [(f"P{n % 3}", f"S{n % 2}", n % 3 + n * n % 7 / 50) for n in range(12)]
    fill(store, [made_record(part, [read(value)], station=who, slot="1") for part, who, value in taken])
    for by in ("station", "slot"):
        assert stored_gage_study(store, EVERYTHING, "current", by=by) == gage_study(taken)
    assert stored_gage_study(store, EVERYTHING, "current").operators == 1


def test_rig_stats_reads_stored_records(local, capsys):
    taken = [(f"P{n % 3}", f"S{n % 2}", n % 3 + n * n % 7 / 50) for n in range(12)]
    fill(local, [made_record(part, [read(value, high=9)], station=who, lot="a") for part, who, value in taken])
    fill(local, [made_record("OTHER", [read(7)], lot="b")])
    stored = ["--measurement", "current", "--db", local.database.name, "--lot", "a", "--json"]
    assert [main(["stats", "capability", *stored]), main(["stats", "gage", "--by", "station", *stored])] == [0, 0]
    process, gage = map(json.loads, capsys.readouterr().out.splitlines())
    assert (process["n"], process["usl"], gage["percent_grr"]) == (12, 9, gage_study(taken).percent_grr)
    assert [main(["stats", "gage"]), main(["stats", "gage", "study.csv", "--lot", "a"])] == [2, 2]


def test_a_lot_is_found_as_it_was_typed_at_the_station(local):
    fill(local, [made_record("A", [GOOD], lot="STUDY-1"), made_record("B", [GOOD], lot="STUDY-2")])
    assert [each.serial for each in local.summaries(Selection.parse({"lot": "study-1"}))] == ["A"]
