from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rig.engine import Game, Rules, make_fleet, random_fleet
from rig.engine.fleets import occupied, readings

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
seeds = st.integers(0, 2**32)


@st.composite
def any_rules(draw):
    pace = draw(st.sampled_from([{}, {"salvo": True}, {"fire_again": True}]))
    switches = {name: draw(st.booleans()) for name in ("one_hit_sink", "ships_can_touch", "announce_sunk")}
    ships = draw(st.lists(st.integers(1, 4), min_size=1, max_size=3))
    return Rules(draw(st.integers(5, 8)), draw(st.integers(5, 9)), ships, **pace, **switches)


def play(rules, seed):
    random = Random(seed)
    game = Game(rules, [random_fleet(rules, random), random_fleet(rules, random)])
    while game.winner is None:
        game.fire(random.choice(game.open_cells()))
    return game


@seeded
@given(any_rules(), seeds)
def test_a_random_fleet_is_legal_and_is_among_the_readings_of_its_cells(rules, seed):
    fleet = random_fleet(rules, Random(seed))
    assert make_fleet(rules, fleet) == fleet
    assert fleet in readings(rules, occupied(fleet))


@seeded
@given(any_rules(), seeds)
def test_every_game_ends_with_one_fleet_sunk_and_every_answer_true(rules, seed):
    game = play(rules, seed)
    assert game.afloat(game.winner)
    assert not game.afloat(1 - game.winner)
    for player, shot in game.history:
        assert (shot.result != "miss") == (shot.cell in occupied(game.fleets[1 - player]))
    sunk = [shot.ship for player, shot in game.history if player == game.winner and shot.result == "sunk"]
    assert sorted(sunk) == (sorted(rules.names) if rules.announce_sunk else [])


@seeded
@given(any_rules(), seeds)
def test_announcing_changes_the_answers_but_not_the_play(rules, seed):
    rules = replace(rules, one_hit_sink=False)
    loud, quiet = (play(replace(rules, announce_sunk=on), seed) for on in (True, False))
    assert [(player, shot.cell) for player, shot in loud.history] == [(p, shot.cell) for p, shot in quiet.history]
