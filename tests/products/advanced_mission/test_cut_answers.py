"""A sound console may be switched off in the middle of any answer."""

from contextlib import suppress

import pytest

from rig.harness.stand import Stand
from rig.products.advanced_mission.player.clumsy import Player
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.setup import all_setups


class SwitchedOffError(Exception):
    pass


class Impatient(Table):
    """Switches off during the answer to one of the next `keys` keys."""

    keys = -1

    def work_keys(self, keys):
        self.keys -= 1
        if self.keys:
            return super().work_keys(keys[:1])
        self.take_breath()
        self.tap_key(keys[0])
        self.wait(ms=self.random.randrange(50, self.random.choice((1_000, 3_000, 9_000))))
        self.one.tap("power")
        self.take_breath()
        raise SwitchedOffError


def cut_games(stand, games):
    table = Impatient(stand.session(), stand.product.profile, stand.random)
    table.switch_on()
    for _ in range(games):
        table.keys = stand.random.randrange(1, stand.random.choice((60, 150, 400)))
        with suppress(SwitchedOffError):
            player = Player(table, clumsiness=0.1)
            player.set_up(stand.random.choice(list(all_setups())))
            player.fight(1_000)
        table.keys = -1
        table.restart()
    stand.finish()


@pytest.mark.parametrize("seed", range(3))
def test_no_cut_answer_is_held_against_the_console(talker, talking_bench, seed):
    stand = Stand(talker, talking_bench, seed)
    cut_games(stand, 40)
    assert stand.checks["SHOT-1"]


def test_a_cut_answer_to_a_shot_that_the_unit_may_take_or_refuse_is_neither(desk, duel_of):
    table = duel_of("advanced")
    table.one.launch("tomahawk", "B2")
    table.two.miss()
    table.one.tap("B", 2, "fire")
    table.wait(ms=300)
    table.one.tap("power")
    desk.finish()
    assert table.said[-1] == "AWAITING ORDERS FROM PLAYER 1"


def test_an_answer_that_is_cut_off_before_it_tells_shows_no_convention(desk, duel_of):
    table = duel_of()
    table.one.fire("A1")
    table.two.fire("A1")
    table.one.tap("A", 1, "fire")
    table.wait(ms=300)
    table.one.tap("power")
    table.session.finish()
    assert (desk.finding, table.said[-1]) == (None, "AWAITING ORDERS FROM PLAYER 1")
