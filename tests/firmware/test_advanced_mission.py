"""The talking console's firmware on its own, through the test port. Whether it keeps the rules is the oracle's job."""

import random
import re
import statistics
import subprocess

import pytest
import yaml

from tests.firmware.toolchain import FIRMWARE, ROOT, SANITIZERS, WARNINGS, gcc, sources
from tests.firmware.wire import Port
from tests.support.bugs import bugs

PROFILE = yaml.safe_load((ROOT / "fixtures/profiles/advanced-mission.yaml").read_text(encoding="utf-8"))

ROWS, COLUMNS = list("ABCDEFGHIJ"), [str(number) for number in range(1, 15)]
TOP_ROW = ["carrier", "battleship", "destroyer", "submarine", "recon-1", "recon-2", "gun"]
KEYS = [*TOP_ROW, *COLUMNS, "cancel", "scan", *ROWS, "fire", "repeat"]
POWER, NEVER = 70, 2**31 - 1
CLASSIC, BONUS, ADVANCED = 1, 3, 4
COMPUTER_ORDERS = "AWAITING ORDERS FROM PLAYER 2"
DEFEAT = PROFILE["lines"]["defeat"]

TOP_LEFT_FLEET = "1 A 1 A 5 fire B 1 B 4 fire C 1 C 3 fire D 1 D 3 fire E 1 E 2 fire"
BOTTOM_RIGHT_FLEET = "1 J 14 F 14 fire J 13 G 13 fire J 12 H 12 fire J 11 H 11 fire J 10 I 10 fire"


class Console:
    """A sound is a line's text, or an effect's clip."""

    def __init__(self, port):
        self.port = port
        port.ask("HELLO 4096")

    def status(self, body):
        self.now, self.wake, events = self.port.status(body)
        return events

    def boot(self, seed):
        self.status(f"BOOT {seed} virtual wire game")

    def listen(self, ms, action=""):
        """Wait for an announcement to start, and hear it to its end."""
        events = self.status(f"DO {self.now} {self.now + ms} {action}".strip())
        while events and events[-1] != "Q":
            events += self.status(f"DO {self.now} {NEVER}")
        sounds = (event[1:].split(" ", 2) for event in events if event[0] == "S")
        return [text[0] if text else clip for clip, _volume, *text in sounds]

    def press(self, key):
        return self.listen(60, f"P{key},30")

    def type(self, names, player=1):
        return [sound for name in names.split() for sound in self.press(KEYS.index(name) + 35 * (player - 1))]

    def start(self, seed, menus):
        self.boot(seed)
        return self.press(POWER) + self.type(menus)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("advanced-mission") / "console"
    files = sources("advanced-mission", "common", "testport", "boards/host")
    gcc("-Og", *WARNINGS, *SANITIZERS, "-fsanitize=bounds-strict", '-DRIG_BUILD_ID="test"', *files, "-o", path)
    return path


@pytest.fixture
def console(program):
    port = Port(program)
    yield Console(port)
    port.close()


def test_it_needs_nothing_but_the_hardware_interface(tmp_path):
    freestanding = ["-ffreestanding", "-fno-stack-protector", "-nostdlib"]
    gcc("-O2", *WARNINGS, *freestanding, "-r", *sources("advanced-mission", "common"), "-o", tmp_path / "all.o")
    needed = subprocess.check_output(["nm", "-uj", tmp_path / "all.o"], text=True).split()
    assert "hal_now" in needed
    # C lets even a freestanding compiler call these two for a struct, so every board has them.
    assert {name for name in needed if not name.startswith(("hal_", "_GLOBAL"))} <= {"memset", "memcpy"}


def random_keys(chance):
    """Mostly whole orders, so that games get somewhere, and now and then any key at all."""
    cell = f"{chance.choice(ROWS)} {chance.choice(COLUMNS)}"
    edge = f"{chance.choice('AJ')} {chance.choice(['1', '14', *COLUMNS])}"
    pattern, plane = chance.choice("12"), chance.choice(["recon-1", "recon-2"])
    return chance.choice(
        [
            *[f"{cell} fire"] * 6,
            f"{chance.choice(['carrier', 'destroyer'])} {pattern} {cell} fire fire",
            f"battleship {cell} fire fire",
            f"submarine {pattern} {edge} fire fire",
            f"scan submarine {cell} scan",
            f"{plane} {chance.choice([cell, 'B 2'])} fire",
            f"scan {plane} {pattern} scan",
            f"gun {chance.choice([cell, 'B 2'])} fire fire",
            " ".join(chance.choices(KEYS, k=chance.randint(1, 8))),
            "cancel cancel",
            "repeat",
        ]
    )


