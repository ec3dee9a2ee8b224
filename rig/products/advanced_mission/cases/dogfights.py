"""Planes, guns and the carrier in any order, with orders that are refused or left undone in between."""

from collections.abc import Callable
from functools import partial

from rig.products.advanced_mission.cases.layout import at, start_packed
from rig.products.advanced_mission.cases.orders import call, try_targets
from rig.products.advanced_mission.face import PLANE_KEYS
from rig.products.advanced_mission.orders import FLIGHT, GUN, WEAPONS
from rig.products.advanced_mission.player.table import Keypad, Table

_GAMES, _ORDERS = 30, 110
_SPOTS = ("E4", "F7", "B2")  # so few that orders keep meeting there
_EDGES = ("A4", "E1", "J14")


def dogfights(table: Table) -> None:
    for _ in range(_GAMES):
        start_packed(table)
        for _ in range(_ORDERS):
            if table.winner:
                break
            _give_an_order(table, table.on_turn)
            if not table.winner:
                table.on_turn.back_out()


def _give_an_order(table: Table, keypad: Keypad) -> None:
    random, plane = table.random, table.random.randint(1, 2)
    spot, anywhere = (at(table.grid, random.choice(names)) for names in (_SPOTS, _SPOTS + _EDGES))
    key, weapon = random.choice(list(WEAPONS.items()))
    pattern = random.choice(weapon.patterns)
    undone, carrier = partial(try_targets, table, keypad), table.heard.enemy.ships["carrier"]
    orders: list[tuple[int, Callable[[], None]]] = [
        (4, partial(keypad.fly, plane, spot)),
        (3, partial(keypad.survey, plane, random.randint(1, 2))),
        (5, partial(keypad.gun, spot)),
        (3, partial(keypad.fire, random.choice(sorted(carrier - table.heard.enemy.hits or carrier)))),
        (1, partial(keypad.fire, spot)),
        (3, partial(undone, [PLANE_KEYS[plane - 1]], FLIGHT, [anywhere], 1)),
        (1, partial(undone, ["gun"], GUN, [spot], 1)),
        (1, partial(undone, [key], weapon, [anywhere], pattern)),
        (1, partial(call, table, keypad, "gun", *PLANE_KEYS)),
    ]
    weights, deeds = zip(*orders, strict=True)
    random.choices(deeds, weights)[0]()
