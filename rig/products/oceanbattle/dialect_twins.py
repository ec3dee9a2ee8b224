"""A scenario's `twin`: the same steps against other fleets, to show that a console gives no secret away."""

from collections.abc import Sequence
from random import Random

from rig.core.errors import InputError
from rig.core.events import LinkCondition, Power, Stimulus
from rig.engine.fleets import Fleet, random_fleet
from rig.engine.waters import Waters
from rig.harness.stand import Stand
from rig.products.oceanbattle.cases.twins import first_difference, record_of
from rig.products.oceanbattle.model.battle import Battle
from rig.products.oceanbattle.model.computer import COMPUTER
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.table import Table
from rig.scenarios.dialect import Plain

_SEATS = ("host", "guest")


def compare(games: Sequence[Table], starts: Sequence[int], stand: Stand) -> None:
    first, second = map(_battle, games, starts)
    if first is None or second is None:
        raise InputError("twins are compared within one battle, which must not end, restart or have its link disturbed")
    if all(_same_fleet(first, second, player) for player in (0, 1)):
        raise InputError("a twin must change a fleet")
    if len(games[0].consoles) == 1:
        if len(set(map(_inputs_before, games, starts))) > 1:  # An auto layout may draw on the computer's luck.
            raise InputError("in solo play, the fleet must be placed by hand in both games")
        _compare_the_computer(first, second, stand)
        return
    if first.history != second.history or [side.fired for side in first.sides] != [side.fired for side in second.sides]:
        raise InputError("the twin's fleet gives another answer to some shot, so the games cannot be compared")
    secret = any(_afloat(first, player) != _afloat(second, player) for player in (0, 1))
    if secret and first.rules.salvo:
        raise InputError("under Salvo the size of a volley gives a sinking away, so the games cannot be compared")
    requirement = "RULE-7" if secret else "VIEW-5"
    if not (blind := [unit for unit in (0, 1) if first.sides[unit].cells == second.sides[unit].cells]):
        raise InputError("a twin must leave one fleet on its cells, or both consoles have cause to differ")
    for unit in blind:
        records = (record_of(game.session, unit, start) for game, start in zip(games, starts, strict=True))
        if difference := first_difference(*records):
            wanted, saw, time = difference
            stand.fail(requirement, f"{wanted}, as in the first game", saw, time=time, unit=unit, who=_SEATS[unit])
        stand.passed(requirement)


def _compare_the_computer(first: Battle, second: Battle, stand: Stand) -> None:
    hits_tell_more = first.rules.salvo or first.rules.one_hit_sink  # by the next volley's size, or a wreck's cells
    pairs = zip(first.history, second.history, strict=False)
    for number, (one, other) in enumerate(pairs, 1):
        if one.player == other.player == COMPUTER:
            if one.shot.cell != other.shot.cell:
                wanted = f"shot {number} at {one.shot.cell}, as against the first fleet, which gave the same answers"
                stand.fail("SOLO-3", wanted, f"a shot at {other.shot.cell}", unit=0)
            stand.passed("SOLO-3")
        if one != other or (hits_tell_more and one.player == COMPUTER and one.shot.result != "miss"):
            return


def draw_twin(table: Table, start: int, random: Random) -> Plain | None:
    """Another fleet for a player whose ships were missed by the first shots."""
    if (battle := _battle(table, start)) is None:
        return None
    player = random.randrange(len(table.consoles))
    side = battle.sides[player]
    if side.hits and len(table.consoles) > 1:
        return None
    try:
        fleet = random_fleet(battle.rules, random, avoiding=frozenset(sorted(side.fired - side.hits)[:8]))
    except InputError:
        return None
    return {"fleets": {_SEATS[player]: write_fleet(fleet)}}


def write_fleet(fleet: Fleet) -> dict[str, str]:
    return {ship.name: f"{min(ship.cells)}-{max(ship.cells)}" for ship in fleet}


def _battle(table: Table, start: int) -> Battle | None:
    """The battle so far, if it has been the only thing going on since `start`."""
    session, stage = table.session, table.consoles[0].stage
    upsets = (each for each in session.events if isinstance(each, Stimulus) and each.time >= start)
    if any(isinstance(each.action, Power | LinkCondition) for each in upsets) or session.oracle.games:
        return None
    return stage.battle if isinstance(stage, Fighting) else None


def _inputs_before(table: Table, start: int) -> int:
    return sum(isinstance(event, Stimulus) and event.time < start for event in table.session.events)


def _same_fleet(first: Battle, second: Battle, player: int) -> bool:
    return first.sides[player].fleets == second.sides[player].fleets


def _afloat(battle: Battle, player: int) -> set[int]:
    """How many ships the player may have left. Ships that touch can be read in several ways."""
    side = battle.sides[player]
    readings = (Waters(battle.rules, fleet, side.fired) for fleet in side.fleets)
    return {sum(not waters.is_sunk(ship) for ship in waters.fleet) for waters in readings}
