import json
import math

import pytest

from rig.cli import main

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
    assert status == 0
    assert [figures[key] for key in ("n", "mean", "cp", "cpk", "pp", "ppk")] == pytest.approx(
        [4, 11, 0.94, 0.752, 2.5 / overall, 2 / overall]
    )


def test_one_limit_as_text(stats):
    status, output, _ = stats("capability", PROCESS, "--lsl -1")
    assert status == 0
    assert "Cp - Cpk 1.504" in " ".join(output.split())


def test_gage(stats):
    figures = json.loads(stats("gage", GAGE, "--json")[1])
    assert (figures["percent_grr"], figures["ndc"]) == (pytest.approx(24.618, abs=0.001), 5)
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