def random_game(console, seed):
    chance = random.Random(seed)
    players, mission = chance.choice(["2", "2", "2", "1 1", "1 2", "1 3"]), chance.choice([1, 2, 3, 4, 4, 4])
    heard = console.start(seed, f"{players} {mission}")
    for player in (1, 2):
        planes = " A 6 fire A 1 fire A 1 fire A 2 fire" * (mission == ADVANCED)
        heard += console.type(chance.choice(["2", TOP_LEFT_FLEET + planes]), player)
    for _ in range(250):
        heard += console.type(random_keys(chance), chance.choice([1, 2]) if players == "2" else 1)
        if chance.random() < 0.02:
            heard += console.listen(70_000)
    return heard + console.press(POWER)


def test_random_play_says_the_profiles_lines_and_no_others(console):
    cell = f"({'|'.join(PROFILE['rows'])}) ({'|'.join(COLUMNS)})"
    blanks = dict.fromkeys(["cell", "first", "last"], cell) | dict.fromkeys(
        ["players", "player", "plane", "pattern"], "[12]"
    )
    blanks |= {"skill": "[123]"}
    blanks |= {name: f"({'|'.join(PROFILE[name + 's'].values())})" for name in ("ship", "mission")}
    patterns = {name: line.format(**blanks) for name, line in (PROFILE["lines"] | PROFILE["effects"]).items()}

    heard = {sound for seed in range(24) for sound in random_game(console, seed)}
    names = {sound: {name for name, line in patterns.items() if re.fullmatch(line, sound)} for sound in heard}

    assert [sound for sound in heard if not names[sound]] == []
    assert set(patterns).difference(*names.values()) <= {"victory"}


def test_the_seed_alone_decides_a_game(console):
    first, other, again = (console.start(seed, "1 2 4 2 A 1 fire A 2 fire") for seed in (7, 8, 7))
    assert first == again != other


def test_sinking_the_fifth_ship_wins(console):
    console.start(0, f"2 {BONUS} 2")
    console.type(TOP_LEFT_FLEET, player=2)
    for row, length in zip("ABCDE", (5, 4, 3, 3, 2), strict=True):
        heard = console.type(" ".join(f"{row} {column} fire" for column in COLUMNS[:length]))
    lines = ["RADAR CONFIRMS HIT AT ECHO 2", "TARGET NEUTRALIZED - PATROL BOAT SUNK", PROFILE["lines"]["victory"]]
    assert heard[-5:] == ["launch", "explosion", *lines]
    assert console.type("cancel J 1 fire repeat") == lines


def test_an_idle_console_wakes_only_to_remind_and_to_switch_off(console):
    console.start(0, "")
    heard = []
    while console.wake != NEVER:
        heard.append((console.wake, console.listen(NEVER - console.now)))
    prompt = [PROFILE["lines"]["ask_players"]]
    assert heard == [(60_000, prompt), (120_000, prompt), (180_000, prompt), (600_000, ["beep"] * 3)]


def computer_orders(console, seed, skill, mission, fleet="2"):
    """What was heard of each order, in a game against a person who only ever fires at one corner."""
    heard = console.start(seed, f"1 {skill} {mission} {fleet}")
    while heard[-1] != DEFEAT:
        heard += console.type("A 1 fire")
    orders = "|".join(heard).split(COMPUTER_ORDERS)[1:]
    return [order.partition("|AWAITING")[0] for order in orders]


@pytest.mark.parametrize("mission", [CLASSIC, ADVANCED])
def test_each_skill_needs_clearly_fewer_orders(console, mission):
    easy, medium, hard = (
        statistics.mean(len(computer_orders(console, seed, skill, mission)) for seed in range(20))
        for skill in (1, 2, 3)
    )
    assert hard < 0.9 * medium
    assert medium < 0.9 * easy


@pytest.mark.parametrize("skill", [1, 2, 3])
def test_the_computer_aims_alike_until_a_result_differs(console, skill):
    for seed in range(3):
        games = [
            computer_orders(console, seed, skill, CLASSIC, fleet) for fleet in (TOP_LEFT_FLEET, BOTTOM_RIGHT_FLEET)
        ]
        differing = next(pair for pair in zip(*games, strict=False) if pair[0] != pair[1])
        one, other = (re.search(r" AT (\w+ \d+)", order)[1] for order in differing)
        assert one == other


def test_each_seeded_bug_still_applies():
    listed = bugs("advanced-mission")
    assert len({bug.requirement for bug in listed}) == 26
    for bug in listed:
        for edit in bug.edits:
            assert (FIRMWARE / edit["file"]).read_text(encoding="utf-8").count(edit["old"]) == 1, bug.id
