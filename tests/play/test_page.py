import shlex
import signal
import subprocess
import sys

import pytest

from rig.cli import main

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
