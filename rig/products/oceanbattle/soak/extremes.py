"""The most that a game can hold, the edges of the grid, and inputs that are repeated until a count overflows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from rig.core.cells import Cell
from rig.core.events import Turn
from rig.engine.fleets import Fleet, Ship, berths, occupied, placing_fault, random_fleet
from rig.engine.rules import Rules
from rig.judging.touches import DETENT
from rig.products.oceanbattle.cases.configuration import fight_to_the_end
from rig.products.oceanbattle.face import GRID
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.soak.journey import Journey, Stop
from rig.soak import Soak

PAST_A_BYTE = 260
_TRIES = 200


def select_over_the_edges(setup: Setup, soak: Soak) -> None:
    """Cells that follow each other in memory but not on the board, and at last the whole board. None is a ship."""
    journey, rules = Journey(soak, 1), setup.rules
    console = journey.table.host
    journey.table.set_up(setup)
    console.choose("manual")
    for ship in random_fleet(rules, soak.random):
        console.pick_ship(ship.name)
        taken = console.display.white
        shapes = list(_wrapped(rules.rows, len(ship.cells)))
        if journey.pinned:
            shapes += [list(rules.cells), [cell for cell in rules.cells if cell.row == rules.rows - 1]]
        for shape in shapes:
            keys = [console.key_of(cell) for cell in shape]
            if taken.isdisjoint(keys):
                _try_shape(console, keys, taken)
        for cell in sorted(ship.cells):
            console.select(console.key_of(cell))
        console.confirm_ship()
    console.get_ready()
    journey.table.await_battle()


def _wrapped(size: int, length: int) -> Iterator[list[Cell]]:
    for line in (0, size // 2, size - 2):
        for before in {1, length - 1}:
            along = [divmod(line * size + size - before + step, size) for step in range(length)]
            round_again = [(line, column) for _, column in along]
            for shape in (along, round_again) if length < size else (along,):
                yield [Cell(row, column) for row, column in shape]
                yield [Cell(column, row) for row, column in shape]
    yield [Cell(step, step) for step in range(length)]
    yield [Cell(step, size - 1 - step) for step in range(length)]


def _try_shape(console: Console, keys: list[int], taken: frozenset[int]) -> None:
    console.select(keys[0])
    for key in keys[1:]:
        console.tap(key)
    console.confirm_ship()
    for key in sorted(console.display.white - taken, reverse=True):
        console.select(key, on=False)


def change_of_mind(setup: Setup, soak: Soak) -> None:
    """Ships are placed last first. Before each, its cells are offered as every other ship, and one that touches."""
    journey, rules = Journey(soak, 1), setup.rules
    console, waiting = journey.table.host, list(random_fleet(rules, soak.random))
    journey.table.set_up(setup)
    console.choose("manual")
    while waiting:
        ship, taken = waiting.pop(), console.display.white
        cells, length = console.display.board.cells(taken), len(ship.cells)
        console.pick_ship(ship.name)
        free = [each for each in berths(rules.rows, rules.columns, length) if cells.isdisjoint(each)]
        touching = [each for each in free if placing_fault(rules, length, each, cells)]
        for each in soak.random.sample(touching, min(3, len(touching))):
            _try_shape(console, [console.key_of(cell) for cell in sorted(each)], taken)
        for cell in sorted(ship.cells):
            console.select(console.key_of(cell))
        for other in waiting if journey.pinned else ():
            if len(other.cells) != length:
                console.pick_ship(other.name)
                console.confirm_ship()
                console.pick_ship(ship.name)
        console.confirm_ship()
    console.get_ready()
    journey.table.await_battle()


def hug_the_edges(setup: Setup, games: int, soak: Soak) -> None:
    """Ships that face each other across the grid's seam do not touch, and nothing lies beyond a hit on the rim."""
    for _ in range(games):
        journey = Journey(soak, setup.units)
        journey.start(setup, fleets=[_fleet_on_the_rim(setup.rules, soak) for _ in range(setup.units)])
        if setup.units == 1:
            lose(journey, setup)
        else:
            journey.finish()


def _fleet_on_the_rim(rules: Rules, soak: Soak) -> Fleet:
    """Each ship is as near as it can be to the place across the seam from the one before."""
    for _ in range(_TRIES):
        fleet: list[Ship] = []
        for name, length in zip(rules.names, rules.ships, strict=True):
            taken, size = occupied(fleet), rules.rows
            free = [each for each in berths(size, size, length) if any({0, size - 1} & set(cell) for cell in each)]
            free = [each for each in free if taken.isdisjoint(each) and not placing_fault(rules, length, each, taken)]
            across = {
                Cell(*divmod((cell.row * size + cell.column + step) % size**2, size))
                for cell in taken
                for step in (-1, 1, size - 1, 1 - size, size + 1, -size - 1)
                if cell.column in (0, size - 1)
            }
            across = {cell for cell in across if cell.column in (0, size - 1)}
            if not free:
                break
            fleet.append(Ship(name, soak.random.choice([each for each in free if across & each] or free)))
        else:
            return tuple(fleet)
    return random_fleet(rules, soak.random)


