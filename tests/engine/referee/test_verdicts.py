import copy
import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from benchmarks.referee import random_game
from rig.core.referee import InputError, Logged
from rig.engine import PRESETS, Rules
from rig.engine.log import game_to_log, read_log
from rig.engine.referee import BattleshipReferee
from rig.engine.rules import SWITCHES

ALL_SWITCHES = [
    switches
    for values in product([False, True], repeat=len(SWITCHES))
    if not ((switches := dict(zip(SWITCHES, values, strict=True)))["salvo"] and switches["fire_again"])
]


def judge(log):
    return BattleshipReferee().judge(Logged(log))


def shots(*texts):
    return [{"player": int(player), "cell": cell, "result": result} for player, cell, result in map(str.split, texts)]


@pytest.fixture
def log():
    return {
        "rules": {"rows": 4, "columns": 4, "ships": [2, 1]},
        "fleets": [[["A1", "A2"], ["C1"]], [["B2", "B3"], ["D4"]]],
        "shots": shots("0 B2 hit", "1 D1 miss", "0 B3 sunk", "1 C1 sunk", "0 D4 sunk"),
        "winner": 0,
    }


def assert_each_change_is_named(log):
    assert judge(log) is None
    for number, shot in enumerate(log["shots"], 1):
        wrong_answers = [{"result": result} for result in ("miss", "hit", "sunk") if result != shot["result"]]
        for change in [*wrong_answers, {"player": 1 - shot["player"]}]:
            changed = copy.copy(log["shots"])
            changed[number - 1] = shot | change
            assert judge(log | {"shots": changed}).step == number
    for winner in (None, 1 - log["winner"]):
        foul = judge(log | {"winner": winner})
        assert foul.step is None
        assert f"player {log['winner']} won" in foul.reason


@pytest.mark.parametrize(
    ("rows", "columns", "ships", "games"),
    [(3, 4, [2, 1], 20), (6, 6, [3, 2, 2], 4), (8, 5, [4, 3, 3, 2], 2), (10, 10, [5, 4, 3, 3, 2], 1)],
)
def test_open_spiel_games_are_legal_until_one_thing_is_changed(rows, columns, ships, games):
    pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")
    from benchmarks.open_spiel_games import random_log

    random = Random(rows)
    for _ in range(games):
        assert_each_change_is_named(random_log(rows, columns, ships, random))


@pytest.mark.parametrize("switches", ALL_SWITCHES, ids=lambda switches: "+".join(filter(switches.get, switches)))
def test_every_rule_set_survives_the_log(switches):
    game = random_game(Rules(4, 4, [3, 2], **switches), Random(1))
    log = json.loads(json.dumps(game_to_log(game)))
    assert read_log(Logged(log)).rules == game.rules
    assert_each_change_is_named(log)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_fits_its_own_preset_and_no_other(preset):
    log = game_to_log(random_game(PRESETS[preset], Random(2)))
    assert read_log(Logged(log)).rules == PRESETS[preset]
    assert [name for name in PRESETS if judge(log | {"rules": {"preset": name}}) is None] == [preset]


def test_a_preset_can_be_amended(log):
    rules = read_log(Logged(log | {"rules": {"preset": "Salvo", "rows": 8, "announce_sunk": False}})).rules
    assert rules == replace(PRESETS["salvo"], rows=8, announce_sunk=False)
    log["rules"]["preset"] = "classic"
    assert judge(log) is None


@pytest.mark.parametrize(
    ("played", "step", "reason"),
    [
        (["1 A1 hit"], 1, "player 1 fired, but it was player 0's turn"),
        (["0 B2 miss"], 1, 'expected "hit", saw "miss" (it strikes ship 1 B2-B3, which stays afloat)'),
        (["0 A1 hit", "0 A2 hit"], 1, "no ship lies there"),
        (["0 D4 hit"], 1, "it sinks ship 2"),
        (["0 E1 miss"], 1, 'no cell "E1" on a 4×4 board'),
        (["0 A1 miss", "1 D1 miss", "0 a1 miss"], 3, "A1 was already fired"),
        (["0 B2 hit", "1 D1 miss", "0 B3 sunk", "1 D2 miss", "0 D4 sunk", "1 D3 miss"], 6, "won with shot 5"),
        (["0 B2 hit"], None, "names player 0 as the winner, but both fleets are still afloat"),
    ],
)
def test_the_reason_says_why(log, played, step, reason):
    foul = judge(log | {"shots": shots(*played)})
    assert foul.step == step
    assert reason in foul.reason


@pytest.mark.parametrize(
    ("fleet", "reason"),
    [
        ([["B2", "C3"], ["D4"]], "straight"),
        ([["B2", "B3"], ["B3"]], "lies on another"),
        ([["B4", "B5"], ["D4"]], "no cell"),
        ([["B2", "B2"], ["D4"]], "twice"),
        ([["B2", "B3"]], "2 ships, not 1"),
        ([["B1", "B2", "B3"], ["D4"]], "more than"),
    ],
)
def test_an_illegal_fleet_has_no_shot(log, fleet, reason):
    log["fleets"][1] = fleet
    foul = judge(log)
    assert foul.step is None
    assert foul.reason.startswith("player 1's fleet")
    assert reason in foul.reason


def test_other_writers_habits_are_accepted(log):
    log["fleets"][1] = [["d4"], "B3-B2"]
    log["shots"] = [{"player": 0.0, "cell": " b2", "result": "HIT", "time": 3}]
    del log["winner"]
    assert judge(log | {"venue": "club"}) is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "update the rig"),
        ({"rules": {"rows": 4, "ships": [2]}}, 'rules: "columns" is missing'),
        ({"rules": {"preset": "classic", "salvoo": True}}, 'did you mean "salvo"'),
        ({"rules": {"preset": "classic", "salvo": "false"}}, "rules.salvo: expected true or false"),
        ({"rules": {"preset": "salvo", "fire_again": True}}, "cannot both be on"),
        ({"rules": {"preset": "salvo-carrier", "ships": [2, 1]}}, "salvo_shots"),
        ({"rules": {"preset": "classic", "rows": 10**9}}, "from 1 to 26"),
        ({"fleets": [[]]}, "expected 2 fleets"),
        ({"shots": "B2"}, "shots: expected a list"),
        ({"shots": [{"player": True, "cell": "B2", "result": "hit"}]}, r"shots\[1\].player: expected 0 or 1"),
        ({"shots": shots("0 B2 splash")}, "choose from miss, hit, sunk"),
        ({"winner": "0"}, "winner: expected 0 or 1"),
    ],
)
def test_a_malformed_game_gets_no_verdict(log, change, cause):
    with pytest.raises(InputError, match=cause):
        judge(log | change)


def test_a_misspelt_winner_does_not_hide_a_false_claim(log):
    log["shots"].pop()
    log["Winer"] = log.pop("winner")
    with pytest.raises(InputError, match='"winner" is missing'):
        judge(log)
