"""Judges a logged game of Battleship by playing it again on the reference engine."""

from collections.abc import Sequence
from pathlib import Path

from rig.core.errors import InputError
from rig.core.referee import Foul, Logged
from rig.engine.fleets import Fleet, cells_of, make_fleet
from rig.engine.game import Game
from rig.engine.log import LoggedShot, read_log
from rig.engine.rules import Rules
from rig.engine.waters import Shot


class BattleshipReferee:
    step_name = "shot"

    def __init__(self, tables: Path | None = None) -> None:
        if tables is not None:
            raise InputError("a Battleship log holds its own rules, so leave out --tables")

    def judge(self, game: Logged) -> Foul | None:
        log = read_log(game)
        fleets = []
        for player, ships in enumerate(log.fleets):
            try:
                fleets.append(_fleet(log.rules, ships))
            except InputError as error:
                return Foul(f"player {player}'s fleet: {error}")
        replay = Game(log.rules, fleets)
        for number, shot in enumerate(log.shots, 1):
            if reason := _shot_fault(replay, shot):
                return Foul(reason, number)
        if log.winner == replay.winner:
            return None
        claim = "names no winner" if log.winner is None else f"names player {log.winner} as the winner"
        truth = "both fleets are still afloat" if replay.winner is None else f"player {replay.winner} won"
        return Foul(f"the log {claim}, but {truth}")


def _fleet(rules: Rules, ships: Sequence[str | list[str]]) -> Fleet:
    """The ships may come in any order, since their lengths tell them apart."""
    if len(ships) != len(rules.ships):
        raise InputError(f"it must have {len(rules.ships)} ships, not {len(ships)}")
    places = [cells_of(rules, ship) for ship in ships]
    if sorted(map(len, places)) == sorted(rules.ships):
        by_length = {length: iter([place for place in places if len(place) == length]) for length in set(rules.ships)}
        places = [next(by_length[length]) for length in rules.ships]
    return make_fleet(rules, places)


def _shot_fault(game: Game, logged: LoggedShot) -> str | None:
    if game.winner is not None:
        return f"the game is over: player {game.winner} won with shot {len(game.history)}"
    if logged.player != game.turn:
        return f"player {logged.player} fired, but it was player {game.turn}'s turn"
    try:
        shot = game.fire(logged.cell)
    except InputError as error:
        return error.cause
    if shot.result == logged.result:
        return None
    why = _why(game, shot, 1 - logged.player)
    return f'player {logged.player} fired at {shot.cell}: expected "{shot.result}", saw "{logged.result}" ({why})'


def _why(game: Game, shot: Shot, target: int) -> str:
    ship = next((ship for ship in game.fleets[target] if shot.cell in ship.cells), None)
    if ship is None:
        return "no ship lies there"
    if shot.result == "miss":
        return "a cell that was already fired is a miss"
    if shot.result == "sunk":
        return f"it sinks {ship}"
    if ship.name in game.afloat(target):
        return f"it strikes {ship}, which stays afloat"
    return f"{ship} was already sunk" if game.rules.announce_sunk else f"it strikes {ship}, and no sinking is announced"
