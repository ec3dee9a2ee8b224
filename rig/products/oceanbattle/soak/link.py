"""A cable that is pulled, or noisy, at every point of a game."""

from dataclasses import replace
from functools import partial
from itertools import product

from rig.core.events import LinkCondition
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.soak.journey import Journey, Stop
from rig.products.oceanbattle.soak.times import PAST_AN_HOUR, spells
from rig.soak import Soak, around

UNPLUGGED = LinkCondition(connected=False)
_SOLO_STOPS: tuple[Stop, ...] = ("menu", "method", "turn", "shot", "reveal")
_CUTS = (UNPLUGGED, UNPLUGGED, replace(UNPLUGGED, sender=0), replace(UNPLUGGED, sender=1))


def _mend(journey: Journey) -> None:
    journey.table.link(LinkCondition())
    journey.wait(journey.table.profile.durations.link_recovery + 200)


def outages(setup: Setup, most: int, tours: int, soak: Soak) -> None:
    """At every stop, for any time, and in one direction or both."""
    for tour in range(tours):
        journey = Journey(soak, 2)
        lost = journey.table.profile.durations.link_lost
        durations = [*spells(soak, 1, most // 4), *around(lost, 200) * 4] if tour else [most // 4] * 4 + [most]

        def pull(stop: Stop, _: Console, journey: Journey = journey, durations: list[int] = durations) -> None:
            journey.table.link(soak.random.choice(_CUTS))
            journey.wait(soak.random.choice(durations))
            _mend(journey)

        game = journey.any_rules(setup)
        journey.tour(game, pull)
        journey.table.play_again(game)
        journey.play(clumsiness=0)


def one_long_outage(setup: Setup, soak: Soak) -> None:
    """Long enough for the retries to overflow a count."""
    journey = Journey(soak, 2)
    journey.start(setup)
    Shooter(journey.table, 0, (0.5, 0.5)).fight(most_calls=2)
    journey.table.link(UNPLUGGED)
    journey.wait(PAST_AN_HOUR)
    _mend(journey)
    journey.finish()


def act_unplugged(setup: Setup, soak: Soak) -> None:
    """The cable is out just as there is news to tell: each Ready, a whole volley, the last shot, and New Game."""
    journey, random = Journey(soak, 2), soak.random
    table = journey.table
    journey.set_up(setup)
    for order in random.sample((1, -1), 2):
        for console in table.players[::order]:
            console.place_fleet()
            table.link(UNPLUGGED)
            console.push()
            journey.wait(random.choice((500, 5000, 30_000)))
            _mend(journey)
        table.await_battle()
        while table.await_turn():
            table.link(UNPLUGGED)
            for _ in range(max(journey.battle.sizes) - len(journey.battle.volley)):
                Shooter(table, 0, (0.9, 0.9)).fight(most_calls=1)
            journey.wait(random.choice((100, 1000, 2500, 4000)))
            _mend(journey)
        table.watch_the_reveal()
        table.link(UNPLUGGED)
        table.host.choose("new_game")
        journey.wait(random.choice((500, 5000)))
        _mend(journey)
        table.await_placing(table.host, setup)


def comes_back_to_a_solo_game(setup: Setup, soak: Soak) -> None:
    """One console restarts out of a duel and plays alone. At each stop of that game the other is heard again."""
    for wanted, unplugged, order in product(_SOLO_STOPS, (True, False), (1, -1)):
        journey = Journey(soak, 2)
        table = journey.table
        journey.start(setup)
        both = table.consoles
        loner, other = both[::order]
        table.link(UNPLUGGED) if unplugged else other.power_off()
        loner.power_off()
        journey.wait(100)
        loner.power_on()
        journey.wait(2 * table.profile.durations.link_lost)
        table.consoles = [loner]
        journey.tour(replace(setup, mode="solo"), partial(_come_back, journey, other, wanted))
        _come_back(journey, other, wanted, wanted, loner)
        table.start_over()
        table.consoles = both
        table.await_discovery()
        journey.start(setup)


def _come_back(journey: Journey, other: Console, wanted: Stop, stop: Stop, _: Console) -> None:
    if stop == wanted:
        if other.display.stage == "off":
            other.power_on()
        _mend(journey)
        journey.wait(journey.table.profile.durations.link_lost)


def noisy(setup: Setup, soak: Soak) -> None:
    """Whole games while frames are lost, repeated, damaged and late, and among stray bytes."""
    conditions = (
        LinkCondition(lose=0.3),
        LinkCondition(repeat=0.7),
        LinkCondition(corrupt=0.4),
        LinkCondition(delay=300),
        LinkCondition(True, 0.1, 0.1, 0.1, 30),
        LinkCondition(truncate=0.2, noise=0.5),
        LinkCondition(lose=0.5, sender=soak.random.randrange(2)),
    )
    for condition in conditions:
        journey = Journey(soak, 2)
        table, game = journey.table, journey.any_rules(setup)
        accuracy = 0.7
        if condition.corrupt > condition.lose:  # Few flipped bits would do harm even unnoticed, so it takes many shots.
            game, accuracy = replace(setup, board=max(setup.manual.fleets)), 0
        journey.set_up(game)
        table.link(condition)
        table.place()
        while table.await_turn():
            Shooter(table, 0, (accuracy, accuracy)).fight(most_calls=1)
        _mend(journey)
        if table.host.display.stage == "battle":
            journey.finish()
        table.watch_the_reveal()
