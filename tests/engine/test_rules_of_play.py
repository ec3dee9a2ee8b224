import doctest
from dataclasses import replace
from random import Random

import pytest

import rig.engine
from rig.core.errors import InputError
from rig.engine import PRESETS, Game, IllegalShotError, Rules, random_fleet

SMALL = Rules(6, 6, [3, 2, 2], names=["Submarine", "Patrol Boat", "Torpedo Boat"])
FLEETS = [["A1-A3", "C1-C2", "E1-F1"], ["B2-B4", "D5-D6", "F3-F4"]]


def game(**switches):
    return Game(replace(SMALL, **switches), FLEETS)


def results(game, cells):
    return " ".join(game.fire(cell).result for cell in cells.split())


def test_the_example_in_the_docstring():
    assert doctest.testmod(rig.engine) == (0, 4)


def test_turns_alternate_and_a_sinking_is_named():
    played = game()
    assert results(played, "D5 F6") == "hit miss"
    assert played.fire("d6").ship == "Patrol Boat"
    assert [player for player, _ in played.history] == [0, 1, 0]
    assert played.afloat(1) == ["Submarine", "Torpedo Boat"]


def test_fire_again_lasts_until_a_miss_and_a_sinking_earns_it():
    played = game(fire_again=True)
    assert (results(played, "D5 D6"), played.turn) == ("hit sunk", 0)
    assert (results(played, "A1"), played.turn) == ("miss", 1)


def test_a_volley_shrinks_with_the_shooters_fleet():
    played = game(salvo=True)
    assert played.shots_left == 3
    assert results(played, "D5 D6 A1") == "hit sunk miss"
    assert (played.turn, played.shots_left) == (1, 2)


def test_a_volley_is_capped_by_the_open_cells():
    played = Game(Rules(1, 3, [1, 1], salvo=True), [["A1", "A2"], ["A1", "A3"]])
    results(played, "A1 A2 A3")
    assert (played.turn, played.shots_left) == (0, 1)


def test_the_last_sinking_ends_a_volley():
    played = game(salvo=True, one_hit_sink=True)
    assert results(played, "B2 D5 A1 F6 F3") == "sunk sunk miss miss sunk"
    assert played.winner == 0
    with pytest.raises(IllegalShotError, match="over"):
        played.fire("A2")


def test_an_announced_wreck_counts_as_fired_but_not_within_its_volley():
    played = game(salvo=True, one_hit_sink=True)
    assert results(played, "B2 B3 A1 F6 F5") == "sunk hit miss miss miss"
    with pytest.raises(IllegalShotError, match="B4 was already fired"):
        played.fire("B4")


def test_an_unannounced_wreck_can_be_hit_again_and_earns_a_shot():
    played = game(one_hit_sink=True, announce_sunk=False, fire_again=True)
    assert (results(played, "B2 B3"), played.turn) == ("hit hit", 0)
    assert "Submarine" not in played.afloat(1)


@pytest.mark.parametrize(("policy", "answer"), [("miss", "miss"), ("same", "hit")])
def test_a_repeat_takes_the_turn_where_it_is_allowed(policy, answer):
    played = game(repeats=policy)
    assert (results(played, "B2 F6 B2"), played.turn) == (f"hit miss {answer}", 1)


def test_a_refused_repeat_changes_nothing():
    played = game()
    results(played, "B2 F6")
    with pytest.raises(IllegalShotError):
        played.fire("B2")
    assert (played.turn, len(played.history)) == (0, 2)


@pytest.mark.parametrize(("preset", "shots"), [("classic", 1), ("hit-again", 1), ("salvo", 5), ("salvo-carrier", 6)])
def test_the_first_turn_on_paper(preset, shots):
    rules = PRESETS[preset]
    assert Game(rules, [random_fleet(rules, Random(seed)) for seed in (1, 2)]).shots_left == shots


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"salvo": True, "fire_again": True}, "cannot both be on"),
        ({"rows": 27}, "1 to 26 rows"),
        ({"ships": [7, 2, 2]}, "1 to 6 cells long"),
        ({"repeats": "mis"}, 'did you mean "miss"'),
    ],
)
def test_impossible_rules_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        replace(SMALL, **change)
