import json
from pathlib import Path

import pytest
from victory_at_sea import VictoryAtSea

from rig.core.referee import InputError, Logged

SAMPLE = Path(__file__).parent.parent / "sample"
TABLES = SAMPLE / "made-up-tables.yaml"
INITIATIVE, TUB_MOVES, DUCK_MOVES, SPONGE_MOVES, DUCK_FIRES, TUB_FIRES, REPAIR, ESCALATION, NEXT_TURN = range(9)


@pytest.fixture
def battle():
    return json.loads((SAMPLE / "battles.jsonl").read_text().splitlines()[0])


def judge(battle, tables=TABLES):
    return VictoryAtSea(tables).judge(Logged(battle))


def assert_foul(battle, index, reason):
    foul = judge(battle)
    assert foul.step == index + 1
    assert reason in foul.reason


def criticals(count, roll=2, area="weapons"):
    return [{"roll": roll, "area": area, "score": score} for score in range(1, count + 1)]


def test_a_legal_battle(battle):
    assert judge(battle) is None


@pytest.mark.parametrize(
    ("index", "change", "reason"),
    [
        (INITIATIVE, {"do": "move", "ship": "Tub"}, "starts with the roll"),
        (TUB_MOVES, {"ship": "Duck"}, "player 1's turn to move"),
        (DUCK_MOVES, {"ship": "Sponge"}, "player 0's turn to move"),
        (SPONGE_MOVES, {"ship": "Tub"}, "only once"),
        (SPONGE_MOVES, {"do": "fire", "ship": "Duck"}, "Sponge has not moved"),
        (TUB_MOVES, {"legs": []}, "moved 0 in"),
        (TUB_MOVES, {"legs": [{"ahead": 0.9}]}, "must move 1 to 5"),
        (TUB_MOVES, {"legs": [{"ahead": 3}, {"ahead": 2.1}]}, "moved 5.1 in"),
        (TUB_MOVES, {"legs": [{"ahead": 9}, {"ahead": -5}]}, "astern"),
        (TUB_MOVES, {"legs": [{"ahead": 2, "turn": -46}]}, "46 degrees"),
        (TUB_MOVES, {"legs": [{"ahead": 2, "turn": 5}, {"ahead": 1.9, "turn": 5}]}, "after 1.9 in"),
        (DUCK_FIRES, {"ship": "Tub"}, "player 0's turn to fire"),
        (TUB_FIRES, {"do": "move"}, "too late"),
        (REPAIR, {"roll": 5}, "becomes 0, not 1"),
        (REPAIR, {"score": 0}, "becomes 1, not 0"),
        (REPAIR, {"area": "vital systems"}, "beyond repair"),
        (ESCALATION, {"do": "repair"}, "only once"),
        (ESCALATION, {"roll": 3}, "becomes 1, not 2"),
        (ESCALATION, {"area": "crew"}, "no roll for escalation is due"),
        (ESCALATION, {"do": "initiative", "winner": 0}, "has not rolled for escalation"),
        (NEXT_TURN, {"do": "repair", "ship": "Duck"}, "too late"),
    ],
)
def test_a_changed_event_is_named(battle, index, change, reason):
    battle["events"][index] |= change
    assert_foul(battle, index, reason)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"target": "Sponge"}, "beyond the weapon's range"),
        ({"hits": 2}, "make 1 hit, not 2"),
        ({"modifiers": []}, "make 2 hits, not 1"),
        ({"damage_rolls": [6]}, "roll 2 damage dice, not 1"),
        ({"rolls": [1], "hits": 0, "damage_rolls": []}, "needs a damage roll"),
        ({"criticals": criticals(1, 10, "engine")}, "means vital systems"),
        ({"criticals": criticals(2)[1:]}, "becomes 1, not 2"),
    ],
)
def test_a_changed_attack_is_named(battle, change, reason):
    battle["events"][DUCK_FIRES]["attacks"][0] |= change
    assert_foul(battle, DUCK_FIRES, reason)


def test_the_arc_turns_with_the_ship(battle):
    [leg] = battle["events"][DUCK_MOVES]["legs"]  # Tub ends 6.4 degrees to port of Duck's course
    leg["turn"] = -36
    assert judge(battle) is None
    leg["turn"] = 24
    assert_foul(battle, DUCK_FIRES, "outside the weapon's arc")


def test_a_six_repairs_two_but_not_at_score_six(battle):
    [attack] = battle["events"][DUCK_FIRES]["attacks"]
    battle["events"][REPAIR:] = [{"do": "repair", "ship": "Tub", "area": "weapons", "roll": 6, "score": 3}]
    attack["criticals"] = criticals(5)
    assert judge(battle) is None
    attack["criticals"] = criticals(6)
    assert_foul(battle, REPAIR, "beyond repair")


def test_a_sunk_ship_owes_no_move_and_makes_none(battle):
    battle["events"].insert(SPONGE_MOVES, {"do": "sink", "ship": "Sponge"})
    assert_foul(battle, SPONGE_MOVES + 1, "Sponge has sunk")
    del battle["events"][SPONGE_MOVES + 1]
    assert judge(battle) is None


def test_an_impossible_die_is_malformed(battle):
    battle["events"][REPAIR]["roll"] = 7
    with pytest.raises(InputError, match=r"events\[7\]\.roll: expected a whole number from 1 to 6"):
        judge(battle)


def test_there_are_no_built_in_tables(battle):
    with pytest.raises(InputError, match="--tables"):
        judge(battle, tables=None)


@pytest.mark.parametrize(("crew", "cause"), [("[3, 6]", "a roll of 9"), ("[3, 6, 8]", ":14: a roll of 8 already")])
def test_each_roll_needs_one_area(battle, tmp_path, crew, cause):
    (tables := tmp_path / "tables.yaml").write_text(TABLES.read_text().replace("[3, 6, 9]", crew))
    with pytest.raises(InputError, match=cause):
        judge(battle, tables)
