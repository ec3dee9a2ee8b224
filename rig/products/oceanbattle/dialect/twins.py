"""A scenario's `twin`: the same steps against other fleets, to show that a console gives no secret away."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

from rig.core.errors import InputError
from rig.core.events import LinkCondition, Power, Stimulus
from rig.engine.fleets import Fleet, random_fleet
from rig.harness.stand import Stand
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.cases import secrets
from rig.products.oceanbattle.judge import OceanBattleOracle
from rig.products.oceanbattle.judge.manual.battle import COMPUTER, Battle
from rig.products.oceanbattle.judge.manual.side import sunk
from rig.products.oceanbattle.player.table import Table
from rig.scenarios.dialect import Plain

_SEATS = ("host", "guest")


def compare(games: Sequence[Table], starts: Sequence[int], stand: Stand) -> None:
    first, second = map(_battle, games, starts)
    if first is None or second is None:
        raise InputError("twins are compared within one battle, which must not end, restart or have its link disturbed")
    if all(one.fleets == other.fleets for one, other in zip(first.sides, second.sides, strict=True)):
        raise InputError("a twin must change a fleet")
    if len(games[0].consoles) == 1:
        if len(set(map(_inputs_before, games, starts))) > 1:  # An auto layout may draw on the computer's luck.
            raise InputError("in solo play, the fleet must be placed by hand in both games")
        _compare_the_computer(first, second, stand)
        return
    answers = [(each.history, [(side.chart, side.named) for side in each.sides]) for each in (first, second)]
    if answers[0] != answers[1]:
        raise InputError("the twin's fleet gives another answer to some shot, so the games cannot be compared")
    secrets_of = [player for player in (0, 1) if _sunk(first, player) != _sunk(second, player)]
    if secrets_of and first.rules.salvo:
        raise InputError("under Salvo the size of a volley gives a sinking away, so the games cannot be compared")
    if not (blind := [unit for unit in (0, 1) if first.sides[unit].ships == second.sides[unit].ships]):
        raise InputError("a twin must leave one fleet on its cells, or both consoles have cause to differ")
    for unit in blind:
        clause = secrets.BOTH_ALIKE if unit in secrets_of else clauses.SECRET if secrets_of else clauses.HIDDEN
        if clause.section or stand.product.has_own_conventions:
            shown = (secrets.showing(game, unit, start) for game, start in zip(games, starts, strict=True))
            secrets.compare(stand, clause, "that came first", *shown)


def _compare_the_computer(first: Battle, second: Battle, stand: Stand) -> None:
    hits_tell_more = first.rules.salvo or first.rules.one_hit_sink  # by the next volley's size, or a wreck's cells
    name = first.board.name
    for number, (one, other) in enumerate(zip(first.history, second.history, strict=False), 1):
        if one.player == other.player == COMPUTER:
            if one.key != other.key and not (first.rules.salvo and _same_volley(first, second, number - 1)):
                wanted = f"shot {number} at {name(one.key)}, as against the first fleet, which gave the same answers"
                stand.fail(clauses.FAIR, wanted, f"a shot at {name(other.key)}", unit=0)
            stand.passed(clauses.FAIR.id)
        if one != other or (
            one.player == COMPUTER and one.hit and (hits_tell_more or not _alike(first, second, number))
        ):
            return


def _same_volley(first: Battle, second: Battle, place: int) -> bool:
    """From this place in the history on. Its results may show in any order, and the game's end may cut it short."""
    one, other = (
        {each.key for each in takewhile(lambda each: each.player == COMPUTER, battle.history[place:])}
        for battle in (first, second)
    )
    return one <= other or other <= one


def _alike(first: Battle, second: Battle, shots: int) -> bool:
    """Whether the computer has been told of the same sinkings after so many shots."""
    if not first.rules.announce_sunk:
        return True
    hits = first.board.cells(each.key for each in first.history[:shots] if each.player == COMPUTER)
    told = [
        {frozenset(ship.name for ship in fleet if ship.cells <= hits) for fleet in battle.sides[0].fleets}
        for battle in (first, second)
    ]
    return told[0] == told[1] and len(told[0]) == 1


def draw_twin(table: Table, start: int, random: Random) -> Plain | None:
    """Another fleet for a player whose ships were missed by the first shots."""
    if (battle := _battle(table, start)) is None:
        return None
    player = random.randrange(len(table.consoles))
    side = battle.sides[player]
    if side.hits and len(table.consoles) > 1:
        return None
    try:
        fleet = random_fleet(battle.rules, random, avoiding=battle.board.cells(side.misses[:8]))
    except InputError:
        return None
    return {"fleets": {_SEATS[player]: write_fleet(fleet)}}


def write_fleet(fleet: Fleet) -> dict[str, str]:
    return {ship.name: f"{min(ship.cells)}-{max(ship.cells)}" for ship in fleet}


def _battle(table: Table, start: int) -> Battle | None:
    """The battle so far, if it has been the only thing going on since `start`."""
    session, oracle = table.session, table.session.oracle
    assert isinstance(oracle, OceanBattleOracle)
    upsets = (each for each in session.events if isinstance(each, Stimulus) and each.time >= start)
    if any(isinstance(each.action, Power | LinkCondition) for each in upsets) or oracle.games:
        return None
    battle = oracle.battles[0]
    return battle if battle and battle.phase != "over" else None


def _inputs_before(table: Table, start: int) -> int:
    return sum(isinstance(event, Stimulus) and event.time < start for event in table.session.events)


def _sunk(battle: Battle, player: int) -> set[int]:
    """How many ships the player may have lost. Ships that touch can be read in several ways."""
    return {len(sunk(waters)) for waters in battle.sides[player].waters()}
