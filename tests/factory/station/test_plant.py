"""The gate, the label and the hook, each of them broken in turn."""

import json
import re
import sys
from dataclasses import replace

import httpx
import pytest

from rig.cli import main
from rig.core.errors import BenchError, InputError
from rig.factory.records.record import Setup
from rig.factory.records.results import Step, Try
from rig.factory.station import zpl
from rig.factory.station.hooks import Hooks
from rig.factory.station.settings import read_settings
from tests.support.plant import label_printer, printer_status, web_server
from tests.support.sample_line import fill, made_record
from tests.support.station import scan, wait_for

UNIT = Setup(serial="A1", product="oceanbattle")
NO = b'{"allow": false, "reason": "it has not been to\\n<b>station 3</b>\\u001b"}'


def judged(serial, outcome="PASS", **facts):
    return made_record(serial, [Step("all", (Try(outcome),))], **facts)


@pytest.fixture
def mes():
    with web_server() as server:
        yield server


@pytest.fixture
def printer():
    with label_printer() as server:
        yield server


@pytest.mark.parametrize(
    ("status", "reply", "cause"),
    [
        (500, b'{"allow": true}', "answered 500"),
        (307, b'{"allow": true}', "answered 307"),
        (404, b"no such page", "answered 404"),
        (0, b"", "disconnected"),
        *((200, reply, "not JSON") for reply in (b"", b"OK", b'{"allow": "false"}', b'{"allow": 1}', b"[" * 99999)),
    ],
    ids=range(9),
)
def test_a_gate_that_gives_a_wrong_reply_is_down(mes, station_file, status, reply, cause):
    mes.rejects["A1"], mes.replies["A1"] = status, reply
    with pytest.raises(BenchError, match=cause):
        read_settings(station_file(f"gate: {mes.url}")).gate.objection(UNIT, 0)


def test_a_gate_that_is_silent_or_unplugged_is_down(station_file):
    with web_server() as mes:
        gate = read_settings(station_file(f"gate: {mes.url}")).gate
        mes.rejects["A1"], mes.replies["A1"] = 409, NO
        assert gate.objection(UNIT, 0) == "it has not been to <b>station 3</b>\\x1b"
        mes.awake.clear()
        with pytest.raises(BenchError, match="no answer within"):
            replace(gate, timeout_s=0.05).objection(UNIT, 0)
    with pytest.raises(BenchError, match="refused"):
        gate.objection(UNIT, 0)


@pytest.mark.parametrize(
    ("code", "timeout_s", "said"),
    [
        ("import json; print(json.dumps({'allow': False, 'reason': json.loads(input())['serial']}))", 60, "A1"),
        ("print('{\"allow\": true}'); raise KeyError('lot')", 60, "ended with status 1: KeyError: 'lot'"),
        ("pass", 60, "not JSON"),
        ("import time; time.sleep(600)", 0.05, "did not end within"),
    ],
)
def test_a_hook_as_the_gate(station_file, tmp_path, code, timeout_s, said):
    (tmp_path / "gate.py").write_text(code)
    gate = replace(read_settings(station_file("gate: {command: gate.py}")).gate, timeout_s=timeout_s)
    if said == "A1":
        assert gate.objection(UNIT, 0) == said
    else:
        with pytest.raises(BenchError, match=said):
            gate.objection(UNIT, 0)


def test_rig_accept_obeys_the_gate_and_runs_the_hooks(mes, printer, station_file, store, tmp_path, capfd):
    def accept(serial, when_down="refuse"):
        rules = f"gate: {{url: '{mes.url}', when_down: {when_down}}}\nlabel: {printer.url}\nafter_test: [hook.py, x]"
        status = main(["accept", serial, "--station", station_file(rules), "--db", store.database.name, "--json"])
        return status, *capfd.readouterr()

    (tmp_path / "hook.py").write_text("import sys; open(sys.argv[1], 'w').write(input()); sys.exit('no disk')")
    mes.replies["STOLEN"], mes.rejects["A1"] = NO, 503
    status, out, err = accept("STOLEN")
    assert (status, json.loads(out)["outcome"], "station 3" in err) == (2, "REFUSED", True)
    status, _, err = accept("A1")
    assert (status, "the gate is down" in err, "hush" in err, store.latest()) == (3, True, False, [])
    status, out, err = accept("A1", when_down="test")
    assert (status, json.loads(out)["unsensed"]) == (0, ["gate (it was down: it answered 503)"])
    assert "^FDA1^FS" in printer.labels.get(timeout=60)
    assert json.loads((tmp_path / "x").read_text())["id"] == store.latest()[0].id
    assert "The hook failed for A1, whose verdict stands" in err
    assert [each.kind for each in store.journal.latest()] == ["hook failed", "refused by the gate"]


