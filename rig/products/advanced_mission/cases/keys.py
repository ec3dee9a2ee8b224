"""Short games, planned so that each rule of the keys, the set-up and the power is tried, whatever the seed."""

from itertools import cycle, product

from rig.core.cells import Cell
from rig.core.events import InstallClip, Press, Release
from rig.judging.touches import BOUNCE
from rig.products.advanced_mission.cases.layout import ADVANCED, at, packed, start_packed
from rig.products.advanced_mission.face import KEYPAD, KEYS, LETTERS, NUMBERS, keys_for
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.player.clumsy import idle_keys
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.player.tactics import likely_cells
from rig.products.advanced_mission.setup import Setup
from rig.products.advanced_mission.speech import Phase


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
    """Each ship is first typed in each wrong way, and then against an edge and the ship before it."""
    grid = table.grid
    table.switch_on()
    table.choose(Setup())
    table.one.press("1")
    table.one.enter(Cell(1, 1), Cell(1, grid.ships[0]))
    for column in (1, 2, grid.ships[0]):  # across the carrier's bow, middle and stern
        table.one.enter(Cell(0, column), Cell(grid.ships[1] - 1, column))
    table.restart()
    table.choose(ADVANCED)
    for keypad, other in (table.keypads, table.keypads[::-1]):
        keypad.press("1")
        for number, length in enumerate(grid.ships):
            row, last = grid.rows - 1 - number, grid.columns - 1
            stern, bow = Cell(row, last), Cell(row, last - length + 1)
            wrong = [(Cell(0, 0), Cell(*end)) for end in ((1, length - 1), (length - 1,) * 2, (0, length), (0, 0))]
            wrong += [(Cell(length - 2, 0), Cell(0, 0)), (Cell(0, last), Cell(1, length - 2))]
            wrong += [(Cell(row + 1, last), Cell(row + 2 - length, last))] if number and row + 2 >= length else []
            keypad.enter(bow)
            keypad.press("cancel", "C", "cancel")
            if not number:
                other.press(*keys_for(bow), *keys_for(stern), "fire")
                keypad.press("cancel")
            for ends in wrong:
                if all(map(grid.on_board, ends)):
                    keypad.enter(*ends)
            keypad.enter(*(stern, bow)[:: 1 if number % 2 else -1])
        corner = grid.cells[-1]
        for cell in (grid.cells[0], Cell(corner.row - 1, corner.column), corner, corner, grid.cells[-2]):
            if table.phase is Phase.PLANE:
                keypad.enter(cell)
            if table.phase is Phase.PLANE:
                keypad.press("cancel")


def every_key(table: Table) -> None:
    """At each prompt, each key that has no meaning there; then the other keypad and a reminder; then the way on."""
    exact, dead = table.profile.script is not None, table.profile.pins.get("other_keypad") == "dead"
    grid, one = table.grid, table.one
    ships = [
        [*keys_for(grid.cell(a)), *keys_for(grid.cell(b)), "fire"] for a, b in (s.split("-") for s in packed(grid))
    ]
    target = keys_for(at(grid, "E4"))
    steps = [["1"], ["4"], ["1"], *ships, [*ships[0][:2], "fire"], [*ships[0][2:4], "fire"]]
    if exact:
        steps += [["recon-1"], [*target, "fire"], ["scan", "recon-1"], ["2"], ["scan"], ["scan", "submarine"]]
        steps += [[*target, "scan"], ["destroyer"], ["2"], [*target, "fire"], ["fire"], ["gun"], [*target, "fire"]]
    table.switch_on()
    for keys in [*steps, ["fire"]]:
        for asking in (True, False) if table.phase is Phase.SKILL and exact else (False,):
            if not asking:
                table.answer_skill(Setup(skill=1))
            for key in idle_keys(table.heard):
                one.press(key, *(() if exact else ("cancel",)))
            table.two.press(*(KEYPAD if exact or (dead and not table.heard.in_battle) else ()))
            table.wait(ms=min(table.profile.manual.reminders, default=0) + 5000)
            table.listen()
            one.press(*(() if exact else ("repeat", "cancel")))
        one.press(*keys)


def plain_missions(table: Table) -> None:
    for mission in MISSIONS[:-1]:
        start_packed(table, Setup(mission))
        for keys in (*([key] for key in idle_keys(table.heard)), ["scan", "submarine"], ["scan", "recon-1"]):
            table.one.press(*keys, "cancel")
        for cell in ("D3", "D3", "D4", "D5", "D6", "D7", "D7"):  # an old hit, before and after the ship sinks
            table.hand_to(table.one)
            if at(table.grid, cell) not in table.heard.called:
                table.one.fire(at(table.grid, cell))


def other_keypad(table: Table) -> None:
    start_packed(table, Setup())
    for cell in ("D3", "J14", "E3", "A1"):
        waiting = table.keypads[1 - table.on_turn.number]
        table.on_turn.press("repeat")
        waiting.press("repeat")
        waiting.fire(at(table.grid, cell))
        table.on_turn.press("cancel")
        table.on_turn.miss()
    for keypad in table.keypads if table.profile.pins.get("other_keypad") == "dead" else ():  # both at once
        table.hand_to(keypad).press("cancel")
        table.take_breath()
        table.session.act(0, Press(KEYS[keypad.number]["D"], None))
        table.wait(ms=table.profile.durations.press)
        table.keypads[1 - keypad.number].press("3", "fire")
        table.session.act(0, Release(KEYS[keypad.number]["D"]))
        table.wait(ms=2 * table.profile.durations.release)
        keypad.press("cancel")
    for name in ("D", "fire") if table.profile.script else ():  # the waiting player rests a finger on a key
        resting = KEYS[1 - table.on_turn.number][name]
        table.take_breath()
        table.session.act(0, Press(resting, None))
        table.wait(ms=table.profile.durations.press)
        table.on_turn.miss()
        table.session.act(0, Release(resting))


