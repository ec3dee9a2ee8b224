"""Random games of OpenSpiel's battleship, an independent implementation, and their logs. The tests use them too."""

import re
from random import Random
from string import ascii_uppercase
from typing import Any

import pyspiel

_RESULTS = {"W": "miss", "H": "hit", "S": "sunk"}


def load(rows: int, columns: int, ships: list[int]) -> Any:
    settings = {
        "board_height": rows,
        "board_width": columns,
        "ship_sizes": f"[{';'.join(map(str, ships))}]",
        "ship_values": f"[{';'.join('1' for _ in ships)}]",
        "num_shots": rows * columns,
        "allow_repeated_shots": False,
    }
    return pyspiel.load_game("battleship", settings)


def play(game: Any, random: Random) -> Any:
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return state


def random_log(rows: int, columns: int, ships: list[int], random: Random) -> dict[str, Any]:
    return log_of(play(load(rows, columns, ships), random), rows, columns, ships)


def log_of(state: Any, rows: int, columns: int, ships: list[int]) -> dict[str, Any]:
    """Every fleet, turn, answer and winner in it is OpenSpiel's."""
    views = [state.information_state_string(player) for player in (0, 1)]
    fleets = [
        [
            [_cell(int(row) + step * (way == "v"), int(column) + step * (way == "h")) for step in range(length)]
            for length, (way, row, column) in zip(ships, re.findall(r"/([hv])_(\d+)_(\d+)", view), strict=True)
        ]
        for view in views
    ]
    answers = [iter(re.findall(r"/shot_(\d+)_(\d+):(\w)", view)) for view in views]
    shots = []
    for move in state.full_history()[2 * len(ships) :]:
        row, column, answer = next(answers[move.player])
        shots.append({"player": move.player, "cell": _cell(int(row), int(column)), "result": _RESULTS[answer]})
    returns = state.returns()
    rules = {"rows": rows, "columns": columns, "ships": ships}
    return {"rules": rules, "fleets": fleets, "shots": shots, "winner": returns.index(max(returns))}


def _cell(row: int, column: int) -> str:
    return f"{ascii_uppercase[row]}{column + 1}"
