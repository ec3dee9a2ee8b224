"""Short games of the Advanced mission, planned so that each rare rule is tried, whatever the seed.

A console may refuse what ours allows, and so keep the turn. Each order is therefore given by `hand_to`.
"""

from collections.abc import Callable
from functools import partial

from rig.core.cells import Cell
from rig.engine.fleets import occupied, random_fleet
from rig.products.advanced_mission.cases.layout import ADVANCED, at, start_packed
from rig.products.advanced_mission.face import PLANE_KEYS
from rig.products.advanced_mission.orders import FLIGHT, SONAR, TORPEDO, WEAPONS, Order, on_edge
from rig.products.advanced_mission.player.table import Keypad, Table
from rig.products.advanced_mission.speech import ORDERING, Phase


def weapons(table: Table) -> None:
    """The same targets for every pattern, so that each cell of each shape is live once and its neighbours too."""
    cell = partial(at, table.grid)
    for weapon in WEAPONS.values():
        start_packed(table)
        for shot in range(table.profile.manual.rounds[weapon.name] + 1):
            for keypad in table.keypads:
                pattern = weapon.patterns[(shot + keypad.number) % len(weapon.patterns)]
                starts = ("A4", "E1") if keypad.number else ("J5", "D14")
                target = starts[pattern - 1] if weapon is TORPEDO else ("E4", "F4")[shot % 2]
                table.hand_to(keypad).launch(weapon, cell(target), pattern)
        start_packed(table)
        for keypad, pattern in zip(table.keypads, (1, weapon.patterns[-1]), strict=True):  # into open water
            table.hand_to(keypad).launch(weapon, cell("A1" if weapon is TORPEDO else "B12"), pattern)


def aftermath(table: Table) -> None:
    """A unit need not say which cells a weapon hit. Plain shots at every ship then show it."""
    for weapon in WEAPONS.values():
        start_packed(table)
        for keypad, pattern in zip(table.keypads, (1, weapon.patterns[-1]), strict=True):
            target = ("A4", "E1")[pattern - 1] if weapon is TORPEDO else "E4"
            table.hand_to(keypad).launch(weapon, at(table.grid, target), pattern)
        for cell in sorted(table.heard.enemy.cells)[:-1]:
            for keypad in table.keypads:
                table.hand_to(keypad).fire(cell)


def edges(table: Table) -> None:
    grid = table.grid
    rim = [at(grid, name) for name in ("A1", "A2", "B1", "B2", "A7", "E1", "E14", "J7", "I13", "I14", "J13", "J14")]
    for key, order in (*WEAPONS.items(), ("recon-1", FLIGHT), ("scan submarine", SONAR)):
        for pattern in order.patterns:
            if not table.heard.games or table.profile.script is None:
                start_packed(table)
            try_targets(table, table.one, key.split(), order, [*rim, at(grid, "B12")], pattern)
    start_packed(table)
    for corner in ("B2", "I13"):
        table.hand_to(table.one).sonar(at(grid, corner))
        table.hand_to(table.two).fly(1, at(grid, corner))
    for weapon in WEAPONS.values():
        for keypad in table.keypads:
            target = at(grid, "J14" if weapon is TORPEDO else "I13")
            table.hand_to(keypad).launch(weapon, target, weapon.patterns[-keypad.number])


def try_targets(table: Table, keypad: Keypad, keys: list[str], order: Order, cells: list[Cell], pattern: int) -> None:
    """Give each as the order's target, and leave the order undone."""
    for cell in cells:
        if table.phase not in ORDERING:
            table.hand_to(keypad).press(*keys)
        if table.phase is Phase.PATTERN:
            keypad.press(pattern)
        if table.phase is Phase.TARGET and (order.confirms or not order.fits(table.grid, cell, pattern)):
            keypad.enter(cell, key=order.submit)
            if table.phase in ORDERING and not table.heard.heard("incorrect"):
                keypad.press("cancel")
        if table.phase is Phase.CONFIRM:
            keypad.back_out()
    table.on_turn.back_out()


