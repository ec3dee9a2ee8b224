"""From a step's code, through the child pytest, to the stored record."""

import os

import pytest

from rig.core.errors import BenchError, InputError
from rig.factory.records import store as store_module
from rig.factory.station.operator import look_at
from rig.factory.worker import process as factory

# The serial number says what the middle step does, so that one process serves every case.
STEPS = """
import threading, unittest, warnings
from rig.core.errors import BenchError, UnsupportedError
from rig.core.findings import ALIVE, Finding, UnitFailure

seen = []
warnings.simplefilter("ignore")

@pytest.fixture
def probe(unit):
    assert unit.serial != "SETUP-ASSERTS"
    yield
    if unit.serial == "TEARDOWN-RAISES":
        raise OSError("relay stuck")

def test_first(measure):
    print('{"kind": "end"}')
    measure("units seen", len(seen), equals=0)

def test_middle(unit, measure, probe, operator):
    seen.append(1)
    readings = {"HIGH": 9, "NAN": float("nan"), "OVERLOAD": -9.9e37, "RETRY": 9 if len(seen) == 1 else 1}
    if unit.serial != "UNSET":
        measure("Leak_Current", readings.get(unit.serial, 1))
    match unit.serial:
        case "ASSERTS": assert 1 + 1 == 3
        case "LIBRARY-ASSERTS": threading.Thread(group=1)
        case "UNITTEST-ASSERTS": unittest.TestCase().assertLess(9, 2)
        case "FAULT": measure.fault("LED", "dead", "C7")
        case "UNIT-DIES": raise UnitFailure(Finding(ALIVE, "a running unit", "a restart", unit=0))
        case "PEER-DIES": raise UnitFailure(Finding(ALIVE, "a running unit", "a restart", unit=1))
        case "INSTRUMENT": raise BenchError("the meter is silent")
        case "REFUSED": unit.refuse("it has not been to station 3")
        case "REFUSAL-CAUGHT":
            with pytest.raises(BaseException): unit.refuse("wrong lot")
        case "BUG": {}["x"]
        case "SKIP": pytest.skip("no jig")
        case "XFAIL": pytest.xfail("known")
        case "UNSENSED": raise UnsupportedError("no camera")
        case "NO-LIMITS": measure("leak curent", 1)
        case "WRONG-UNIT": measure("leak current", 1, "A")
        case "RETURNS": return False
        case "EXITS": raise SystemExit(0)
        case "PYTEST-EXIT": pytest.exit("enough", 0)
        case "CTRL-C": os.kill(os.getpid(), signal.SIGINT); time.sleep(60)
        case "VANISHES": os._exit(0)
        case "CRASHES": os.kill(os.getpid(), signal.SIGKILL)
        case "THREAD": (thread := threading.Thread(target=lambda: 1 / 0)).start(); thread.join()

def test_last(measure):
    measure("label", "ok", equals="ok")
"""
PLAN = """
steps:
  first: {}
  middle:
    tries: 2
    limits: {leak current: {high: 2, unit: mA, part: supply}}
  last: {skip after fail: yes}
"""
CASES = {
    "GOOD": ("PASS", ""),
    "HIGH": ("FAIL", "supply: leak current was 9 mA, expected at most 2"),
    "ASSERTS": ("FAIL", "middle: assert (1 + 1) == 3"),
    "LIBRARY-ASSERTS": ("ERROR", "(threading.py:"),
    "UNITTEST-ASSERTS": ("FAIL", "9 not less than 2"),
    "FAULT": ("FAIL", "LED C7: dead"),
    "RETRY": ("PASS", ""),
    "NAN": ("ERROR", "leak current was nan mA"),
    "OVERLOAD": ("ERROR", "leak current was -9.9e+37 mA"),
    "UNSET": ("ERROR", "leak current was unset"),
    "UNIT-DIES": ("FAIL", "saw a restart"),
    "PEER-DIES": ("ERROR", "the bench's own console"),
    "INSTRUMENT": ("ERROR", "the meter is silent"),
    "REFUSED": ("REFUSED", "it has not been to station 3"),
    "REFUSAL-CAUGHT": ("REFUSED", "wrong lot"),
    "BUG": ("ERROR", "KeyError: 'x' (steps.py:"),
    "SETUP-ASSERTS": ("ERROR", "AssertionError"),
    "TEARDOWN-RAISES": ("ERROR", "relay stuck"),
    "SKIP": ("ERROR", "not run: middle (no jig)"),
    "XFAIL": ("ERROR", "not run: middle (known)"),
    "UNSENSED": ("ERROR", "not run: middle (no camera)"),
    "NO-LIMITS": ("ERROR", 'has no limits; did you mean "leak current"?'),
    "WRONG-UNIT": ("ERROR", 'is measured in A, but the plan has it in "mA"'),
    "RETURNS": ("ERROR", "test_middle returned"),
    "THREAD": ("ERROR", "Exception in thread"),
    "EXITS": ("ERROR", "SystemExit"),
    "PYTEST-EXIT": ("ABORTED", "enough"),
    "CTRL-C": ("ABORTED", "SIGINT"),
    "VANISHES": ("ERROR", "process died"),
    "CRASHES": ("ERROR", "process died"),
    "GOOD-AGAIN": ("PASS", ""),
}


