"""A finished game in the form that `rig referee` reads."""

from collections.abc import Sequence
from typing import Any

from rig.engine.log import FORMAT
from rig.engine.rules import Rules
from rig.products.advanced_mission.judge.state import Deed, Side, State


def game_log(grid: Rules, state: State, deeds: Sequence[Deed]) -> dict[str, Any] | None:
    """None for the Advanced mission, which the log has no words for, and if a fleet stayed hidden."""
    if state.advanced or not all(side.cells or len(side.sunk) == len(grid.ships) for side in state.sides):
        return None
    switches = {"salvo": state.mission == "salvo", "fire_again": state.mission == "bonus", "repeats": grid.repeats}
    return {
        "format": FORMAT,
        "rules": {"rows": grid.rows, "columns": grid.columns, "ships": list(grid.ships), **switches},
        "fleets": [_fleet(grid, side) for side in state.sides],
        "shots": [{"player": deed.player, "cell": str(deed.cell), "result": _result(deed)} for deed in deeds],
        "winner": state.winner,
    }


def _fleet(grid: Rules, side: Side) -> list[list[str]]:
    ships = side.chart.example if side.chart and side.chart.example else side.ships
    return [[str(cell) for cell in sorted(ships[name])] for name in grid.names]


def _result(deed: Deed) -> str:
    return "sunk" if deed.sunk else "hit" if deed.found else "miss"
