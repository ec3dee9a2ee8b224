import json
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from rig.bench import open_bench
from rig.core.errors import InputError
from rig.core.findings import UnitFailure
from rig.core.referee import Logged
from rig.engine.referee import BattleshipReferee
from rig.harness.stand import Stand
from rig.products.advanced_mission.conventions import CONVENTIONS
from rig.products.advanced_mission.manual import MAKERS_LINES
from rig.products.advanced_mission.profile_file import KEYS, RANGES
from rig.scenarios.script import load_scripts, parse_scripts
from rig.soak import Soak
from tests.support.bugs import Bug, bugs, seed_bug

BUGS = {bug.id: bug for bug in bugs("advanced-mission")}


def play(product, bench, name, **options):
    stand = Stand(product, bench, 1, name, **options)
    stand.play(next(case for case in product.cases() if case.id == name))
    return stand


def bench_with(bug, product, folder):
    return closing(open_bench("emulated", product.name, product.face, 1, firmware=seed_bug(BUGS[bug], folder)))


def with_profile(product, old, new):
    assert old in product.profile_text
    return type(product)(product.profile_text.replace(old, new), "mine.yaml")


def test_the_matrix_ends_every_game_and_checks_every_requirement(talker, talking_bench):
    checks, logs = Counter(), []
    for case in talker.cases():
        stand = play(talker, talking_bench, case.id)
        checks += stand.checks
        if case.configuration:
            logs += stand.sessions[0].oracle.games
    assert (len(logs), len(checks), set(checks)) == (32, 26, set(talker.requirements))
    # The engine was written apart from these rules, so its agreement is a second opinion.
    verdicts = [BattleshipReferee(None).judge(Logged(json.loads(json.dumps(log)))) for log in logs if log]
    assert verdicts == [None] * len(verdicts)
    assert len(verdicts) >= 12


@pytest.mark.parametrize(
    ("bug", "case"),
    [
        ("torpedo-goes-on", "weapons"),
        ("exocet-patterns-swapped", "weapons"),
        ("plane-outlives-its-deck", "planes"),
        ("early-shut-off", "idling"),
        ("computer-peeks", "fair-play"),
    ],
)
def test_a_seeded_bug_is_named(talker, tmp_path, bug, case):
    with bench_with(bug, talker, tmp_path) as bench, pytest.raises(UnitFailure) as failure:
        play(talker, bench, case)
    assert failure.value.finding.requirement.id == BUGS[bug].requirement


def test_the_profile_says_whose_planes_switch_the_gun_off(talker, talking_bench, tmp_path):
    other = with_profile(talker, "gun_off_after: own_planes", "gun_off_after: enemy_planes")
    with bench_with("gun-off-after-enemy-planes", talker, tmp_path) as bench:
        assert play(other, bench, "guns").checks["SCAN-5"]
    with pytest.raises(UnitFailure, match="SCAN-5"):
        play(other, talking_bench, "guns")


def test_a_brief_game_ends_and_the_factorys_takes_seconds(talker, talking_bench, desk):
    oracle = play(talker, talking_bench, "bonus-duel-auto", brief=True).sessions[0].oracle
    assert (oracle.shots, len(oracle.games)) == (17, 1)
    talker.short_game(desk)
    assert talking_bench.now < 8000
    assert {"SETUP-1", "KEY-2", "IDLE-2"} <= set(desk.checks)


def test_a_test_reads_like_the_manual(duel_of):
    duel = duel_of("advanced")
    duel.one.launch("Apache", "g4", pattern=1)
    assert duel.said[-2:] == ("TARGET NEUTRALIZED - SUBMARINE SUNK", "AWAITING ORDERS FROM PLAYER 2")
    duel.two.sonar("E4")
    assert duel.said[0] == "SUBMARINE SUNK"
    assert duel.on_turn is duel.two
    assert list(map(str, duel.fleet(2)["patrol_boat"])) == ["H3", "H4"]


def test_options_narrow_the_matrix(talker, desk):
    assert len(talker.select({"mission": ["Salvo"]})) == 8
    assert [each.id for each in talker.select({"skill": ["3"], "mission": ["bonus"], "placing": ["AUTO"]})] == [
        "bonus-solo3-auto"
    ]
    with pytest.raises(InputError, match="no configuration"):
        talker.select({"mode": ["duel"], "skill": ["1"]})
    with pytest.raises(InputError, match='did you mean "mission"'):
        talker.game(desk, 2, mision="salvo")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("HIT AT {cell}\n  miss", "HIT AT {cel}\n  miss", "has no blank {cel}"),
        ("RADAR CONFIRMS MISS AT {cell}", "MISSED", "needs {cell}"),
        ("INDIA, JULIET", "INDIA", "10 rows, not 9"),
        ("INDIA, JULIET", "INDIA, INDIA", "given twice"),
        ("[60 s, 120 s,", "[120 s, 60 s,", "after the one before"),
        ("  jet: jet", "  jet: jets", 'did you mean "jet"'),
        ("  bird_down:", "  bird_dawn:", 'did you mean "bird_down"'),
        ("press: 30 ms", "press: 30", "with its unit"),
        ("response: 50 ms", "response: 1 h", "must be 1 to 5000 ms"),
        ("gun_off_after: own_planes", "board: {rows: 9}", 'name the change under "revision"'),
    ],
)
def test_a_mistake_in_a_profile_is_named_with_its_line(talker, old, new, cause):
    with pytest.raises(InputError) as error:
        with_profile(talker, old, new)
    assert cause in error.value.cause
    assert error.value.line == talker.profile_text[: talker.profile_text.index(old)].count("\n") + 1


