"""A cable that is pulled, or noisy, at every point of a game."""

from dataclasses import replace

from rig.core.events import LinkCondition
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.soak.journey import Journey, Stop
from rig.products.oceanbattle.soak.times import spells
from rig.soak import Soak, around

UNPLUGGED = LinkCondition(connected=False)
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
