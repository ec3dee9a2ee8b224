"""State that one game leaves over for the next."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.soak.journey import STOPS, Journey, Stop
from rig.soak import Soak, every_pair

_REMATCHES = 6
_ROOMY = 8


class _Abandoned(Exception):  # noqa: N818 (no error)
    """The power went off in the middle of a game."""


def every_pair_of_games(games: Sequence[Setup], soak: Soak, *, any_rules: bool) -> None:
    """Each follows each through Back to Title, with either console as host. Now and then there is a rematch."""
    journey = Journey(soak, max(setup.units for setup in games))
    for setup in every_pair(games, soak.random):
        setup = journey.any_rules(setup) if any_rules else setup
        if setup.board > _ROOMY and soak.random.random() < 0.7:  # to keep the game short
            setup = replace(setup, switches=setup.switches | {"one_hit_sink"})
        journey.set_up(setup)
        journey.play(clumsiness=0.3)
        if soak.random.random() < 0.1:
            journey.table.play_again(setup)
            journey.play()
        journey.table.start_over()


def rematches(setup: Setup, soak: Soak) -> None:
    journey = Journey(soak, setup.units)
    journey.set_up(setup)
    journey.play(clumsiness=1)
    for _ in range(_REMATCHES):
        journey.table.play_again(setup)
        journey.play(clumsiness=1)


def marathon(setup: Setup, games: int, soak: Soak, *, by_title: bool) -> None:
    """The shortest games that there are, until a count of them overflows."""
    journey = Journey(soak, setup.units)
    journey.start(setup)
    for _ in range(games):
        journey.finish()
        if by_title:
            journey.table.start_over()
            journey.table.set_up(setup, soak.random.choice(journey.table.consoles), [0] * setup.units)
        else:
            journey.table.play_again(setup)
        journey.table.place()


def restarts(setup: Setup, soak: Soak, *, both: bool) -> None:
    """The power goes off at each stop in turn, and a whole game follows. If only one goes off, the other remembers."""
    journey, random = Journey(soak, setup.units), soak.random
    table, victims = journey.table, list[Console]()

    def cut_the_power(wanted: Stop, its_own: bool, stop: Stop, console: Console) -> None:
        if stop != wanted:
            return
        victims[:] = [each for each in table.consoles if both or (each is console) == its_own]
        for each in victims:
            each.power_off()
        journey.wait(random.choice((100, 1000, 5000)))
        for each in victims:
            each.power_on()
        for each in table.consoles:
            if not each.await_(lambda: each.display.page.title):  # noqa: B023 (it is called at once)
                each.navigator.lost("the title screen")
        if setup.units > 1:
            journey.wait(table.profile.durations.link_recovery)
            table.await_discovery()
        raise _Abandoned

    boards = sorted(setup.manual.fleets)[:2]
    for stop in STOPS:
        for its_own in (True,) if both else (True, False):
            with suppress(_Abandoned):
                game = journey.any_rules(replace(setup, board=random.choice(boards)))
                journey.tour(game, partial(cut_the_power, stop, its_own))
                table.start_over()
            journey.set_up(journey.any_rules(setup))
            # The console that stayed on goes first, so that nothing new can mend what it remembers.
            for console in sorted(table.players, key=lambda each: each in victims):
                console.place_fleet()
                console.get_ready()
                journey.wait(2000)
            table.await_battle()
            journey.finish(clumsiness=0.3)
            table.start_over()
