"""Slips in a step or a plan that must never come to a PASS."""

import csv
import io
import json

import pytest

from rig.core.errors import BenchError, InputError
from rig.factory.records.openhtf import dump_openhtf
from rig.factory.records.spreadsheet import csv_chunks

ID = 0x1122334455667701
PLAN = f"""
steps:
  reading:
    limits:
      bare: {{unit: V, part: battery}}
      capped: {{high: 4, unit: V}}
      id: {{equals: {ID}}}
      hex id: {{equals: {ID:#x}}}
      count: {{low: {ID}}}
"""
GOOD = {"bare": 3, "capped": 3, "id": ID, "hex id": ID, "count": ID}
READINGS = [
    ("PASS", f"measure('n', {ID}, equals={ID})"),
    ("FAIL", f"measure('n', {ID}, equals={ID + 1})"),
    ("FAIL", f"measure('n', numpy.uint64({ID}), low={ID + 1})"),
    ("FAIL", f"measure('n', Decimal({ID}), high=numpy.int64({ID - 1}))"),
    ("PASS", "measure('n', 2**128 - 5, equals=2**128 - 5)"),
    ("ERROR", "measure('n', int(9.9e37), low=0)"),
    ("ERROR", f"measure('n', float({ID}), equals={ID - 1})"),
    ("FAIL", f"measure('id', {ID + 1})"),
    ("FAIL", f"measure('hex id', {ID - 1})"),
    ("FAIL", f"measure('count', {ID - 1})"),
    ("ERROR", "measure('n', b'1.1', equals='1.10')"),
    ("ERROR", "measure('n', bytearray(b'3'), low=2)"),
    ("ERROR", "measure('n', numpy.array('3'), low=2)"),
    ("ERROR", "measure('n', numpy.complex64(3 + 9j), high=4)"),
    ("ERROR", "measure('n', 1.1, equals='1.10')"),
    ("ERROR", "measure('n', '3', low=2)"),
    ("ERROR", "measure('n', 3, low='2')"),
    ("FAIL", "measure('n', '1.1', equals='1.10')"),
    ("PASS", "measure('n', numpy.float32(0.5), equals=0.5); measure('b', numpy.True_, equals=True)"),
    ("FAIL", "measure('bare', 0.1, 'V', low=2.9, high=3.3)"),
    ("FAIL", "measure('capped', 0.1, low=2.9, high=3.3)"),
    ("PASS", "measure('capped', 3.9, low=2.9, high=3.3)"),
    ("FAIL", "measure('capped', 2, equals=3)"),
    ("ERROR", "measure('capped', 5, equals=5)"),
    ("ERROR", "measure('n', 1, equals=1, low=2)"),
    ("FAIL", "measure('bare', 'old', equals='new')"),
]
CHECKS = [
    ("ERROR", "assert (1 == 2, 'no')"),
    ("ERROR", "assert volts == 3\nassert (volts == 9,\n    'no')"),
    ("ERROR", "assert [volts == 9]"),
    ("ERROR", "assert 'the battery is good'"),
    ("ERROR", "assert (each > 9 for each in [volts])"),
    ("ERROR", "assert volts == 1 or 2"),
    ("ERROR", "assert unit.refuse"),
    ("ERROR", "import jig\njig.check_badly(volts)"),
    ("ERROR", "pass"),
    ("ERROR", "measure.note('volts', volts)"),
    ("ERROR", "for each in []:\n    assert each"),
    ("PASS", "assert volts == 3"),
    ("PASS", "assert unit.serial"),
    ("PASS", "import jig\njig.check(volts)"),
    ("PASS", "numpy.testing.assert_allclose(volts, 3)"),
    ("PASS", "with pytest.raises(KeyError):\n    {}[volts]"),
    ("PASS", "ask(measure, volts)"),
]
HEAD = """
import sys, numpy
from decimal import Decimal
sys.path.insert(0, str(pathlib.Path(__file__).parent))

def ask(measure, volts):
    if volts > 4:
        measure.fault("battery", "overcharged")
"""
JIG = "def check(volts):\n    assert volts > 2\ndef check_badly(volts):\n    assert (volts > 9, 'flat')\n"


def by_serial(cases):
    """The body of a step that runs the case whose number is scanned, so that one worker serves them all."""
    lines = [
        [f"if unit.serial == '{n}':", *(f"    {x}" for x in code.split("\n"))] for n, (_, code) in enumerate(cases)
    ]
    return "".join(f"    {line}\n" for case in lines for line in case)


