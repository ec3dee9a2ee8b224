"""Pairs of games that have given the same answers so far, at every stage and whoever is winning."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, permutations, product
from operator import attrgetter
from typing import NamedTuple

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, Ship, berths, occupied, placing_fault, random_fleet
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.cases import secrets
from rig.products.oceanbattle.judge.manual.battle import COMPUTER
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.soak.journey import Journey
from rig.soak import Soak

_TWINS = 4


class _Game(NamedTuple):
    """The computer's volleys, of one shot each unless under Salvo, and the cells of its fleet if they were revealed."""

    volleys: list[list[Cell]]
    enemy: frozenset[Cell]

    @property
    def shots(self) -> list[Cell]:
        return [*chain(*self.volleys)]

    def first_change(self, twin: "_Game", last: int) -> tuple[int, Cell, Cell] | None:
        """Up to the volley with shot `last`. Its results may show in any order, and the game's end may cut it short."""
        before = 0
        for one, other in zip(self.volleys, twin.volleys, strict=False):
            gone, new = [cell for cell in one if cell not in other], [cell for cell in other if cell not in one]
            if before <= last and gone and new:
                return before + one.index(gone[0]), gone[0], new[0]
            before += len(one)
        return None


def same_answers_same_shots(setup: Setup, soak: Soak, *, player_wins: bool) -> None:
    """One ship is moved so that every earlier shot gets the same answer and the next one another. It must still come.

    The player knows the computer's fleet from a first game, and so can keep it one hit from losing, or never hit it.
    """
    stand, random, rules = soak.stand, soak.random, setup.rules
    seed, fleet = random.getrandbits(32), random_fleet(rules, random)
    enemy = _play(soak, setup, seed, fleet, random.sample(rules.cells, len(rules.cells))).enemy
    ships, water = sorted(enemy), [cell for cell in rules.cells if cell not in enemy]
    plan = [*ships[:-1], *water, *ships[-1:]] if player_wins else [*water, *ships]
    first = _play(soak, setup, seed, fleet, plan)
    # A reveal may show both fleets at once, and then the player's own cells can be misread.
    if enemy and (moved := first.enemy - enemy - occupied(fleet)):
        saw = f"a ship on {min(moved)}, where it had none against other shots"
        stand.fail(clauses.FAIR, "the computer's fleet to stay where it was placed", saw, unit=0)
    twins = list(_twins(setup, fleet, first.shots, soak))
    hits = [each for each in twins if first.shots[each[0]] in occupied(fleet)]
    chosen = random.sample(hits, min(len(hits), _TWINS)) + random.sample(twins, min(len(twins), 1))
    if stand.product.has_own_conventions:  # The manual leaves open whether the computer is told of such a sinking.
        chosen += _twins_afloat(setup, fleet, first.shots)
    for number, twin in chosen:
        if change := first.first_change(_play(soak, setup, seed, twin, plan, most=number + 1), number):
            if _play(soak, setup, seed, fleet, plan, backwards=True).shots != first.shots:
                stand.notes.append("the computer draws its luck from the player's presses, so games cannot be paired")
                return
            at, before, now = change
            wanted = f"the computer's shot {at + 1} at {before}, as against a fleet that gave the same answers"
            stand.fail(clauses.FAIR, wanted, f"a shot at {now}", unit=0)
        stand.passed(clauses.FAIR.id)


def _twins(setup: Setup, fleet: Fleet, shots: Sequence[Cell], soak: Soak) -> Iterator[tuple[int, Fleet]]:
    rules = setup.rules
    for number, cell in enumerate(shots):
        fired, ways = set(shots[:number]), []
        for ship in fleet:
            others, damage = occupied(each for each in fleet if each != ship), ship.cells & fired
            if damage and rules.one_hit_sink:
                continue
            for cells in berths(rules.rows, rules.columns, len(ship.cells)):
                if (cell in cells) != (cell in ship.cells) and cells & fired == damage and others.isdisjoint(cells):
                    ways.append((ship, cells, others))
        soak.random.shuffle(ways)
        for ship, cells, others in ways:
            if not placing_fault(rules, len(cells), cells, others):
                yield number, tuple(Ship(ship.name, cells) if each == ship else each for each in fleet)
                break