@pytest.mark.parametrize("version", [1, 2])
def test_a_profile_cannot_move_the_shut_off(talker, tmp_path, version):
    loose = with_profile(with_profile(talker, "shut_off: 600 s", "shut_off: 540 s"), "format: 2", f"format: {version}")
    assert "the manual's shut-off applies" in loose.warnings[0]
    with bench_with("early-shut-off", talker, tmp_path) as bench, pytest.raises(UnitFailure, match=r"IDLE-1 \(manual"):
        play(loose, bench, "idling")


def test_only_a_revision_changes_the_manuals_words(talker):
    reworded = with_profile(talker, "RADAR CONFIRMS HIT AT", "TREFFER BEI")
    assert (reworded.revision, len(reworded.warnings)) == ("", 1)
    assert "RADAR" in reworded.profile.manual.lines["hit"]
    assert "format 1" in with_profile(reworded, "format: 2", "format: 1").revision


def test_a_revision_is_data(talker, tmp_path):
    changes = [
        ("am_script.c", "RADAR CONFIRMS HIT AT @", "TREFFER BEI @"),
        ("am_script.c", '"DESTROYER"', '"ZERSTÖRER"'),
    ]
    edits = [{"file": f"advanced-mission/{file}", "old": old, "new": new} for file, old, new in changes]
    german = with_profile(talker, "RADAR CONFIRMS HIT AT", "TREFFER BEI")
    german = with_profile(german, "destroyer: DESTROYER", "destroyer: ZERSTÖRER")
    german = with_profile(german, "script: exact", "script: exact\nrevision: German")
    assert (german.revision, german.warnings) == ("German", ())
    firmware = seed_bug(Bug("", "", "", edits), tmp_path)
    with closing(open_bench("emulated", talker.name, talker.face, 1, firmware=firmware)) as bench:
        for script in load_scripts(german):
            if not script.id.startswith("ours/"):
                Stand(german, bench, 1, script.id).play(script)
        with pytest.raises(UnitFailure, match=r"\(manual\)"):
            play(talker, bench, "wrecks")


def test_every_key_of_a_profile_is_documented():
    page = (Path(__file__).parents[3] / "docs" / "advanced-mission.md").read_text(encoding="utf-8")
    assert [key for key in (*KEYS, *RANGES, *CONVENTIONS, *MAKERS_LINES) if f"`{key}`" not in page] == []


@pytest.mark.parametrize("name", ["timer-edges", "held-keys", "long-clips"])
def test_a_sample_of_the_soak_passes(talker, desk, name):
    next(case for case in talker.soak() if case.id == name).play(Soak(desk))
    desk.finish()
    assert desk.checks["SHOT-1"]


def test_the_library_passes_and_covers_every_requirement(talker, talking_bench):
    covered = set()
    for script in load_scripts(talker):
        stand = Stand(talker, talking_bench, 1, script.id)
        stand.play(script)
        assert script.uncovered(stand) == []
        covered.update(script.covers)
    assert covered == set(talker.requirements)


FLEET = "Carrier: A1-A5, Battleship: B1-B4, Destroyer: C1-C3, Submarine: D1-D3"


@pytest.mark.parametrize(
    ("given", "step", "cause"),
    [
        ("mission: salvo", "fire K2", 'no cell "K2"'),
        ("mission: salvo", "fire", 'like "fire B3"'),
        ("mission: advanced", "launch exocet E4", 'needs "pattern 1"'),
        ("mission: advanced", "launch tomahawk E4 pattern 2", "has no patterns"),
        ("mission: advanced", "launch exocett E4 pattern 2", 'did you mean "exocet"'),
        ("mode: duel, skill: 2", "miss", "no skill level"),
        ("mission: salvo, until: players", "miss", "has no effect"),
        (f"fleets: {{player 1: {{{FLEET}, Patrol Boat: D3-D4}}}}", "miss", "lies on another ship"),
        (f"fleets: {{player 1: {{{FLEET}, Patrol Boat: E1-F2}}}}", "miss", "straight line"),
        (f"fleets: {{player 1: {{{FLEET}, Patrol Boat: E1-E2, Recon 1: A1, Recon 2: B1}}}}", "miss", "of the Carrier"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(talker, given, step, cause):
    with pytest.raises(InputError) as error:
        parse_scripts(talker, f"given: {{{given}}}\nsteps:\n  - player 1: {step}\n")
    assert cause in error.value.cause
    assert error.value.line
