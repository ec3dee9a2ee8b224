"""SKILL-1, which no one game can show: each level needs clearly fewer orders than the one below, and none cheats."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, variance

from rig.engine.fleets import FleetPlan, random_fleet
from rig.harness.product import Case
from rig.harness.stand import Stand
from rig.products.advanced_mission.model.chart import Chart, UndecidedError
from rig.products.advanced_mission.model.orders import SONAR, TORPEDO, WEAPONS
from rig.products.advanced_mission.model.state import Deed
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import GRID, Setup
from rig.products.advanced_mission.table import Table

_LEVELS = (1, 2, 3)
# Games are added until the lead is this many standard errors. The doc gives the chance of a wrong verdict.
_CLEAR_LEAD = 3.3
_FEWEST_GAMES, _MOST_GAMES = 6, 120
_PAIRS = 3
_ORDERS = {order.name: order for order in (*WEAPONS.values(), SONAR)}


def _orders_to_win(deeds: list[Deed]) -> float:
    return len(deeds)


def _shots_to_hit(deeds: list[Deed]) -> float:
    """With plain shots the hunt for the last ship is mostly luck. This measure needs half the games to see a lead."""
    return fmean(number for number, deed in enumerate(deeds, 1) if deed.found)


_MEASURES: dict[str, tuple[str, Callable[[list[Deed]], float]]] = {
    "salvo": ("shots for the average hit", _shots_to_hit),
    "advanced": ("orders to win", _orders_to_win),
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


def _computers_orders(
    stand: Stand, profile: Profile, setup: Setup, fleet: FleetPlan, seed: int | None = None, most: int = 1000
) -> list[Deed]:
    """Against a person who only ever fires at A1."""
    table = Table(stand.session(seed=seed), profile, stand.random)
    table.start(setup, [fleet])
    while not table.winner and len(table.oracle.deeds) < 2 * most:
        table.one.fire("A1")
    return [deed for deed in table.oracle.deeds if deed.player]


def _rank(mission: str, profile: Profile, stand: Stand) -> None:
    what, measure = _MEASURES[mission]
    needed: dict[int, list[float]] = {level: [] for level in _LEVELS}
    for worse, better in pairwise(_LEVELS):
        for games in range(_FEWEST_GAMES, _MOST_GAMES + 1, 2):
            for level in (worse, better):
                while len(needed[level]) < games:
                    fleet = random_fleet(GRID, stand.random)
                    needed[level].append(measure(_computers_orders(stand, profile, Setup(mission, level), fleet)))
            lead = _lead(needed[worse], needed[better])
            if lead >= _CLEAR_LEAD or lead <= -2 * _CLEAR_LEAD:
                break
        if lead < _CLEAR_LEAD:
            means = f"{fmean(needed[better]):.1f} against {fmean(needed[worse]):.1f}, the means of {games} games each"
            stand.fail("SKILL-1", f"skill {better} to need clearly fewer {what} than skill {worse}", means)
        stand.passed("SKILL-1")


def _lead(worse: list[float], better: list[float]) -> float:
    """Welch's t."""
    error = sqrt(variance(worse) / len(worse) + variance(better) / len(better))
    return (fmean(worse) - fmean(better)) / max(error, 0.1)


def _fair_play(profile: Profile, stand: Stand) -> None:
    """Each game has a twin whose fleet is another, but gives the same answers for a while."""
    for setup in (Setup(mission, level) for mission in ("classic", "advanced") for level in _LEVELS):
        for pair in range(_PAIRS):
            seed, alike = stand.random.getrandbits(32), 3 + 8 * pair
            fleet = random_fleet(GRID, stand.random)
            first = _computers_orders(stand, profile, setup, fleet, seed, alike + 1)
            twin = _computers_orders(stand, profile, setup, look_alike(first[:alike], stand.random), seed, alike + 1)
            compare_orders(first, twin, stand)


def compare_orders(first: list[Deed], twin: list[Deed], stand: Stand) -> None:
    """The computer's orders in two games must be alike up to and including the first whose answer differs."""
    for number, (one, other) in enumerate(zip(first, twin, strict=False), 1):
        if (one.order, one.cell, one.pattern) != (other.order, other.cell, other.pattern):
            stand.fail(
                "SKILL-1",
                f"{_in_words(one)}, as in a game with the same seed and the same answers so far",
                f"{_in_words(other)}, so it knows more than it was told",
                after=f"order {number} of the computer",
            )
        stand.passed("SKILL-1")
        if one != other:
            return


def look_alike(deeds: list[Deed], random: Random) -> FleetPlan:
    """A random fleet that would have given the same answers, or any fleet if none is found soon."""
    chart = Chart()
    for deed in deeds:
        cells = _ORDERS[deed.order].cover(deed.cell, deed.pattern) if deed.order in _ORDERS else (deed.cell,)
        if deed.order == SONAR.name:
            chart = chart.contact(cells) if deed.found else chart.clear(cells)
            continue
        for cell in deed.found:
            chart = chart.hit(cell, dict(deed.sunk).get(cell))
        chart = chart.clear(cells[: cells.index(deed.found[0])] if deed.order == TORPEDO.name and deed.found else cells)
    try:
        return chart.find_fleet(random) or random_fleet(GRID, random)
    except UndecidedError:
        return random_fleet(GRID, random)


def _in_words(deed: Deed) -> str:
    return f"the {deed.order} at {deed.cell}" + (f" in pattern {deed.pattern}" if deed.pattern > 1 else "")
