from datetime import timedelta

import pytest

from rig.core.errors import InputError
from rig.factory.records.history import UnitHistory, log_repair
from rig.factory.records.record import Setup
from rig.factory.records.results import Step, Try
from rig.factory.records.selection import EVERYTHING, Selection
from rig.factory.records.yields import Yield, repair_pareto, yield_report
from tests.support.sample_line import START, fill, made_record


def ran(outcome, minute, station="A", serial="U1", **facts):
    return made_record(serial, [Step("all", (Try(outcome),))], minute, station=station, **facts)


def certified(store):
    history = UnitHistory.read(store, "U1")
    return [each.id for each in history.tests if not history.objection(each)]


@pytest.mark.parametrize("second_station", ["A", "B"])
def test_a_failure_after_the_clock_was_set_back_is_still_the_latest(store, monkeypatch, second_station):
    for station, outcome, days in (("A", "PASS", 0), (second_station, "FAIL", -400)):
        clock = type("Clock", (), {"now": lambda zone, days=days: START + timedelta(days)})
        monkeypatch.setattr("rig.factory.records.store.datetime", clock)
        store.begin(Setup(serial="U1", product="p", station=station)).finish([Step("all", (Try(outcome),))])
    assert [each.outcome for each in store.history("U1")] == ["PASS", "FAIL"]
    assert (certified(store), store.latest()[0].outcome) == ([], "FAIL")
    assert yield_report(store, EVERYTHING).overall == Yield(1, passed_first=1, passed_finally=0)


@pytest.mark.parametrize(
    ("arrivals", "certificate"),
    [
        ([("PASS", 9, "A"), ("FAIL", 1, "A")], None),  # its clock was set back
        ([("FAIL", 9, "A"), ("PASS", 1, "A")], 1),
        ([("FAIL", 9, "B"), ("PASS", 1, "A")], None),  # A was cut off, and forwards late
        ([("PASS", 9, "B"), ("FAIL", 1, "A")], None),  # that, or A's clock is slow: nobody can tell
        ([("FAIL", 1, "A"), ("PASS", 9, "B")], 1),
        ([("PASS", 1, "A"), ("ABORTED", 2, "A"), ("ERROR", 3, "B")], 0),
    ],
)
def test_which_forwarded_test_earns_the_certificate(local, arrivals, certificate):
    fill(local, tests := [ran(*each) for each in arrivals])
    assert certified(local) == ([] if certificate is None else [tests[certificate].id])


def test_a_repair_takes_its_place_and_needs_a_new_test(store):
    fill(store, [ran("FAIL", 0, lot="A"), ran("FAIL", 1, serial="U2", lot="B")])
    for serial, code in (("u1", "Reflow"), ("U1", "REFLOW"), ("U2", "reflow"), ("U2", "LED")):
        log_repair(store, serial, code, "")
    fill(store, [passed := ran("PASS", 2)])
    assert certified(store) == [passed.id]
    timeline = UnitHistory.read(store, "U1").timeline()
    assert [getattr(each, "code", None) or each.outcome for each in timeline] == ["FAIL", "Reflow", "REFLOW", "PASS"]
    assert list(repair_pareto(store, EVERYTHING).items()) == [("Reflow", 2), ("LED", 1)]
    assert repair_pareto(store, Selection(lot="A")) == {"Reflow": 1}
    log_repair(store, "U1", "CASE", "")
    assert certified(store) == []


@pytest.mark.parametrize(
    ("serial", "code", "note"), [("U9", "X", ""), ("U1", " ", ""), ("U1", "X\x1b", ""), ("U1", "X", "x" * 2001)]
)
def test_a_bad_repair_is_not_logged(local, serial, code, note):
    fill(local, [ran("FAIL", 0)])
    with pytest.raises(InputError):
        log_repair(local, serial, code, note)
    assert local.journal.latest() == []
