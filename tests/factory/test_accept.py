"""`rig accept`, from an empty folder."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from rig.cli import main
from rig.factory.plan import default_plan
from rig.factory.records.store import Store
from rig.factory.station.languages import read_languages
from rig.factory.worker import child
from rig.files import trace


@pytest.fixture
def accept(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main(["accept", *words, "--json"])
        out, err = capfd.readouterr()
        return status, json.loads(out) if out else err

    return run


def stored(serial):
    with Store() as store:
        return store.get(store.history(serial)[-1].id)


@pytest.mark.parametrize("product", ["oceanbattle", "advanced-mission"])
def test_a_good_unit(accept, capfd, product):
    status, verdict = accept("ob-000123\r", "--product", product, "--operator", "Ada", "--out", "copy")
    assert (status, verdict["serial"], verdict["outcome"], verdict["failures"]) == (0, "OB-000123", "PASS", [])
    record = stored("OB-000123")
    assert (record.operator, record.variant, record.unsensed) == ("ADA", "standard", ())
    assert [each.role for each in record.instruments] == ["bench", "supply", "meter"]
    assert record.firmware == record.steps[0].tries[0].measurements[0].value
    assert sum(each.judged_until for each in trace.decode(record.trace).sessions) <= 30_000
    assert main(["replay", f"copy/{record.id}.trace.gz"]) == 0
    capfd.readouterr()
    assert main(["records", "list", "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["outcome"] == "PASS"


def test_each_fault_is_named(accept):
    status, verdict = accept("A1", "--fault", "dead-led:C7", "--fault", "stuck-key:B2", "--fault", "dead-speaker")
    assert (status, verdict["outcome"]) == (1, "FAIL")
    assert {each.partition(":")[0] for each in verdict["failures"]} == {"LED C7", "LED", "key B2", "key", "speaker"}
    assert trace.decode(stored("A1").trace).outcome == "failed"


def test_other_firmware_than_the_plan_names_is_rejected(accept, tmp_path):
    plan = default_plan("oceanbattle").read_text("utf-8").replace("build: {", "build: {equals: 1.10, ")
    (tmp_path / "plan.yaml").write_text(plan, "utf-8")
    status, verdict = accept("A1", "--plan", "plan.yaml")
    assert status == 1
    assert verdict["failures"][0].endswith('expected "1.10"')


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ([" "], 2, "is empty"),
        (["SN&éà"], 2, "keyboard layout"),
        (["A1", "--fault", "dead-led:Z99"], 2, "Z99"),
        (["A1", "--bench", "sensd"], 2, 'did you mean "sensed"'),
        (["A1", "--variant", "loud"], 2, "no variant"),
        (["A1", "--product", "advanced-mission", "--plan", str(default_plan("oceanbattle"))], 2, "is for oceanbattle"),
        (["OB-000001", "--station", "example"], 2, "say with --slot"),
        (["OB-000001", "--station", "example", "--slot", "1"], 3, "test the known-good unit GOLD-1"),
    ],
)
def test_a_refusal_leaves_no_record(accept, words, status, cause):
    found, said = accept(*words)
    assert (found, cause in said) == (status, True), said
    with Store() as store:
        assert store.latest() == []


def test_a_step_may_refuse_the_unit(write_plan, tmp_path, capfd):
    plan = write_plan(
        "def test_route(unit): unit.refuse('it has not been to station 3')\ndef test_b(unit): assert unit"
    )
    assert main(["accept", "A1", "--json", "--plan", str(plan), "--db", str(tmp_path / "r.db")]) == 2
    out, err = capfd.readouterr()
    assert (json.loads(out)["format"], json.loads(out)["outcome"]) == (1, "REFUSED")
    assert err == "rig: A1 was refused: it has not been to station 3\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_output_that_cannot_be_written_loses_no_record(write_plan, tmp_path):
    plan = write_plan("def test_a(unit): assert unit")
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "rig", "accept", "A1", "--plan", plan, "--db", "r.db"]
        done = subprocess.run(command, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True)
    with Store(tmp_path / "r.db") as store:
        [record] = store.records()
    [said] = done.stderr.splitlines()
    assert (done.returncode, said.partition("; ")[2]) == (3, f"A1 is stored as PASS, in record {record.id}")


STOPPED = """
def mark(name):
    pathlib.Path(__file__).with_name(name).touch()

@pytest.fixture(scope="session")
def supply():
    yield
    mark("switching off")
    while not pathlib.Path(__file__).with_name("go on").exists():
        time.sleep(0.01)
    mark("off")

def test_one(supply): pass
def test_two():
    mark("on")
    time.sleep(600)
def test_three(): pass
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_however_it_is_stopped_the_unit_is_switched_off_and_not_passed(write_plan, tmp_path, eventually, name):
    command = [sys.executable, "-m", "rig", "accept", "A1", "--json", "--plan", write_plan(STOPPED), "--db", "r.db"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        eventually((tmp_path / "on").exists)
        process.send_signal(getattr(signal, name))
        eventually((tmp_path / "switching off").exists)
        process.send_signal(signal.SIGINT)
        (tmp_path / "go on").touch()
        said = process.stdout.read()
    eventually((tmp_path / "off").exists)
    with Store(tmp_path / "r.db") as store:
        [record] = store.records()
    assert record.outcome == "ABORTED"
    if name != "SIGKILL":
        assert (process.returncode, json.loads(said)["outcome"]) == (3, "ERROR")
        assert [step.outcome for step in record.steps] == ["PASS", "ABORTED", "NOT_RUN"]


BY_HAND = '''
from dataclasses import replace
from rig.core.events import Press
from rig.factory.inspection import Inspector
from rig.factory.standard_steps import PageGuide

class NoActuator:
    """An operator's fingers stand in for it, on the keys that the page marks."""
    def __init__(self, bench):
        self.bench = bench
        self.info = replace(bench.info, capabilities=bench.info.capabilities - {"switches"})
    def __getattr__(self, name):
        return getattr(self.bench, name)

def test_keys(bench, product, operator, measure):
    class Hands(PageGuide):
        def guide(self, text, keys):
            super().guide(text, keys)
            for key in sorted(keys - {13})[:1]:
                bench.act(0, Press(key, 40, switch=True))
    inspector = Inspector(NoActuator(bench), product.face, linked=False, operator=Hands(operator, product))
    for defect in inspector.run("keys").defects:
        measure.fault("key", defect.text, *defect.places)
'''


def test_a_key_that_the_operator_missed_is_not_held_against_the_unit(write_plan, open_slots, eventually):
    [slot] = open_slots(write_plan(BY_HAND))
    for pressed, outcome in ((False, "ERROR"), (True, "FAIL")):
        test = slot.start("A1")
        eventually(lambda test=test: test.over.is_set() or getattr(test.progress.prompt, "question", False))
        prompt = test.progress.prompt
        assert "B2" in read_languages()["zh-Hans"].retell(prompt.text, prompt.kind, prompt.values) != prompt.text
        slot.answer(pressed)
        assert test.over.wait(120)
        assert test.record.outcome == outcome
    assert [each.key for each in test.record.failures] == ["B2"]


@pytest.mark.parametrize("words", [["A1", "--plan", "none.yaml"], ["--no-such-flag"]])
def test_bad_input_leaves_no_worker_behind(monkeypatch, words):
    started, start = [], child.start_child
    monkeypatch.setattr(child, "start_child", lambda: started.append(start()) or started[-1])
    with pytest.raises(SystemExit, match="2"):
        sys.exit(main(["accept", *words]))
    assert [each.returncode is None for each in started] == [False]
