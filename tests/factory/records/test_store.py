import math
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from rig.core.errors import BenchError, InputError
from rig.factory.records.history import log_repair
from rig.factory.records.record import Instrument, Setup
from rig.factory.records.results import Failure, Limits, Measurement, Step, Try
from rig.factory.records.selection import Selection
from rig.factory.records.store import Store

UNIT = Setup(serial="OB-000123", product="oceanbattle", operator="李", lot="0012", station="A", slot="1", plan="p 1")
PASSED = Step("power", (Try("PASS", (Measurement("current", 0.2, "A", Limits(0.1, 0.3)),)),))
FAILED = Step("leds", (Try("PASS", failures=(Failure("LED", "dark", "C7"),)),))


def test_a_record_comes_back_whole(store, url):
    odd = tuple(Measurement("m", value, "µA", Limits(high=1)) for value in (math.nan, -math.inf, 9.9e37, None, "nan"))
    retried = Step("retried", (Try("PASS", odd, message="first"), Try("PASS", seconds=1.5)))
    saved = store.begin(UNIT, ["power", "retried", "leds", "link"]).finish(
        [PASSED, retried, FAILED],
        firmware="1.10",
        instruments=[Instrument("supply", "RIGOL,DP832", "2027-01-01")],
        unsensed=["speaker"],
        trace=b"\x00\xff",
    )
    with Store(url) as again:
        assert repr(again.get(saved.id)) == repr(saved)
        assert again.get(saved.id).trace == b"\x00\xff"
        assert [(each.id, each.started) for each in again.history("]C1ob-000123\n")] == [(saved.id, saved.started)]
    assert [step.outcome for step in saved.steps] == ["PASS", "PASS", "FAIL", "NOT_RUN"]
    assert saved.outcome == "FAIL"


def test_nothing_but_a_complete_run_passes(local):
    assert local.begin(UNIT, ["power"]).finish([PASSED]).outcome == "PASS"
    assert local.begin(UNIT, ["power", "leds"]).finish([PASSED]).outcome == "ERROR"
    assert local.begin(UNIT, ["power", "power"]).finish([PASSED]).outcome == "ERROR"
    assert local.begin(UNIT).finish([PASSED], trouble="the supply stayed on").outcome == "ERROR"
    assert local.begin(UNIT).finish([PASSED], aborted=True).outcome == "ABORTED"
    with pytest.raises(InputError, match="empty"):
        local.begin(Setup(serial=" ", product="oceanbattle"))


@pytest.mark.parametrize(("error", "outcome"), [(KeyboardInterrupt(), "ABORTED"), (OSError("unplugged"), "ERROR")])
def test_an_exception_leaves_a_record(local, error, outcome):
    with pytest.raises(type(error)), local.begin(UNIT, ["power"]) as run:
        raise error
    assert local.get(run.id).outcome == outcome


def test_bytes_from_a_unit_cannot_lose_the_record(store):
    junk = "a\x00\x1b\ud800"
    step = Step(junk, (Try("FAIL", (Measurement(junk, 1, junk),), (Failure(junk, junk, junk),)),))
    saved = store.begin(UNIT).finish([step], firmware=junk)
    assert store.get(saved.id).firmware == "a\x00\x1b?"


def test_the_database_refuses_every_change(store):
    run = store.begin(UNIT)
    saved = run.finish([PASSED, FAILED])
    log_repair(store, UNIT.serial, "REFLOW", "")
    changes = [
        "UPDATE journal SET code = ''",
        "UPDATE records SET outcome = 'PASS'",
        "UPDATE details SET document = ''",
    ]
    changes += ["INSERT INTO failures VALUES (1, 9, 'dial', '')"]
    wipe = "TRUNCATE {0}" if "postgresql" in store.database.name[:10] else "REPLACE INTO {0} SELECT * FROM {0}"
    for table in ("records", "details", "failures", "readings", "layouts", "journal"):
        changes += [f"DELETE FROM {table}", wipe.format(table)]
    for change in changes:
        with pytest.raises(BenchError, match="never changed"), store.database.writing() as connection:
            connection.exec_driver_sql(change)
    with pytest.raises(BenchError, match="never changed"):
        run.finish([PASSED])
    assert store.get(saved.id) == saved