def _twins_afloat(setup: Setup, fleet: Fleet, shots: Sequence[Cell]) -> Iterator[tuple[int, Fleet]]:
    """Where nothing tells of a sinking, a ship that has just sunk may as well be part of a longer one."""
    rules = setup.rules
    if rules.announce_sunk or rules.salvo or rules.one_hit_sink:
        return
    for sunk, longer in permutations(fleet, 2):
        number = max(shots.index(cell) if cell in shots else len(shots) for cell in sunk.cells) + 1
        fired, rest = set(shots[:number]), [each for each in fleet if each not in (sunk, longer)]
        if number >= len(shots) or len(longer.cells) <= len(sunk.cells):
            continue
        arounds, insteads = (
            [cells for cells in berths(rules.rows, rules.columns, len(ship.cells)) if cells & fired == damage]
            for ship, damage in ((longer, sunk.cells), (sunk, longer.cells & fired))
        )
        for around, instead in product(arounds, insteads):
            if not (
                placing_fault(rules, len(around), around, occupied(rest))
                or placing_fault(rules, len(instead), instead, occupied(rest) | around)
            ):
                moved = {longer.name: around, sunk.name: instead}
                yield number, tuple(Ship(each.name, moved.get(each.name, each.cells)) for each in fleet)
                break


def _play(
    soak: Soak, setup: Setup, seed: int, fleet: Fleet, plan: Sequence[Cell], most: int = 0, *, backwards: bool = False
) -> _Game:
    """Up to the computer's `most`th shot, or else to the end."""
    journey = Journey(soak, 1, seed)
    table, host = journey.table, journey.table.host
    table.set_up(setup, host, [0])
    host.choose("manual")
    for ship in fleet[::-1] if backwards else fleet:
        host.place_ship(ship.name, sorted(ship.cells, reverse=backwards))
    journey.wait(77 * backwards)
    host.get_ready()
    table.await_battle()
    battle = journey.battle

    def shots() -> list[Cell]:
        return [battle.board.cell[each.key] for each in battle.history if each.player == COMPUTER]

    for cell in plan:
        if not table.await_turn() or 0 < most <= len(shots()):
            break
        if host.key_of(cell) in journey.open_keys(host):
            host.call(host.key_of(cell))
    if not table.await_turn():
        table.watch_the_reveal()
    turns = [[*turn] for player, turn in groupby(battle.history, attrgetter("player")) if player == COMPUTER]
    volleys = [[battle.board.cell[each.key] for each in turn] for turn in turns]
    return _Game(
        volleys if setup.rules.salvo else [[cell] for cell in shots()], battle.board.cells(battle.sides[COMPUTER].ships)
    )


def hidden_to_the_last(setup: Setup, soak: Soak) -> None:
    """The guest's last ship lies elsewhere in the second game. All else is sunk, and most of the water is fired at."""
    random, rules, seed = soak.random, setup.rules, soak.random.getrandbits(32)
    own, fleet = random_fleet(rules, random), random_fleet(rules, random)
    *others, last = fleet
    free = [each for each in berths(rules.rows, rules.columns, len(last.cells)) if each.isdisjoint(occupied(fleet))]
    moved = random.choice([each for each in free if not placing_fault(rules, len(each), each, occupied(others))])
    plan = [cell for cell in random.sample(rules.cells, len(rules.cells)) if cell not in last.cells | moved]
    answers = [cell for cell in rules.cells if cell not in occupied(own)] + sorted(occupied(own[1:]))
    shown = []
    for enemy in (fleet, (*others, Ship(last.name, moved))):
        journey = Journey(soak, 2, seed)
        journey.start(setup, 5, [own, enemy])
        start, host = journey.session.now, journey.table.host
        journey.fire_at([plan, answers])
        for cell in sorted(last.cells | moved) if journey.table.await_turn() is host else ():
            host.arm(host.key_of(cell))
            host.push()
        journey.wait(70_000 if journey.pinned else 30_000)  # for a hint, should it give one
        journey.session.finish()
        shown.append(secrets.showing(journey.table, 0, start))
    secrets.compare(soak.stand, clauses.HIDDEN, "against another fleet", *shown)
