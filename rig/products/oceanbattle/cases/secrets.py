"""What a console must not give away. Each check plays games that differ only in the secret, and compares them."""

from collections.abc import Callable, Sequence

from rig.engine.fleets import FleetPlan
from rig.harness.stand import Stand
from rig.judging.clauses import Clause
from rig.judging.twins import Showing
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import FACE
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.setup import Setup

# Two 6×6 fleets on which the shots below get the same answers.
_FLEET = ("A1-A3", "C1-C2", "E1-F1")
_OTHER_FLEET = ("A1-C1", "D4-D5", "F3-F4")
_SHOTS = ("A1", "F6", "B5")
BOTH_ALIKE = clauses.ruling(clauses.SECRET, "an unannounced sinking does not show on its owner's console either")

Script = Callable[[Table], None]


def hides_the_enemy(setup: Setup, stand: Stand) -> None:
    """Each player aims at every cell, and fires three shots."""

    def script(table: Table) -> None:
        aimed: set[Console] = set()
        for shot in _SHOTS * 2 if setup.rules.salvo else sorted(_SHOTS * 2):
            console = table.await_turn() or table.host.navigator.lost("the next turn")
            if console not in aimed:
                aimed.add(console)
                _aim_everywhere(console)
            console.fire(shot)

    seed = stand.random.getrandbits(32)
    plain = _play(stand, seed, setup, (_FLEET, _FLEET), script)
    for unit, fleets in enumerate(((_FLEET, _OTHER_FLEET), (_OTHER_FLEET, _FLEET))):
        compare(
            stand, clauses.HIDDEN, "against another fleet", plain[unit], _play(stand, seed, setup, fleets, script)[unit]
        )


def hides_the_computer(setup: Setup, stand: Stand) -> None:
    """Another seed gives the computer another fleet. It may give the console other words and waves too.

    So where those are not pinned, only the looks of the aims are compared, and the water with the fleet revealed.
    """
    games = [
        _play(stand, stand.random.getrandbits(32), setup, [_FLEET], lambda t: _aim_everywhere(t.host))[0]
        for _ in range(2)
    ]
    if stand.product.has_own_conventions:
        compare(stand, clauses.HIDDEN, "against another fleet", *games)
        return
    keys = [key for key in games[0].parts if isinstance(key, int)]
    looks = [{key: frozenset(change.what for change in game.parts[key]) for key in keys} for game in games]
    odd = [key for key in keys if looks[0][key] != looks[1][key]]
    if len({looks[0][key] for key in odd} | {looks[1][key] for key in odd}) == 2 and len(odd) <= 2 * sum(
        setup.rules.ships
    ):
        saw = " and ".join(
            ", ".join(sorted(each[odd[0]] - other[odd[0]])) or "nothing" for each, other in (looks, looks[::-1])
        )
        stand.fail(
            clauses.HIDDEN,
            "the same lights against any fleet",
            f"{saw} on the same key",
            unit=0,
            wrong_lights=tuple(odd),
        )
    stand.passed(clauses.HIDDEN.id)


def hides_a_sinking(volume: int | None, setup: Setup, stand: Stand) -> None:
    """The same two hits sink a Patrol Boat in one game, and only damage a Submarine in the other."""

    def script(table: Table) -> None:
        for cell in ("C1", "F6", "C2", "F5"):
            (table.await_turn() or table.host.navigator.lost("the next turn")).fire(cell)

    seed = stand.random.getrandbits(32)
    # These two cover the same cells, so even their owner's console has no cause to differ.
    sunk, afloat = (
        _play(stand, seed, setup, (_FLEET, fleet), script, volume)
        for fleet in (("C3-C5", "C1-C2", "E1-F1"), ("C1-C3", "C4-C5", "E1-F1"))
    )
    compare(stand, clauses.SECRET, "where that hit sank nothing", afloat[0], sunk[0])
    if stand.product.has_own_conventions:
        compare(stand, BOTH_ALIKE, "where that hit sank nothing", afloat[1], sunk[1])


def _aim_everywhere(console: Console) -> None:
    for key in console.display.board.cell:
        console.arm(key)
        console.push()


def _play(
    stand: Stand, seed: int, setup: Setup, fleets: Sequence[FleetPlan], script: Script, volume: int | None = None
) -> list[Showing]:
    table = Table(stand.session(setup.units, seed))
    table.start(setup, fleets, volumes=[volume] * 2)
    start = table.session.now
    script(table)
    table.session.finish()
    return [showing(table, unit, start) for unit in range(setup.units)]


def showing(table: Table, unit: int, start: int) -> Showing:
    session = table.session
    return Showing(session.events, FACE, unit, start, 0 if session.virtual else table.profile.durations.real_tolerance)


def compare(stand: Stand, clause: Clause, other: str, expected: Showing, seen: Showing) -> None:
    if difference := expected.first_difference(seen):
        wanted, saw, details = difference
        report = stand.fail if clause.section else stand.differ
        report(clause, f"{wanted}, as in the game {other}", saw, who=("host", "guest")[seen.unit], **details)
    stand.passed(clause.id)
