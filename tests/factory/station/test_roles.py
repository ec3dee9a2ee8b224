"""Signing in, what only an engineer may do, and the repair loop."""

import json
import re

import httpx
import pytest

from rig.cli import main
from rig.core.errors import InputError
from rig.factory.records.results import Step, Try
from rig.factory.station.users import Users
from rig.factory.station.words import CATALOGUES
from tests.support.sample_line import fill, made_record
from tests.support.station import scan, sign, wait_for

KNOWN = "references: {known_good: GOLD, known_bad: BAD, must_find: LED C7}\n"
NOTE = "<img src=x> cold joint, 冷焊"


class Browser:
    """Only its cookie, for what needs no page."""

    def __init__(self, station, name=""):
        self.desk, self.client = station.desk, httpx.Client(base_url=station.url, trust_env=False, timeout=60)
        if name:
            self.client.post("/sign-in", json={"name": name, "secret": f"{name}-secret"}).raise_for_status()

    def refused(self, *texts, **signature):
        answers = []
        for text in texts:
            answers.append(self.client.post("/station/scan", json={"text": text, **signature}).json()["refused"])
            assert self.desk.slot.test is None or self.desk.slot.test.over.wait(120)
        return answers


def test_a_unit_is_failed_repaired_and_retested(page, start, users, store, tmp_path, expect):
    url = start(f"{users}retests: 0\nrepair_codes: [REFLOW, LED]").url
    page.goto(url)
    scan(page, "OP:olga")
    expect(page.locator("#sign [name=name]")).to_have_value("olga")
    page.keyboard.type("not her secret\n")
    expect(page.locator("#sign output")).to_have_text("The name or the secret is wrong.")
    with page.expect_navigation():
        page.keyboard.type("OLGA-secret\n")
    scan(page, "BAD1")
    wait_for(page, 1, "FAIL")

    page.get_by_role("link", name="Repair").click()
    page.get_by_label("Scan the unit to repair").fill("]C1bad1")
    page.keyboard.press("Enter")
    expect(page.locator(".unit .faulty")).to_have_attribute("data-key", "C7")
    page.get_by_label("Code").select_option("REFLOW")
    page.get_by_label("Note").fill(NOTE)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("A repairer must sign")).to_be_visible()
    sign(page, "RAJ", "RAJ-secret")
    expect(page.locator("#history tr").nth(1)).to_contain_text(f"RAJ REFLOW {NOTE}", use_inner_text=True)

    (tmp_path / "blind").touch()
    page.goto(url)
    scan(page, "BAD1")
    page.get_by_role("button", name="Allow one more").click()
    sign(page, "RAJ", "RAJ-secret")
    expect(page.locator("#sign output")).to_have_text("Only an engineer may do that.")
    sign(page, "EVE", "EVE-secret")
    expect(page.locator("#sign")).to_be_hidden()
    scan(page, "BAD1")
    wait_for(page, 1, "PASS")
    scan(page, "BAD1")
    expect(page.locator("#notice")).to_contain_text("no retests left")
    page.get_by_role("link", name="Record", exact=True).click()
    expect(page.locator(".facts")).to_contain_text("Operator OLGA", use_inner_text=True)
    expect(page.locator(".facts")).to_contain_text("Retest allowed by EVE", use_inner_text=True)
    page.goto(f"{url}/line")
    expect(page.get_by_label("Repairs").locator(".xtick")).to_have_text("REFLOW")


def test_no_route_lets_an_operator_do_an_engineers_work(start, users, store, tmp_path):
    rules = f"{users}{KNOWN}stop_after_errors: 1\nretests: 0"
    olga = Browser(station := start(rules), "OLGA")
    nobody = Browser(station)
    assert all(nobody.refused("GOLD", "OP:EVE", "LOT:1", "SLOT:1", "CMD:SHIFT", "CMD:RESUME", "CMD:LABEL:A1"))
    assert not any(olga.refused("GOLD", "BAD", "A1"))
    assert all(olga.refused("OP:EVE", "CMD:RETEST:A1", "A1", "A1"))
    (tmp_path / "broken").touch()
    olga.refused("A2")
    (tmp_path / "broken").unlink()
    assert all(olga.refused("A2", "GOLD", "CMD:RESUME", "]C1cmd:resume:1"))
    for signature in (
        {"name": "EVE"},
        {"name": "EVE", "secret": "OLGA-secret"},
        {"name": "RAJ", "secret": "RAJ-secret"},
    ):
        assert all(olga.refused("CMD:RESUME", **signature))

    for path in ("/repair", "/line/deliveries/again"):
        for browser in (olga, nobody):
            assert browser.client.post(path, json={"serial": "A1", "code": "X", "repairer": "RAJ"}).status_code == 403

    olga.refused("CMD:SHIFT")
    olga = Browser(start(rules), "OLGA")
    assert all(olga.refused("GOLD", "A2"))
    assert olga.refused("CMD:RESUME", name="EVE", secret="EVE-secret") == [False]
    assert all(olga.refused("CMD:RETEST:A1"))  # the engineer signed for that one scan
    (tmp_path / "noisy").touch()
    assert olga.refused("GOLD", "GOLD", "CMD:SHIFT") == [False, True, False]
    assert [str(each) for each in store.get(store.latest()[0].id).approvals] == ["stop lifted by EVE"]
    station = start(rules)
    assert all(Browser(station, "OLGA").refused("GOLD"))  # a failed check is a stop too
    assert not any(Browser(station, "EVE").refused("CMD:RESUME", "GOLD"))
    assert {each.person for each in store.journal.latest(kind="stop lifted")} == {"EVE"}


