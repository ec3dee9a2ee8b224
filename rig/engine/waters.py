"""One fleet under fire."""

from typing import Literal, NamedTuple

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, Ship
from rig.engine.rules import Rules

Result = Literal["miss", "hit", "sunk"]


class Shot(NamedTuple):
    """A shot and its answer, as the shooter hears it: `ship` is named only when a sinking is announced."""

    cell: Cell
    result: Result
    ship: str | None = None


class Waters(NamedTuple):
    """Immutable, so that a judge can keep several readings of one game open."""

    rules: Rules
    fleet: Fleet
    fired: frozenset[Cell] = frozenset()

    def is_sunk(self, ship: Ship) -> bool:
        if self.rules.one_hit_sink:
            return not self.fired.isdisjoint(ship.cells)
        return ship.cells <= self.fired

    @property
    def all_sunk(self) -> bool:
        return all(map(self.is_sunk, self.fleet))

    @property
    def firepower(self) -> int:
        """The shots that this fleet gets in a turn, unless it runs out of cells to fire at."""
        if not self.rules.salvo:
            return 1
        guns = zip(self.fleet, self.rules.salvo_shots, strict=True)
        return sum(shots for ship, shots in guns if not self.is_sunk(ship))

    def receive(self, cell: Cell) -> tuple[Shot, "Waters"]:
        """The answer to a shot, and these waters after it."""
        rules = self.rules
        after = Waters(rules, self.fleet, self.fired | {cell})
        for ship in self.fleet:
            if cell in ship.cells:
                break
        else:
            return Shot(cell, "miss"), after
        if not rules.announce_sunk or self.is_sunk(ship) or not after.is_sunk(ship):
            return Shot(cell, "hit"), after
        # An announced wreck shows whole, so all of it counts as fired.
        return Shot(cell, "sunk", ship.name), Waters(rules, self.fleet, self.fired | ship.cells)


def volley_size(rules: Rules, firepower: int, cells_fired: int) -> int:
    """The shots of a turn, counted at its start."""
    if rules.repeats == "refuse":
        return min(firepower, rules.rows * rules.columns - cells_fired)
    return firepower


def earns_another(rules: Rules, shot: Shot) -> bool:
    return rules.fire_again and shot.result != "miss"
