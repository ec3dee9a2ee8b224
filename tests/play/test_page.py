import shlex
import signal
import subprocess
import sys

import pytest

from rig.cli import main
from rig.core.findings import Finding, Requirement
from rig.products.advanced_mission.face import POWER

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)


def start_solo(page):
    console = page.locator(".console").first
    screen, knob = console.locator(".screen"), console.get_by_label("Push dial")
    knob.click()
    expect(screen).to_contain_text("> TWO PLAYERS")
    knob.press("ArrowDown")
    for item in ("SOLO", "6 X 6", "START", "AUTO", "OK", "READY"):
        expect(screen).to_contain_text(f"> {item}")
        knob.click()
    expect(screen).to_contain_text("YOUR SHOTS")
    return console


def test_a_game_is_played_until_a_fault_and_its_scenario_fails_the_same_way(page, serve, faulty, tmp_path, capfd):
    page.goto(serve(firmware=faulty))
    console = start_solo(page)
    key = console.locator("[data-key=A1]")
    key.click()
    expect(key).to_have_attribute("data-pattern", "blink")
    expect(key).to_contain_text("armed")
    with page.expect_response("**/clip?name=launch") as clip:
        key.click()
    assert clip.value.headers["content-type"] == "audio/wav"
    expect(console.locator(".speaker")).to_have_text("♪ launch")
    expect(page.get_by_role("status")).to_contain_text("No fault so far")

    page.request.post(f"{page.url}tick", data={"skip": 20_000})  # the computer takes its turn
    console.locator("[data-key=B2]").click()
    for _ in range(5):
        page.get_by_text("Skip 1 s").click()
    expect(page.get_by_role("status")).to_contain_text("FAIL")
    expect(console.locator(".wrong")).to_have_attribute("data-key", "B2")
    page.get_by_label("Name of the scenario").fill("<img src=x onerror=alert(1)>")
    page.get_by_text("Save as scenario").click()
    expect(page.locator("#saved-text")).to_contain_text("<img src=x")
    assert main([*shlex.split(page.inner_text("#saved-command"))[1:], "--out", str(tmp_path / "run")]) == 1
    assert serve.play.session.finding.headline in "".join(capfd.readouterr())
    page.get_by_text("Close").click()
    page.get_by_text("Start again").click()
    expect(page.get_by_role("status")).to_contain_text("No fault so far")


def test_the_board_stays_as_it_was_at_the_fault_and_a_new_start_takes_the_mended_firmware(page, serve, faulty, copy_of):
    style = (firmware := copy_of(faulty)) / "oceanbattle/ob_style.h"
    page.goto(serve(firmware=str(firmware)))
    console = start_solo(page)
    console.locator("[data-key=B2]").click()
    expect(console.locator("[data-key=B2]")).to_contain_text("armed")
    page.request.post(f"{page.url}tick", data={"skip": 60_000})
    expect(page.get_by_role("status")).to_contain_text("FIRE-5")
    expect(page.locator("#clock")).to_contain_text(f"{serve.play.session.finding.time / 1000:.1f} s")

    broken = style.read_text()
    style.write_text(broken + "oops")
    page.get_by_text("Start again").click()
    expect(page.locator("#verdict")).to_contain_text("does not compile")
    style.write_text(broken.replace("OB_AIM_MS = 3000", "OB_AIM_MS = 5000"))
    page.get_by_text("Start again").click()
    expect(page.get_by_role("status")).to_contain_text("No fault so far")
    start_solo(page).locator("[data-key=B2]").click()
    expect(console.locator("[data-key=B2]")).to_contain_text("armed")
    assert page.request.post(f"{page.url}tick", data={"skip": 60_000}).json()["finding"] is None


def test_a_broken_ruling_is_shown_and_the_play_goes_on(page, serve):
    url = serve()
    serve.play.session.oracle.differ(Finding(Requirement("START-1", "ruling", "the title is ours"), "ours", "theirs"))
    page.goto(url)
    expect(page.get_by_role("status")).to_contain_text("START-1 (ruling): the title is ours")
    expect(page.locator("#requirements .failed")).to_have_text("✗ START-1")
    page.get_by_text("Skip 1 s").click()
    expect(page.locator("#clock")).to_contain_text("1.0 s")
    assert [finding.saw for finding in serve.play.findings] == ["theirs"]


def test_on_a_laptop_both_consoles_fit_and_can_be_read(page, serve):
    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(serve())
    expect(page.get_by_role("status")).to_contain_text("No fault so far")
    sizes = page.locator(".key span, .screen").evaluate_all("all => all.map(x => getComputedStyle(x).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 12
    last = page.locator("[data-key=L12]").last.bounding_box()
    assert last["y"] + last["height"] <= 650


def test_the_transcript_keeps_every_line_and_stays_where_the_reader_scrolled(page, serve):
    page.goto(serve(product="advanced-mission"))
    speech = page.get_by_label("Speech")

    def switch_on_and_off(times):
        for _ in range(2 * times):
            page.request.post(f"{page.url}input", data={"gesture": "press", "key": POWER})
            page.request.post(f"{page.url}tick", data={"skip": 10_000})

    switch_on_and_off(20)
    expect(speech.get_by_text("INPUT NUMBER OF PLAYERS")).to_have_count(20)
    assert speech.evaluate("list => list.scrollTop") > 0
    speech.evaluate("list => list.scrollTop = 0")
    switch_on_and_off(1)
    expect(speech.get_by_text("INPUT NUMBER OF PLAYERS")).to_have_count(21)
    assert speech.evaluate("list => list.scrollTop") == 0


def test_the_talking_console_is_played_to_its_first_shot_by_the_hints_alone(page, serve):
    page.goto(serve(product="advanced-mission"))
    for hint, keys in [
        ("press on/off", ["power"]),
        ("1 to play the computer", ["P1 1"]),
        ("skill", ["P1 1"]),
        ("1 for classic", ["P1 1"]),
        ("2 to have it placed", ["P1 2"]),
        ("such as C 5 fire", ["P1 C", "P1 5"]),
        ("typed so far: C 5", ["P1 fire"]),
    ]:
        expect(page.locator("#hint")).to_contain_text(hint)
        for key in keys:
            with page.expect_response("**/input"):
                page.locator(f'[data-key="{key}"]').click()
        page.request.post(f"{page.url}tick", data={"skip": 55_000})
    expect(page.get_by_label("Speech")).to_contain_text("CHARLIE 5")


def test_the_command_serves_the_talking_console_until_it_is_interrupted(page):
    command = [sys.executable, "-m", "rig", "play", "--product", "advanced-mission", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1:")))
            page.locator("[data-key=power]").click()
            expect(page.get_by_label("Speech")).to_contain_text("INPUT NUMBER OF PLAYERS")
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
    expect(page.get_by_role("status")).to_contain_text("No answer from the rig")