def run(slot, serial):
    test = slot.start(serial)
    assert test.over.wait(120)
    return test.record


@pytest.mark.pytest_range
def test_only_a_whole_run_that_held_passes_and_only_the_unit_fails(write_plan, open_slots, store):
    [slot] = open_slots(write_plan(STEPS, PLAN))
    records = {serial: run(slot, serial) for serial in CASES}
    for serial, (outcome, reason) in CASES.items():
        record = store.get(records[serial].id)
        reasons = "\n".join(map(str, (*record.failures, *record.troubles)))
        assert (serial, record.outcome) == (serial, outcome), reasons
        assert reason in reasons
        assert [step.name for step in record.steps] == ["first", "middle", "last"]
    assert [each.measurements[0].value for each in records["RETRY"].steps[1].tries] == [9, 1]
    assert [step.outcome for step in records["CTRL-C"].steps] == ["PASS", "ABORTED", "NOT_RUN"]
    assert [step.outcome for step in records["HIGH"].steps] == ["PASS", "FAIL", "NOT_RUN"]
    assert records["UNSENSED"].unsensed == ("middle (no camera)",)
    assert records["GOOD"].plan.startswith("plan 3 (")


def test_where_forking_is_unsafe_each_unit_still_gets_a_fresh_process(write_plan, open_slots):
    code = """
        import threading
        threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
        def test_a(measure): measure.note("parent", os.getppid()); measure.note("process", os.getpid())
    """
    [slot] = open_slots(write_plan(code))
    first, second = ([each.value for each in run(slot, serial).steps[0].tries[0].measurements] for serial in "AB")
    assert first[0] == second[0] == os.getpid()
    assert first[1] != second[1]


def test_every_step_skipped_is_no_pass(write_plan, open_slots):
    [slot] = open_slots(write_plan("pytestmark = pytest.mark.skip\ndef test_a(): pass\ndef test_b(): pass"))
    assert run(slot, "A1").outcome == "ERROR"


def test_a_waived_step_is_on_the_record_and_a_vital_one_ends_the_test(write_plan, open_slots):
    code = "def test_a(unit): assert unit.serial == 'GOOD'\ndef test_b(): assert False\ndef test_c(): pass"
    [slot] = open_slots(write_plan(code, "steps: {a: {stop on fail: yes}, b: {waived: yes}}"))
    good, bad = run(slot, "GOOD"), run(slot, "BAD")
    assert (good.outcome, good.unsensed) == ("PASS", ("b (waived by the plan)",))
    assert (bad.outcome, [step.outcome for step in bad.steps]) == ("FAIL", ["FAIL", "NOT_RUN"])


HANGS = """
@pytest.fixture(scope="session")
def supply():
    yield
    pathlib.Path(__file__).with_name("off").touch()

def test_hangs(supply, unit):
    if unit.serial == "DEAF":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    pathlib.Path(__file__).with_name("on").touch()
    time.sleep(600)

def test_never(): pass
"""