def overhang(table: Table) -> None:
    """Ships on all four edges. A pattern that may run off the grid must not come back on at the other side."""
    grid = table.grid
    last_row, last = grid.rows - 1, grid.columns - 1
    bows = [Cell(0, 0), Cell(last_row, 0), Cell(1, 0), *(Cell(row, last) for row in range(2, len(grid.ships) - 1))]
    sterns = [Cell(row, abs(column - length + 1)) for (row, column), length in zip(bows, grid.ships, strict=True)]
    fleet = [f"{bow}-{stern}" for bow, stern in zip(bows, sterns, strict=True)]
    for target in (Cell(0, last), Cell(3, 0), Cell(last_row, 1), Cell(0, 1)):
        table.start_over()
        table.start(ADVANCED, [fleet, fleet])
        one, two = table.keypads
        table.hand_to(one).sonar(target)
        table.hand_to(two).fly(1, target)
        for pattern in (1, 2):
            table.hand_to(two).survey(1, pattern)
        for keypad, weapon, pattern in (
            (one, "exocet", 1),
            (two, "tomahawk", 1),
            (one, "apache", 1),
            (one, "apache", 2),
        ):
            table.hand_to(keypad).launch(weapon, target, pattern)
        for cell in bows[:4]:
            table.hand_to(one).fire(cell)
            table.hand_to(two).fire(cell)


def reach(table: Table) -> None:
    """A torpedo in each direction, at a ship on the very last cell of its way."""
    grid = table.grid
    bottom, right = grid.rows - 1, grid.columns - 1
    for down, across in ((0, 0), (bottom, right)):
        # The carrier lies along the top or the bottom, and the battleship along the left or the right.
        fleet = [f"{Cell(down, 1)}-{Cell(down, grid.ships[0])}", f"{Cell(1, across)}-{Cell(grid.ships[1], across)}"]
        fleet += [f"{Cell(row, 2)}-{Cell(row, length + 1)}" for row, length in enumerate(grid.ships[2:], 2)]
        table.start_over()
        table.start(ADVANCED, [fleet, fleet])
        table.hand_to(table.one).launch(TORPEDO, Cell(bottom - down, 1), 1)
        table.hand_to(table.two).launch(TORPEDO, Cell(1, right - across), 2)


def leftovers(table: Table) -> None:
    """Everything is used up, and must all be there again after the shut-off, and after the key."""
    cell, manual = partial(at, table.grid), table.profile.manual
    for ending in ("timer", "key", ""):
        start_packed(table)
        for keypad, other in (table.keypads, table.keypads[::-1]):
            for weapon in WEAPONS.values():
                for _ in range(manual.rounds[weapon.name]):
                    table.hand_to(keypad).launch(weapon, cell("A4" if weapon is TORPEDO else "B12"))
            table.hand_to(keypad).fly(1, cell("E4"))
            table.hand_to(other).gun(cell("E4"))
        if ending == "timer":
            table.wait(ms=manual.shut_off + 100_000)


def wrecks(table: Table) -> None:
    start_packed(table)
    one, two = table.keypads
    cell = partial(at, table.grid)
    for corner in ("C2", "C8", "I2", "I5", "B5", "F8", "C7", "I4"):  # sonar's corners, and just beyond its reach
        table.hand_to(one).sonar(cell(corner))
        table.hand_to(two).fly(1, cell(corner))
        table.hand_to(two).survey(1, 1)
    orders: list[Callable[[], None]] = [
        *(partial(one.fire, cell(name)) for name in ("D3", "D3", "A1", "A1", "H3")),
        partial(one.sonar, cell("C2")),
        partial(one.launch, "torpedo", cell("A3"), 1),
        partial(one.launch, "exocet", cell("C2"), 1),
        partial(one.fire, cell("H4")),
        partial(one.sonar, cell("I2")),
        partial(one.launch, "apache", cell("H2"), 1),
        partial(one.launch, "torpedo", cell("J4"), 1),
        partial(one.fly, 1, cell("I3")),
        partial(one.survey, 1, 2),
        partial(one.fly, 1, cell("E4")),
        partial(one.survey, 1, 1),
        partial(one.survey, 1, 2),
        partial(one.launch, "tomahawk", cell("E4")),
        partial(one.survey, 1, 2),
        partial(one.launch, "exocet", cell("E4"), 2),
    ]
    for order in orders:
        table.hand_to(one)
        order()
        if table.heard.heard("sighted"):
            table.on_turn.press("repeat")
    for target in sorted(table.heard.pegs[1].cells):
        table.hand_to(one).fire(target)
        if table.winner:
            return
        if table.heard.heard("sunk"):
            call(table, two, *WEAPONS, "scan submarine")


