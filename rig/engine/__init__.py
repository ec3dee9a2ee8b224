"""The reference rules of Battleship. No I/O, no clock, and nothing in common with any firmware.

>>> rules = Rules(rows=6, columns=6, ships=[3, 2])
>>> game = Game(rules, [["A1-A3", "C1-C2"], ["B2-B4", "D5-D6"]])
>>> game.fire("B2").result
'hit'
>>> game.turn
1
"""

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, Ship, all_fleets, make_fleet, random_fleet
from rig.engine.game import Game, IllegalShotError
from rig.engine.rules import PRESETS, Rules
from rig.engine.waters import Shot

__all__ = [
    "PRESETS",
    "Cell",
    "Fleet",
    "Game",
    "IllegalShotError",
    "Rules",
    "Ship",
    "Shot",
    "all_fleets",
    "make_fleet",
    "random_fleet",
]
