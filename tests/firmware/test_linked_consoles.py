"""Whole games and the link. `rig matrix` judges the rules; this shows that two consoles stay in step."""

import random

import pytest

from tests.firmware.wire import DIAL, HIT, LATENCY, MISS, SHIP, WATER, Table, sound_cable

ARMED = "FFC000b500"


@pytest.fixture
def table(ports):
    table = Table(ports, seeds=[1, 2])
    table.wait(10)
    return table


def cut_cable(frame):
    return []


def bad_cable(seed):
    chance = random.Random(seed)

    def cable(frame):
        damaged = bytearray(frame)
        damaged[chance.randrange(len(frame))] ^= 1 << chance.randrange(8)
        return chance.choice(
            [
                [],
                [(LATENCY, bytes(damaged))],
                [(LATENCY, frame[: len(frame) // 2])],
                [(LATENCY, frame), (chance.randrange(2, 5000), frame)],
                [(chance.randrange(2, 600), frame)],
                [(LATENCY, frame)],
            ]
        )

    return cable


def start(table, mode="TWO PLAYERS", board="6 X 6", switches=()):
    """Gets to the first turn, and returns each player's fleet."""
    host = table.consoles[0]
    host.press(DIAL)
    for label in [mode, board, *switches, "START"]:
        host.choose(label)
    fleets = []
    for console in table.consoles[: 1 if mode == "SOLO" else 2]:
        console.choose("AUTO")
        fleets.append(console.cells(SHIP))
        console.choose("OK")
        console.choose("READY")
    return fleets


def is_over(console):
    return console.screen[0] in ("YOU WIN", "YOU LOSE")


def play_out(table, players):
    while not all(map(is_over, players)):
        assert table.now < 5_000_000
        for console in players:
            if console.screen[0] == "YOUR SHOTS" and (open_cells := console.cells(ARMED) or console.cells(WATER)):
                console.press(min(open_cells))
        table.wait(300)


def shots_at(console, table, heading):
    table.wait_until(lambda: heading in console.screen)
    return console.cells(HIT), console.cells(MISS)


@pytest.mark.parametrize("switches", [(), ("SALVO", "ONE-HIT SINK"), ("HIT - FIRE AGAIN", "ANNOUNCE")])
@pytest.mark.parametrize("cable", ["sound", "bad"])
def test_no_shot_is_lost_or_doubled(table, switches, cable):
    host, guest = table.consoles
    fleets = start(table, switches=switches)
    table.cable = bad_cable(len(switches)) if cable == "bad" else sound_cable
    play_out(table, table.consoles)

    assert {host.screen[0], guest.screen[0]} == {"YOU WIN", "YOU LOSE"}
    assert host.sounds == guest.sounds
    for shooter, target, fleet in [(host, guest, fleets[1]), (guest, host, fleets[0])]:
        hits, misses = shots_at(shooter, table, "THEIR FLEET")
        assert (hits, misses) == shots_at(target, table, "YOUR FLEET")
        assert hits <= fleet
        assert not misses & fleet
        assert (hits == fleet) == (shooter.screen[0] == "YOU WIN")


def test_new_game_then_back_to_title(table):
    host, guest = table.consoles
    start(table, switches=["ONE-HIT SINK"])
    play_out(table, table.consoles)
    host.choose("NEW GAME")
    for console in table.consoles:
        assert console.screen == ["PLACE YOUR FLEET", "ONE-HIT SINK: ON", "> AUTO", "MANUAL"]
        console.press(DIAL, DIAL, DIAL)
    play_out(table, table.consoles)
    host.choose("BACK TO TITLE")
    guest.press(DIAL)
    assert (guest.screen[1], host.screen) == ("> TWO PLAYERS", ["WAITING FOR HOST"])


def test_the_computer_finishes_a_game_while_the_other_console_sleeps(table):
    host, guest = table.consoles
    start(table, mode="SOLO", board="12 X 12", switches=["SALVO"])
    frames = len(table.frames)
    play_out(table, [host])
    assert guest.screen[0] == "OCEANBATTLE"
    assert len(table.frames) == frames


def test_an_idle_link_carries_only_heartbeats(table):
    start(table)
    table.frames.clear()
    table.wait(60_000)
    for console in table.consoles:
        assert 60 <= sum(sender is console for sender, _ in table.frames) <= 64


@pytest.mark.parametrize("seed", range(12))
def test_presses_that_cross_give_one_host(ports, seed):
    table = Table(ports, seeds=[seed, seed + 100])
    table.wait(10)
    table.cable = bad_cable(seed) if seed % 2 else sound_cable
    for console in table.consoles:
        console.act(f"P{DIAL},30")
    table.wait(2500)
    assert sorted(console.screen[0] for console in table.consoles) == ["SELECT MODE", "WAITING FOR HOST"]


def test_a_console_that_gets_no_answer_goes_on_alone(table):
    host, _ = table.consoles
    table.cable = cut_cable
    host.press(DIAL)
    table.wait(2900)
    assert host.screen[0] == "OCEANBATTLE"
    table.wait(100)
    assert host.screen == ["SELECT MODE", "> SOLO"]


def test_a_game_goes_on_where_it_stood_after_a_cut(table):
    host, guest = table.consoles
    start(table)
    table.cable = cut_cable
    host.press(0, 0)
    table.wait(10_000)
    assert host.screen == ["YOUR FLEET", "LINK LOST"]
    assert guest.screen == ["YOUR FLEET", "LINK LOST"]
    table.cable = sound_cable
    table.wait(100)
    assert (host.screen, guest.screen) == (["YOUR FLEET"], ["YOUR SHOTS"])
    assert guest.sounds == host.sounds


@pytest.mark.parametrize("restarted", [0, 1])
def test_a_restart_with_the_same_seed_sends_the_peer_to_the_title(table, restarted):
    start(table)
    table.consoles[restarted].boot(seed=restarted + 1)
    table.wait(20)
    assert [console.screen[0] for console in table.consoles] == ["OCEANBATTLE"] * 2
    start(table)
    assert table.consoles[0].screen == ["YOUR SHOTS"]


def test_old_frames_are_not_taken_for_a_restart(table):
    start(table)
    for sender, frame in list(table.frames):
        table.carry(sender, frame)
    table.wait(5000)
    assert [console.screen for console in table.consoles] == [["YOUR SHOTS"], ["YOUR FLEET"]]


def test_a_cable_that_fails_one_way_loses_no_news(table):
    host, guest = table.consoles
    start(table)
    table.cable = lambda frame: [] if table.frames[-1][0] is host else sound_cable(frame)
    host.press(*[0, 1] * 200)
    table.cable = sound_cable
    table.wait(6000)
    host.press(0, 0)
    table.wait_until(lambda: guest.screen == ["YOUR SHOTS"])
    assert guest.sounds == host.sounds


@pytest.mark.parametrize("seed", range(3))
def test_random_input_keeps_the_consoles_sound_and_in_step(table, seed):
    chance = random.Random(seed)
    cell = 0
    for _ in range(6000):
        console = chance.choice(table.consoles)
        [move] = chance.choices(["press", "again", "push", "turn", "wait", "cable"], [30, 25, 15, 4, 10, 0.2])
        if move in ("press", "again"):
            cell = 12 * chance.randrange(7) + chance.randrange(7) if move == "press" else cell
            console.press(*[cell] * (1 if move == "press" else 2))
        elif move == "push":
            console.press(DIAL)
        elif move == "turn":
            console.turn(chance.randint(-3, 2))
        elif move == "wait":
            table.wait(chance.randrange(3000))
        else:
            table.cable = chance.choice([sound_cable, sound_cable, bad_cable(seed), cut_cable])
        if chance.random() < (0.02 if "PLACE YOUR FLEET" in console.screen else 0.0003):
            console.boot(chance.getrandbits(32))
        if "> AUTO" in console.screen and chance.random() < 0.9:
            console.press(DIAL, DIAL, DIAL)
    table.cable = sound_cable
    table.wait(10_000)
    assert not any("LINK LOST" in console.screen for console in table.consoles)
    assert sum(len(console.sounds) for console in table.consoles) > 100
