"""An operator's ordinary slips, in Chromium."""

from contextlib import closing

import pytest

from rig.bench.actuator.mechanism import Mechanism
from rig.bench.actuator.serial_emulation import EmulatedSerialActuator
from rig.core.bundled import FIXTURES
from rig.factory.records.results import Failure
from rig.factory.station.picture import marks
from rig.harness.target import Target
from tests.support.station import scan, wait_for

TWO = "{1: emulated, 2: emulated}"
# Each slot has a bench of its own, and a file named for the bench says which unit lies there.
IN_ITS_SLOT = """
def test_unit(bench, measure, operator):
    lying = pathlib.Path(__file__).with_name(pathlib.Path(bench.info.name).stem + ".unit").read_text()
    measure("unit", lying, equals=lying)
    if lying == "SLOW" and not operator.ask("Go on?"):
        pytest.fail("no")
"""


def test_a_unit_is_tested_where_the_page_says(page, start, write_plan, tmp_path, store, expect):
    def put_and_scan(serial):
        slot = page.locator(".desk h1").inner_text().removeprefix("Put a unit in slot ")[0]
        (tmp_path / f"bench{slot}.unit").write_text(serial)
        scan(page, serial)
        return int(slot)

    write_plan(IN_ITS_SLOT)
    for slot in "12":
        (tmp_path / f"bench{slot}.yaml").write_text((FIXTURES / "benches/emulated.yaml").read_text())
    page.goto(start(slots="{1: bench1.yaml, 2: bench2.yaml}").url)
    wait_for(page, put_and_scan("A1"), "PASS", "A1")
    scan(page, "A1")
    expect(page.locator("#notice")).to_contain_text("already passed. To retest it, put it in slot 2")
    assert put_and_scan("A2") == 2
    wait_for(page, 2, "PASS", "A2")

    for refused in ("A2", "no such unit", "CMD:FLY"):
        scan(page, refused)
        assert page.locator(".slot[data-state=PASS]").count() == 2
    expect(page.locator("#slot-1 .hold")).to_contain_text("This verdict is only for A1")

    assert put_and_scan("SLOW") == 1
    expect(page.locator(".prompt")).to_be_visible()
    scan(page, "CMD:STOP")
    wait_for(page, 1, "ABORTED")
    (tmp_path / "bench1.unit").write_text("nothing")
    assert put_and_scan("SLOW") == 2
    page.locator("#slot-2").get_by_role("button", name="Yes").click()
    wait_for(page, 2, "PASS", "SLOW")
    filed = [(each.serial, each.slot, each.steps[0].tries[0].measurements[0].value) for each in store.records()]
    assert filed == [("A1", "1", "A1"), ("A2", "2", "A2"), ("SLOW", "1", "SLOW"), ("SLOW", "2", "SLOW")]


def test_a_stopped_slot_is_passed_over(page, start, tmp_path, expect):
    page.goto(start("stop_after_errors: 1", slots=TWO).url)
    scan(page, "ASK1")
    expect(page.locator(".prompt")).to_be_visible()
    (tmp_path / "broken").touch()
    scan(page, "A2", "SLOT:1", "CMD:YES")
    wait_for(page, 2, "ERROR")
    wait_for(page, 1, "PASS")
    (tmp_path / "broken").unlink()
    for serial in ("A3", "A4"):
        scan(page, serial)
        wait_for(page, 1, "PASS", serial)

    scan(page, "CMD:RESUME")
    (tmp_path / "broken").touch()
    scan(page, "A5")
    wait_for(page, 1, "ERROR")
    page.goto(start("stop_after_errors: 1", slots=TWO).url)  # the first slot is stopped from the start
    expect(page.locator(".desk h1")).to_have_text("Put a unit in slot 2, and scan it")


def test_a_shift_needs_a_badge_and_its_check_outlasts_a_restart(page, start, store, expect):
    rules = "needs_operator: yes\nreferences: {known_good: GOLD, known_bad: BAD, must_find: LED C7}"
    page.goto(start(rules).url)
    scan(page, "GOLD")
    expect(page.locator("#notice")).to_contain_text("Scan your badge")
    assert store.latest() == []
    scan(page, "OP:ADA")
    for serial in ("GOLD", "BAD"):
        scan(page, serial)
        wait_for(page, 1, "CHECKED", serial)
    page.goto(start(rules).url)
    wait_for(page, 1, "READY")
    scan(page, "CMD:SHIFT")
    page.goto(start(rules).url)
    scan(page, "OP:ADA", "A1")
    expect(page.locator("#notice")).to_contain_text("test the known-good unit GOLD")


