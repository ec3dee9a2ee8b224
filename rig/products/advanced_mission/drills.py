"""Short games that are planned so that each rare rule is sure to be tried, whatever the seed."""

from collections.abc import Callable
from functools import partial

from rig.core.bench import Capability
from rig.core.cells import Cell
from rig.core.events import InstallClip, Press
from rig.engine.fleets import occupied, random_fleet
from rig.harness.product import Case
from rig.harness.stand import Stand
from rig.products.advanced_mission.face import KEYPAD, KEYS, PLANE_KEYS
from rig.products.advanced_mission.model.orders import FLIGHT, SONAR, TORPEDO, WEAPONS, Order
from rig.products.advanced_mission.model.state import Phase
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import GRID, Setup
from rig.products.advanced_mission.table import Table
from rig.products.advanced_mission.tactics import likely_cells

_ADVANCED = Setup("advanced")
# Side by side, so that one order hits much. The planes stand on D3 and D7.
_PACKED = ("D3-D7", "E3-E6", "F3-F5", "G3-G5", "H3-H4")


def cases(profile: Profile) -> list[Case]:
    def case(name: str, title: str, drill: Callable[[Table], None], *needs: Capability) -> Case:
        return Case(name, title, partial(_run, drill, profile), needs=needs)

    return [
        case("roll-call", "switching on, the first prompts, and switching off", roll_call),
        case("placing", "each wrong way to place a ship or a plane", _placing),
        case("idling", "the reminders and the shut-off", _idling, "virtual"),
        case("switching-off", "the on/off key in mid-game and in mid-word", _switching_off),
        case("bouncing", "keys that bounce as they open, and keys that are held down", _bouncing, "virtual"),
        case("weapons", "each weapon in each pattern, until it is spent", _weapons),
        case("edges", "targets at the edges of the grid", _edges),
        case("wrecks", "orders at cells already hit, and orders for sunken ships", _wrecks),
        case("planes", "planes on deck and in the air as the carrier sinks", _planes),
        case("guns", "the gun, until it is switched off", _guns),
        case("clips", "effects of other lengths", _clips, "clips"),
    ]


def _run(drill: Callable[[Table], None], profile: Profile, stand: Stand) -> None:
    drill(Table(stand.session(), profile, stand.random))


def shortest_game(table: Table, setup: Setup) -> None:
    """Player 1 wastes no shot, as far as the enemy's fleet is known."""
    table.start(setup)
    table.play_to_the_end(table.one)


def roll_call(table: Table) -> None:
    """The least that shows the game to run: a few seconds of speech, with a key of each keypad."""
    table.switch_on()
    table.two.press("2")
    table.one.press("1")
    table.one.press("power")


def _placing(table: Table) -> None:
    table.switch_on()
    table.choose(_ADVANCED)
    for keypad, other in (table.keypads, table.keypads[::-1]):
        keypad.press("1")
        for ends in ("A1 E5", "A1 B5", "A1 A4", "A1 A6", "D1 A1", "F1 A1", "A1 A1", "A1", "J14 J10"):
            keypad.enter(*ends.split())
        for ends in ("G10 J10", "J7 J10", "J14 G14", "I14 F14", "H12 J12", "A1 C1", "A3 A1", "A2 A4"):
            keypad.enter(*ends.split())
        keypad.press("C", "cancel")
        other.press("D", "4")
        keypad.enter("J1", "J2")
        for cells in ("A1", "J9", "I10", "J10 J11", "J10", "J10", "J14"):
            keypad.enter(*cells.split())


