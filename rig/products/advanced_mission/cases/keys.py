"""Short games, planned so that each rule of the keys, the set-up and the power is tried, whatever the seed."""

from itertools import cycle, product

from rig.core.events import InstallClip, Press
from rig.products.advanced_mission.cases.orders import ADVANCED, PACKED
from rig.products.advanced_mission.face import KEYPAD, KEYS, LETTERS, NUMBERS
from rig.products.advanced_mission.model.dialogue import dead_keys
from rig.products.advanced_mission.setup import Setup
from rig.products.advanced_mission.table import Table
from rig.products.advanced_mission.tactics import likely_cells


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


def placing(table: Table) -> None:
    table.switch_on()
    table.choose(ADVANCED)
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


def every_key(table: Table) -> None:
    """In each state, each key that must do nothing; then Repeat and a reminder; and then the way on."""
    table.switch_on()
    ships = ("D 3 D 7 fire", "E 3 E 6 fire", "F 3 F 5 fire", "G 3 G 5 fire", "H 3 H 4 fire")
    steps = ["1", "1", "4", "1", *ships, "D 3 fire", "D 7 fire", "recon-1", "E 4 fire", "scan", "recon-1", "2", "scan"]
    steps += ["scan", "submarine", "E 4 scan", "destroyer", "2", "E 4 fire", "fire", "gun", "E 4 fire", "fire"]
    for keys in steps:
        table.one.press(*dead_keys(table.state, table.profile))
        table.two.press(*KEYPAD)
        table.wait(ms=min(table.profile.reminders, default=0) + table.profile.durations.response)
        table.listen()
        table.one.press(*keys.split())


def entries(table: Table) -> None:
    """Each order of letters and numbers, up to one key too many."""

    def mistype(cells: int) -> None:
        for length in range(2 * cells + 2):
            for kinds in product("LN", repeat=length):
                if kinds != ("L", "N") * cells:
                    keys = ("A" if kind == "L" else "5" if n == 3 else "1" for n, kind in enumerate(kinds))
                    table.on_turn.press(*keys, "fire")

    table.switch_on()
    table.choose(Setup())
    table.one.press("1")
    mistype(2)
    table.one.press("power")
    table.start(Setup(placing="auto"))
    mistype(1)
    for letter, number in zip(cycle(LETTERS), NUMBERS):
        table.on_turn.press(letter, number, "fire")


def idling(table: Table) -> None:
    profile, one = table.profile, table.one
    nearly_off = profile.durations.shut_off - 1000
    table.switch_on()
    table.wait(ms=nearly_off // 2)
    table.listen()
    table.start(Setup(), [PACKED, PACKED])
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


def switching_off(table: Table) -> None:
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


def bouncing(table: Table) -> None:
    session, durations = table.session, table.profile.durations
    table.start(Setup(), [PACKED, PACKED])
    for keypad, names in ((0, "D 3 fire"), (1, "J 14 fire"), (0, "power")):
        for name in names.split():
            key = KEYS[keypad][name]
            session.note(f"player {keypad + 1}: press {name}, which bounces", 0)
            for closed in (durations.press, 1, 1):
                session.act(0, Press(key, closed))
                session.wait(closed + durations.bounce - 1)
        table.listen()
    table.start(Setup(), [PACKED, PACKED])
    session.act(0, Press(KEYS[0]["D"], 5000))
    table.one.press("3", "fire")


def clips(table: Table) -> None:
    for effect, length in (("launch", 150), ("explosion", 9000), ("beep", 1234)):
        table.session.act(0, InstallClip(table.profile.effects[effect], length))
    table.start(Setup(), [PACKED, PACKED])
    table.one.fire("D3")
    table.one.press("power")
