"""The main job, as a user runs it."""

import json
import subprocess
import sys

import pytest

from rig.core.events import LinkCondition, Observation, Press, Screen, Sound
from rig.harness.stand import Stand
from rig.judging.odds import chance_of_so_few_misses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.player.table import Table
from tests.support.bugs import bugs, named, seed_bug
from tests.support.monkey import hammer
from tests.support.ocean_edits import consoles_of, edited_firmware, findings

BUGS = {bug.id: bug for bug in bugs("oceanbattle")}
QUIET_BUGS = [
    "aim-fades-at-6-s",
    "volley-does-not-shrink",
    "corner-touch-in-auto-only",
    "computer-peeks",
    "secret-sinking-takes-longer",
    "one-wrong-key-far-away",
    "enemy-ships-tint-the-water",
    "result-late-on-the-target",
    "index-out-of-bounds",
    "answers-flood-the-link",
]


def rig(*words):
    return subprocess.run([sys.executable, "-m", "rig", *map(str, words)], capture_output=True, text=True, check=False)


def test_a_plain_matrix_plays_all_192_and_checks_every_requirement(tmp_path):
    done = rig("matrix", "--seed", 7, "--out", tmp_path, "--games", tmp_path / "games.jsonl")
    summary = json.loads((tmp_path / "summary.json").read_text(encoding="utf-8"))
    assert done.returncode == 0, done.stderr
    assert (summary["configurations"], summary["failed"], summary["errors"], summary["skipped"]) == (192, 0, 0, 0)
    unchecked = [name for name, state in summary["requirements"].items() if state != "passed"]
    assert unchecked == []
    assert sum(test["id"].startswith("forbidden") for test in summary["tests"]) == 8

    games = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text(encoding="utf-8").splitlines()]
    assert {game["winner"] for game in games} == {0, 1}
    assert rig("referee", tmp_path / "games.jsonl").returncode == 0


def test_each_console_hosts_and_sound_is_on_and_off(ocean, play):
    hosts, sounding = set(), set()
    for case in ocean.cases()[:12]:
        events = [event for event in play(case.id).sessions[0].events if isinstance(event, Observation)]
        hosts.add(next(e.unit for e in events if isinstance(e.value, Screen) and "SELECT MODE" in e.value.lines))
        sounding.add(any(isinstance(event.value, Sound) for event in events))
    assert (hosts, sounding) == ({0, 1}, {True, False})


@pytest.mark.parametrize("name", ["6x6-duel-salvo", "8x8-solo-one-hit-sink"])
def test_a_seed_repeats_a_game_exactly(play, name):
    first, other, again = (play(name, seed).sessions[0].events for seed in (3, 4, 3))
    assert first == again != other


def test_a_brief_game_is_muted_and_ends(play):
    [session] = play("8x8-duel-default", brief=True).sessions
    assert len(session.oracle.games) == 1
    assert not any(isinstance(event, Observation) and event.channel == "sound" for event in session.events)


@pytest.mark.parametrize("name", QUIET_BUGS)
def test_a_quiet_bug_is_caught_under_its_requirement(ocean, name, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")
    assert BUGS[name].requirement in named(ocean, BUGS[name])


@pytest.mark.parametrize(("name", "cause"), [("crash-on-a-nameless-ship", "SIGSEGV"), ("hang-in-a-refusal", "hung")])
def test_a_dead_firmware_fails_with_a_trace_and_the_run_goes_on(tmp_path, monkeypatch, name, cause):
    monkeypatch.setenv("CFLAGS", "-O0")
    firmware, out = seed_bug(BUGS[name], tmp_path / "firmware"), tmp_path / "out"
    done = rig("matrix", "--firmware", firmware, "--seed", 1, "--out", out, "-k", "6x6-solo-salvo or crossed")
    summary = json.loads((out / "summary.json").read_text(encoding="utf-8"))
    assert done.returncode == 1
    assert cause in done.stderr
    assert (summary["errors"], summary["skipped"], summary["tests"][-1]["outcome"]) == (0, 0, "passed")
    assert len(list(out.rglob("*.trace.gz"))) == summary["failed"] > 0


def test_a_new_game_that_ends_at_the_title_breaks_the_manual(ocean, tmp_path, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")
    edit = ("ob_menus.c", "meaning == OB_NEW_GAME", "meaning != OB_NEW_GAME")
    with consoles_of(ocean, edited_firmware(tmp_path, edit)) as bench:
        [[finding]] = findings(ocean, bench, "6x6-solo-default")
    assert (finding.requirement.id, finding.requirement.kind) == ("END-4", "manual")


def test_wild_input_finds_nothing_in_the_sound_firmware(ocean, consoles):
    checked = set().union(*(hammer(ocean, consoles, seed).checks for seed in range(80)))
    assert {"LINK-1", "LINK-2", "LINK-3", "FIRE-10"} <= checked


def test_a_guest_that_restarts_on_a_slow_link_may_hear_the_same_ask_again(ocean, consoles):
    table = Table(Stand(ocean, consoles, 1).session(2))
    table.power_on()
    table.link(LinkCondition(delay=1000))
    table.session.act(1, Press(DIAL, 30))
    table.session.wait(1100)
    table.session.power(0)
    table.wait(10)
    seen = [e.value.lines for e in table.session.events if e[2:4] == (0, "screen")]
    assert seen.count(("WAITING FOR HOST",)) == 2


def test_the_odds_of_a_first_hit():
    assert chance_of_so_few_misses(0, 1, 36, 7) == pytest.approx(7 / 36)
    assert chance_of_so_few_misses(1, 2, 4, 2) == pytest.approx(1 / 4 + 2 * (1 / 2) * (1 / 3))
    assert chance_of_so_few_misses(29 * 3, 3, 36, 7) == pytest.approx(1)
