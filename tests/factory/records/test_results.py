import json
import math
import subprocess
import sys

import pytest

from rig.core.errors import InputError
from rig.factory.records.document import dump_step, load_step
from rig.factory.records.results import Failure, Limits, Measurement, Outcome, Step, Try, Verdict, outcome_of
from rig.factory.records.serials import normalise_serial

GOOD = Measurement("current", 0.2, "A", Limits(0.1, 0.3))
HIGH = Measurement("current", 0.4, "A", Limits(0.1, 0.3), part="supply")


def step(ended="PASS", *measurements):
    return Step("step", (Try(ended, measurements),))


@pytest.mark.parametrize("limits", [Limits(), Limits(low=0), Limits(high=1), Limits(0, 1), Limits(equals="a")])
@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf, 9.9e37, -9.9e37, 9.91e37, 9.8999998e37, None])
def test_an_invalid_reading_never_passes_even_after_a_round_trip(value, limits):
    before = step("PASS", Measurement("current", value, "A", limits))
    after = load_step(json.loads(json.dumps(dump_step(before), allow_nan=False)))
    assert repr(after) == repr(before)
    assert outcome_of([after]) is Outcome.ERROR


@pytest.mark.parametrize(
    ("limits", "value", "verdict"),
    [
        (Limits(1, 2), 1, "PASS"),
        (Limits(1, 2), 2, "PASS"),
        (Limits(1, 2), 2.0000001, "FAIL"),
        (Limits(low=0), -1e-9, "FAIL"),
        (Limits(high=0), 1e-9, "FAIL"),
        (Limits(1, 2), "1.5", "INVALID"),
        (Limits(equals="1.10"), "1.10", "PASS"),
        (Limits(equals="1.10"), "1.1", "FAIL"),
        (Limits(equals=""), "x", "FAIL"),
        (Limits(equals="1"), 1, "INVALID"),
    ],
)
def test_verdicts(limits, value, verdict):
    assert Measurement("m", value, limits=limits).verdict is Verdict(verdict)


@pytest.mark.parametrize("limits", [(2, 1), (math.nan, 1), (0, math.inf), (0, 1, "a")])
def test_limits_that_make_no_sense_are_refused(limits):
    with pytest.raises(InputError):
        Limits(*limits)


@pytest.mark.parametrize(
    ("steps", "outcome"),
    [
        ([step("PASS", GOOD), step()], "PASS"),
        ([], "ERROR"),
        ([step("NOT_RUN"), step("NOT_RUN")], "ERROR"),
        ([step(), Step("never reached")], "ERROR"),
        ([step(), step("ABORTED"), Step("never reached")], "ABORTED"),
        ([step("PASS", GOOD, HIGH)], "FAIL"),
        ([step("FAIL", Measurement("unset")), Step("never reached")], "FAIL"),
        ([step("ERROR", HIGH)], "ERROR"),
        ([step("FAIL"), step("ERROR")], "ERROR"),
        ([Step("s", (Try("PASS", failures=(Failure("LED", "dark", "C7"),)),))], "FAIL"),
        ([Step("s", (Try("PASS", (HIGH,)), Try("PASS", (GOOD,))))], "PASS"),
        ([Step("s", (Try("PASS", (GOOD,)), Try("PASS", (HIGH,))))], "FAIL"),
    ],
)
def test_outcome(steps, outcome):
    assert outcome_of(steps) is Outcome(outcome)


def test_a_failed_step_always_names_a_part():
    assert [str(each) for each in step("PASS", HIGH).failures] == ["supply: current was 0.4 A, expected 0.1 to 0.3"]
    assert [str(each) for each in step("FAIL").failures] == ["step: failed"]


def test_results_load_no_database_library():
    code = (
        "import sys, rig.factory.records.document, rig.factory.records.serials; sys.exit('sqlalchemy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "scan", ["OB-000123", "OB-000123\r\n", "OB-000123\t", "]C1OB-000123", "]c1ob-000123\r", "\x02OB-000123\x03"]
)
def test_one_unit_has_one_identity(scan):
    assert normalise_serial(scan) == normalise_serial(scan, r"OB-\d{6}") == "OB-000123"


@pytest.mark.parametrize("scan", ["SN&éà", "SN&\"'", "OB-\uff11\uff12\uff13", "\u017fN120", "OB-1\nOB-2"])
def test_a_garbled_scan_is_shown_with_a_hint(scan):
    with pytest.raises(InputError, match="keyboard layout") as refusal:
        normalise_serial(scan)
    assert repr(scan) in str(refusal.value)


@pytest.mark.parametrize("scan", ["", " \r\n", "]C1", "OB-00012", "OB-0001234", "9" * 10_000])
def test_a_scan_must_match_the_whole_pattern(scan):
    with pytest.raises(InputError):
        normalise_serial(scan, r"OB-\d{6}")
