"""The game log: one JSON object a game. docs/referee.md describes it."""

from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple, get_args

from rig.core.cells import MAX_ROWS
from rig.core.errors import InputError
from rig.core.referee import Logged
from rig.engine.game import Game
from rig.engine.rules import MAX_COLUMNS, PRESETS, SWITCHES, Repeats, Rules
from rig.engine.waters import Result

FORMAT = 1

_BOARD = ("rows", "columns", "ships")
_OPTIONS = (*SWITCHES, "repeats", "names", "salvo_shots")
_RESULTS = get_args(Result)


class LoggedShot(NamedTuple):
    player: int
    cell: str
    result: str


class GameLog(NamedTuple):
    """What a log claims. It is well formed, but may break the rules. A ship is its cells, or its ends as "A1-A3"."""

    rules: Rules
    fleets: list[list[str | list[str]]]
    shots: list[LoggedShot]
    winner: int | None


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
    names = [*_BOARD, *(name for name in _OPTIONS if getattr(rules, name) != getattr(plain, name))]
    return {name: list(value) if isinstance(value := getattr(rules, name), tuple) else value for name in names}


def read_log(game: Logged) -> GameLog:
    """A game and its shots may carry keys of the writer's own, but the rules may not."""
    if (version := game.get("format", FORMAT).integer(1, 999)) > FORMAT:
        raise InputError(f"this game is in format {version}, but this rig reads up to format {FORMAT}; update the rig")
    rules = _read_rules(game["rules"])
    fleets = [[_read_ship(ship) for ship in fleet] for fleet in game["fleets"]]
    if len(fleets) != 2:
        raise game["fleets"].error(f"expected 2 fleets, but found {len(fleets)}")
    shots = [
        LoggedShot(shot["player"].integer(0, 1), shot["cell"].text(), shot["result"].choice(_RESULTS))
        for shot in game["shots"]
    ]
    return GameLog(rules, fleets, shots, _read_winner(game))


def _read_ship(ship: Logged) -> str | list[str]:
    return ship.value if isinstance(ship.value, str) else [cell.text() for cell in ship]


def _read_winner(game: Logged) -> int | None:
    keys = game.fields()
    # Some writers leave out a null, but a misspelt key must not hide a false claim.
    if "winner" not in keys and (close := get_close_matches("winner", map(str.lower, keys), n=1, cutoff=0.8)):
        raise game.error(f'"winner" is missing; is a key like "{close[0]}" meant as it?')
    return None if game.get("winner").value is None else game["winner"].integer(0, 1)


def _read_rules(logged: Logged) -> Rules:
    given = logged.fields(("preset", *_BOARD, *_OPTIONS))
    preset = given.pop("preset", None)
    if preset is None:
        given |= {name: logged[name] for name in _BOARD}
    values = {name: _read_rule(name, value) for name, value in given.items()}
    base = None if preset is None else PRESETS[preset.choice(PRESETS)]
    if base and tuple(values.get("ships", base.ships)) != base.ships:
        if max(base.salvo_shots) > 1 and "salvo_shots" not in values:
            raise logged.error('with other ships than this preset\'s, give their "salvo_shots" too')
        values = {"names": (), "salvo_shots": (), **values}
    try:
        return replace(base, **values) if base else Rules(**values)
    except InputError as error:
        raise logged.error(error.cause) from None


def _read_rule(name: str, value: Logged) -> Any:
    match name:
        case "rows" | "columns":
            return value.integer(1, MAX_ROWS if name == "rows" else MAX_COLUMNS)
        case "ships" | "salvo_shots":
            return [item.integer(1, MAX_COLUMNS) for item in value]
        case "names":
            return [item.text() for item in value]
        case "repeats":
            return value.choice(get_args(Repeats))
    return value.boolean()
