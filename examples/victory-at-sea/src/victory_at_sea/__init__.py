"""A referee for logs of the tabletop game Victory at Sea."""

from pathlib import Path

from rig.core.referee import Foul, InputError, Logged
from victory_at_sea.battle import Battle
from victory_at_sea.ships import RuleError
from victory_at_sea.tables import read_tables


class VictoryAtSea:
    step_name = "event"

    def __init__(self, tables: Path | None) -> None:
        if tables is None:
            raise InputError("Victory at Sea needs --tables FILE, with the figures from your own rule book")
        self._tables = read_tables(tables)

    def judge(self, game: Logged) -> Foul | None:
        battle = Battle(self._tables, game)
        if not (events := list(game["events"])):
            raise game.error("there are no events to judge")
        for number, event in enumerate(events, 1):
            try:
                battle.play(event)
            except RuleError as error:
                return Foul(str(error), number)
        return None