def sinkings(table: Table) -> None:
    """Each armed ship is sunk before the others, and then two ships go down to one missile."""
    for number, ship in enumerate(WEAPONS):
        start_packed(table)
        victim, attacker = table.keypads[:: 1 if number % 2 else -1]
        for cell in sorted(table.heard.pegs[victim.number].ships[ship]):
            table.hand_to(attacker).fire(cell)
            call(table, victim, ship)
        call(table, victim, *WEAPONS, "scan submarine")
        call(table, attacker, *WEAPONS, "scan submarine")
    start_packed(table)
    for keypad, target in zip(table.keypads, ("G4", "F4"), strict=True):
        table.hand_to(keypad).launch("tomahawk", at(table.grid, target))


def planes(table: Table) -> None:
    grid, random = table.grid, table.random
    for flier in (1, 2):
        fleet = random_fleet(grid, random)
        deck = random.sample(sorted(fleet[0].cells), 2)
        table.start_over()
        table.start(ADVANCED, [fleet, fleet], [deck, deck])
        attacker, owner = table.keypads[:: 1 if flier == 2 else -1]
        table.hand_to(attacker).gun(deck[0])  # out of its reach
        table.hand_to(owner).survey(flier, 1)
        inland = [cell for cell in sorted(occupied(fleet)) if not on_edge(grid, cell)]
        over = random.choice(inland or FLIGHT.targets(grid))
        _mend(table, owner).fly(flier, over)
        for cell in sorted(fleet[0].cells | {over}):  # a hit at home on the cell that it flies over does it no harm
            table.hand_to(attacker).fire(cell)
            call(table, owner, PLANE_KEYS[flier - 1])
            table.hand_to(owner).survey(3 - flier, 1)
            _mend(table, owner).survey(flier, 1 + (cell.row if flier == 1 else cell.column) % 2)
            if cell >= deck[2 - flier] or table.profile.script:  # sooner, it might have to take off to leave the order
                call(table, owner, PLANE_KEYS[2 - flier])


def guns(table: Table) -> None:
    cell = partial(at, table.grid)
    one, two = table.keypads
    for first, second in (("E4", "F7"), ("F7", "E4"), ("E4", "E4")):
        start_packed(table)
        table.hand_to(one).fly(1, cell(first))
        table.hand_to(two).fly(1, cell("B2"))
        table.hand_to(one).fly(2, cell(second))
        table.hand_to(two).gun(cell("B2"))  # its own plane
        table.hand_to(one).gun(cell("D7"))  # the enemy's, on deck
        for target in ("E5", "D4", "E4", "F7", "E4"):
            table.hand_to(two).gun(cell(target))
            for keypad in (one, two):
                call(table, keypad, "gun", "scan recon-1", "scan recon-2")
        call(table, one, *PLANE_KEYS)
    start_packed(table)
    table.hand_to(one).fly(1, cell("E4"))
    table.hand_to(one).fly(1, cell("B2"))
    table.hand_to(two).gun(cell("E4"))  # where it was
    for target in ("D3", "D7"):  # planes lost on deck do not count
        table.hand_to(one).fire(cell(target))
    call(table, two, "gun", "recon-1", "scan recon-2")


def call(table: Table, keypad: Keypad, *orders: str) -> None:
    """Begin each order, to hear whether it is refused, and leave it again."""
    for keys in orders:
        table.hand_to(keypad).press(*keys.split())
        keypad.back_out()


def _mend(table: Table, keypad: Keypad) -> Keypad:
    """After a scan that was refused in the maker's own words."""
    if table.on_turn is keypad:
        keypad.back_out()
    return table.hand_to(keypad)
