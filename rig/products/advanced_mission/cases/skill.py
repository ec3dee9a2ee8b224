"""SKILL-1, which no one game can show: a higher level plays better, and none cheats."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, cycle, pairwise
from math import sqrt
from random import Random
from statistics import fmean, variance

from rig.core.cells import Cell
from rig.core.findings import UnitFailure
from rig.engine.fleets import Fleet, make_fleet, random_fleet
from rig.engine.rules import Rules
from rig.harness.product import Case
from rig.harness.stand import Stand
from rig.judging.odds import FALSE_ALARM, chance_of_so_few_misses
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.chart import Chart, UndecidedError
from rig.products.advanced_mission.conventions import CONVENTIONS
from rig.products.advanced_mission.judge import MissionOracle
from rig.products.advanced_mission.judge.state import Deed
from rig.products.advanced_mission.orders import ORDERS, SONAR, TORPEDO
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.player.tactics import fresh_cells
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import Setup

LEVELS = (1, 2, 3)
# Leads are in standard errors. The doc gives the chance of a wrong verdict.
_CLEAR_LEAD, SOME_LEAD, CLEAR_LOSS = 3.3, 1.0, -6.6
_FEWEST_GAMES, _ENOUGH_GAMES, _MOST_GAMES = 10, 24, 120
_LONGEST_SEARCH = 25  # shots a cell; even a search that forgets its shots is over sooner, but once in 10⁹
_STAGES = (3, 11, 19)  # orders of the computer that a twin answers alike


def shots_to_hit(deeds: Sequence[Deed]) -> float:
    """With plain shots the hunt for the last ship is mostly luck. This measure needs half the games to see a lead."""
    return fmean([number for number, deed in enumerate(deeds, 1) if deed.found] or [len(deeds)])


_MEASURES: dict[str, tuple[str, Callable[[Sequence[Deed]], float]]] = {
    "salvo": ("shots for the average hit", shots_to_hit),
    "advanced": ("orders to win", len),
}


def cases(profile: Profile) -> list[Case]:
    ranks = [
        Case(
            f"skills-{each}", f"{each}: each skill beats the one below", partial(_rank, each, profile), 1, ("virtual",)
        )
        for each in _MEASURES
    ]
    title = "the computer's orders do not depend on ships that it has not found"
    return [*ranks, Case("fair-play", title, partial(_fair_play, profile), 1, ("virtual", "seed"))]


def computers_orders(table: Table) -> list[Deed]:
    oracle = table.session.oracle
    assert isinstance(oracle, MissionOracle)
    return [deed for deed in oracle.deeds if deed.player]


def stand_idle(table: Table, orders: int = 10_000) -> None:
    """Player 1 does as little harm as the unit allows, until the computer has won or has given so many orders."""
    grid, one = table.grid, table.one
    again = table.profile.pins.get("shot_at_old_miss") == "allowed"
    few = cycle(grid.cells[:: grid.columns + 1][: len(grid.ships) if table.heard.mission == "salvo" else 1])
    for shots in count():
        heard = table.heard
        if heard.winner >= 0 or (orders <= shots * 20 and len(computers_orders(table)) >= orders):
            return
        if shots > _LONGEST_SEARCH * len(grid.cells):
            if len(computers_orders(table)) < shots // 10:
                table.lose_the_way("to pass the turn to the computer")
            expected, saw = "the computer to find every ship in the end", f"no win in {shots:,} turns"
            raise UnitFailure(clauses.BETTER.finding(expected, saw, time=table.session.now))
        old = [] if again else sorted(heard.enemy.hits.difference(heard.called))
        one.fire(next(few) if again else (old or fresh_cells(grid, heard))[0])


def play_idle(stand: Stand, profile: Profile, setup: Setup, fleet: Fleet, seed: int, most: int = 10_000) -> list[Deed]:
    table = Table(stand.session(seed=seed), profile, stand.random)
    table.start(setup, [fleet])
    stand_idle(table, most)
    return computers_orders(table)


def _rank(mission: str, profile: Profile, stand: Stand) -> None:
    """The levels meet the same fleets with the same seeds. Games are added until a lead is clear."""
    what, measure = _MEASURES[mission]
    draws = [(stand.random.getrandbits(32), stand.random.getrandbits(32)) for _ in range(_MOST_GAMES)]
    games: dict[int, list[list[Deed]]] = {level: [] for level in LEVELS}

    def lead(worse: int, better: int, most: int) -> tuple[float, str]:
        for played in range(_FEWEST_GAMES, most + 1, 2):
            for level in (worse, better):
                for layout, seed in draws[len(games[level]) : played]:
                    fleet = random_fleet(profile.grid, Random(layout))
                    games[level].append(play_idle(stand, profile, Setup(mission, level), fleet, seed))
            if games[worse][:played] == games[better][:played]:
                stand.fail(clauses.BETTER, f"skill {better} to differ from {worse}", f"{played} games played alike")
            low, high = ([measure(game) for game in games[level]] for level in (worse, better))
            ahead = welch(low, high)
            if not CLEAR_LOSS < ahead < _CLEAR_LEAD:
                break
        return ahead, f"{fmean(high):.1f} against {fmean(low):.1f}, the means of {len(high)} and {len(low)} games"

    steps = profile.pins.get("skill_steps") == "clear"
    for worse, better in (*pairwise(LEVELS), (LEVELS[0], LEVELS[-1])):
        ends = better - worse > 1
        ahead, means = lead(worse, better, _MOST_GAMES if steps or ends else _ENOUGH_GAMES)
        expected = f"skill {better} to need fewer {what} than skill {worse}"
        if ahead < (SOME_LEAD if ends else CLEAR_LOSS):
            stand.fail(clauses.BETTER, expected, means)
        if ahead >= _CLEAR_LEAD:
            stand.passed("SKILL-1")
        elif steps:
            stand.differ(CONVENTIONS["skill_steps"].clause, f"{expected}, and clearly so", means)


def welch(worse: list[float], better: list[float]) -> float:
    error = sqrt(variance(worse) / len(worse) + variance(better) / len(better))
    return (fmean(worse) - fmean(better)) / max(error, 0.1)


def _fair_play(profile: Profile, stand: Stand) -> None:
    setups = [Setup(mission, level) for mission in ("classic", "advanced") for level in LEVELS]
    if not all(play_twins(stand, profile, setup, alike) for setup in setups for alike in _STAGES):
        _time_first_hits(stand, profile)


def play_twins(stand: Stand, profile: Profile, setup: Setup, alike: int) -> bool:
    """A game, and its twin against a fleet that gives the first `alike` answers. False if twins can show nothing."""
    seed, fleet = stand.random.getrandbits(32), random_fleet(profile.grid, stand.random)
    first = play_idle(stand, profile, setup, fleet, seed, alike + 1)
    twin = play_idle(
        stand, profile, setup, look_alike(profile.grid, fleet, first[:alike], stand.random), seed, alike + 1
    )
    if first_difference(first, twin) and not luck_is_steady(stand, profile, setup, fleet, seed):
        return False
    compare_orders(first, twin, stand)
    return True


def luck_is_steady(stand: Stand, profile: Profile, setup: Setup, fleet: Fleet, seed: int) -> bool:
    """A console may stir its luck with each key or moment. Then the same fleet, typed in another way, shows it."""
    table = Table(stand.session(seed=seed), profile, stand.random)
    table.switch_on()
    table.choose(setup)
    table.one.press("1", "B", "7", "cancel")
    table.wait(ms=1237)
    table.one.place_fleet(fleet)
    table.answer_skill(setup)
    stand_idle(table, 20)
    return computers_orders(table) == play_idle(stand, profile, setup, fleet, seed, 20)


def _time_first_hits(stand: Stand, profile: Profile) -> None:
    """A fair search finds the middle of the grid sooner, but not twice as soon as one at random."""
    grid, games = profile.grid, 40
    for level in LEVELS:
        misses = 0
        for _ in range(games):
            fleet, seed = random_fleet(grid, stand.random), stand.random.getrandbits(32)
            deeds = play_idle(stand, profile, Setup("classic", level), fleet, seed, 12)
            misses += next((number for number, deed in enumerate(deeds) if deed.found), 2 * len(deeds))
        if chance_of_so_few_misses(misses, games, len(grid.cells), 2 * sum(grid.ships)) < FALSE_ALARM:
            saw = f"{misses / games:.1f} misses before it, the mean of {games} games"
            stand.fail(clauses.FAIR, f"a first hit no sooner than luck allows, at skill {level}", saw)
        stand.passed("SKILL-1")


def first_difference(first: Sequence[Deed], twin: Sequence[Deed]) -> int:
    """The number of the first order that differs though all answers before it were alike, or 0."""
    for number, (one, other) in enumerate(zip(first, twin, strict=False), 1):
        if one[:4] != other[:4]:
            return number
        if one != other or one.cell is None:
            break
    return 0


def compare_orders(first: Sequence[Deed], twin: Sequence[Deed], stand: Stand) -> None:
    if number := first_difference(first, twin):
        stand.fail(
            clauses.FAIR,
            f"{_in_words(first[number - 1])}, as in a game with the same seed and the same answers so far",
            f"{_in_words(twin[number - 1])}, so it knows more than it was told",
            after=f"order {number} of the computer",
        )
    stand.passed(*("SKILL-1" for one, other in zip(first, twin, strict=False) if one[:4] == other[:4]))


def look_alike(grid: Rules, fleet: Fleet, deeds: Sequence[Deed], random: Random) -> Fleet:
    """A random fleet that would have given the same answers, with its wrecks where they were."""
    chart, ships = Chart(grid), {ship.name: ship.cells for ship in fleet}
    for deed in deeds:
        if deed.cell is None:
            break
        cells = covered(grid, deed)
        if deed.order == SONAR.name:
            chart = chart.contact(cells) if deed.found else chart.clear(cells)
            continue
        for cell in deed.found:
            chart = chart.contact([cell])
        chart = chart.strike(deed.found, deed.sunk).clear(cells)
    try:
        layout = chart.find_fleet(random, {name: ships[name] for name, *_ in chart.wrecks})
    except UndecidedError:
        layout = None
    return make_fleet(grid, layout) if layout else fleet


def covered(grid: Rules, deed: Deed) -> tuple[Cell, ...]:
    assert deed.cell
    cells = ORDERS[deed.order].cover(grid, deed.cell, deed.pattern) if deed.order in ORDERS else (deed.cell,)
    return cells[: cells.index(deed.found[0])] if deed.order == TORPEDO.name and deed.found else cells


def _in_words(deed: Deed) -> str:
    return f"the {deed.order} at {deed.cell}" + (f" in pattern {deed.pattern}" if deed.pattern > 1 else "")
