"""Two fleets taking turns."""

from collections.abc import Sequence

from rig.core.cells import Cell
from rig.core.errors import InputError
from rig.engine.fleets import FleetPlan, make_fleet
from rig.engine.rules import Rules
from rig.engine.waters import Shot, Waters, earns_another, volley_size


class IllegalShotError(InputError):
    """The rules do not allow this shot. The game stays as it was."""


class Game:
    """Player 0 fires first. Under Salvo, fire a volley's shots in the order called."""

    def __init__(self, rules: Rules, fleets: Sequence[FleetPlan]) -> None:
        if len(fleets) != 2:
            raise InputError(f"a game has two fleets, not {len(fleets)}")
        self.rules = rules
        self.fleets = tuple(make_fleet(rules, plan) for plan in fleets)
        self.history: list[tuple[int, Shot]] = []
        self.winner: int | None = None
        self._waters = [Waters(rules, fleet) for fleet in self.fleets]
        self._open = [dict.fromkeys(rules.cells) for _ in self.fleets]  # for each shooter, an ordered set
        self._start_turn(0)

    def _start_turn(self, player: int) -> None:
        self.turn = player
        fired, open_cells = self._waters[1 - player].fired, self._open[player]
        # A volley is called before any answer, so the cells of a wreck that it uncovered close only now.
        if len(fired) + len(open_cells) > len(self.rules.cells):
            for cell in fired:
                open_cells.pop(cell, None)
        self.shots_left = volley_size(self.rules, self._waters[player].firepower, len(fired))

    def open_cells(self) -> list[Cell]:
        """The cells that the player on turn has not fired at."""
        return list(self._open[self.turn])

    def afloat(self, player: int) -> list[str]:
        waters = self._waters[player]
        return [ship.name for ship in waters.fleet if not waters.is_sunk(ship)]

    def fire(self, cell: Cell | str) -> Shot:
        """The player on turn fires one shot."""
        cell = self.rules.cell(cell)
        if self.winner is not None:
            raise IllegalShotError("the game is over")
        repeated = cell not in self._open[self.turn]
        if repeated and self.rules.repeats == "refuse":
            raise IllegalShotError(f"{cell} was already fired")

        player, enemy = self.turn, 1 - self.turn
        shot, self._waters[enemy] = self._waters[enemy].receive(cell)
        if repeated and self.rules.repeats == "miss":
            shot = Shot(cell, "miss")
        self.history.append((player, shot))
        self._open[player].pop(cell, None)
        self.shots_left -= 1

        if shot.result != "miss" and self._waters[enemy].all_sunk:
            self.winner, self.shots_left = player, 0
        elif not self.shots_left:
            self._start_turn(player if earns_another(self.rules, shot) else enemy)
        return shot
