"""The rules of the line, and the station's checks of itself, as scans meet them."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from rig.core.errors import InputError
from rig.factory.records.selection import EVERYTHING
from rig.factory.records.yields import yield_report
from rig.factory.station import dispatcher as desk_module
from rig.factory.station.dispatcher import Dispatcher
from rig.factory.station.operator import look_at
from rig.factory.station.settings import References, Settings, read_settings

LINE = Settings(name="line", slots={"1": "emulated"})
KNOWN = References("GOLD", "BAD-REF", ("led c7",), timedelta(hours=8))


# A part of each thing that the operator may be told.
NOTICES = (
    *("not a unit’s serial", "not a code", "No test is waiting", "badge", "the lot first", "already failed"),
    *(
        "already passed",
        "no retests",
        "being tested",
        "busy",
        "which slot",
        "test the known-good",
        "test the known-bad",
    ),
    *("did not pass", "were not found", "bench errors", "calibration", "next slot is now"),
)


@pytest.fixture
def open_desk(plan_file, open_slots, store):
    def open_(**changes):
        settings = replace(LINE, **changes)
        return Dispatcher(settings, store, open_slots(plan_file, settings))

    return open_


def scan(desk, text, named_slot=""):
    """What the operator is told, once any test has ended."""
    answer = desk.scan(text, named_slot=named_slot)
    if answer.refused:
        return next(part for part in NOTICES if part in str(answer.notice))
    started = [slot for slot in desk.slots.values() if slot.test and slot.test.setup.serial == text.upper()]
    return started[0].test.over.wait(120) and look_at(started[0]).state if started else None


def scans(desk, *texts):
    return [scan(desk, text) for text in texts]


def test_scans_names_and_retests(open_desk, store, tmp_path, monkeypatch):
    desk = open_desk(retests=1, needs_operator=True, needs_lot=True)
    assert scans(desk, "", "SN&éà", "ＯＢ１", "<b>x", "=1+1") == ["not a unit’s serial"] * 5  # noqa: RUF001
    assert scans(desk, "CMD:FLY", "SLOT:9", "CMD:RETEST:A1", "CMD:YES") == ["not a code"] * 3 + ["No test is waiting"]
    told = scans(desk, "BAD1", "]C1op:ada\r", "BAD1", "LOT:0012E3", "BAD1")
    assert told == ["badge", None, "the lot first", None, "FAIL"]
    assert [(each.serial, each.operator, each.lot) for each in store.summaries()] == [("BAD1", "ADA", "0012E3")]

    assert scans(desk, "]C1bad1\t", "AB/12", "bad1") == ["already failed", "PASS", "already failed"]
    with monkeypatch.context() as patch:
        patch.setattr(desk_module, "DOUBLE_READ_S", 3600)
        assert scan(desk, "BAD1") == "already failed"
    (tmp_path / "broken").touch()
    assert scan(desk, "BAD1") == "ERROR"
    (tmp_path / "broken").unlink()
    assert scans(desk, "BAD1", "BAD1", "BAD1") == ["already failed", "FAIL", "no retests"]
    assert scans(desk, *["STRAY1"] * 4, "A2") == ["REFUSED"] * 4 + ["PASS"]  # they use no retest, and cause no stop


def test_slots_are_independent(open_desk, eventually):
    desk = open_desk(slots={"1": "emulated", "2": "emulated"})
    one, two = desk.slots.values()
    desk.scan("ASK1")
    assert scan(desk, "A2", named_slot="1") == "next slot is now"  # from a second screen that has fallen behind
    assert scans(desk, "ASK1", "A2", "A3", "A2") == ["being tested", "PASS", "busy", "busy"]
    assert scans(desk, "SLOT:2", "A2", "A2") == [None, "already passed", "PASS"]
    assert (one.busy, two.test.earlier) == (True, 1)
    desk.scan("SLOT:2")
    desk.scan("ASK2")
    eventually(lambda: one.test.progress.prompt and two.test.progress.prompt)
    assert scan(desk, "CMD:YES") == "which slot"
    desk.scan("CMD:NO:2")
    desk.scan("CMD:STOP:1")
    eventually(lambda: not one.busy and not two.busy)
    assert (one.test.record.outcome, two.test.record.outcome) == ("ABORTED", "FAIL")


def test_reference_units_open_a_shift(open_desk, store, tmp_path):
    desk = open_desk(references=KNOWN, serial_pattern="A[0-9]")
    told = scans(desk, "A1", "GOLD", "A1", "BAD-REF", "A1", "CMD:SHIFT", "A2")
    assert told == ["test the known-good", "CHECKED", "test the known-bad", "CHECKED", "PASS", None, told[0]]
    assert yield_report(store, EVERYTHING).overall.units == 1

    assert scan(desk, "GOLD") == "CHECKED"
    (tmp_path / "blind").touch()
    assert scans(desk, "BAD-REF", "A2") == ["MISCHECKED", "were not found"]
    (tmp_path / "noisy").touch()  # it fails now, but not for its own fault
    assert scans(desk, "BAD-REF", "GOLD", "A2") == ["MISCHECKED", "MISCHECKED", "did not pass"]
    assert scan(open_desk(references=KNOWN), "A2") == "did not pass"


def test_a_check_runs_out(open_desk):
    desk = open_desk(references=replace(KNOWN, every=timedelta(microseconds=1)))
    assert [scan(desk, each) for each in ("GOLD", "BAD-REF", "A1")] == ["CHECKED", "CHECKED", "test the known-good"]


def test_repeated_bench_errors_stop_a_slot_even_across_a_restart(open_desk, tmp_path, store):
    desk = open_desk(stop_after_errors=2)
    (tmp_path / "broken").touch()
    assert [scan(desk, each) for each in ("A1", "A2", "A3")] == ["ERROR", "ERROR", "bench errors"]
    for _ in range(60):  # however many tests were cut off since
        store.begin(replace(desk.slot.setup, serial="A9")).finish([], aborted=True)
    desk = open_desk(stop_after_errors=2)
    assert [scan(desk, each) for each in ("A3", "CMD:RESUME", "A3", "A4")] == [
        "bench errors",
        None,
        "ERROR",
        "bench errors",
    ]
    (tmp_path / "broken").unlink()
    assert [scan(desk, each) for each in ("CMD:RESUME", "A4", "A5")] == [None, "PASS", "PASS"]


def test_calibration(open_desk):
    dates = {"my1": date.today() + timedelta(days=5)}
    desk = open_desk(calibration=dates)
    assert scan(desk, "A1") == "PASS"
    assert desk.slot.test.record.instruments[0].calibration_due == dates["my1"].isoformat()
    dates["MY2"] = dates.pop("my1")  # someone has swapped the meter
    assert scan(desk, "A2") == "ERROR"
    assert "no calibration date for the meter" in desk.slot.test.record.trouble
    dates["MY1"] = date.today() - timedelta(days=1)
    assert scan(desk, "A3") == "calibration"


@pytest.mark.parametrize(
    ("more", "error"),
    [
        ("calibration: {meter: 01/03/2027}", "is not a date with the year first"),
        ("calibration: {meter: 2027-02-30}", "is not a date"),
        ("serial_pattern: 'OB-('", "is not a regular expression"),
        ("retest: 2", 'did you mean "retests"'),
        ("references: {known_good: A, known_bad: a, must_find: LED}", "both good and bad"),
        ("references: {known_good: A, known_bad: B, must_find: []}", "name a fault"),
        ("language: vi", "choose from en, zh-Hans"),
        ("gate: mes.example", "looks like https"),
        ("gate: {timeout: 1 s}", 'either a "url" or a "command"'),
        ("gate: {command: [x], timeout: 1 min}", "at most 8 s"),
        ("gate: {command: [x], when_down: pass}", "refuse, test"),
        ("after_test: gone.py", "there is no file"),
        ("label: 'socket://printer:99999'", "looks like socket"),
        ("label: {printer: zebra, for: [ERROR]}", "PASS, FAIL"),
    ],
)
def test_a_mistake_in_a_station_file(tmp_path, more, error):
    (tmp_path / "s.yaml").write_text(f"slots: {{1: sensed}}\n{more}")
    with pytest.raises(InputError, match=f"s.yaml:2: .*{error}"):
        read_settings(str(tmp_path / "s.yaml"))


def test_the_example_station_reads():
    settings = read_settings("example")
    assert (settings.references.faults, settings.faults_of("BAD-1")) == (("LED C7",), ["dead-led:C7"])