def lose(journey: Journey, setup: Setup) -> None:
    """Fire with no plan, so that the computer gets to the end of its own."""
    cells = journey.random.sample(setup.rules.cells, len(setup.rules.cells))
    journey.fire_at([cells])
    journey.table.watch_the_reveal()


def never_miss(setup: Setup, soak: Soak) -> None:
    """The longest streak, and the volley with the most sinkings, by each player and both aloud and muted."""
    for winner, volume in ((0, 5), (1, 0), (1, 5), (0, 0)):
        journey = Journey(soak, 2)
        journey.start(setup, volume)
        fight_to_the_end(journey.table, Shooter(journey.table, 0, (1 - winner, winner)))


def sink_together(setup: Setup, soak: Soak) -> None:
    """Every ship is left one hit from sinking, and then they all go. Ship by ship comes next, and from the bow."""
    for order in ("together", "in turn"):
        fleets = [random_fleet(setup.rules, soak.random) for _ in range(2)]
        journey = Journey(soak, 2)
        journey.start(setup, 5, fleets)
        plans = []
        for fleet in reversed(fleets):
            ships = [sorted(ship.cells) for ship in fleet]
            lasts = [cells.pop(soak.random.randrange(len(cells))) for cells in ships] if order == "together" else []
            water = [cell for cell in setup.rules.cells if cell not in occupied(fleet)]
            damage = [cell for cells in ships for cell in cells]
            padding = -len(damage) % len(fleet) if lasts else 0
            plans.append([*damage, *water[:padding], *lasts, *water[padding:]])
        journey.fire_at(plans)
        journey.table.watch_the_reveal()


def longest_game(setup: Setup, soak: Soak) -> None:
    journey = Journey(soak, setup.units)
    journey.start(setup)
    if setup.units == 1:
        lose(journey, setup)
    else:
        fight_to_the_end(journey.table, Shooter(journey.table, 0, (0, 0)))


def repeat_in_battle(setup: Setup, times: int, soak: Soak) -> None:
    """Aim and cancel, and press a fired cell, over and over within one turn."""
    journey = Journey(soak, setup.units)
    journey.start(setup)
    Shooter(journey.table, 0, (0, 0)).fight(most_calls=2)
    console = journey.table.await_turn() or journey.table.host.navigator.lost("the next turn")
    for _ in range(times):
        console.arm(journey.open_key(console))
        console.push()
    target = journey.battle.target
    for _ in range(PAST_A_BYTE):
        console.tap((target.hits + target.misses)[0])
        journey.wait(0 if journey.pinned else 1500)
    journey.wait(1500)
    journey.finish()


def repeat_in_placing(setup: Setup, soak: Soak) -> None:
    """Switch a rule, select a cell and move a ship, over and over."""
    journey = Journey(soak, setup.units)
    table = journey.table

    def switch(stop: Stop, host: Console) -> None:
        for rule in soak.random.choices(("salvo", "fire_again", "one_hit_sink"), k=PAST_A_BYTE):
            if "salvo" in host.display.page.values:
                host.choose(rule)

    journey.set_up(setup, switch)
    console, fleet = table.host, random_fleet(setup.rules, soak.random)
    console.choose("manual")
    for _ in range(2 * PAST_A_BYTE):
        console.press("B2")
    console.place_fleet(fleet)
    for ship, _ in zip(cycle(fleet), range(PAST_A_BYTE)):
        console.press(min(ship.cells))
        console.place_ship(console.display.page.ship or ship.name, sorted(ship.cells))
    console.get_ready()
    for guest in table.players[1:]:
        guest.place_fleet()
        guest.get_ready()
    table.await_battle()
    journey.finish()


def spin_the_dial(setup: Setup, soak: Soak) -> None:
    """As fast as the detents can come, and far past the end of any menu. The player then finds its way again."""
    journey, random = Journey(soak, setup.units), soak.random

    def spin(stop: Stop, console: Console) -> None:
        in_battle = stop in ("turn", "aim", "shot") and console.profile.way("set_volume") != "battle"
        if not in_battle and (not journey.pinned or stop == "selection"):
            return
        for detents in (random.randint(2, 5), -random.randint(2, 5), PAST_A_BYTE // 2, -PAST_A_BYTE, 3, -2 * GRID):
            journey.session.note(f"spin dial {detents}", console.unit)
            gap = random.choice((DETENT, DETENT + 1, 2 * DETENT))
            for _ in range(abs(detents)):
                journey.session.act(console.unit, Turn(1 if detents > 0 else -1))
                journey.session.wait(gap)
            journey.wait(100)

    journey.tour(replace(setup, board=max(setup.manual.fleets)) if setup.units > 1 else setup, spin)
    journey.table.start_over()


def every_volume(setup: Setup, soak: Soak) -> None:
    for volume in range(1, 11):
        journey = Journey(soak, setup.units)
        journey.start(setup, volume)
        journey.finish()