def test_a_reading_is_held_exactly_to_every_bound(write_plan, open_slots, store, run_unit):
    step = f"def test_reading(unit, measure):\n    for name, value in {GOOD}.items(): measure(name, value)\n"
    [slot] = open_slots(write_plan(HEAD + step + by_serial(READINGS), PLAN))
    records = [store.get(run_unit(slot, str(number)).id) for number in range(len(READINGS))]
    assert [(record.outcome, code) for record, (_, code) in zip(records, READINGS, strict=True)] == READINGS

    assert str(records[1].failures[0]) == f"n: n was {ID}, expected {ID + 1}"
    for verbatim, mark in ((True, ""), (False, "'")):
        *_, row = csv.DictReader(io.StringIO("".join(csv_chunks([records[1]], verbatim=verbatim))))
        assert (row["value"], row["low"]) == (f"{mark}{ID}", f"{mark}{ID + 1}")
    exported = json.loads(json.dumps(dump_openhtf(records[1])))["phases"][0]["measurements"]["n"]
    assert (exported["measured_value"], exported["validators"]) == (ID, [f"{ID + 1} <= x <= {ID + 1}"])


@pytest.mark.pytest_range
def test_only_a_check_that_could_fail_counts(write_plan, open_slots, tmp_path, run_unit):
    (tmp_path / "jig.py").write_text(JIG)
    [slot] = open_slots(write_plan(f"{HEAD}def test_a(unit, measure):\n    volts = 3\n{by_serial(CHECKS)}"))
    records = [run_unit(slot, str(number)) for number in range(len(CHECKS))]
    assert [(record.outcome, code) for record, (_, code) in zip(records, CHECKS, strict=True)] == CHECKS
    assert "jig.py:4: this assert is always true" in records[7].troubles[0]
    assert records[8].troubles == ("no step of the plan checked anything",)


def test_a_step_may_only_act_and_the_record_says_so(write_plan, open_slots, store, run_unit):
    code = """
        kept = []
        def test_clamp(measure): kept.append(measure)
        def test_volts(unit, measure):
            (kept[0] if unit.serial == "STALE" else measure)("volts", 3, low=2)
    """
    [slot] = open_slots(write_plan(code))
    record = store.get(run_unit(slot, "A1").id)
    said = [(step.tries[0].only_acted, step.tries[0].message) for step in record.steps]
    assert (record.outcome, said) == ("PASS", [(True, "it checked nothing"), (False, "")])
    assert "a step which has ended" in run_unit(slot, "STALE").troubles[0]


@pytest.mark.pytest_range
def test_a_step_that_would_be_dropped_is_refused(write_plan, open_slots, tmp_path):
    with pytest.raises(InputError, match=r"steps\.py:3: test_a is also defined on line 2"):
        open_slots(write_plan("def test_a(): assert False\ndef test_a(unit): assert unit"))
    with pytest.raises(InputError, match="cannot be collected"):
        open_slots(write_plan("def test_a(unit): assert unit\nclass TestB:\n def __init__(self): pass"))
    (tmp_path / "conftest.py").write_text("def pytest_collection_modifyitems(items): items.pop()")
    with pytest.raises(InputError, match="test_b was deselected"):
        open_slots(write_plan("def test_a(unit): assert unit\ndef test_b(): assert False"))


def test_the_digest_covers_all_the_code_that_is_loaded(write_plan, open_slots, tmp_path, run_unit):
    (tmp_path / "lib").mkdir()
    files = {
        "conftest.py": f"import sys\nsys.path.append({str(tmp_path / 'lib')!r})\nimport early\n",
        "lib/early.py": "",
        "lib/late.py": "import later\n",
        "lib/later.py": "",
    }
    for name, code in (files | {"unrelated.py": ""}).items():
        (tmp_path / name).write_text(code)
    plan = write_plan("def test_a(unit):\n    import late\n    assert unit")
    [slot] = open_slots(plan)
    label = run_unit(slot, "A1").plan
    for name, code in (files | {"unrelated.py": ""}).items():
        (tmp_path / name).write_text(f"{code}# edited\n")
    assert set(slot.worker.edited()) == {tmp_path / name for name in files}
    assert "has been edited" in run_unit(slot, "A2").trouble  # it loaded code that its label does not name
    slot.worker.close()
    with pytest.raises(BenchError, match="has been edited"):
        slot.worker.prepare()
    assert run_unit(open_slots(plan)[0], "A1").plan != label


def test_a_broken_ruling_fails_the_step_unless_only_the_manual_counts(write_plan, open_slots, run_unit):
    code = """
        from rig.core.findings import Finding, Requirement
        class Ruling:
            def finding(self, expected, saw, **details):
                return Finding(Requirement("VIEW-9", "ruling", "water is blue"), expected, saw)
        def test_game(solo, stand): stand.differ(Ruling(), "blue", "teal")
    """
    [strict], [lenient] = (open_slots(write_plan(code), manual_only=each) for each in (False, True))
    [failure] = run_unit(strict, "A1").failures
    assert (failure.part, failure.kind, failure.values["requirement"]) == ("firmware", "firmware.broke", "VIEW-9")
    assert run_unit(lenient, "A1").outcome == "PASS"
