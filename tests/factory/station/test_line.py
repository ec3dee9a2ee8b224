import json

import pytest

from rig.factory.records.record import Instrument
from rig.factory.records.results import Failure, Limits, Measurement, Step, Try
from rig.factory.station.keymap import key_map
from tests.support.sample_line import fill, made_record, sample_line

MARKUP = "<b>x</b>\"'<a href='/x'>{{7*7}}"


def measured(value, name="current", text="A"):
    return Step(name, (Try("PASS", (Measurement(name, value, text, Limits(0, 1)),)),))


def dark(key, part="LED"):
    return Step("leds", (Try("PASS", failures=(Failure(part, part, key),)),))


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_new_line_has_every_page(store, client, count):
    fill(store, [made_record(f"A{n}", [measured(0.5)]) for n in range(count)])
    for path in ("", "/measurements", "/measurement?name=current", "/gage", "/gage?name=current", "/records"):
        assert client.get(f"/line{path}").status_code == 200
    assert client.get("/").headers["location"] == "/line"


def test_the_api(store, client):
    first = made_record("AB/12", [measured(0.25), dark("C7")], lot="a", trace=b"\xff")
    fill(store, [first, made_record("AB/12", [measured(0.75)], 1, lot="b")])

    def get(path, **query):
        return client.get(f"/api/v1/{path}", params=query).raise_for_status()

    newest = get("records", serial="ab/12", count=1).json()
    assert ([each["outcome"] for each in newest["records"]], newest["more"]) == (["PASS"], True)
    assert [each["id"] for each in get("records", lot="a", outcome="fail").json()["records"]] == [first.id]
    assert get(f"records/{first.id}").json()["failures"][0].items() >= {"part": "LED", "key": "C7"}.items()
    assert get(f"records/{first.id}/trace").content == b"\xff"
    assert [get("yield").json()[key] for key in ("units", "first_pass", "final")] == [1, 0, 1]
    assert get("faults").json() == {"parts": {"LED": 1}, "keys": {"oceanbattle": {"C7": 1}}, "repairs": {}}
    assert get("measurements").json() == {"names": ["current"]}
    assert get("capability", name="current").json()["cp"] == pytest.approx(1.128 / 3)
    assert len(get("export.csv", lot="b").text.splitlines()) == 2
    assert json.loads(get("export.jsonl", lot="a").text)["dut_id"] == "AB/12"
    assert "/api/v1/deliveries" in get("openapi.json").json()["paths"]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("records?since=yesterday", 400, "not a time"),
        ("records?count=0", 400, "count"),
        ("export.csv?outcome=good", 400, "no outcome"),
        ("records/%00", 404, "no record"),
        ("capability?name=none", 400, "reading"),
        ("gage?name=none&by=lot", 400, "slot"),
    ],
)
def test_a_bad_request_says_why(client, path, status, cause):
    response = client.get(f"/api/v1/{path}")
    assert (response.status_code, cause in response.json()["error"]) == (status, True)


def test_only_a_units_latest_test_and_only_a_pass_earns_a_certificate(store, client):
    tests = [
        made_record("RETURNED", [measured(0.5)]),
        made_record("RETURNED", [measured(2)], 1),
        made_record("CUT-OFF", [measured(0.5), Step("link")]),
        made_record("REFERENCE", [measured(0.5)], kind="known-good"),
        made_record("GOOD", [measured(0.5)], unsensed=("speaker",)),
    ]
    fill(store, tests)
    pages = [client.get(f"/line/records/{each.id}/certificate") for each in tests]
    assert [each.status_code for each in pages] == [409, 409, 409, 409, 200]
    assert "not verified:</b> speaker" in pages[-1].text


def test_places_off_the_grid_are_still_shown():
    keys = key_map({"B1": 2, "b1": 1, "Z9": 1, "FIRE": 4}, (2, 2))
    assert keys.rows == [[("A1", 0), ("A2", 0)], [("B1", 3), ("B2", 0)]]
    assert keys.others == {"Z9": 1, "FIRE": 4}


def test_an_engineer_finds_why_yield_fell(page, store, line_url):
    fill(store, sample_line(50, 2))
    fill(store, [made_record(f"WEAK-{n}", [dark("C7")], lot="0012") for n in range(4)])
    fill(store, [made_record("WEAK-0", [measured(0.5)], 9, lot="0012")])
    asked, complaints = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))

    page.goto(line_url)
    page.get_by_role("link", name="0012").click()
    page.wait_for_url("**/line?lot=0012")
    assert page.locator(".figure b").all_inner_texts()[:3] == ["0.0%", "25.0%", "5"]
    assert page.locator("td[title=C7]").inner_text() == "4"
    assert page.get_by_label("What fails").locator(".xtick").text_content() == "LED"

    page.get_by_role("link", name="Measurements").click()
    page.locator("select[name=lot]").select_option("")
    page.get_by_role("button", name="Apply").click()
    page.get_by_role("link", name="rail 0").click()
    page.get_by_label("Histogram").get_by_text("high limit 5.25").wait_for()
    assert page.get_by_label("Control chart").locator(".point").count() == 50

    page.get_by_label("Find a unit").fill("]C1weak-0")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Certificate").click()
    page.wait_for_url("**/certificate")
    page.emulate_media(media="print")
    assert page.locator("body").inner_text().startswith("Certificate of acceptance test\nWEAK-0 · ✓ PASS")
    assert [url for url in asked if not url.startswith(line_url)] == complaints == []


def test_markup_stays_text(page, store, line_url, client):
    facts = dict.fromkeys(("product", "lot", "station", "operator", "firmware", "plan"), MARKUP)
    facts |= {"unsensed": (MARKUP,), "instruments": (Instrument(MARKUP, MARKUP, MARKUP),)}
    bad = made_record(MARKUP.upper(), [measured(0.2, MARKUP, MARKUP), dark(MARKUP, MARKUP)], **facts)
    good = made_record(MARKUP.upper(), [measured(0.4, MARKUP, MARKUP)], 1, **facts)
    fill(store, [bad, good])
    paths = ["", "/measurements", "/measurement", "/gage", "/records", "/unit", f"/records/{bad.id}"]
    for path in [*paths, f"/records/{good.id}/certificate"]:
        response = client.get(f"/line{path}", params={"name": MARKUP, "serial": MARKUP, "lot": MARKUP})
        assert (response.status_code, "<b>x" in response.text.lower()) == (200, False)
    page.goto(f"{line_url}/line")
    assert page.get_by_label("What fails").locator(".xtick").text_content() == MARKUP
