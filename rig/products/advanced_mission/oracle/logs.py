"""A finished game in the form that `rig referee` reads."""

from collections.abc import Sequence
from typing import Any

from rig.engine.log import FORMAT
from rig.products.advanced_mission.model.state import Deed, Side, State
from rig.products.advanced_mission.setup import GRID, SHIPS


def game_log(state: State, deeds: Sequence[Deed]) -> dict[str, Any] | None:
    """None for the Advanced mission, which the log has no words for, and if the computer's fleet stayed hidden."""
    if state.advanced or any(side.chart and side.afloat for side in state.sides):
        return None
    switches = {"salvo": state.mission == "salvo", "fire_again": state.mission == "bonus", "repeats": GRID.repeats}
    return {
        "format": FORMAT,
        "rules": {"rows": GRID.rows, "columns": GRID.columns, "ships": list(GRID.ships), **switches},
        "fleets": [_fleet(side) for side in state.sides],
        "shots": [{"player": deed.player, "cell": str(deed.cell), "result": _result(deed)} for deed in deeds],
        "winner": state.winner,
    }


def _fleet(side: Side) -> list[list[str]]:
    ships = [side.chart.example[ship] for ship in SHIPS] if side.chart and side.chart.example else side.ships
    return [[str(cell) for cell in sorted(ship)] for ship in ships]


def _result(deed: Deed) -> str:
    return "sunk" if deed.sunk else "hit" if deed.found else "miss"
