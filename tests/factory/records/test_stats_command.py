import json
import math

import pytest

from rig.cli import main
from rig.factory.records.record import Setup
from rig.factory.records.results import Limits, Measurement, Outcome, Step, Try
from rig.factory.records.store import Store

PROCESS = "subgroup,value\n1,9\n1,11\n2,10\n2,14\n"
GAGE = "part,operator,value\n1,A,-1\n1,A,1\n2,A,9\n2,A,11\n1,B,1\n1,B,3\n2,B,11\n2,B,13\n"


@pytest.fixture
def stats(tmp_path, capsys):
    def run(study, content, flags):
        (path := tmp_path / "study.csv").write_text(content)
        return main(["stats", study, str(path), *flags.split()]), *capsys.readouterr()

    return run


def test_capability_as_json(stats):
    status, output, _ = stats("capability", PROCESS, "--lsl 2 --usl 17,0 --json")
    figures = json.loads(output)
    overall = math.sqrt(14 / 3)
    assert (status, figures["format"]) == (0, 1)
    assert [figures[key] for key in ("n", "mean", "cp", "cpk", "pp", "ppk")] == pytest.approx(
        [4, 11, 0.94, 0.752, 2.5 / overall, 2 / overall]
    )


def test_one_limit_as_text(stats):
    status, output, _ = stats("capability", PROCESS, "--lsl -1")
    assert status == 0
    assert "Cp - Cpk 1.504" in " ".join(output.split())


def test_gage(stats):
    figures = json.loads(stats("gage", GAGE, "--json")[1])
    assert (figures["format"], figures["percent_grr"], figures["ndc"]) == (1, pytest.approx(24.618, abs=0.001), 5)
    assert "17.9% of the tolerance" in stats("gage", GAGE, "--lsl 0 --usl 60")[1]


@pytest.mark.parametrize(
    ("study", "content", "flags", "status"),
    [
        ("capability", PROCESS, "--usl 17 --min-cpk 0.75", 0),
        ("capability", PROCESS, "--usl 17 --min-cpk 0.76", 1),
        ("gage", GAGE, "--max-grr 25", 0),
        ("gage", GAGE, "--max-grr 24", 1),
    ],
)
def test_thresholds(stats, study, content, flags, status):
    assert stats(study, content, flags)[0] == status


@pytest.mark.parametrize(
    ("study", "content", "flags", "cause"),
    [
        ("capability", PROCESS, "", "needs a limit"),
        ("capability", PROCESS, "--lsl 5 --usl 5", "must be below"),
        ("capability", "value\n1\n", "--usl 5", "study.csv: capability needs at least 2"),
        ("capability", "value\n1\n1\n", "--usl 5 --min-cpk 1", "all the values are equal"),
        ("gage", GAGE + "2,B,12\n", "", 'study.csv: part "2" has 3 readings'),
        ("gage", GAGE, "--usl 5", "both"),
    ],
)
def test_no_figure_is_no_pass(stats, study, content, flags, cause):
    status, output, errors = stats(study, content, flags)
    assert (status, output) == (2, "")
    assert cause in errors


@pytest.fixture
def stored(tmp_path, capsys):
    """Lot P holds the values of PROCESS, the first under older limits. Lot G holds GAGE, with stations as operators."""
    tests = [("P", f"OB-{value}", "A", value, Limits(2, 15 if value == 9 else 17)) for value in (9, 11, 10, 14)]
    for part, station, value in (row.split(",") for row in GAGE.split()[1:]):
        tests.append(("G", f"OB-{part}", station, float(value), Limits()))
    with Store(tmp_path / "records.db") as store:
        for lot, serial, station, value, limits in tests:
            step = Step("supply", (Try(Outcome.PASS, (Measurement("current", value, "mA", limits),)),))
            store.begin(Setup(serial=serial, product="oceanbattle", lot=lot, station=station)).finish([step])

    def run(words):
        return main(["stats", *words.split(), "--db", str(tmp_path / "records.db"), "--json"]), *capsys.readouterr()

    return run


def test_stored_records_bring_their_latest_limits(stored):
    status, output, errors = stored("capability --measurement current --lot P")
    figures = json.loads(output)
    assert (status, figures["n"], figures["mean"], figures["lsl"], figures["usl"]) == (0, 4, 11, 2, 17)
    assert figures["cpk"] == pytest.approx(6 / (3 * (7 / 3) / 1.128))
    assert "limits differ" in errors
    figures = json.loads(stored("capability --measurement current --lot P --lsl 0")[1])
    assert (figures["lsl"], figures["usl"]) == (0, 17)


def test_a_gage_study_of_stations(stored):
    output = stored("gage --measurement current --lot G --by station")[1]
    assert json.loads(output)["percent_grr"] == pytest.approx(24.618, abs=0.001)


def test_refusals_of_stored_records(stored):
    for words, cause in {
        "capability": "either a FILE or --measurement",
        "capability study.csv": "--db is for stored records",
        "capability --measurement curent": 'did you mean "current"',
        "capability --measurement current --lot X": "none of these records",
        "capability --measurement current --lot G": "needs a limit",
    }.items():
        status, output, errors = stored(words)
        assert (status, output) == (2, "")
        assert cause in errors