def entries(table: Table) -> None:
    """Each order of letters and numbers, up to one key too many; where that is open, only those that are too short."""
    strict = table.profile.script is not None

    def mistype(cells: int) -> None:
        for length in range(2 * cells + 2):
            for kinds in product("LN", repeat=length):
                short = min(map(kinds.count, "LN")) < cells
                if kinds != ("L", "N") * cells and (short or strict):
                    keys = ("A" if kind == "L" else "5" if n == 3 else "1" for n, kind in enumerate(kinds))
                    table.on_turn.press(*keys, "fire", *(() if strict else ("cancel",)))

    table.switch_on()
    table.choose(Setup())
    table.one.press("1")
    mistype(2)
    start_packed(table, Setup())
    mistype(1)
    for letter, number in zip(cycle(LETTERS), NUMBERS):
        table.on_turn.press(letter, number, "fire")
    for keys in (["1", "A"], ["A", "B", "2"], ["B", "1", "2"]):
        table.on_turn.press(*keys, "fire")
        table.on_turn.press("cancel")
    for typed in range(3):  # what was cancelled must neither be fired, nor be part of the next entry
        table.on_turn.press(*["C", "1"][: typed + 1], "cancel")
        table.on_turn.press(*[["1", "fire", "cancel"], ["fire", "cancel"], []][typed])
        table.on_turn.miss()


def idling(table: Table) -> None:
    manual, one = table.profile.manual, table.one
    nearly_off = manual.shut_off - (1000 if table.profile.script else 30_000)
    first = min(manual.reminders, default=nearly_off)
    table.switch_on()
    table.wait(ms=nearly_off // 2)
    one.press("repeat")
    table.start(Setup(), [packed(table.grid)] * 2)
    letter, number = keys_for(at(table.grid, "D3"))
    for key in (letter, "cancel", "repeat", letter):  # each starts the idle time afresh
        table.wait(ms=first * 3 // 4)
        one.press(key)
    table.wait(ms=nearly_off)
    if table.profile.script:
        table.two.press("A")  # does nothing, but is a sign of life
        table.wait(ms=nearly_off)
    (table.two if table.profile.script else one).press("repeat")
    one.press(*(() if table.profile.script else ("cancel", letter)), number, "fire")
    table.wait(ms=nearly_off)
    table.two.press("repeat")
    table.wait(ms=2 * manual.shut_off)
    one.press("repeat")
    one.press("power")
    shortest_game(table, Setup("bonus"))
    table.wait(ms=nearly_off)
    one.press("repeat")
    table.wait(ms=manual.shut_off + 60_000)
    one.press("power")
    table.wait(ms=manual.shut_off + 60_000)


def switching_off(table: Table) -> None:
    one = table.one
    table.switch_on()
    one.press("power")
    one.press(*KEYPAD[::4], "repeat")
    one.press("power")
    for setup in (Setup("advanced", 0, "auto"), Setup("salvo", 1, "auto"), Setup("advanced", 1, "auto"), Setup()):
        table.start(setup)
        one.fire(table.random.choice(likely_cells(table.grid, table.heard)))
        table.on_turn.press("B", "2")
        table.take_breath()
        table.on_turn.tap("fire")
        for _ in range(3 if table.profile.script else 1):  # off in mid-word, on in mid-beep, and off again
            table.wait(ms=100 if table.profile.script else 700)
            one.tap("power")
        table.take_breath()
        one.press("repeat")
        one.press("power")
    table.start(ADVANCED)
    one.press("carrier", "1", "B")
    table.restart()
    table.start(ADVANCED)
    one.press("2", "fire", "cancel")


def bouncing(table: Table) -> None:
    session, durations, exact = table.session, table.profile.durations, table.profile.script is not None
    hit = keys_for(at(table.grid, "D3"))
    start_packed(table, Setup())
    for keypad, names in ((0, (*hit, "fire")), (1, ("A", "1", "fire")), (0, ("power",))) if exact else ():
        for name in names:
            session.note(f"player {keypad + 1}: press {name}, which bounces", 0)
            for closed in (durations.press, 1, 1):
                session.act(0, Press(KEYS[keypad][name], closed))
                session.wait(closed + BOUNCE)
        table.listen()
    start_packed(table)
    for name in ("carrier", "1", *hit, "fire", "fire"):  # each is still down when its answer ends
        table.take_breath()
        session.act(0, Press(KEYS[0][name], 15_000))
        session.wait(15_000 + durations.release)
    if exact:
        table.take_breath()
        session.act(0, Press(KEYS[1][hit[0]], 5000))
        table.two.press(hit[1], "fire")


def interrupting(table: Table) -> None:
    """Keys in the midst of a prompt, and of a result."""
    start_packed(table, Setup())
    for keys in (["repeat"], ["cancel"], ["B"], ["fire"]):
        for first in ([*keys_for(table.random.choice(likely_cells(table.grid, table.heard))), "fire"], ["repeat"]):
            table.on_turn.press(*first[:-1])
            table.take_breath()
            table.on_turn.tap(first[-1])
            table.wait(ms=table.profile.durations.response + 100)
            for keypad in table.keypads:
                keypad.tap(*keys)
                table.wait(ms=table.profile.durations.release)
            table.listen()
    table.on_turn.press("1", "fire", "cancel")


def clips(table: Table) -> None:
    """The rules must not depend on how long an effect lasts."""
    for clip, length in zip(table.profile.clips, cycle((150, 9000, 1234))):
        table.session.act(0, InstallClip(clip, length))
    start_packed(table, Setup())
    table.one.fire(at(table.grid, "D3"))
    table.one.press("power")