def test_a_timeout_lists_the_steps_not_run(write_plan, open_slots):
    [slot] = open_slots(write_plan(HANGS, "steps: {}\ntimeout: 300 ms"))
    record = run(slot, "A1")
    assert (record.outcome, record.steps[1].outcome) == ("ERROR", "NOT_RUN")
    assert record.trouble == "the test took longer than the plan's timeout of 0.3 s"


def test_a_step_that_will_not_stop_is_killed(write_plan, open_slots, eventually, tmp_path, monkeypatch):
    monkeypatch.setattr(factory, "GRACE_S", 0.1)
    [slot] = open_slots(write_plan(HANGS))
    test = slot.start("DEAF", last=True)
    eventually((tmp_path / "on").exists)
    slot.stop("enough")
    assert test.over.wait(120)
    assert test.record.outcome == "ABORTED"
    assert "check that the unit is switched off" in test.record.trouble


def test_no_verdict_is_shown_unless_it_is_saved(write_plan, open_slots, monkeypatch):
    def full(*_):
        raise BenchError("the disk is full")

    [slot] = open_slots(write_plan("def test_a(): pass"))
    monkeypatch.setattr(store_module, "insert_record", full)
    assert run(slot, "A1") is None
    assert (look_at(slot).state, slot.test.problem) == ("UNSAVED", "the disk is full")


@pytest.mark.parametrize(
    ("code", "rest", "cause"),
    [
        ("def test_a(:", "steps: {}", "cannot be collected"),
        ("pytest.importorskip('no_such_thing')", "steps: {}", "cannot be collected"),
        ("", "steps: {}", "steps.py: this suite has no tests"),
        ("def test_battery(): pass", "steps:\n  batery: {}", 'plan.yaml:5: no test is called "batery"; did you mean'),
        ("def test_a(): pass\nclass TestB:\n def test_a(self): pass", "steps: {}", "two tests make the step"),
    ],
)
def test_a_plan_that_cannot_run_whole_is_refused_before_any_unit(write_plan, open_slots, code, rest, cause):
    with pytest.raises(InputError) as refusal:
        open_slots(write_plan(code, rest))
    assert cause in str(refusal.value)


def test_nothing_of_the_users_setup_drops_a_step(write_plan, open_slots, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k good")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = -k good")
    (tmp_path / "conftest.py").write_text("import pytest\n@pytest.fixture\ndef jig(): return 3")
    [slot] = open_slots(write_plan("def test_good(): pass\ndef test_bad(jig): assert jig == 4"))
    assert run(slot, "A1").outcome == "FAIL"


def test_an_optimising_python_drops_no_assertion(write_plan, open_slots, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    (tmp_path / "jig.py").write_text("def check(volts): assert volts > 3")
    code = "import runpy\ndef test_a(): runpy.run_path(pathlib.Path(__file__).with_name('jig.py'))['check'](0)"
    [slot] = open_slots(write_plan(code))
    assert run(slot, "A1").outcome == "FAIL"


@pytest.mark.pytest_range
def test_a_step_that_pytest_cannot_run_does_not_fail_the_unit(write_plan, open_slots):
    [slot] = open_slots(write_plan("async def test_a(): pass"))
    assert run(slot, "A1").outcome == "ERROR"


def test_a_finding_fails_the_unit_however_the_step_got_its_stand(write_plan, open_slots):
    code = """
        def test_a(request):
            with pytest.raises(BaseException):
                request.getfixturevalue("stand").fail("FIRE-2", "an aim", "none")
    """
    [slot] = open_slots(write_plan(code))
    assert run(slot, "A1").outcome == "FAIL"


def test_settings_without_a_name_are_not_passed_over(write_plan, open_slots):
    [slot] = open_slots(write_plan("@pytest.mark.rig(8)\ndef test_a(solo): pass"))
    assert "takes its settings by name" in run(slot, "A1").troubles[0]
