"""A whole shift in Chromium, with a scanner alone: the real command, plan and emulated units."""

import re

import pytest

from rig.factory.plan import default_plan

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.support.station import PATIENCE_MS, scan, station, wait_for

STEP = """
def test_case(operator, unit):
    if unit.serial == "OB-000001":
        assert operator.ask("Is <b>the case</b> whole?", ["A1", "A2"])
"""
STATION = """
name: line-7
plan: plan.yaml
slots: {1: sensed, 2: sensed}
serial_pattern: OB-[0-9]{6}
retests: 1
emulated_faults: {OB-000002: "dead-led:C7"}
"""


def pages_printed(page, paper="A4"):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_a_shift(page, tmp_path):
    expect.set_options(timeout=PATIENCE_MS)
    page.set_default_timeout(PATIENCE_MS)
    plan = default_plan("oceanbattle").read_text("utf-8").replace("[standard]", "[standard, own.py]")
    for name, text in {"plan.yaml": plan, "own.py": STEP, "station.yaml": STATION}.items():
        (tmp_path / name).write_text(text, "utf-8")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    one, two, notice = (page.locator(each) for each in ("#slot-1", "#slot-2", "#notice"))
    with station(tmp_path, "--station", "station.yaml") as url:
        page.goto(url)
        for text in ("OP:<i>ADA", "LOT:L7", "OB&<b>"):
            scan(page, text)
        expect(notice).to_contain_text("“OB&<b>” is not a unit’s serial number")
        expect(notice).to_contain_text("keyboard layout")
        expect(notice).not_to_contain_text("[0-9]")

        scan(page, "]C1ob-000001")
        scan(page, "OB-000002")
        wait_for(page, 2, "FAIL")
        expect(two.locator(".reasons b").first).to_have_text("LED C7")
        expect(two.locator("g.faulty")).to_have_attribute("data-key", "C7")
        expect(one.locator(".prompt")).to_contain_text("Is <b>the case</b> whole?")
        page.reload()
        wait_for(page, 1, "TESTING", "OB-000001")
        expect(one.locator("g.wanted")).to_have_count(2)
        expect(page.locator(".desk")).to_contain_text("<I>ADA")
        scan(page, "CMD:YES")
        wait_for(page, 1, "PASS", "OB-000001")

        scan(page, "SLOT:2", "OB-000002")
        expect(notice).to_contain_text("has already failed")
        page.wait_for_timeout(1100)  # sooner, it would be the scanner reading twice
        scan(page, "OB-000002")
        wait_for(page, 2, "FAIL", "retest 1")
        scan(page, "OB-000002")
        expect(notice).to_contain_text("no retests left")

        page.get_by_text("简体中文").click()
        expect(two.locator("header strong")).to_contain_text("不合格")
        expect(two.locator(".reasons li").first).to_have_text("指示灯 C7 灯不亮")
        expect(two.locator(".steps")).to_contain_text("指示灯")
        expect(page.locator(".translated")).to_contain_text("模型翻译")
        for path in ("/", "/repair?serial=OB-000002"):
            page.goto(url + path)
            assert page.locator(".photo").evaluate("image => image.decode().then(() => image.naturalWidth)") > 200
        page.goto(f"{url}/station/codes")
        expect(page.get_by_role("img", name="SLOT:2")).to_be_visible()
        assert not re.search("[A-Za-z]", "".join(page.locator("nav, h2").all_inner_texts()))
        assert pages_printed(page) == 1

        page.goto(f"{url}/line?lot=L7")
        expect(page.locator(".figure").first).to_contain_text("50.0%")
        expect(page.locator(".keys td[title=C7]")).to_have_text("1")
        expect(page.locator(".chart .main-svg").first).to_be_visible()
        page.goto(f"{url}/line/unit?serial=000001")
        page.get_by_role("link", name="OB-000001").click()
        page.get_by_role("link", name="Certificate").click()
        page.wait_for_url("**/certificate")
        assert [pages_printed(page, paper) for paper in ("A4", "Letter")] == [1, 1]
        page.goto(url)
        wait_for(page, 1, "PASS")
    expect(page.locator("#offline")).to_be_visible()
    expect(one).to_be_hidden()
    assert all(each.startswith((url, "data:", "blob:")) for each in requested)
