"""What a console must not give away. Each check plays games that differ only in the secret, and compares them."""

from collections.abc import Callable, Sequence

from rig.engine.fleets import FleetPlan
from rig.harness.stand import Stand
from rig.products.oceanbattle.cases.gunner import battle_on
from rig.products.oceanbattle.cases.twins import Record, first_difference, record_of
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, Setup
from rig.products.oceanbattle.table import Table

# Two 6×6 fleets on which the shots below get the same answers.
_FLEET = ("A1-A3", "C1-C2", "E1-F1")
_OTHER_FLEET = ("A1-C1", "D4-D5", "F3-F4")
_SHOTS = ("A1", "F6", "B5")

Script = Callable[[Table], None]


def hides_the_enemy(rules: str, stand: Stand) -> None:
    """VIEW-5. Each player aims at every cell, and fires three shots."""

    def script(table: Table) -> None:
        for shot in _SHOTS * 2 if "salvo" in rules else sorted(_SHOTS * 2):
            console = table.await_turn()
            assert console
            if not battle_on(console).target.fired and not battle_on(console).calls:
                for cell in battle_on(console).rules.cells:
                    console.press(cell)
                    console.push()
            console.fire(shot)

    setup, seed = Setup.typed(6, "duel", rules), stand.random.getrandbits(32)
    plain = _record(stand, seed, setup, (_FLEET, _FLEET), script)
    for unit, fleets in enumerate(((_FLEET, _OTHER_FLEET), (_OTHER_FLEET, _FLEET))):
        changed = _record(stand, seed, setup, fleets, script)
        _compare(stand, "VIEW-5", "against another fleet", unit, plain[unit], changed[unit])


def hides_the_computer(stand: Stand) -> None:
    """VIEW-5 in solo play, where another seed gives the computer another fleet."""

    def script(table: Table) -> None:
        for cell in battle_on(table.host).rules.cells:
            table.host.press(cell)
            table.host.push()

    first, second = (_record(stand, stand.random.getrandbits(32), Setup(6, "solo"), [_FLEET], script) for _ in range(2))
    _compare(stand, "VIEW-5", "against another fleet", 0, first[0], second[0])


def hides_a_sinking(volume: int, stand: Stand) -> None:
    """RULE-7. The same two hits sink a Patrol Boat in one game, and only damage a Submarine in the other."""

    def script(table: Table) -> None:
        for host, guest in (("C1", "F6"), ("C2", "F5")):
            table.host.fire(host)
            table.guest.fire(guest)

    setup, seed = Setup(6, "duel", DEFAULT_SWITCHES - {"announce_sunk"}), stand.random.getrandbits(32)
    # These two cover the same cells, so even their owner's console has no cause to differ.
    sunk, afloat = (
        _record(stand, seed, setup, (_FLEET, fleet), script, volume)
        for fleet in (("C3-C5", "C1-C2", "E1-F1"), ("C1-C3", "C4-C5", "E1-F1"))
    )
    for unit in (0, 1):
        _compare(stand, "RULE-7", "where that hit sank nothing", unit, afloat[unit], sunk[unit])


def _record(
    stand: Stand, seed: int, setup: Setup, fleets: Sequence[FleetPlan], script: Script, volume: int | None = None
) -> list[Record]:
    table = Table(stand.session(setup.units, seed))
    table.start(setup, fleets, volumes=[volume] * 2)
    start = table.session.now
    script(table)
    table.session.finish()
    return [record_of(table.session, unit, start) for unit in range(setup.units)]


def _compare(stand: Stand, requirement: str, other: str, unit: int, expected: Record, seen: Record) -> None:
    if difference := first_difference(expected, seen):
        wanted, saw, time = difference
        stand.fail(
            requirement, f"{wanted}, as in the game {other}", saw, time=time, unit=unit, who=("host", "guest")[unit]
        )
    stand.passed(requirement)