def test_no_other_route_changes_anything():
    """One that is added must join the test above."""
    source = "".join(path.read_text("utf-8") for path in CATALOGUES.parent.glob("*.py"))
    changing = re.findall(r'\.(?:post|put|patch|delete|websocket)\("(.*?)"', source)
    assert sorted(changing) == ["", "/again", "/sign-in", "/sign-out", "/station/scan"]


def test_the_commands_keep_to_the_roles(station_file, users, store, monkeypatch, capfd):
    def rig(who, *words):
        monkeypatch.setenv("RIG_SECRET", f"{who}-secret")
        return main([*words, "--station", station_file(f"{users}retests: 0\nrepair_codes: LED"), "--db", db])

    db = store.database.name
    fill(store, [made_record("A1", [Step("all", (Try("FAIL"),))], lot="OLD")])
    repair = ("records", "repair", "a1", "--note", NOTE, "--code")
    assert [rig("OLGA", *repair, "led", "--by", name) for name in ("", "OLGA", "RAJ")] == [2, 2, 2]
    assert [rig("RAJ", *repair, code, "--by", "raj") for code in ("GLUE", "led")] == [2, 0]
    assert [rig("OLGA", "accept", "A1", flag, "--operator", "OLGA") for flag in ("--resume", "--retest")] == [2, 2]
    assert rig("EVE", "accept", "A1", "--retest", "--operator", "EVE", "--lot", "NEW") == 0
    assert "A1 stays in its own lot, OLD" in capfd.readouterr().err
    assert [main(["records", "show", "A1", "--db", db, *flags]) for flags in ([], ["--json"])] == [0, 0]
    *text, document = capfd.readouterr().out.splitlines()
    assert text[-3].endswith(f"repair by RAJ: LED: {NOTE}")
    assert json.loads(document)["approvals"] == [{"what": "retest allowed", "by": "EVE"}]


@pytest.mark.parametrize("has_station_file", [False, True])
def test_rig_records_serve_logs_repairs_only_with_a_station_file(store, station_file, monkeypatch, has_station_file):
    def visit(serving):
        with httpx.Client(base_url=serving.split()[1], trust_env=False, timeout=60) as client:
            page = client.get("/repair?serial=A1").raise_for_status().text
            assert ('data-key="C7"' in page, "data-post" in page) == (True, has_station_file)
            client.post("/repair", json={"serial": "A1", "code": "X", "repairer": "raj"})

    fill(store, [made_record("A1", [])])
    monkeypatch.setattr("rig.cli.records._wait", visit)
    flags = ["--station", station_file()] * has_station_file
    assert main(["records", "serve", "--port", "0", "--db", store.database.name, *flags]) == 0
    assert [str(each) for each in store.journal.latest()] == ["repair by RAJ: X"] * has_station_file


def test_secrets_and_sessions(tmp_path, users, monkeypatch, capsys):
    def rig(secret, *words):
        monkeypatch.setenv("RIG_SECRET", secret)
        return main(["users", *words, "--users", str(file)])

    file, now = tmp_path / "users.yaml", [1000.0]
    monkeypatch.setattr("rig.factory.station.users.time", type("Clock", (), {"monotonic": lambda: now[0]}))
    assert [rig(secret, "add", "李 ming", "--role", "operator") for secret in ("", "short", "长 enough 秘密")] == [
        2,
        2,
        0,
    ]
    assert ("operator  李 MING" in capsys.readouterr().out, "enough" in file.read_text("utf-8")) == (True, False)
    listed = Users(file)
    ming, olga, eve = map(listed.sign_in, ("李 Ming", "OLGA", "EVE"), ("长 enough 秘密", "OLGA-secret", "EVE-secret"))
    assert rig("", "remove", "olga") == 0
    now[0] += 601
    assert [bool(listed.signed_in(token)) for token in (ming, olga, eve, "")] == [True, False, False, False]

    for secret, cause in [*[("guess", "is wrong")] * 5, ("EVE-secret", "Too many")]:
        with pytest.raises(InputError, match=cause):
            listed.verify("EVE", secret)
    now[0] += 31
    assert listed.verify("EVE", "EVE-secret").role == "engineer"

    file.write_text("users:\n  EVE: {role: engineer, secret: plain-text}")
    assert listed.signed_in(ming) is None
    with pytest.raises(InputError, match=r"users\.yaml:2: this is not the hash"):
        listed.verify("EVE", "plain-text")
