"""Short games of the Advanced mission, planned so that each rare rule is tried, whatever the seed."""

from functools import partial

from rig.core.cells import Cell
from rig.engine.fleets import occupied, random_fleet
from rig.products.advanced_mission.face import PLANE_KEYS
from rig.products.advanced_mission.model.orders import FLIGHT, SONAR, TORPEDO, WEAPONS, Order
from rig.products.advanced_mission.model.state import Phase
from rig.products.advanced_mission.setup import GRID, Setup
from rig.products.advanced_mission.table import Table

ADVANCED = Setup("advanced")
# Side by side, so that one order hits much. The planes stand on D3 and D7.
PACKED = ("D3-D7", "E3-E6", "F3-F5", "G3-G5", "H3-H4")


def weapons(table: Table) -> None:
    """The same targets for every pattern, so that each cell of each shape is live once and its neighbours too."""
    for weapon in WEAPONS.values():
        table.start(ADVANCED, [PACKED, PACKED])
        for shot in range(weapon.rounds + 1):
            for keypad in table.keypads if shot < weapon.rounds else table.keypads[:1]:
                pattern = weapon.patterns[(shot + keypad.number) % len(weapon.patterns)]
                starts = ("A4", "E1") if keypad.number else ("J5", "D14")
                keypad.launch(weapon, starts[pattern - 1] if weapon is TORPEDO else ("E4", "F4")[shot % 2], pattern)
        table.one.press("power")
        table.one.press("power")


def edges(table: Table) -> None:
    table.start(ADVANCED, [PACKED, PACKED])
    one, rim = table.one, ("A1", "A2", "B1", "B2", "A7", "E1", "E14", "J7", "I13", "I14", "J13", "J14")
    for key, order in (*WEAPONS.items(), ("recon-1", FLIGHT), ("scan submarine", SONAR)):
        for pattern in order.patterns:
            one.press(*key.split())
            if table.state.phase is Phase.PATTERN:
                one.press(pattern)
            _try_targets(table, order, [GRID.cell(name) for name in rim], pattern)
            one.press("cancel")
    for corner in ("B2", "I13"):
        one.sonar(corner)
        table.two.fly(1, corner)
    for weapon in WEAPONS.values():
        for keypad in table.keypads:
            keypad.launch(weapon, "J14" if weapon is TORPEDO else "I13", weapon.patterns[-keypad.number])


def _try_targets(table: Table, order: Order, cells: list[Cell], pattern: int) -> None:
    for cell in cells:
        if order.confirms or not order.cover(cell, pattern):
            table.one.enter(cell, key=order.submit)
        if table.state.phase is Phase.CONFIRM:
            table.one.press("cancel")


def wrecks(table: Table) -> None:
    table.start(ADVANCED, [PACKED, PACKED])
    one, two = table.keypads
    for corner in ("C2", "C8", "I2", "I5", "B5", "F8"):  # sonar's corners, and just beyond its reach
        one.sonar(corner)
        two.fly(1, corner)
    for order in (
        *(partial(one.fire, cell) for cell in ("D3", "D3", "H3")),
        partial(one.sonar, "C2"),
        partial(one.launch, "torpedo", "A3", 1),
        partial(one.fly, 1, "E4"),
        partial(one.survey, 1, 1),
        partial(one.survey, 1, 2),
        partial(one.launch, "tomahawk", "E4"),
        partial(one.survey, 1, 2),
        partial(one.launch, "exocet", "E4", 2),
        partial(one.launch, "torpedo", "F1", 2),
    ):
        order()
        table.on_turn.miss()
    for cell in sorted(table.state.enemy.cells - table.state.enemy.struck):
        one.fire(cell)
        for keys in (*WEAPONS, "scan submarine") if table.oracle.deeds[-1].sunk and not table.winner else ():
            two.press(*keys.split())
            two.press("cancel")
        table.on_turn.miss()


def planes(table: Table) -> None:
    for flier in (1, 2):
        fleet = random_fleet(GRID, table.random)
        deck = table.random.sample(sorted(fleet[0].cells), 2)
        table.start(ADVANCED, [fleet, fleet], [deck, deck])
        attacker, owner = table.keypads[:: 1 if flier == 2 else -1]
        if table.on_turn is attacker:
            attacker.gun(deck[0])  # out of its reach
        owner.survey(flier, 1)
        owner.fly(
            flier, table.random.choice(sorted(occupied(fleet).intersection(FLIGHT.targets())) or FLIGHT.targets())
        )
        for cell in sorted(fleet[0].cells):
            attacker.fire(cell)
            for key in PLANE_KEYS:
                owner.press(key)
                owner.press("cancel")
            owner.survey(3 - flier, 1)
            owner.survey(flier, 1 + cell.row % 2 if flier == 1 else 1 + cell.column % 2)
        table.one.press("power")
        table.one.press("power")


def guns(table: Table) -> None:
    for first, second in (("E4", "F9"), ("F9", "E4"), ("E4", "E4")):
        table.start(ADVANCED, [PACKED, PACKED])
        one, two = table.keypads
        one.fly(1, first)
        two.fly(1, "B2")
        one.fly(2, second)
        two.gun("B2")  # its own plane
        one.gun("D7")  # the enemy's, on deck
        for cell in ("E4", "F9", "E4"):
            two.gun(cell)
            _try_gun_and_planes(table)
            table.on_turn.miss()
            _try_gun_and_planes(table)
        one.press("power")
        one.press("power")
    table.start(ADVANCED, [PACKED, PACKED])
    for cell in ("D3", "D7"):  # planes lost on deck do not count
        table.one.fire(cell)
        table.two.fire(cell)
    _try_gun_and_planes(table)


def _try_gun_and_planes(table: Table) -> None:
    for keys in ("gun", "recon-1", "scan recon-2"):
        table.on_turn.press(*keys.split())
        table.on_turn.press("cancel")
