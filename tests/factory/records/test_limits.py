import json
import random
from statistics import NormalDist

import pytest

from rig.cli import main
from rig.factory.plan import parse_plan
from rig.factory.records.limits import propose_limits
from rig.factory.records.results import Failure, Limits, Measurement, Step, Try
from tests.support.sample_line import fill, made_record

GAPS = [NormalDist(5, 0.1).inv_cdf((place + 0.5) / 60) for place in range(60)]


def unit(serial, gap, *more, limits=(0, 10), **facts):
    taken = (Measurement("gap", gap, "mm", Limits(*limits)), Measurement("faults", 0, "", Limits(high=0)))
    return made_record(serial, [Step("case", (Try("PASS", taken),)), *more], **facts)


@pytest.fixture
def limits(local, capsys):
    def run(*flags):
        status = main(["stats", "limits", "--db", local.database.name, *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in flags and out else out, err

    return run


@pytest.mark.parametrize("outliers", [[], [9.5], [0.2, 9.5, 9.6, 9.7, 9.8, 9.9], [6.0] * 10])
def test_outliers_do_not_move_the_limits(outliers):
    found = propose_limits(GAPS + outliers)
    assert (found.low, found.high) == pytest.approx((4.5, 5.5), abs=0.011)
    assert len(found.outliers) == len(outliers)


@pytest.mark.parametrize("count", [5, 12, 30, 200])
def test_a_normal_process_keeps_its_units_and_meets_the_cpk(count):
    chance, dropped = random.Random(count), 0
    for _ in range(100):
        found = propose_limits([chance.gauss(-3e-6, 1e-8) for _ in range(count)], 1.33)
        assert 1.33 <= min(found.mean - found.low, found.high - found.mean) / (3 * found.sigma) < 1.37
        dropped += len(found.outliers)
    assert dropped <= count  # one unit in a hundred


def test_a_coarse_meter_is_not_taken_for_no_spread():
    found = propose_limits([5.0] * 30 + [5.1] * 8 + [4.9] * 7 + [9.0])
    assert (found.outliers, found.low < 4.9, 5.1 < found.high < 5.4) == ((45,), True, True)


def test_only_units_that_stand_passed_count_and_each_once(local, limits, tmp_path):
    dark = Step("leds", (Try("PASS", failures=(Failure("LED", "dark"),)),))
    fill(local, [unit(f"U{place}", gap) for place, gap in enumerate(GAPS)])
    fill(local, [unit("ODD", 9), *(unit("U30", 5) for _ in range(50)), unit("GOLD", 5.3, kind="known-good")])
    fill(local, [unit("RETURNED", 5.3), unit("RETURNED", 5.3, dark), unit("DARK", 5.3, dark)])
    status, found, said = limits("--json", "--out", str(tmp_path / "limits.yaml"))
    assert (status, found["format"], list(found["limits"])) == (0, 1, ["gap"])
    assert found["limits"]["gap"] == pytest.approx({"low": 4.5, "high": 5.5}, abs=0.011)
    assert [found["measurements"]["gap"][key] for key in ("units", "outliers", "would_reject")] == [60, ["ODD"], 1]
    assert found["first_pass"] == {"units": 63, "passed": 62, "would_pass": 61, "unknown": 0}
    assert ("no limits for faults" in said, "too few" in said) == (True, False)

    piece = (tmp_path / "limits.yaml").read_text("utf-8")
    planned = parse_plan(f"product: p\nversion: 2\n{piece}", tmp_path / "plan.yaml").step("case").limits["gap"]
    assert (planned.unit, planned.limits) == ("mm", Limits(**found["limits"]["gap"]))
    (tmp_path / "plan.yaml").write_text("product: p")
    assert [limits("--out", str(tmp_path / name))[0] for name in ("limits.yaml", "plan.yaml")] == [0, 2]


def test_what_a_wider_limit_would_have_done(local, limits):
    fill(local, [unit(f"U{place}", gap, limits=(None, 5.3)) for place, gap in enumerate(GAPS[::6])])
    fill(local, [unit("WIDE", 5.4, limits=(None, 5.3)), unit("CUT", 5.4, Step("link"), limits=(None, 5.3))])
    _, found, said = limits("--measurement", "gap", "--usl", "5.45", "--json")
    assert (found["limits"], found["measurements"]["gap"]["would_accept"]) == ({"gap": {"high": 5.45}}, 2)
    assert found["first_pass"] == {"units": 12, "passed": 10, "would_pass": 11, "unknown": 1}
    assert ("too few" in said, "wider than today's" in said) == (True, True)
    assert "it was 83.3%, and would have been 91.7%" in limits("--measurement", "gap", "--usl", "5.45")[1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "choose one with --variant"),
        ("--lot none", "there are 0"),
        ("--variant a --cpk 0", "--cpk is from"),
        ("--variant a --lsl 1", "one --measurement"),
        ("--variant a --measurement gaps", 'did you mean "gap"'),
        ("--variant a --measurement faults", "do not vary"),
    ],
)
def test_a_request_that_has_no_answer(local, limits, flags, cause):
    fill(local, [unit(f"U{place}", gap, variant="ab"[place % 2]) for place, gap in enumerate(GAPS[:6])])
    status, _, said = limits(*flags.split())
    assert (status, cause in said) == (2, True), said
