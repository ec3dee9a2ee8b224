"""A fleet that the unit placed itself and read aloud, in whatever words."""

from collections.abc import Sequence

from rig.core.cells import Cell
from rig.engine.fleets import placing_fault
from rig.engine.rules import Rules
from rig.products.advanced_mission.chart import Layout, between
from rig.products.advanced_mission.manual import PLANES
from rig.products.advanced_mission.speech import Fact


def read_aloud(grid: Rules, facts: Sequence[Fact]) -> tuple[Layout, list[Cell]]:
    """The ships, or none unless all are named and legal, and the planes' cells, or none.

    A ship's name is followed by its two ends, or by all its cells. Two cells that are left over are the planes'.
    """
    groups: list[tuple[str, list[Cell]]] = [("", [])]
    for fact in facts:
        if fact[0] == "ship":
            groups.append((fact[1], []))
        elif fact[0] == "cell" and grid.on_board(fact[1]):
            groups[-1][1].append(fact[1])
    lengths, ships, spare = dict(zip(grid.names, grid.ships, strict=True)), Layout(), list[Cell]()
    for name, cells in groups:
        if name and name not in ships and len(cells) >= 2:
            ends = between(cells[0], cells[1])
            for berth, told in ((ends, 2), (cells[: lengths[name]], lengths[name])):
                if not placing_fault(grid, lengths[name], frozenset(berth), frozenset().union(*ships.values())):
                    ships[name], cells = frozenset(berth), cells[told:]
                    break
        spare += cells
    if len(ships) < len(lengths):
        return {}, []
    on_deck = len(spare) == PLANES and ships["carrier"].issuperset(spare)
    return {name: ships[name] for name in grid.names}, spare if on_deck else []
