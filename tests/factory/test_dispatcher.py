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
from rig.factory.station.words import LANGUAGES, WORDS, translate

# Files beside the plan stand for the state of the bench.
STEPS = """
from rig.core.errors import BenchError

def test_all(unit, measure, operator):
    here = pathlib.Path(__file__).parent
    unit.instruments.append(("meter", "Keysight,34461A,MY1,1.0"))
    if (here / "broken").exists():
        raise BenchError("no meter")
    if "BAD" in unit.serial and not (here / "blind").exists():
        measure.fault("LED", "dead", "C7")
    if (here / "noisy").exists():
        measure.fault("speaker", "unheard")
    if "ASK" in unit.serial:
        assert operator.ask("Is the case whole?")
"""
LINE = Settings(name="line", slots={"1": "emulated"})
KNOWN = References("GOLD", "BAD-REF", ("led c7",), timedelta(hours=8))


@pytest.fixture
def open_desk(write_plan, open_slots, store, monkeypatch):
    monkeypatch.setattr(desk_module, "DOUBLE_READ_S", 0)
    plan = write_plan(STEPS)

    def open_(**changes):
        settings = replace(LINE, **changes)
        return Dispatcher(settings, store, open_slots(plan, settings))

    return open_


def scan(desk, text):
    """What the operator is told, once any test has ended."""
    refused, notice = desk.scan(text)
    if refused:
        return notice.key
    started = [slot for slot in desk.slots.values() if slot.test and slot.test.setup.serial == text.upper()]
    return started[0].test.over.wait(120) and look_at(started[0]).state if started else None


def test_scans_names_and_retests(open_desk, store, tmp_path, monkeypatch):
    desk = open_desk(retests=1, needs_operator=True, needs_lot=True)
    assert [scan(desk, each) for each in ("", "SN&éà", "ＯＢ１", "<b>x", "=1+1")] == ["bad scan"] * 5  # noqa: RUF001
    assert [scan(desk, each) for each in ("CMD:FLY", "SLOT:9", "CMD:YES")] == ["unknown code"] * 2 + ["nothing waits"]
    told = [scan(desk, each) for each in ("BAD1", "]C1op:ada\r", "BAD1", "LOT:0012E3", "BAD1")]
    assert told == ["needs operator", None, "needs lot", None, "FAIL"]
    assert [(each.serial, each.operator, each.lot) for each in store.summaries()] == [("BAD1", "ADA", "0012E3")]

    assert [scan(desk, each) for each in ("]C1bad1\t", "AB/12", "bad1")] == ["already FAIL", "PASS", "already FAIL"]
    assert look_at(desk.slot).state == "READY"  # and no longer the PASS of AB/12
    with monkeypatch.context() as patch:
        patch.setattr(desk_module, "DOUBLE_READ_S", 3600)
        assert scan(desk, "BAD1") == "already FAIL"
    (tmp_path / "broken").touch()
    assert scan(desk, "BAD1") == "ERROR"
    (tmp_path / "broken").unlink()
    assert [scan(desk, "BAD1") for _ in range(3)] == ["already FAIL", "FAIL", "no retests"]


def test_slots_are_independent_and_a_retest_stays_in_its_slot(open_desk, eventually):
    desk = open_desk(slots={"1": "emulated", "2": "emulated"})
    one, two = desk.slots.values()
    desk.scan("ASK1")
    assert [scan(desk, each) for each in ("ASK1", "A2", "A3")] == ["under test", "PASS", "busy"]
    assert [scan(desk, "A2") for _ in range(2)] == ["already PASS", "PASS"]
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
    told = [scan(desk, each) for each in ("A1", "GOLD", "A1", "BAD-REF", "A1", "CMD:SHIFT", "A2")]
    assert told == ["scan known-good", "CHECKED", "scan known-bad", "CHECKED", "PASS", None, "scan known-good"]
    assert yield_report(store, EVERYTHING).overall.units == 1

    assert scan(desk, "GOLD") == "CHECKED"
    (tmp_path / "blind").touch()
    assert [scan(desk, each) for each in ("BAD-REF", "A2")] == ["MISCHECKED", "wrong known-bad"]
    (tmp_path / "noisy").touch()  # it fails now, but not for its own fault
    assert [scan(desk, each) for each in ("BAD-REF", "GOLD", "A2")] == ["MISCHECKED", "MISCHECKED", "wrong known-good"]
    assert scan(open_desk(references=KNOWN), "A2") == "wrong known-good"


def test_a_check_runs_out(open_desk):
    desk = open_desk(references=replace(KNOWN, every=timedelta(microseconds=1)))
    assert [scan(desk, each) for each in ("GOLD", "BAD-REF", "A1")] == ["CHECKED", "CHECKED", "scan known-good"]


def test_repeated_bench_errors_stop_a_slot_even_across_a_restart(open_desk, tmp_path):
    desk = open_desk(stop_after_errors=2)
    (tmp_path / "broken").touch()
    assert [scan(desk, each) for each in ("A1", "A2", "A3")] == ["ERROR", "ERROR", "errors"]
    desk = open_desk(stop_after_errors=2)
    assert [scan(desk, each) for each in ("A3", "CMD:RESUME", "A3", "A4")] == ["errors", None, "ERROR", "errors"]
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
    ],
)
def test_a_mistake_in_a_station_file(tmp_path, more, error):
    (tmp_path / "s.yaml").write_text(f"slots: {{1: sensed}}\n{more}")
    with pytest.raises(InputError, match=f"s.yaml:2: .*{error}"):
        read_settings(str(tmp_path / "s.yaml"))


def test_the_example_station_reads():
    settings = read_settings("example")
    assert (settings.references.faults, settings.faults_of("BAD-1")) == (("LED C7",), ["dead-led:C7"])


def test_every_phrase_is_in_each_language():
    assert all(len(texts) == len(LANGUAGES) and not texts[1].isascii() for texts in WORDS.values())
    assert translate("zh-Hans", "Did you press B2, {x} firmly?") == "是否已用力按下 B2, {x}？"  # noqa: RUF001
    assert translate("zh-Hans", "Shake it {hard}") == "Shake it {hard}"