def _idling(table: Table) -> None:
    profile, one = table.profile, table.one
    nearly_off = profile.durations.shut_off - 1000
    table.switch_on()
    table.wait(ms=nearly_off // 2)
    table.listen()
    table.start(Setup(), [_PACKED, _PACKED])
    one.press("D")
    table.wait(ms=nearly_off)
    table.two.press("A")  # does nothing, but is a sign of life
    table.wait(ms=nearly_off)
    table.two.press("repeat")
    one.press("3", "fire")
    table.wait(ms=2 * profile.durations.shut_off)
    one.press("repeat")
    one.press("power")
    shortest_game(table, Setup("bonus"))
    table.wait(ms=nearly_off)
    one.press("repeat")
    table.wait(ms=profile.durations.shut_off)
    table.listen()


def _switching_off(table: Table) -> None:
    one = table.one
    table.session.power(0)
    one.press(*KEYPAD[::4], "repeat")
    one.press("power")
    for setup in (Setup("advanced", 0, "auto"), Setup("salvo", 2, "auto"), Setup("advanced", 3, "auto"), Setup()):
        table.start(setup)
        one.fire(table.random.choice(likely_cells(table.state.enemy, table.random)))
        table.on_turn.tap("B", "2", "fire")
        for _ in range(3):  # off in mid-word, on in mid-beep, and off again
            table.wait(ms=100)
            one.tap("power")
        table.listen()
        one.press("repeat")
        one.press("power")


def _bouncing(table: Table) -> None:
    session, durations = table.session, table.profile.durations
    table.start(Setup(), [_PACKED, _PACKED])
    for keypad, names in ((0, "D 3 fire"), (1, "J 14 fire"), (0, "power")):
        for name in names.split():
            key = KEYS[keypad][name]
            session.note(f"player {keypad + 1}: press {name}, which bounces", 0)
            for closed in (durations.press, 1, 1):
                session.act(0, Press(key, closed))
                session.wait(closed + durations.bounce - 1)
        table.listen()
    table.start(Setup(), [_PACKED, _PACKED])
    session.act(0, Press(KEYS[0]["D"], 5000))
    table.one.press("3", "fire")


def _weapons(table: Table) -> None:
    """The same targets for every pattern, so that each cell of each shape is live once and its neighbours too."""
    for weapon in WEAPONS.values():
        table.start(_ADVANCED, [_PACKED, _PACKED])
        for shot in range(weapon.rounds + 1):
            for keypad in table.keypads if shot < weapon.rounds else table.keypads[:1]:
                pattern = weapon.patterns[(shot + keypad.number) % len(weapon.patterns)]
                starts = ("A4", "E1") if keypad.number else ("J5", "D14")
                keypad.launch(weapon, starts[pattern - 1] if weapon is TORPEDO else ("E4", "F4")[shot % 2], pattern)
        table.one.press("power")
        table.one.press("power")


def _edges(table: Table) -> None:
    table.start(_ADVANCED, [_PACKED, _PACKED])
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


def _wrecks(table: Table) -> None:
    table.start(_ADVANCED, [_PACKED, _PACKED])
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


def _planes(table: Table) -> None:
    for flier in (1, 2):
        fleet = random_fleet(GRID, table.random)
        deck = table.random.sample(sorted(fleet[0].cells), 2)
        table.start(_ADVANCED, [fleet, fleet], [deck, deck])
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


def _guns(table: Table) -> None:
    for first, second in (("E4", "F9"), ("E4", "E4")):
        table.start(_ADVANCED, [_PACKED, _PACKED])
        one, two = table.keypads
        one.fly(1, first)
        two.fly(1, "B2")
        one.fly(2, second)
        two.gun("B2")  # its own plane
        one.gun("D7")  # the enemy's, on deck
        for cell in (first, second, first):
            two.gun(cell)
            _try_gun_and_planes(table)
            table.on_turn.miss()
            _try_gun_and_planes(table)
        one.press("power")
        one.press("power")
    table.start(_ADVANCED, [_PACKED, _PACKED])
    for cell in ("D3", "D7"):  # planes lost on deck do not count
        table.one.fire(cell)
        table.two.fire(cell)
    _try_gun_and_planes(table)


def _try_gun_and_planes(table: Table) -> None:
    for keys in ("gun", "recon-1", "scan recon-2"):
        table.on_turn.press(*keys.split())
        table.on_turn.press("cancel")


def _clips(table: Table) -> None:
    for effect, length in (("launch", 150), ("explosion", 9000), ("beep", 1234)):
        table.session.act(0, InstallClip(table.profile.effects[effect], length))
    table.start(Setup(), [_PACKED, _PACKED])
    table.one.fire("D3")
    table.one.press("power")
