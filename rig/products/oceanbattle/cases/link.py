"""A short game for each trouble of the link. The scenario library and the soak go further."""

from collections.abc import Callable
from random import Random

from rig.core.events import LinkCondition
from rig.harness.stand import Stand
from rig.products.oceanbattle.cases.configuration import fight_to_the_end
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.setup import Setup

Trouble = Callable[[Table, Setup], None]

_NOISY = LinkCondition(lose=0.1, repeat=0.3, corrupt=0.1, truncate=0.1, noise=0.3)
_SHOTS = 4


def play(trouble: Trouble, setup: Setup, stand: Stand) -> None:
    """Whatever goes wrong on a troubled link is put down to the link, so the game must first pass on a sound one."""
    seed = stand.random.getrandbits(32)
    for meddle in (_leave_alone, trouble):
        table = Table(stand.session(2, seed), Random(seed))
        table.start(setup, host=seed % 2, volumes=(0, 0))
        meddle(table, setup)
        fight_to_the_end(table, Shooter(table, 0, (1, 1)))
        stand.finish()


def _leave_alone(table: Table, _: Setup) -> None:
    Shooter(table, 0, (0, 0)).fight(_SHOTS)


def _make_noise(table: Table, setup: Setup) -> None:
    table.link(_NOISY)
    _leave_alone(table, setup)
    _mend(table)


def _pull_the_cable(table: Table, _: Setup) -> None:
    """In both directions and in each alone, and every time with a shot to tell of."""
    for sender in (None, 0, 1):
        table.await_turn()
        table.link(LinkCondition(connected=False, sender=sender))
        Shooter(table, 0, (0, 0)).fight(1)
        table.wait(ms=table.profile.durations.link_lost + 500)
        _mend(table)


def _restart_each(table: Table, setup: Setup) -> None:
    for console in table.consoles:
        Shooter(table, 0, (0, 0)).fight(1)
        table.wait(seconds=60)  # so that whatever the link counts is far from where a restart puts it
        console.power_on()
        table.wait(ms=table.profile.durations.link_recovery + 500)
        table.set_up(setup, table.random.choice(table.consoles), (0, 0))
        table.place()


def _mend(table: Table) -> None:
    table.link(LinkCondition())
    table.wait(ms=table.profile.durations.link_recovery + 200)


TROUBLES: tuple[tuple[str, str, Trouble], ...] = (
    ("link-noise", "frames are lost, repeated and damaged", _make_noise),
    ("link-outages", "the cable is pulled, or one wire of it", _pull_the_cable),
    ("link-restarts", "each console restarts in mid-game", _restart_each),
)
