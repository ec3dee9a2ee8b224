"""Fairness late in a game, and bias in where the unit places and searches."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, occupied, random_fleet, surroundings
from rig.engine.rules import Rules
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.cases import skill
from rig.products.advanced_mission.chart import Area
from rig.products.advanced_mission.judge import MissionOracle
from rig.products.advanced_mission.judge.state import Deed
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.player.tactics import likely_cells
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import Setup
from rig.soak import Soak, Tally

_SPREAD = Clause("SETUP-4", "the fleets that the unit places use the whole grid, both ways, and are seldom alike")
_SEARCH = Clause("SKILL-1", "at levels 1 and 2 the computer searches the whole grid")
_FOLLOW_UP = Clause("SKILL-1", "at level 2 the computer fires beside its first hit")
_TWINS, _LAYOUTS, _HIDDEN_LAYOUTS, _SEARCHES, _IN_A_ROW = 6, 1000, 40, 130, 24
_FAIR_LAYOUTS, _MOST_GAMES, _GAMES_A_SESSION = 4000, 5000, 500
_OPENING = 60  # shots


def late_fairness(level: int, soak: Soak, profile: Profile) -> None:
    """Player 1 fights back alike in both games. The twin's fleet differs only in what was not yet found."""
    stand, random, grid = soak.stand, soak.random, profile.grid

    def play(setup: Setup, fleet: Fleet, seed: int, hunts: bool, most: int = 10_000) -> list[Deed]:
        table = Table(stand.session(seed=seed), profile, Random(seed))
        table.start(setup, [fleet])
        while hunts and not table.winner and len(table.heard.pegs[1].sunk) < len(grid.ships) - 1:
            table.one.fire(table.random.choice(likely_cells(grid, table.heard)))
        skill.stand_idle(table, most)
        return skill.computers_orders(table)

    for number in range(_TWINS):
        setup, hunts = Setup(MISSIONS[number % len(MISSIONS)], level), number % 3 > 0
        seed, fleet = random.getrandbits(32), random_fleet(grid, random)
        first = play(setup, fleet, seed, hunts)
        # The last moment at which a whole ship is still unfound is the latest at which a twin can differ much.
        hits = [(number, cell) for number, deed in enumerate(first) for cell in deed.found]
        found = [min((number for number, cell in hits if cell in ship.cells), default=0) for ship in fleet]
        for alike in (int(random.uniform(0.2, 1) * len(first)), max(found)):
            if (other := skill.look_alike(grid, fleet, first[:alike], random)) != fleet:
                twin = play(setup, other, seed, hunts, alike + 1)
                if skill.first_difference(first, twin) and not skill.luck_is_steady(stand, profile, setup, fleet, seed):
                    stand.notes.append("the unit's luck depends on the keys or the time, so twins show nothing")
                    return
                skill.compare_orders(first, twin, stand)


def skill_in_a_row(soak: Soak, profile: Profile) -> None:
    """A level, or what the computer has learned, may be left over from the game before."""
    stand, random, grid = soak.stand, soak.random, profile.grid
    fresh = {
        level: [
            skill.play_idle(stand, profile, Setup("salvo", level), random_fleet(grid, random), random.getrandbits(32))
            for _ in range(_IN_A_ROW)
        ]
        for level in (1, 3)
    }
    table, later = Table(stand.session(), profile, random), {1: list[list[Deed]](), 3: []}
    for level in (3, 1) * _IN_A_ROW:
        table.start(Setup("salvo", level))
        skill.stand_idle(table)
        later[level].append(skill.computers_orders(table))
        table.restart()
    for level, games in later.items():
        lead = skill.welch(*([skill.shots_to_hit(game) for game in each] for each in (fresh[level], games)))
        if soak.too_unlikely(0 if abs(lead) > 10 else 1):  # which Student's t passes once in 10¹² at these counts
            saw = f"it play {'better' if lead > 0 else 'worse'}, by {abs(lead):.0f} standard errors"
            stand.fail(clauses.BETTER, f"skill {level} to play as it does on fresh batteries", saw)
        stand.passed("SKILL-1")