def test_a_retest_keeps_the_lot_and_a_stopped_one_keeps_the_certificate(page, start, store, tmp_path, expect):
    url = start().url
    page.goto(url)
    scan(page, "LOT:OLD", "A1")
    wait_for(page, 1, "PASS")
    (tmp_path / "asking").touch()
    scan(page, "LOT:NEW", "A1", "A1")
    expect(page.locator("#notice")).to_have_text("A1 stays in its own lot, OLD.")
    page.get_by_role("button", name="Stop").click()
    wait_for(page, 1, "ABORTED")
    assert [each.lot for each in store.history("A1")] == ["OLD", "OLD"]
    page.goto(f"{url}/line/unit?serial=A1")
    expect(page.locator(".verdict h1")).to_have_text("✓ PASS · A1")
    page.get_by_role("link", name="Certificate").click()
    expect(page.locator("#later")).to_contain_text("Tested again since, with no verdict: ABORTED")


def test_the_page_tells_of_a_lost_scan_an_edit_a_refusal_and_a_speaker(page, start, store, tmp_path, expect):
    page.goto(start().url)
    lost = page.locator("#lost")
    page.context.set_offline(True)
    page.keyboard.type("A1\n")
    expect(lost).to_contain_text("This scan was not taken. Scan it again: A1")
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    assert (lost.is_visible(), store.latest()) == (True, [])

    page.route("**/station/scan", lambda route: (route.fetch(), route.abort()), times=1)  # only the answer is lost
    page.keyboard.type("A2\n")
    wait_for(page, 1, "PASS", "A2")
    expect(lost.locator("b")).to_have_text("A1")
    (tmp_path / "noisy").touch()
    scan(page, "A1")
    expect(lost).to_be_hidden()
    expect(page.locator(".unit .faulty")).to_have_text("✕ speaker")

    scan(page, "STRAY1")
    wait_for(page, 1, "REFUSED", "it has not been to <b>station 3</b>")

    in_force, notice = store.latest()[0].plan, page.locator(".notice")
    for name in ("plan.yaml", "steps.py"):
        text = (tmp_path / name).read_text()
        (tmp_path / name).write_text(f"{text}\n# edited")
        expect(notice).to_contain_text(f"The plan has been edited. {in_force} stays in force")
        (tmp_path / name).write_text(text)
        expect(notice).to_have_count(0)
    (tmp_path / "station.yaml").unlink()
    expect(notice).to_contain_text("The station file has been edited")


def test_a_scanner_that_reads_yes_twice_answers_one_question(page, start, write_plan, expect):
    write_plan("def test_case(operator):\n    assert operator.ask('Whole?')\n    assert operator.ask('Clean?')")
    page.clock.set_fixed_time(1e9)
    page.goto(start().url)
    scan(page, "A1")
    expect(page.locator(".prompt")).to_contain_text("Whole?")
    scan(page, "CMD:YES")
    expect(page.locator(".prompt")).to_contain_text("Clean?")
    page.keyboard.type("CMD:YES\n")
    scan(page, "CMD:NO")
    wait_for(page, 1, "FAIL")


@pytest.mark.parametrize("product", ["oceanbattle", "advanced-mission"])
@pytest.mark.parametrize("part", ["LED", "key", "dial", "screen", "speaker", "supply", "clock", "link", "case"])
def test_every_part_has_one_mark(product, part):
    face = Target(product).load_product().face
    for key in ("", "no such key", face.keys[3].name):
        found = marks(face, [Failure(part, "broken", key)])
        assert len(found.keys) + found.screen + sum(found.tags.values()) == 1


def test_the_lid_starts_a_test(page, start, store, tmp_path):
    mechanism = Mechanism()
    with closing(EmulatedSerialActuator(Target().load_product().face, mechanism)) as fixture:
        actuator = f"actuator: {{driver: serial, port: {fixture.port}, lid: yes}}"
        (tmp_path / "bench.yaml").write_text(f"units: [{{driver: serial, port: {tmp_path}/unused}}]\n{actuator}")
        page.goto(start(slots="{1: bench.yaml}").url)
        mechanism.onsets["open-lid"] = 0
        scan(page, "A1")
        wait_for(page, 1, "LID", "A1")
        scan(page, "CMD:STOP")
        wait_for(page, 1, "READY")
        scan(page, "A2")
        wait_for(page, 1, "LID", "A2")
        assert store.latest() == []
        mechanism.onsets.clear()
        wait_for(page, 1, "PASS", "A2")
    scan(page, "A3")  # and now its cable is out
    wait_for(page, 1, "ERROR", "A3")
    assert [each.serial for each in store.summaries()] == ["A2", "A3"]
