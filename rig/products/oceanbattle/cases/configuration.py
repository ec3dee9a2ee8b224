"""One configuration, from power-on to the reveal and beyond."""

from dataclasses import replace

from rig.harness.stand import Stand
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import CELLS, LOUDEST
from rig.products.oceanbattle.player.console import NoSuchShipError
from rig.products.oceanbattle.player.placer import Placer, fidget
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, Setup


def play_configuration(setup: Setup, stand: Stand) -> None:
    try:
        _play(setup, stand)
    except NoSuchShipError as error:
        stand.fail(clauses.PICK, f"each of {', '.join(setup.rules.names)}", error.cause)


def _play(setup: Setup, stand: Stand) -> None:
    random, clumsiness, pinned = stand.random, 0 if stand.brief else 1, stand.product.has_own_conventions
    # Now and then a solo game has a second console on the link, which must be sent away and left alone.
    company = pinned and not stand.brief and stand.bench.info.units > 1 and random.random() < 0.15
    table = Table(stand.session(2 if company else setup.units), random)
    placer = Placer(table, clumsiness)
    table.power_on()
    volumes = [0 if stand.brief else random.choice((0, 0, None, random.randint(1, LOUDEST))) for _ in table.consoles]
    if not pinned and random.random() < 0.7:  # The manual times two consoles only while they are alike.
        volumes = volumes[:1] * len(volumes)
    if "clips" in stand.bench.info.capabilities and table.profile.clips and random.random() < 0.2 * clumsiness:
        clip, length = random.choice(sorted(table.profile.clips)), random.randrange(300, 3000)
        for console in random.choice((table.consoles, [random.choice(table.consoles)])):
            console.install(clip, length)
    placer.set_up(setup, random.choice(table.consoles), volumes)

    accuracy = (1, 1) if stand.brief else random.choice(((0.7, 0.5), (0.5, 0.7)))
    placer.place_fleets()
    _fight_to_the_end(table, Shooter(table, clumsiness, accuracy), clumsiness)

    both = setup.board == min(setup.manual.fleets) and not stand.brief
    if both or random.random() < 0.5:
        table.play_again(setup)
        placer.place_fleets()
        if not both:
            Shooter(table, clumsiness, accuracy).fight(1 if stand.brief else 3)
            return
        _fight_to_the_end(table, Shooter(table, clumsiness, accuracy), 0)
    # The other console hosts, and must find the rules as they were at first.
    successor = table.consoles[table.host.unit - 1]
    table.start_over()
    table.set_up(replace(setup, switches=DEFAULT_SWITCHES), successor)


def fight_to_the_end(table: Table, shooter: Shooter) -> None:
    games = len(table.session.oracle.games)
    shooter.fight()
    table.watch_the_reveal()
    if len(table.session.oracle.games) == games:
        table.host.navigator.lost("the end of the game")


def _fight_to_the_end(table: Table, shooter: Shooter, clumsiness: float) -> None:
    random = table.random
    fight_to_the_end(table, shooter)
    if random.random() < 0.5 * clumsiness:
        if table.session.product.has_own_conventions:
            table.host.turn(random.choice((-1, 1, 2)))
            table.host.press(random.choice(CELLS))
        for guest in table.players[1:]:
            guest.push()
            fidget(guest, random)
    if table.session.product.has_own_conventions and random.random() < 0.5 * clumsiness:
        table.wait(ms=table.profile.durations.reveal + 100)
