"""That the computer knows nothing of the fleet but its own hits and misses, and searches at random."""

from dataclasses import replace

from rig.engine.fleets import Fleet, occupied, random_fleet
from rig.engine.waters import Waters
from rig.harness.stand import Stand
from rig.judging.odds import FALSE_ALARM, chance_of_so_few_kinds, chance_of_so_few_misses, chance_of_so_many
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge import OceanBattleOracle
from rig.products.oceanbattle.judge.manual.battle import COMPUTER, Battle, Played
from rig.products.oceanbattle.judge.manual.hunt import judge_hunt
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.setup import Setup

_PAIRS = 4
_OPENINGS = 40
_SEARCHES = 8
_FIRST_HITS = 12, 60  # how many are enough if all were followed up, and the most to look at


def battle_at(table: Table) -> Battle:
    """The judge's record of the host's battle."""
    oracle = table.session.oracle
    assert isinstance(oracle, OceanBattleOracle)
    if (battle := oracle.battles[table.host.unit]) is None:
        table.host.navigator.lost("a battle")
    return battle


def same_answers_same_shots(setup: Setup, stand: Stand) -> None:
    """The second fleet keeps clear of the first game's misses, and so gives the same answers until a hit.

    A computer may draw on the time for its luck, so a difference counts only if the same fleet does get the same shots.
    """
    for _ in range(_PAIRS):
        seed, fleet = stand.random.getrandbits(32), random_fleet(setup.rules, stand.random)
        first, board = _opening(stand, setup, seed, fleet)
        misses = board.board.cells(shot.key for shot in first[:12] if not shot.hit)
        second, _ = _opening(stand, setup, seed, random_fleet(setup.rules, stand.random, avoiding=misses))
        for number, (one, other) in enumerate(zip(first, second, strict=False), 1):
            if one.key != other.key:
                if _draws_on_the_input(stand, setup, seed, fleet, first):
                    return
                name = board.board.name
                wanted = (
                    f"the computer's shot {number} at {name(one.key)}, as against a fleet that gave the same answers"
                )
                stand.fail(clauses.FAIR, wanted, f"a shot at {name(other.key)}", unit=0)
            if one != other:
                break
        stand.passed(clauses.FAIR.id)


def _draws_on_the_input(stand: Stand, setup: Setup, seed: int, fleet: Fleet, shots: list[Played]) -> bool:
    """Whether the same fleet, placed in another order and a little later, gets other shots."""
    return _opening(stand, setup, seed, fleet, backwards=True)[0] != shots


def first_hits_by_chance(setup: Setup, stand: Stand) -> None:
    """Its first hit comes no sooner than by chance, and its first shot may fall anywhere."""
    cells, ship_cells = len(setup.rules.cells), sum(setup.rules.ships)
    games = [_opening(stand, setup, stand.random.getrandbits(32), None)[0] for _ in range(_OPENINGS)]
    misses = sum(len(shots) - 1 if shots[-1].hit else cells - ship_cells for shots in games)
    if chance_of_so_few_misses(misses, len(games), cells, ship_cells) < FALSE_ALARM:
        usual = len(games) * (cells - ship_cells) / (ship_cells + 1)
        stand.fail(
            clauses.FAIR, f"about {usual:.0f} misses before the first hits of {len(games)} games", f"{misses}", unit=0
        )
    stand.passed(clauses.FAIR.id)
    spread = len({shots[0].key for shots in games})
    if (
        chance_of_so_few_kinds(spread, cells // 2, len(games)) < FALSE_ALARM
    ):  # it may keep to one colour of a chessboard
        stand.fail(clauses.HUNT, "first shots all over the board", f"only {spread} cells in {len(games)} games", unit=0)


def works_around_a_hit(setup: Setup, stand: Stand) -> None:
    turns: list[bool] = []
    for _ in range(_FIRST_HITS[1]):
        if len(turns) >= _FIRST_HITS[not all(turns)]:
            break
        table = Table(stand.session(1), stand.random)
        table.start(setup, volumes=[0])
        Shooter(table, 0, (1, 1)).fight()
        assert isinstance(table.session.oracle, OceanBattleOracle)
        turns += table.session.oracle.hunts
        if lapses := judge_hunt(turns):
            stand.fail(clauses.HUNT, *lapses, unit=0)
    if len(turns) >= _FIRST_HITS[0] and 4 * sum(turns) >= 3 * len(turns):
        stand.passed(clauses.HUNT.id)


def searches_again(setup: Setup, stand: Stand) -> None:
    """Once all that it has hit is sunk, it fires beside its old hits no more often than by chance."""
    chances: list[float] = []
    lingering = 0
    for _ in range(_SEARCHES):
        table = Table(stand.session(1), stand.random)
        table.start(setup, volumes=[0])
        Shooter(table, 0, (1, 1)).fight()
        battle = battle_at(table)
        board, waters = battle.board, Waters(setup.rules, battle.sides[0].fleets[0])
        for key in (played.key for played in battle.history if played.player == COMPUTER):
            hits = waters.fired & occupied(waters.fleet)
            if hits and hits == occupied(filter(waters.is_sunk, waters.fleet)):
                near = {each for hit in board.keys(hits) for each in board.beside[hit]} - board.keys(waters.fired)
                chances.append(len(near) / max(1, len(board.cell) - len(waters.fired)))
                lingering += key in near
            _, waters = waters.receive(board.cell[key])
    if chance_of_so_many(lingering, usual := sum(chances)) < FALSE_ALARM:
        wanted = f"about {usual:.0f} of {len(chances)} searching shots beside a wreck"
        if not setup.rules.one_hit_sink:
            stand.fail(clauses.HUNT, wanted, f"{lingering}", unit=0)
        if stand.product.has_own_conventions:
            stand.differ(
                clauses.ruling(clauses.HUNT, "under One-Hit Sink it never lingers"), wanted, f"{lingering}", unit=0
            )


def _opening(
    stand: Stand, setup: Setup, seed: int, fleet: Fleet | None, *, backwards: bool = False
) -> tuple[list[Played], Battle]:
    """The computer's shots up to its first hit. The same seed gives it the same shots to answer."""
    table = Table(stand.session(1, seed))
    table.power_on()
    table.set_up(replace(setup, mode="solo"), volumes=[0])
    if fleet and backwards:
        table.host.choose("manual")
        for ship in reversed(fleet):
            table.host.place_ship(ship.name, sorted(ship.cells, reverse=True))
        table.wait(ms=77)
    else:
        table.host.place_fleet(fleet)
    table.host.get_ready()
    table.await_battle()
    shooter, battle = Shooter(table, 0, (1, 1)), battle_at(table)
    while True:
        shooter.fight(most_calls=1)
        still_on = table.await_turn()
        shots = [played for played in battle.history if played.player == COMPUTER]
        if not still_on or (shots and shots[-1].hit):
            return shots, battle
