"""Consoles that are not ours: `talker` was written from the manual alone, and `mimic` goes each open way in turn."""

import json
from pathlib import Path
from random import Random

import pytest

from rig.core.findings import UnitFailure
from rig.harness.stand import Stand
from rig.products.advanced_mission import AdvancedMission
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.setup import Setup
from rig.scenarios.script import load_scripts
from tests.support import consoles

CONSOLES = Path(__file__).parents[2] / "consoles"
BUGS = {bug["name"]: bug for bug in json.loads((CONSOLES / "talker" / "bugs.json").read_text(encoding="utf-8"))}
NOTHING_PINNED = "format: 2\nproduct: advanced-mission\n"


def bench_of(console, edits=()):
    return consoles.bench_of(CONSOLES / console, edits, AdvancedMission)


def play(product, bench, name):
    stand = Stand(product, bench, 1, name)
    stand.play(next(case for case in product.cases() if case.id == name))
    return stand


@pytest.fixture(scope="module")
def bench():
    with bench_of("talker") as bench:
        yield bench


@pytest.fixture(scope="module")
def learned(bench):
    lesson = AdvancedMission.learn(bench, lambda doing: None)
    assert lesson.finding is None
    return AdvancedMission(lesson.profile, "learned.yaml")


def test_learning_finds_the_makers_ways(learned):
    pins = learned.profile.pins
    assert (pins["skill_asked"], pins["plane_at_edge"], pins["with_new_batteries"]) == (
        "after_fleet",
        "allowed",
        "starts",
    )
    assert "sonar_at_old_hit" not in pins  # it finds damage, but no wrecks
    assert (learned.revision, learned.warnings, learned.has_own_conventions) == ("", (), False)


@pytest.mark.parametrize("case", ["advanced-duel-custom", "advanced-solo3-auto", "salvo-solo2-custom", "leftovers"])
def test_it_passes_with_the_profile_that_was_learned(learned, bench, case):
    assert play(learned, bench, case).checks["SHOT-1"]


def test_a_reminder_just_after_the_computers_win_is_not_taken_for_a_turn(learned, bench):
    stand = Stand(learned, bench, 4, "search")
    stand.play(next(case.as_case() for case in learned.soak() if case.id == "search"))
    assert stand.checks["SHOT-1"]


def test_the_makers_own_question_shows_that_a_doubtful_entry_was_taken(learned, bench):
    table = Table(Stand(learned, bench, 1).session(), learned.profile, Random(1))
    table.switch_on()
    table.choose(Setup(skill=1))
    table.one.press(1, *"A1A5", "fire", *"B1B4", "fire", *"C1C3", "fire", *"D1D3", "fire")
    table.two.press("J")
    table.one.press(*"E1E2", "fire", 1)
    assert table.said[-1] == "AWAITING ORDERS FROM PLAYER 1"


def test_the_library_travels(learned, bench):
    scripts = [script for script in load_scripts(learned) if not script.id.startswith("ours/")]
    for script in scripts:
        stand = Stand(learned, bench, 1, script.id)
        stand.play(script)
        assert script.uncovered(stand) == []
    manual = {name for name, each in learned.requirements.items() if each.kind == "manual"}
    assert manual <= {name for script in scripts for name in script.covers}


@pytest.mark.parametrize(
    ("bug", "case"),
    [
        ("repeat-hit-counts", "wrecks"),
        ("salvo-counts-enemy", "salvo-duel-auto"),
        ("second-tomahawk", "weapons"),
        ("apache-patterns-swapped", "weapons"),
        ("torpedo-runs-on", "weapons"),
        ("sunk-submarine-scans", "sinkings"),
        ("plane-on-any-ship", "placing"),
        ("two-idle-warnings", "idling"),
    ],
)
def test_each_of_its_bugs_breaks_the_manual_with_nothing_pinned(bug, case):
    with bench_of("talker", BUGS[bug]["edits"]) as bench, pytest.raises(UnitFailure) as failure:
        play(AdvancedMission(NOTHING_PINNED, "bare.yaml"), bench, case)
    assert failure.value.finding.requirement[:2] == (BUGS[bug]["breaks"], "manual")


def test_a_console_that_says_nothing_is_a_finding():
    dumb = {"file": "unit.c", "old": "    game_start();\n", "new": ""}
    deaf = {"file": "unit.c", "old": "            switch_off();\n        else", "new": "            ;\n        else"}
    with bench_of("talker", [dumb, deaf]) as bench:
        lesson = AdvancedMission.learn(bench, lambda doing: None)
    assert (lesson.finding.requirement[:2], lesson.finding.saw) == (("SETUP-1", "manual"), "silence")


@pytest.mark.parametrize("ways", [2, 3])
def test_every_way_that_the_manual_leaves_open_passes(ways):
    edit = {"file": "console.c", "old": "#define WAYS 0", "new": f"#define WAYS {ways}"}
    with bench_of("mimic", [edit]) as bench:
        for case in ("salvo-duel-auto", "advanced-solo3-auto", "wrecks"):
            assert play(AdvancedMission(NOTHING_PINNED, "bare.yaml"), bench, case).checks["SHOT-1"]


def test_a_smaller_board_and_a_longer_ship_are_data():
    changes = (("ROWS = 10, COLS = 14, CELLS = 140", "ROWS = 9, COLS = 9, CELLS = 81"), ("3, 3, 2}", "3, 3, 3}"))
    revision = "revision: Travel\nboard: {rows: 9, columns: 9}\nlengths: {patrol_boat: 3}\n"
    with bench_of("mimic", [{"file": "console.c", "old": old, "new": new} for old, new in changes]) as bench:
        for case in ("advanced-solo3-custom", "placing", "reach"):
            assert play(AdvancedMission(NOTHING_PINNED + revision, "travel.yaml"), bench, case).checks["SETUP-3"]
        with pytest.raises(UnitFailure, match="SETUP-3"):
            play(AdvancedMission(NOTHING_PINNED, "bare.yaml"), bench, "placing")


def test_a_unit_that_drops_keys_while_it_answers_may_let_one_end_a_reminder(learned, bench):
    assert learned.profile.pins["keys_while_talking"] == "dropped"
    stand = Stand(learned, bench, 1)
    table = Table(stand.session(), learned.profile, stand.random)
    table.start(Setup("classic", 0))
    events = len(table.session.events)
    assert table.session.wait_until(lambda: len(table.session.events) > events, 70_000)
    table.wait(ms=50)
    table.one.tap("G")
    table.one.press(3, "fire")
    stand.finish()
    assert table.heard.heard("hit", "miss")


def test_a_unit_that_lets_planes_fly_to_the_edge_may_refuse_a_second_one_there(learned, bench):
    stand = Stand(learned, bench, 1)
    table = Table(stand.session(), learned.profile, stand.random)
    table.start(Setup("advanced", 0))
    for plane in (1, 2):
        table.hand_to(table.one).fly(plane, "E1")
    stand.finish()
    assert table.heard.heard("incorrect")
