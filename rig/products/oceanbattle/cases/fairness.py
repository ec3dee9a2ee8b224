"""That the computer knows nothing of the fleet but its own hits and misses, and searches at random."""

from itertools import chain
from math import comb, exp

from rig.engine.fleets import Fleet, occupied, random_fleet
from rig.engine.waters import Shot, Waters
from rig.harness.stand import Stand
from rig.products.oceanbattle.cases.gunner import Gunner
from rig.products.oceanbattle.face import beside
from rig.products.oceanbattle.model.computer import COMPUTER
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.model.reveal import Reveal
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, Setup
from rig.products.oceanbattle.table import Table

_FALSE_ALARM = 1e-7  # the chance that a fair computer fails one statistical check
_PAIRS = 4
_OPENINGS = 40
_SEARCHES = 8


def same_answers_same_shots(stand: Stand) -> None:
    """SOLO-3. The second fleet keeps clear of the first game's misses, and so gives the same answers until a hit."""
    setup = Setup(8, "solo")
    for _ in range(_PAIRS):
        seed = stand.random.getrandbits(32)
        first = _opening(stand, setup, seed, random_fleet(setup.rules, stand.random))
        misses = {shot.cell for shot in first[:12] if shot.result == "miss"}
        second = _opening(stand, setup, seed, random_fleet(setup.rules, stand.random, avoiding=misses))
        for number, (one, other) in enumerate(zip(first, second, strict=False), 1):
            if one.cell != other.cell:
                wanted = f"the computer's shot {number} at {one.cell}, as against a fleet that gave the same answers"
                stand.fail("SOLO-3", wanted, f"a shot at {other.cell}", unit=0)
            if one != other:
                break
        stand.passed("SOLO-3")


def first_hits_by_chance(stand: Stand) -> None:
    """SOLO-3 and SOLO-2. Its first hit comes no sooner than by chance, and its first shot may fall anywhere."""
    setup = Setup(6, "solo")
    cells, ship_cells = len(setup.rules.cells), sum(setup.rules.ships)
    games = [_opening(stand, setup, stand.random.getrandbits(32), None) for _ in range(_OPENINGS)]
    misses = sum(len(shots) - 1 if shots[-1].result != "miss" else cells - ship_cells for shots in games)
    if chance_of_so_few_misses(misses, len(games), cells, ship_cells) < _FALSE_ALARM:
        usual = len(games) * (cells - ship_cells) / (ship_cells + 1)
        stand.fail(
            "SOLO-3", f"about {usual:.0f} misses before the first hits of {len(games)} games", f"{misses}", unit=0
        )
    stand.passed("SOLO-3")
    spread = len({shots[0].cell for shots in games})
    if comb(cells, spread) * (spread / cells) ** len(games) < _FALSE_ALARM:
        stand.fail("SOLO-2", "first shots all over the board", f"only {spread} cells in {len(games)} games", unit=0)
    stand.passed("SOLO-2")


def searches_again(one_hit_sink: bool, stand: Stand) -> None:
    """SOLO-2. Once all that it has hit is sunk, it fires beside its old hits no more often than by chance."""
    setup = Setup(8, "solo", DEFAULT_SWITCHES | {"fire_again", *(["one_hit_sink"] if one_hit_sink else [])})
    chances: list[float] = []
    lingering = 0
    for _ in range(_SEARCHES):
        table = Table(stand.session(1), stand.random)
        table.start(setup, volumes=[0])
        Gunner(table, 0, (1, 1)).fight()
        assert isinstance(table.host.stage, Reveal)
        battle = table.host.stage.battle
        waters = Waters(setup.rules, battle.sides[0].fleets[0])
        for shot in (played.shot for played in battle.history if played.player == COMPUTER):
            hits = waters.fired & battle.sides[0].cells
            if hits and hits == occupied(filter(waters.is_sunk, waters.fleet)):
                near = set(filter(setup.rules.on_board, chain.from_iterable(map(beside, hits)))) - waters.fired
                chances.append(len(near) / (len(setup.rules.cells) - len(waters.fired)))
                lingering += shot.cell in near
            _, waters = waters.receive(shot.cell)
    usual = sum(chances)
    if lingering > usual and exp(lingering - usual) * (usual / lingering) ** lingering < _FALSE_ALARM:  # Chernoff
        stand.fail(
            "SOLO-2", f"about {usual:.0f} of {len(chances)} searching shots beside a wreck", f"{lingering}", unit=0
        )
    if chances:
        stand.passed("SOLO-2")


def chance_of_so_few_misses(misses: int, games: int, cells: int, ship_cells: int) -> float:
    """For a player who fires at random until the first hit of each game."""
    one_game = [
        comb(cells - 1 - count, ship_cells - 1) / comb(cells, ship_cells) for count in range(cells - ship_cells + 1)
    ]
    totals = [1.0] + [0.0] * misses
    for _ in range(games):
        totals = [sum(map(float.__mul__, one_game, totals[total::-1])) for total in range(misses + 1)]
    return sum(totals)


def _opening(stand: Stand, setup: Setup, seed: int, fleet: Fleet | None) -> list[Shot]:
    """The computer's shots up to its first hit. The same seed gives it the same shots to answer."""
    table = Table(stand.session(1, seed))
    table.start(setup, [fleet], volumes=[0])
    gunner = Gunner(table, 0, (1, 1))
    while True:
        gunner.fight(most_calls=1)
        still_on = table.await_turn()
        stage = table.host.stage
        assert isinstance(stage, Fighting | Reveal)
        shots = [played.shot for played in stage.battle.history if played.player == COMPUTER]
        if not still_on or shots[-1].result != "miss":
            return shots
