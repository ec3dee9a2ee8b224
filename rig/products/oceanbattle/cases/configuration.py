"""One configuration, from power-on to the reveal and beyond."""

from rig.harness.stand import Stand
from rig.products.oceanbattle.cases.gunner import Gunner
from rig.products.oceanbattle.cases.placer import Placer, fidget
from rig.products.oceanbattle.face import CELLS, LOUDEST
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.table import Table

_SMALLEST_BOARD = 6


def play_configuration(setup: Setup, stand: Stand) -> None:
    random, clumsiness = stand.random, 0 if stand.brief else 1
    # Now and then a solo game has a second console on the link, which must be sent away and left alone.
    company = not stand.brief and stand.bench.info.units > 1 and random.random() < 0.15
    table = Table(stand.session(2 if company else setup.units), random)
    placer = Placer(table, clumsiness)
    table.power_on()
    for console in table.consoles:
        volumes = (0, 0, table.profile.volume, random.randint(1, LOUDEST))
        placer.set_volume(console, 0 if stand.brief else random.choice(volumes))
        if "clips" in stand.bench.info.capabilities and random.random() < 0.15 * clumsiness:
            console.install(random.choice(sorted(table.profile.clips)), random.randrange(300, 3000))
    random.choice(table.consoles).push()
    placer.set_up(setup)

    gunner = Gunner(table, clumsiness, (1, 1) if stand.brief else random.choice(((0.7, 0.5), (0.5, 0.7))))
    placer.place_fleets()
    gunner.fight()
    _watch_the_reveal(table, clumsiness)

    both = setup.board == _SMALLEST_BOARD and not stand.brief
    if both or random.random() < 0.5:
        table.host.choose("new_game")
        placer.place_fleets()
        gunner.fight(most_calls=None if both else 1 if stand.brief else 3)
        if not both:
            return
    _start_over(table, setup)


def _watch_the_reveal(table: Table, clumsiness: float) -> None:
    random, reveal = table.random, table.profile.durations.reveal
    table.wait(ms=reveal // 2)
    if random.random() < 0.5 * clumsiness:
        table.host.turn(random.choice((-1, 1, 2)))
        table.host.press(random.choice(CELLS))
        for guest in table.players[1:]:
            fidget(guest, random)
    table.wait(ms=2 * reveal if clumsiness else reveal)


def _start_over(table: Table, setup: Setup) -> None:
    """The other console hosts, and takes the rules as it finds them."""
    successor = table.consoles[table.host.unit - 1]
    table.host.choose("title")
    table.await_discovery()
    successor.push()
    table.set_up(Setup(setup.board, setup.mode))
