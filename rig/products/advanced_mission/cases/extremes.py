"""Every cell, the longest of everything, and several things at once."""

from rig.engine.fleets import random_fleet
from rig.products.advanced_mission.cases.layout import ADVANCED, at, packed, start_packed
from rig.products.advanced_mission.face import keys_for
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.orders import FLIGHT, SONAR, TORPEDO, WEAPONS
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.setup import Setup

_MANY = 260  # more than a byte can count


def _start_at_random(table: Table) -> None:
    table.start_over()
    table.start(ADVANCED)


def every_cell(table: Table) -> None:
    grid, random, (one, two) = table.grid, table.random, table.keypads
    _start_at_random(table)
    for cell in SONAR.targets(grid):
        table.hand_to(one).sonar(cell)
        table.hand_to(two).fly(1 + cell.row % 2, cell)
        for pattern in (1, 2):
            table.hand_to(one).gun(random.choice([each for each in grid.cells if each not in table.heard.enemy.planes]))
            table.hand_to(two).survey(1 + cell.row % 2, pattern)
    for cell in random.sample(FLIGHT.targets(grid), 12):
        _start_at_random(table)
        flier, gunner = random.sample(table.keypads, 2)
        table.hand_to(flier).fly(random.randint(1, 2), cell)
        table.hand_to(gunner).gun(cell)
    _start_at_random(table)
    spared = [max(pegs.cells) for pegs in reversed(table.heard.pegs)]
    for cell in random.sample(grid.cells, len(grid.cells)):
        for keypad in table.keypads:
            if cell != spared[keypad.number]:
                table.hand_to(keypad).fire(cell)
    table.hand_to(two).fire(spared[1])


def every_target(table: Table) -> None:
    """Each torpedo's every start, and each missile's every target along the rim of where it fits."""
    grid, random = table.grid, table.random
    aims = {}
    for weapon in WEAPONS.values():
        aims[weapon] = [
            (cell, pattern)
            for pattern in weapon.patterns
            for cell in weapon.targets(grid, pattern)
            if weapon is TORPEDO or not (1 < cell.row < grid.rows - 2 and 1 < cell.column < grid.columns - 2)
        ]
        random.shuffle(aims[weapon])
    while any(aims.values()):
        volley = [
            (weapon, *aims[weapon].pop())
            for weapon in aims
            for _ in range(min(len(aims[weapon]), 2 * table.profile.manual.rounds[weapon.name]))
        ]
        covered = [set(weapon.cover(grid, cell, pattern)) for weapon, cell, pattern in volley]
        fleets = [random_fleet(grid, random) for _ in range(12)]
        fleet = max(fleets, key=lambda each: sum(not ship.cells.isdisjoint(area) for ship in each for area in covered))
        table.start_over()
        table.start(ADVANCED, [fleet, fleet])
        for number, (weapon, cell, pattern) in enumerate(volley):
            table.hand_to(table.keypads[number % 2]).launch(weapon, cell, pattern)


def endings(table: Table) -> None:
    grid = table.grid
    last_orders = [
        ("tomahawk", "E4", 1, "D3 E4 F5"),
        ("tomahawk", "G4", 1, "F3 F4 F5 G3 G4 G5 H3 H4"),
        ("exocet", "E4", 1, "D5 F3"),
        ("exocet", "G4", 2, "F4 G4 H4"),
        ("apache", "G3", 2, "F3 G3 H3"),
        ("torpedo", "J4", 1, "H4"),
    ]
    for number, (weapon, target, pattern, left) in enumerate(last_orders * 2):
        start_packed(table)
        winner = table.keypads[number // len(last_orders)]
        for cell in sorted(table.heard.enemy.cells - {at(grid, name) for name in left.split()}):
            table.hand_to(winner).fire(cell)
        table.hand_to(winner).launch(weapon, at(grid, target), pattern)
        winner.press("repeat", "cancel", "carrier", "fire")
    for mission in MISSIONS:  # both fleets go down to their last cell, so that every size of salvo is fired
        for winner in table.keypads:
            start_packed(table, Setup(mission))
            *cells, last = sorted(table.heard.enemy.cells, reverse=bool(winner.number))
            targets = [list(cells), list(cells)]
            while any(targets):
                keypad = table.on_turn
                keypad.fire(targets[keypad.number].pop(0)) if targets[keypad.number] else keypad.miss()
            table.hand_to(winner).fire(last)
            table.play_to_the_end(winner)
    table.restart()
    table.start(Setup("bonus"), [packed(grid)] * 2)
    table.play_to_the_end(table.one)


def hundreds(table: Table) -> None:
    start_packed(table)
    one, two = table.keypads
    hit = keys_for(at(table.grid, "D3"))
    for length in (15, 16, 17, 127, 128, 254, 255, 256, 257) if table.profile.script else ():
        table.on_turn.press(*(hit * length)[:length], *hit, "fire")
    for keys in (["repeat"], ["B", "cancel"], ["fire"]):
        table.hand_to(one).press(*keys * _MANY, "cancel")
    for turn in range(_MANY):
        table.hand_to(one).sonar(at(table.grid, "C2"))
        table.hand_to(two).fly(1, at(table.grid, "E4" if turn % 2 else "B2"))
    table.hand_to(one).launch("apache", at(table.grid, "G4"))
    for mission in MISSIONS[:-1]:
        start_packed(table, Setup(mission))
        for _ in range(2 * _MANY if mission == "classic" else _MANY):
            table.on_turn.miss() if table.heard.enemy.hits or table.heard.called else table.on_turn.fire(
                at(table.grid, "D3")
            )
        table.play_to_the_end(two)