def search(soak: Soak, profile: Profile) -> None:
    """Any console must finish off fleets along the edges. How it searches is pinned only by a script."""
    stand, random, grid = soak.stand, soak.random, profile.grid
    inland = frozenset(
        cell for cell in grid.cells if 0 < cell.row < grid.rows - 1 and 0 < cell.column < grid.columns - 1
    )
    for level in skill.LEVELS:
        for mission in MISSIONS:
            skill.play_idle(
                stand, profile, Setup(mission, level), random_fleet(grid, random, inland), random.getrandbits(32)
            )
    if profile.script is None:
        return
    for level in (1, 2):
        shots, fair = Tally(grid.rows, grid.columns), Tally(grid.rows, grid.columns)
        for _ in range(_SEARCHES):
            fleet, seed = random_fleet(grid, random), random.getrandbits(32)
            deeds = skill.play_idle(stand, profile, Setup("salvo", level), fleet, seed, _OPENING)[:_OPENING]
            shots.add(deed.cell for deed in deeds if deed.cell)
            fair.add(random.sample(grid.cells, min(len(deeds), len(grid.cells))))
            if level == 2:
                _check_follow_up(soak, grid, deeds)
        shots.judge(soak, fair, _SEARCH, f"openings at skill {level}", slack=0.6)


def _check_follow_up(soak: Soak, grid: Rules, deeds: Sequence[Deed]) -> None:
    """From the first hit to the first sinking."""
    hits: set[Cell] = set()
    for number, deed in enumerate(deeds):
        beside = {cell for cell in surroundings(hits) if grid.on_board(cell) and any(_touch(cell, hit) for hit in hits)}
        beside -= {each.cell for each in deeds[:number]}
        if beside and deed.cell not in beside:
            soak.stand.differ(_FOLLOW_UP, f"a shot beside {', '.join(map(str, sorted(hits)))}", f"one at {deed.cell}")
        hits.update(deed.found)
        if deed.sunk:
            return


def _touch(one: Cell, other: Cell) -> bool:
    return abs(one.row - other.row) + abs(one.column - other.column) == 1


def layouts(soak: Soak, profile: Profile) -> None:
    def draw(table: Table, number: int) -> list[list[Area]]:
        table.start(Setup(MISSIONS[-1 - number % 2], 0, "auto"))
        return [list(pegs.ships.values()) for pegs in table.heard.pegs if pegs.ships]

    _study_layouts(soak, profile, draw, _LAYOUTS // 2 if profile.script else 20, "automatic fleets")


def hidden_layouts(soak: Soak, profile: Profile) -> None:
    """Each is known once it is sunk."""

    def draw(table: Table, _: int) -> list[list[Area]]:
        table.start(Setup("bonus", 1))
        table.play_to_the_end(table.one)
        oracle = table.session.oracle
        assert isinstance(oracle, MissionOracle)
        if table.winner == 1 and (chart := oracle.state.sides[1].chart) and chart.example:
            return [[chart.example[name] for name in profile.grid.names]]
        return []

    _study_layouts(soak, profile, draw, _HIDDEN_LAYOUTS if profile.script else 10, "fleets of the computer")


def _study_layouts(
    soak: Soak, profile: Profile, draw: Callable[[Table, int], list[list[Area]]], games: int, what: str
) -> None:
    """The manual promises no luck at all, as the fleets may be ready-made, so only a script pins it."""
    stand, grid, drawn = soak.stand, profile.grid, list[list[Area]]()
    seen, fair = Tally(grid.rows, grid.columns), Tally(grid.rows, grid.columns)
    for _ in range(_FAIR_LAYOUTS if profile.script else 0):
        fair.add(occupied(random_fleet(grid, soak.random)))
    for number in range(_MOST_GAMES):
        if number >= games and not (drawn and seen.undecided(fair)):
            break
        if not number % _GAMES_A_SESSION:
            table = Table(stand.session(), profile, soak.random)
        table.restart() if number % 10 else table.switch_on()
        for fleet in draw(table, number):
            drawn.append(fleet)
            seen.add(frozenset().union(*fleet))
    if profile.script is None or not drawn:
        stand.heat_maps += [seen.heat_map(what)] if drawn else []
        return
    seen.judge(soak, fair, _SPREAD, what)
    for number, name in enumerate(grid.names):
        across = sum(min(fleet[number]).row == max(fleet[number]).row for fleet in drawn)
        if soak.too_unlikely(0.6 ** len(drawn) if across in (0, len(drawn)) else 1):
            stand.differ(_SPREAD, f"the {name} both ways", f"it lie {'across' if across else 'down'} in all {what}")
    # Two of over 10¹⁰ layouts are alike by chance, but not four.
    ((_, most),) = Counter(map(tuple, drawn)).most_common(1)
    if soak.too_unlikely(0 if most > 3 else 1):
        stand.differ(_SPREAD, "a fresh layout each time", f"one layout {most} times in {len(drawn)} {what}")