def test_the_operator_sees_a_refusal_and_prints_a_failed_label_again(page, start, mes, store, expect):
    with label_printer() as unplugged:
        page.goto(start(f"gate: {mes.url}\nlabel: {unplugged.url}").url)
    mes.replies["A1"] = NO
    scan(page, "LOT:L7", "A1")
    expect(page.locator("#notice")).to_contain_text("A1 is refused: it has not been to <b>station 3</b>")
    assert json.loads(mes.posts[0][2]).items() >= {"format": 1, "serial": "A1", "lot": "L7", "verdicts": 0}.items()
    scan(page, "A2")
    wait_for(page, 1, "PASS")
    scan(page, "BAD3")
    wait_for(page, 1, "FAIL")
    expect(page.locator(".hook")).to_contain_text("The label of A2 was not printed")
    with label_printer(unplugged.port) as printer:
        page.locator(".hook button").click()
        expect(page.locator(".hook")).to_have_count(0)
        assert "^FDA2^FS" in printer.labels.get(timeout=60)
    assert [(each.serial, each.outcome) for each in store.summaries()] == [("A2", "PASS"), ("BAD3", "FAIL")]


def test_a_rejected_record_is_shown_and_sent_again(page, start, mes, store, expect):
    fill(store, [judged("<B>A1"), judged("A2")])
    mes.rejects["<B>A1"] = 422
    page.goto(url := start(f"webhook: {mes.url}").url)
    page.locator(".notice", has_text="set aside: 1").get_by_role("link").click()
    expect(page.locator("tr")).to_contain_text("<B>A1")
    [delivery] = httpx.get(f"{url}/api/v1/deliveries", trust_env=False).json()["deliveries"]
    assert (delivery["waiting"], delivery["set_aside"][0]["serial"], mes.taken) == (0, "<B>A1", ["A2"])
    mes.rejects.clear()
    with page.expect_navigation():
        page.get_by_role("button", name="Send them again").click()
    page.goto(url)
    expect(page.locator(".notice")).to_have_count(0)
    assert mes.taken == ["A2", "<B>A1"]


@pytest.mark.parametrize(
    ("status", "timeout", "cause"),
    [
        (printer_status(), "60 s", None),
        (printer_status(paper_out=1), "60 s", "is out of labels"),
        (printer_status(head_up=1), "60 s", "has its head open"),
        (b"\x02?\x03" * 3, "60 s", "did not give its status"),
        (b"", "50 ms", "does not answer"),
    ],
    ids=range(5),
)
def test_a_printer_that_is_asked_for_its_status(printer, station_file, store, status, timeout, cause):
    printer.status = status
    settings = read_settings(station_file(f"label: {{printer: '{printer.url}', ask_status: yes, timeout: {timeout}}}"))
    with Hooks(settings, store) as hooks:
        hooks.follow(judged("A1"))
    assert [cause in each.cause for each in hooks.troubles] == ([True] if cause else [])
    assert printer.labels.empty() if cause else "PASS" in printer.labels.get(timeout=60)


def test_only_the_verdict_that_stands_gets_a_label(station_file, store, tmp_path):
    (tmp_path / "lp.py").write_text("import sys; open('labels', 'a').write(sys.stdin.read())")
    station = station_file(f"label: {{command: ['{sys.executable}', lp.py]}}")
    fill(store, [judged("GOOD"), judged("GOOD", "ERROR"), judged("BACK"), judged("BACK", "FAIL"), judged("OPENED")])
    fill(store, [judged("GOLD", kind="known-good")])
    where = ["--station", station, "--db", store.database.name]
    assert main(["records", "repair", "OPENED", "--code", "CASE", *where]) == 0
    statuses = [main(["records", "label", serial, *where]) for serial in ("good", "BACK", "OPENED", "GOLD", "NEW")]
    assert (statuses, (tmp_path / "labels").read_text().count("^XZ")) == ([0, 2, 2, 2, 2], 1)
    (tmp_path / "lp.py").write_text("raise SystemExit(1)")
    assert main(["records", "label", "GOOD", *where]) == 3


@pytest.mark.parametrize("field", ["^FDa_b {lot}^FS", "^FH^FDa_5Fb {lot}^FS", "^fh\\^A0N,9^fda_b {lot}^fs"])
def test_text_stays_text_on_a_label(field):
    text = "^XZ~JR_41\\41{serial}批\n"
    label = zpl.fill_template(f"^XA{field}^XZ", judged("A1", lot=text))
    mark, data = re.search(rb"(?i)\^FH(.)\^FD([^^~]*)\^FS\^XZ\Z", label).groups()
    printed = re.sub(re.escape(mark) + rb"(..)", lambda escape: bytes.fromhex(escape[1].decode()), data)
    assert printed.decode() == f"a_b {text[:-1]} "


def test_a_serial_number_cannot_switch_a_barcodes_subset():
    assert b"^FDA_3E08^FS" in zpl.fill_template("^XA^BCN^FD{serial}^FS^XZ", judged("A>8"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("^XA\n^PQ{lot}^XZ", ":2: {lot} must stand between"),
        ("^XA^FD{serail}^FS^XZ", "did you mean"),
        ("A", "not a label"),
    ],
)
def test_a_mistake_in_a_label(tmp_path, text, cause):
    (tmp_path / "label.zpl").write_text(text)
    with pytest.raises(InputError, match=re.escape(cause)):
        zpl.read_template(tmp_path / "label.zpl")
