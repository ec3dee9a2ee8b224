"""Where the rig's player aims: so that games end soon, and that orders find something to tell."""

from functools import cache
from itertools import filterfalse
from random import Random

from rig.core.cells import Cell
from rig.engine.rules import Rules
from rig.products.advanced_mission.orders import GUN, Order
from rig.products.advanced_mission.player.listener import Listener


def choose_cell(grid: Rules, heard: Listener, random: Random, *, old_misses: bool) -> Cell:
    """For a plain shot. Now and then it is one that was fired on before."""
    luck, enemy = random.random(), heard.enemy
    again = sorted((enemy.fired if old_misses else enemy.hits).difference(heard.called)) if luck < 0.08 else []
    return random.choice(again or (luck < 0.3 and fresh_cells(grid, heard)) or likely_cells(grid, heard))


def choose_target(grid: Rules, heard: Listener, order: Order, pattern: int, random: Random) -> Cell:
    if order is GUN:
        return random.choice([*heard.enemy.planes[-2:] * 2, *heard.own.planes[-2:], random.choice(grid.cells)])
    wanted, targets = random.choice(likely_cells(grid, heard)), order.targets(grid, pattern)
    near = [cell for cell in targets if abs(cell.row - wanted.row) < 2 and abs(cell.column - wanted.column) < 2]
    near = near or [cell for cell in targets if wanted.row == cell.row or wanted.column == cell.column]
    covering = [cell for cell in near if wanted in order.cover(grid, cell, pattern)]
    return random.choice(covering if covering and random.random() < 0.75 else targets)


def fresh_cells(grid: Rules, heard: Listener) -> list[Cell]:
    used = heard.enemy.fired.union(heard.called)
    return list(filterfalse(used.__contains__, grid.cells))


def likely_cells(grid: Rules, heard: Listener) -> list[Cell]:
    """A person's live cells. Of a hidden fleet: those beside a hit, or else open water."""
    enemy = heard.enemy
    used = enemy.fired.union(heard.called)
    leads = enemy.cells - used if enemy.ships else enemy.leads - used
    wrecked = sum(length for name, length in zip(grid.names, grid.ships, strict=True) if name in enemy.sunk)
    if not leads and len(enemy.hits) > wrecked:
        beside = [pair for hit in enemy.hits for pair in _beside(hit) if pair[0] not in used and grid.on_board(pair[0])]
        leads = {cell for cell, behind in beside if behind in enemy.hits} or {cell for cell, _ in beside}
    if leads:
        return sorted(leads)
    fresh = fresh_cells(grid, heard) or [cell for cell in grid.cells if cell not in heard.called]
    return [cell for cell in fresh if (cell.row + cell.column) % 2] or fresh


@cache
def _beside(cell: Cell) -> list[tuple[Cell, Cell]]:
    """Each neighbour, with the one across from it."""
    (row, column), steps = cell, ((0, 1), (1, 0), (0, -1), (-1, 0))
    return [(Cell(row + down, column + across), Cell(row - down, column - across)) for down, across in steps]
