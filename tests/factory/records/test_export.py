import csv
import json
import math

import pytest

from rig.cli import main
from rig.core.errors import BenchError
from rig.factory.records.export import write_file
from rig.factory.records.openhtf import dump_openhtf
from rig.factory.records.results import Failure, Limits, Measurement, Step, Try
from rig.factory.records.spreadsheet import as_text
from tests.support.sample_line import fill, made_record

HIGH, LOW, NAN = (Measurement("current", value, "µA", Limits(-1, 0.3)) for value in (0.4, -0.5, math.nan))
STEPS = [
    Step("power", (Try("PASS", (NAN,)), Try("PASS", (HIGH, LOW), seconds=1.5))),
    Step("leds", (Try("PASS", failures=(Failure("LED", "=dark\x1b[2J", "C7"),)),)),
    Step("link"),
]


@pytest.fixture
def rig(local, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fill(local, [made_record("../AB/12", STEPS, trace=b"abc", lot="0012E3"), made_record("=1+1", [], 1)])
    return lambda *words: main(["records", *words, "--db", local.database.name])


@pytest.mark.parametrize(
    "text", ["0012E3", "1.10", "007", "=1+1", "+1", "-A1", "@x", "\t=1", " =1", "1/2", "MAR-01", "true", "9" * 16, "'a"]
)
def test_text_that_a_spreadsheet_would_change_is_marked(text):
    assert as_text(text).startswith("'")


def test_other_text_is_left_alone_unless_it_hides_a_formula():
    plain = ["", "OB-000123", "AB/12", "12", "李", "µA", "%", "marker"]
    assert [as_text(text) for text in plain] == plain
    assert as_text('a;=1\n"@b') == "a;'=1\n'\"@b"


def test_csv_keeps_every_try_and_every_record(rig, tmp_path):
    assert rig("export", "--format", "csv", "--out", "new/all.csv") == 0
    with (tmp_path / "new/all.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [[row[key] for key in ("step", "try", "try_outcome", "value", "verdict", "key")] for row in rows] == [
        ["power", "1", "ERROR", "nan", "INVALID", ""],
        ["power", "2", "FAIL", "0.4", "FAIL", ""],
        ["power", "2", "FAIL", "-0.5", "PASS", ""],
        ["leds", "1", "FAIL", "", "FAIL", "C7"],
        ["link", "", "NOT_RUN", "", "", ""],
        [""] * 6,
    ]
    assert [rows[0][key] for key in ("lot", "unit", "low", "high")] == ["'0012E3", "µA", "-1", "0.3"]
    assert (rows[3]["message"][:2], rows[5]["serial"], rows[5]["outcome"]) == ("'=", "'=1+1", "ERROR")


def test_verbatim_csv_is_for_programs(rig, capsys):
    assert rig("export", "--out", "-", "--verbatim", "--serial", "=1+1") == 0
    [row] = csv.DictReader(capsys.readouterr().out.splitlines())
    assert (next(iter(row)), row["serial"]) == ("record", "=1+1")


def test_openhtf_json_in_each_container(rig, tmp_path):
    for out in ("folder", "all.json", "all.jsonl"):
        assert rig("export", "--format", "openhtf", "--out", out) == 0
    tests = json.loads((tmp_path / "all.json").read_text(), parse_constant=pytest.fail)
    assert [json.loads(line) for line in (tmp_path / "all.jsonl").read_text().splitlines()] == tests
    files = [json.loads(file.read_text()) for file in (tmp_path / "folder").iterdir()]
    assert sorted(files, key=lambda test: test["start_time_millis"]) == tests
    test = tests[0]
    assert (test["dut_id"], test["outcome"], test["start_time_millis"]) == ("../AB/12", "FAIL", 1772323200000)
    assert (test["metadata"]["part_number"], test["metadata"]["procedure_id"]) == ("oceanbattle", "oceanbattle")
    assert [phase["outcome"] for phase in test["phases"]] == ["ERROR", "FAIL", "FAIL", "SKIP"]
    taken = test["phases"][1]["measurements"]
    assert [(each["outcome"], each["measured_value"]) for each in taken.values()] == [("FAIL", 0.4), ("PASS", -0.5)]
    assert taken["current"]["validators"] == ["-1 <= x <= 0.3"]
    assert test["phases"][-1]["attachments"]["trace"]["data"] == "YWJj"


def test_openhtf_files_every_version_of_a_plan_under_one_procedure():
    tests = [made_record("A1", [], plan=plan, variant="quiet") for plan in ("final 1 (0a1b)", "final 2.1 (ffff)")]
    filed = {(each["procedure_id"], each["part_number"]) for each in (dump_openhtf(test)["metadata"] for test in tests)}
    assert filed == {("final", "oceanbattle-quiet")}


def test_an_export_that_fails_leaves_the_old_file(tmp_path):
    def broken():
        yield "half"
        raise BenchError("the store went away")

    (tmp_path / "old.csv").write_text("whole")
    with pytest.raises(BenchError):
        write_file(tmp_path / "old.csv", broken())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["whole"]


def test_list_and_show(rig, capsys, tmp_path):
    assert rig("list", "--json") == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(each["serial"], each["outcome"]) for each in lines] == [("../AB/12", "FAIL"), ("=1+1", "ERROR")]
    assert rig("show", "../ab/12", "--trace", "trace") == 0
    assert "LED C7: =dark\\x1b[2J" in capsys.readouterr().out
    assert (tmp_path / "trace").read_bytes() == b"abc"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("export --out local.db", "never overwrites"),
        ("export --out local.db-wal", "never overwrites"),
        ("export --out .", "not a plain file"),
        ("list --since 01/02/2026", "not a time"),
        ("list --outcome passed", 'did you mean "PASS"'),
        ("show OB-404", "no record"),
        ("forward", "either"),
        ("forward --to local.db", "itself"),
    ],
)
def test_bad_input_says_why(rig, capsys, local, command, cause):
    assert rig(*command.split()) == 2
    assert cause in capsys.readouterr().err
    assert len(local.latest()) == 2


def test_a_mistyped_store_is_not_an_empty_one(tmp_path):
    assert main(["records", "list", "--db", str(tmp_path / "typo.db")]) == 2
    assert list(tmp_path.iterdir()) == []
