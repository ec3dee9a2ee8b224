"""The game log: one JSON object a game. docs/referee.md describes it."""

from typing import Any

from rig.engine.game import Game
from rig.engine.rules import SWITCHES, Rules

FORMAT = 1


def game_to_log(game: Game) -> dict[str, Any]:
    """A game so far, ready for `json.dumps`."""
    return {
        "format": FORMAT,
        "rules": _rules_to_log(game.rules),
        "fleets": [[[str(cell) for cell in sorted(ship.cells)] for ship in fleet] for fleet in game.fleets],
        "shots": [{"player": player, "cell": str(shot.cell), "result": shot.result} for player, shot in game.history],
        "winner": game.winner,
    }


def _rules_to_log(rules: Rules) -> dict[str, Any]:
    plain = Rules(rules.rows, rules.columns, rules.ships)
    logged: dict[str, Any] = {"rows": rules.rows, "columns": rules.columns, "ships": list(rules.ships)}
    for name in (*SWITCHES, "repeats", "names", "salvo_shots"):
        if (value := getattr(rules, name)) != getattr(plain, name):
            logged[name] = list(value) if isinstance(value, tuple) else value
    return logged
