"""Wild input for OceanBattle: keys held and mashed, pushes in mid-detent, restarts and link faults."""

from random import Random

from rig.core.bench import Bench
from rig.core.events import InstallClip, LinkCondition, Press, Release, Turn
from rig.harness.product import Product
from rig.harness.session import Session
from rig.harness.stand import Stand
from rig.products.oceanbattle.face import DIAL, GRID
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.setup import all_setups

SETUPS = [setup for setup in all_setups() if setup.board == 6]
LINKS = [
    *[LinkCondition()] * 6,
    *[LinkCondition(connected=False)] * 2,
    *(LinkCondition(lose=share) for share in (0.2, 0.6, 1)),
    LinkCondition(repeat=0.5),
    LinkCondition(corrupt=0.4),
    LinkCondition(truncate=0.4, noise=0.4),
    *(LinkCondition(connected=False, sender=unit) for unit in (0, 1)),
    *(LinkCondition(delay=delay) for delay in (30, 200, 900, 2500)),
]


def hammer(product: Product, bench: Bench, seed: int) -> Stand:
    stand = Stand(product, bench, seed)
    random, session = stand.random, stand.session(2)
    table = Table(session, random)
    if (depth := random.random()) < 0.35:
        session.power(0)
        session.wait(random.choice((0, 1, 50, 300)))
        session.power(1)
    else:
        table.start(random.choice(SETUPS), volumes=random.choices((0, 5), k=2), host=random.randrange(2))
        if depth < 0.6:
            Shooter(table, 0, (1, 0.8)).fight(random.choice((None, 10, 12)))
    link, power = random.random() < 0.6, random.random() < 0.4
    for _ in range(random.choice((10, 30, 150))):
        _act(session, random, link=link, power=power)
        timers = [time for time in session.oracle.timers if time > session.now]
        if timers and random.random() < 0.3:
            session.wait(max(0, random.choice(timers) - session.now + random.choice((-30, -3, -1, 0, 1, 3))))
        else:
            session.wait(random.choice((0, 5, 10, 25, 60, 100, 100, 500, 1500, 3500)))
    session.act(0, LinkCondition())
    session.wait(5000)
    stand.finish()
    return stand


def _act(session: Session, random: Random, *, link: bool, power: bool) -> None:
    unit, draw = random.randrange(2), random.random()
    if draw < 0.3:
        key = random.randrange(6) * GRID + random.randrange(7)
        session.act(unit, Press(key, random.choice((30, 30, 30, 5, 200))))
        if random.random() < 0.6:
            session.wait(random.choice((35, 40, 60, 100)))
            session.act(unit, Press(key, 30))
    elif draw < 0.55:
        session.act(unit, Press(DIAL, 30))
    elif draw < 0.65:
        session.act(unit, Turn(random.choice((1, -1))))
    elif draw < 0.72:
        key = random.choice((0, 1, DIAL))
        session.act(unit, Press(key, None) if draw < 0.67 else Release(key))
    elif draw < 0.82 and link:
        session.act(0, random.choice(LINKS))
    elif draw < 0.86 and power:
        session.power(unit, random.random() < 0.8)
    elif draw < 0.88:
        session.act(unit, InstallClip(random.choice(list(session.product.clips())), random.choice((100, 500, 3000))))
