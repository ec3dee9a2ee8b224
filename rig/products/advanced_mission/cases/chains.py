"""Many games on one set of batteries, to show what one leaves behind for the next."""

from itertools import product

from rig.products.advanced_mission.cases import orders
from rig.products.advanced_mission.cases.layout import ADVANCED, packed, start_packed
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.player.clumsy import Player
from rig.products.advanced_mission.player.table import Table, read_fleet
from rig.products.advanced_mission.setup import Setup
from rig.products.advanced_mission.speech import Phase
from rig.soak import every_pair as chain_of


def every_pair(table: Table) -> None:
    random, player = table.random, Player(table, clumsiness=0.1)
    table.switch_on()
    for mission, solo in chain_of([(mission, solo) for mission in MISSIONS for solo in (False, True)], random):
        skill = random.randint(1, 3) * solo
        if table.profile.pins.get("second_fleet_option") in ("read_aloud", "unspoken") and random.random() < 0.5:
            player.set_up(Setup(mission, skill, "auto"))
        else:
            player.set_up(Setup(mission, skill))
        player.fight(random.choice([2, 7, 25, 25, 1000]))
        leave(table)


def leave(table: Table) -> None:
    """At rest, in mid-entry, in mid-order or in mid-word; by the key, by the timer or by the supply. Then on again."""
    random = table.random
    table.on_turn.press(*random.choice([[], [], ["B"], ["B", "2"], ["scan"], ["carrier", "2"], ["gun", "E", "4"]]))
    way = random.choice(["key", "key", "key", "mid-word", "timer", "supply"])
    if way == "timer":
        table.wait(ms=table.profile.manual.shut_off + 100_000)
        table.listen()
    elif way == "mid-word":
        table.take_breath()
        table.on_turn.tap(random.choice(["fire", "repeat"]))
        table.wait(ms=random.randrange(300, 3000))
        table.one.tap("power")
        table.take_breath()
    if way == "supply":
        table.session.power(0, on=False)
        table.switch_on()
    else:
        table.restart()


def abandoned_set_ups(table: Table) -> None:
    """Off, by the key or the timer, after each ship and plane. The same cells must then be free again."""
    fleet = read_fleet(table.grid, packed(table.grid))
    entries = [*((min(ship.cells), max(ship.cells)) for ship in fleet), (min(fleet[0].cells),), (max(fleet[0].cells),)]
    for count, by_timer in product(range(2 * len(entries)), (False, True)):
        table.start_over()
        table.choose(ADVANCED)
        for number in range(count):
            keypad = table.keypads[number // len(entries)]
            if table.phase is Phase.FLEET:
                keypad.press("1")
            keypad.enter(*entries[number % len(entries)])
        if by_timer:
            table.wait(ms=table.profile.manual.shut_off + 100_000)
        start_packed(table)
        Player(table, clumsiness=0).fight(4)


def drills(table: Table) -> None:
    row = [orders.weapons, orders.guns, orders.planes, orders.wrecks, orders.sinkings]
    for drill in table.random.sample(row * 2, 2 * len(row)):
        drill(table)


def restarts(table: Table) -> None:
    """More than a byte can count."""
    table.switch_on()
    for number in range(270):
        if number % 8 in (0, 7):
            table.start(Setup(table.random.choice(MISSIONS), table.random.randrange(2)))
            table.one.miss()
        elif table.phase is Phase.PLAYERS:
            table.one.press(table.random.choice("12"))
        table.restart()
