"""Whether layouts and the computer's search reach the whole board."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, occupied, random_fleet, readings, surroundings
from rig.engine.rules import Rules
from rig.engine.waters import Waters
from rig.judging.odds import chance_of_so_many
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.battle import COMPUTER, Battle
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.soak.journey import Journey
from rig.soak import Soak, Tally
from rig.soak.bias import SLACK
from rig.soak.case import FALSE_ALARM

EVERYWHERE = clauses.ruling(clauses.AUTO, "auto layouts use every row, column and cell, in both directions")
VARIED = clauses.ruling(clauses.AUTO, "auto layouts seldom come again, and ships that may touch sometimes do")
HIDES_ANYWHERE = clauses.ruling(clauses.SOLO, "the computer's fleet may lie in every row, column and cell")
HIDES_ANEW = clauses.ruling(clauses.SOLO, "the computer's fleet seldom comes again, and owes nothing to the player's")
APART_FROM_ITS_FLEET = clauses.ruling(clauses.HIDDEN, "the computer's shots owe nothing to where its own ships lie")

_REFERENCE = 800  # even draws
_LEAST_SHUFFLES, _MOST_SHUFFLES = 270, 3000
_LEAST_GAMES, _MOST_GAMES = 12, 700
_FEWEST_LAYOUTS = 2000  # that a fair console draws from; the smallest board has some ten times as many


def _parts(fleet: Fleet, rules: Rules) -> dict[str, frozenset[Cell]]:
    """Ships that touch can be read in several ways, so only those that cannot are told apart."""
    parts = {"": occupied(fleet)}
    if not rules.ships_can_touch:
        for way, axis in (("along a row", 0), ("along a column", 1)):
            ships = [ship for ship in fleet if min(ship.cells)[axis] == max(ship.cells)[axis]]
            parts[f", by their ships {way},"] = occupied(ships)
        for length in set(rules.ships):
            parts[f", by their ships of {length},"] = occupied(ship for ship in fleet if len(ship.cells) == length)
    return parts


class _Layouts:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.tallies = defaultdict[str, Tally](lambda: Tally(rules.rows, rules.columns))
        self.seen: Counter[frozenset[Cell]] = Counter()
        self.touching = 0

    def add(self, fleet: Fleet) -> None:
        self.seen[occupied(fleet)] += 1
        self.touching = self.touching or any(surroundings(ship.cells) & occupied(fleet) - ship.cells for ship in fleet)
        for name, cells in _parts(fleet, self._rules).items():
            self.tallies[name].add(cells)

    def wants_more(self, least: int, most: int) -> bool:
        draws, fair = self.seen.total(), _even(self._rules).tallies
        return draws < least or (draws < most and any(self.tallies[name].undecided(fair[name]) for name in fair))

    def judge(self, soak: Soak, what: str, *, computers: bool = False) -> None:
        stand, draws = soak.stand, self.seen.total()
        for name, fair in _even(self._rules).tallies.items():
            clause = HIDES_ANYWHERE if computers else EVERYWHERE
            self.tallies[name].judge(soak, fair, clause, what + name, quiet=bool(name))
        if not stand.product.has_own_conventions:  # Another console may well draw from a short list.
            return
        if soak.too_unlikely(chance_of_so_many(draws - len(self.seen), draws**2 / 2 / _FEWEST_LAYOUTS)):
            saw = f"only {len(self.seen):,} different ones in {draws:,} {what}"
            stand.differ(HIDES_ANEW if computers else VARIED, "layouts that seldom come again", saw)
        if self._rules.ships_can_touch and soak.too_unlikely(1 if self.touching else 0.75**draws):
            stand.differ(VARIED, "some layouts in which ships touch", f"none in {draws:,} {what}")


@cache
def _even(rules: Rules) -> _Layouts:
    layouts, random = _Layouts(rules), Random(0)
    for _ in range(_REFERENCE):
        layouts.add(random_fleet(rules, random))
    return layouts


def _size(setup: Setup) -> str:
    return f"{setup.board}×{setup.board}{'' if setup.rules.ships_can_touch else ' with ships apart'}"


def _shown(journey: Journey, setup: Setup) -> Fleet:
    display = journey.table.host.display
    fleet = next(readings(setup.rules, display.board.cells(display.white)), None)
    return fleet or journey.table.host.navigator.lost("a whole fleet")


def shuffles(setup: Setup, soak: Soak) -> None:
    journey, layouts = Journey(soak, 1), _Layouts(setup.rules)
    journey.table.set_up(setup, volumes=[0])
    journey.table.host.choose("auto")
    while layouts.wants_more(_LEAST_SHUFFLES, _MOST_SHUFFLES):
        journey.table.host.choose("shuffle")
        layouts.add(_shown(journey, setup))
    layouts.judge(soak, f"shuffled layouts on {_size(setup)}")


def first_layouts(setup: Setup, soak: Soak) -> None:
    """The one that most players take: the first after power-on."""
    layouts = _Layouts(setup.rules)
    while layouts.wants_more(4 * _LEAST_GAMES, _MOST_GAMES):
        journey = Journey(soak, 1)
        journey.table.set_up(setup)
        journey.table.host.choose("auto")
        layouts.add(_shown(journey, setup))
    layouts.judge(soak, f"first layouts on {_size(setup)}")


def computers_layouts(setup: Setup, most: int, soak: Soak) -> None:
    """As the reveal shows them, in a chain of rematches."""
    journey, layouts = Journey(soak, 1), _Layouts(setup.rules)
    copies, openings, at_its_own = 0, Counter[int](), Counter[bool]()
    journey.start(setup)

    def chance_of_none_at_its_own() -> float:
        share = SLACK * sum(setup.rules.ships) / len(setup.rules.cells)
        return 1 if at_its_own[True] or not journey.pinned else (1 - share) ** at_its_own[False]

    while layouts.wants_more(2 * _LEAST_GAMES, most) or FALSE_ALARM <= chance_of_none_at_its_own() < 1:
        battle = journey.battle
        journey.finish()
        if not (fleets := battle.sides[COMPUTER].fleets):
            journey.table.host.navigator.lost("the computer's fleet")
        layouts.add(fleets[0])
        copies += battle.sides[COMPUTER].ships == battle.sides[0].ships
        shots = [each.key for each in battle.history if each.player == COMPUTER]
        openings.update(shots[:1])
        at_its_own.update(key in battle.sides[COMPUTER].ships for key in shots[: len(setup.rules.cells) // 3])
        journey.table.play_again(setup)
        journey.table.place()
    layouts.judge(soak, f"fleets of the computer on {_size(setup)}", computers=True)
    games, cells = layouts.seen.total(), len(setup.rules.cells)
    if soak.too_unlikely(chance_of_so_many(copies, games / _FEWEST_LAYOUTS)) and journey.pinned:
        soak.stand.differ(HIDES_ANEW, "a fleet of its own", f"a copy of the player's in {copies} of {games} games")
    if soak.too_unlikely(chance_of_none_at_its_own()):
        saw = f"none in {at_its_own.total()} shots"
        soak.stand.differ(APART_FROM_ITS_FLEET, "some shots at the places of its own ships", saw)
    if soak.too_unlikely(cells * chance_of_so_many(same := max(openings.values(), default=0), 4 * games / cells)):
        soak.stand.fail(
            clauses.HUNT, "first shots all over the board", f"one cell in {same} of {games} rematches", unit=0
        )


def search(setup: Setup, soak: Soak, *, after: Setup | None = None) -> None:
    """Each shot that it fires with nothing to go on, in the first half of the board, is a draw.

    It may keep to one colour of a chessboard, as every ship lies on both. The opening shots are also counted by
    themselves, by row and column. Each game may come `after` another, since a search may be shaped by that.
    """
    rules, steps = setup.rules, Counter[tuple[int, int]]()
    tally, openings, fair = (Tally(rules.rows, rules.columns) for _ in range(3))
    openings.spared = rules.cells
    for cell in rules.cells * 100:
        fair.add([cell])
    colours, games = [[cell for cell in rules.cells if sum(cell) % 2 == colour] for colour in (0, 1)], 0
    while games < _MOST_GAMES and (games < _LEAST_GAMES or tally.undecided(fair) or openings.undecided(fair)):
        if any(each.unused(fair) and not each.undecided(fair) for each in (tally, openings)):
            break
        length = len(rules.cells) // (2 if games < _LEAST_GAMES or tally.undecided(fair) else 8)
        journey, games = Journey(soak, 1), games + 1
        if after:
            journey.start(after)
            journey.finish()
            journey.table.start_over()
        journey.start(setup)
        battle = journey.battle
        journey.fire_at([soak.random.sample(rules.cells, length)])
        blind = list(_blind_shots(battle))
        for number, cell in blind:
            tally.add([cell])
            if number < len(rules.cells) // 8:
                openings.add([cell])
        early = [(number, cell) for number, cell in blind if number < len(rules.cells) // 4]
        steps.update((b.row - a.row, b.column - a.column) for (m, a), (n, b) in pairwise(early) if n == m + 1)
        rare = min(colours, key=lambda cells: sum(tally.counts[str(cell)] for cell in cells))
        tally.spared = rare if 10 * sum(tally.counts[str(cell)] for cell in rare) < tally.draws else ()
    tally.judge(soak, fair, clauses.HUNT, f"searching shots on {_size(setup)}")
    openings.judge(soak, fair, clauses.HUNT, f"opening shots on {_size(setup)}", quiet=True)
    same, usual = max(steps.values(), default=0), 8 * steps.total() / len(rules.cells)
    if soak.too_unlikely(4 * len(rules.cells) * chance_of_so_many(same, usual)):
        saw = f"the same step from one shot to the next, {same} times in {steps.total()}"
        soak.stand.fail(clauses.HUNT, "a search at random", saw, unit=0)


def _blind_shots(battle: Battle) -> Iterator[tuple[int, Cell]]:
    """With their numbers. Every ship that it has hit before them is sunk."""
    waters = Waters(battle.rules, battle.sides[0].fleets[0])
    for number, played in enumerate(each for each in battle.history if each.player == COMPUTER):
        cell = battle.board.cell[played.key]
        if waters.fired & occupied(waters.fleet) == occupied(filter(waters.is_sunk, waters.fleet)):
            yield number, cell
        _, waters = waters.receive(cell)
