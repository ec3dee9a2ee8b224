"""Where the rig's player aims: so that games end soon, and that orders find something to tell."""

from random import Random

from rig.core.cells import Cell
from rig.products.advanced_mission.model.orders import GUN, Order
from rig.products.advanced_mission.model.state import Side, State
from rig.products.advanced_mission.setup import GRID


def choose_cell(enemy: Side, random: Random) -> Cell:
    """For a plain shot. Now and then it is one that was fired on before."""
    luck = random.random()
    if luck < 0.08 and enemy.struck:
        return random.choice(sorted(enemy.struck))
    if luck < 0.3:
        return random.choice(GRID.cells)
    return random.choice(likely_cells(enemy, random))


def choose_target(state: State, order: Order, pattern: int, random: Random) -> Cell:
    if order is GUN:
        planes = [plane.cell for side in (state.enemy, state.enemy, state.own) for plane in side.planes]
        return random.choice([*planes, random.choice(GRID.cells)])
    wanted = random.choice(likely_cells(state.enemy, random))
    near = [cell for cell in GRID.cells if abs(cell.row - wanted.row) < 2 or abs(cell.column - wanted.column) < 2]
    covering = [cell for cell in near if wanted in order.cover(cell, pattern)]
    return random.choice(covering if covering and random.random() < 0.75 else order.targets(pattern))


def likely_cells(enemy: Side, random: Random) -> list[Cell]:
    """A person's live cells. Of the computer's fleet: the rest of a ship that may have been found, or open water."""
    if (chart := enemy.chart) is None:
        return sorted(enemy.cells - enemy.struck)
    ships = chart.example.values() if chart.example else ()
    touched = [ship for ship in ships if not all(map(ship.isdisjoint, chart.contacts))]
    if leads := sorted(cell for ship in touched for cell in ship - chart.hits):
        return leads
    unknown = [cell for cell in GRID.cells if cell not in chart.water and cell not in chart.hits]
    return [cell for cell in unknown if (cell.row + cell.column) % 2] or unknown