def test_the_next_start_aborts_a_dead_run_and_leaves_live_ones(store, url):
    code = (
        "import sys; from rig.factory.records.store import Store, Setup;"
        "run = Store(sys.argv[1]).begin(Setup(serial='DEAD', product='p'), ['power']); print(flush=True); input()"
    )
    live = store.begin(UNIT)
    with subprocess.Popen([sys.executable, "-c", code, url], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        Store(url).close()
        assert store.latest() == []
        child.kill()
    while not store.latest():  # PostgreSQL takes a moment to notice
        Store(url).close()
    [dead] = store.records()
    assert (dead.serial, dead.outcome, dead.steps) == ("DEAD", "ABORTED", (Step("power"),))
    assert live.finish([PASSED]).outcome == "PASS"


def test_first_opens_may_race(url):
    code = (
        "import sys; from rig.factory.records.store import Store, Setup; print(flush=True); input();"
        "Store(sys.argv[1]).begin(Setup(serial='A1', product='p')).finish([])"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    children = [subprocess.Popen([sys.executable, "-c", code, url], **pipes) for _ in range(3)]
    for child in children:
        child.stdout.readline()
    for child in children:
        child.stdin.write(b"\n")
    for child in children:
        child.communicate()
        assert child.returncode == 0
    with Store(url) as store:
        assert [each.outcome for each in store.latest()] == ["ERROR"] * 3


@pytest.mark.parametrize("location", ["sqlite://", "mysql://x/y", "postgresql://h:port/x", "sqlite:/x", ".", "notes"])
def test_a_bad_location_is_bad_input(location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes").write_text("not a database " * 20)
    with pytest.raises(InputError):
        Store(location)
    assert (tmp_path / "notes").read_text() == "not a database " * 20


def test_a_password_stays_out_of_messages(tmp_path):
    with pytest.raises(BenchError) as refusal:
        Store(f"postgresql://rig:hunter2@/line?host={tmp_path}&password=hunter2")
    assert "hunter2" not in str(refusal.value)


def test_the_wall_clock_may_step_or_stand_still(store, monkeypatch):
    times = iter([datetime(2026, 3, 1, 12, tzinfo=UTC), datetime(2026, 3, 1, 11, tzinfo=UTC)] * 25)
    monkeypatch.setattr("rig.factory.records.store.datetime", type("Clock", (), {"now": lambda zone: next(times)}))
    monkeypatch.setattr("rig.factory.records.store._BATCH", 10)
    saved = [store.begin(UNIT).finish([PASSED]) for _ in range(25)]
    assert all(each.seconds >= 0 and each.started.utcoffset() == timedelta(0) for each in saved)
    assert list(store.records()) == saved
    assert [each.id for each in store.summaries()] == [each.id for each in saved]
    for typed, count in [
        ({"until": "2026-03-01"}, 25),
        ({"until": "2026-03-01T20:00+08:00"}, 0),
        ({"since": "2026-03-01 12:00", "lot": "0012", "station": "A", "outcome": "pass"}, 25),
        ({"lot": "12"}, 0),
    ]:
        assert len(list(store.summaries(Selection.parse(typed)))) == count


def test_postgresql_in_sql_ascii_keeps_every_character(postgres):
    with Store(postgres.new_database("SQL_ASCII")) as store:
        saved = store.begin(UNIT).finish([PASSED])
        assert (store.get(saved.id), store.latest()[0].operator) == (saved, "李")


def test_postgresql_in_latin1_says_what_it_cannot_keep(postgres):
    with Store(postgres.new_database("LATIN1")) as store, pytest.raises(BenchError, match="LATIN1"):
        store.begin(UNIT)
