"""The unit's side of docs/test-port.md."""

import random
import re
import struct
import zlib

import pytest

from tests.firmware.wire import DIAL, line, parse

NEVER = 2**31 - 1
NAK = (0, "NAK")


@pytest.fixture
def port(ports):
    ports[0].ask("HELLO 4096")
    return ports[0]


@pytest.fixture
def in_test_mode(port):
    assert port.status("BOOT 0 virtual tunnel test") == (0, NEVER, [])
    return port


def test_hello_describes_the_unit(ports):
    features = "virtual,real,seed,clips,tunnel,test,switches,timed,typing,store,call"
    assert ports[0].ask("HELLO 128") == f"OK 1 oceanbattle test 145 144 {features}"


def test_nothing_is_done_before_hello(ports):
    assert ports[0].ask("BOOT 0 virtual wire game") == "ERR session"


def test_a_repeated_request_is_answered_again_but_not_done_again(port):
    port.status("BOOT 0 virtual wire game")
    request = line(port.sequence + 1, "DO 0 50 T1")
    reply = port.exchange(request)
    assert b"VOLUME 6" in reply
    assert parse(port.exchange(line(port.sequence + 5, "MORE")))[1] == "ERR sequence"
    assert parse(port.exchange(request.replace(b"T1", b"T2"))) == NAK
    assert port.exchange(request) == reply
    port.sequence += 1
    assert port.status("DO 6 1000") == (1000, 1080, [])


def test_sequence_numbers_wrap(in_test_mode):
    assert {in_test_mode.ask("MORE") for _ in range(300)} == {f"OK 0 {NEVER} "}


@pytest.mark.parametrize("noise", [b"\x00\xff\xfe", b"boot ok\r\n", b">07 DO 0"])
def test_noise_before_a_line_and_a_cr_after_it_are_ignored(port, noise):
    assert parse(port.exchange(noise + line(2, "HALT").replace(b"\n", b"\r\n"))) == (2, "OK")


def test_the_longest_request_is_256_bytes(in_test_mode):
    longest = line(3, "DO 0 0" + " F" * 118)
    assert len(longest) == 256
    assert parse(in_test_mode.exchange(line(3, "DO 0 00" + " F" * 118))) == NAK
    assert parse(in_test_mode.exchange(longest))[1].startswith("OK ")


def test_more_carries_the_same_events_in_short_replies(port):
    def panel():
        port.status("BOOT 0 virtual tunnel game")
        return port.status("DO 0 0 F")

    whole = panel()
    port.ask("HELLO 128")
    assert panel() == whole
    reply = port.exchange(line(port.sequence + 1, "DO 0 0 F"))
    assert (len(reply), parse(reply)[1][:4]) == (128, "MORE")


def test_a_full_queue_says_that_events_were_lost(in_test_mode):
    in_test_mode.ask("HELLO 128")
    for _ in range(100):
        in_test_mode.ask("DO 0 0 F")
    assert in_test_mode.status("MORE")[2][-1] == "!"
    assert in_test_mode.status("DO 0 0 G1")[2] == ["@0", "G1"]


@pytest.mark.parametrize(
    "request_body",
    [
        "JUMP",
        "HELLO 127",
        "CLIP launch 0",
        "BOOT 4294967296 virtual wire game",
        "BOOT 0 virtual wire",
        "DO 5 4",
        "DO 0 0 G1 P145,30",
        "DO 0 0 G1 P1,60001",
        "DO 0 0 G1 T33",
        "DO 0 0 G1 R0",
        "DO 0 0 G1 Rab",
        "DO 0 0 G1 LFF0000s,90",
        "DO 0 0 G1 Snothing,5",
        "DO 0 0 G1" + " P1,30" * 9,
    ],
)
def test_no_part_of_a_malformed_request_is_done(in_test_mode, request_body):
    assert in_test_mode.ask(request_body) == "ERR syntax"
    assert in_test_mode.status("DO 0 0") == (0, NEVER, [])


def test_a_request_in_the_wrong_state_is_refused(port):
    assert port.ask("DO 0 0") == "ERR state"
    port.status("BOOT 0 virtual wire game")
    assert port.ask("DO 0 0 AFFFFFFs") == "ERR state"
    assert port.ask("HALT") == "OK"
    assert port.ask("DO 0 0") == "ERR state"


def test_the_host_may_not_skip_a_wake(in_test_mode):
    assert in_test_mode.status("DO 0 0 P1,30") == (0, 30, [])
    assert in_test_mode.ask("DO 31 31") == "ERR syntax"


def test_a_clip_outlasts_boot_but_not_hello(port):
    def length():
        port.status("BOOT 0 virtual wire test")
        assert port.status(f"DO 0 {NEVER} Slaunch,3")[2] == ["@0", "Slaunch 3"]
        now, _, events = port.status(f"DO 0 {NEVER}")
        assert events == [f"@{now}", "Q"]
        return now

    port.ask("CLIP launch 10000")
    assert length() == 10_000
    port.ask("HELLO 4096")
    assert length() == 2000


def test_test_mode_drives_the_outputs(in_test_mode):
    assert in_test_mode.status("DO 0 0 LFF0000b240,008F G2 XABCD")[2] == ["@0", "G2", "XABCD", "LFF0000b240 008F"]
    assert in_test_mode.status("DO 0 0 A000000s R0102")[2] == ["@0", "R0102", "L000000s 008F"]


def test_test_mode_reports_the_switches_but_not_injected_keys(in_test_mode):
    assert in_test_mode.status("DO 0 100 P3,10 p7,20")[2] == ["@0", "D7"]
    assert in_test_mode.status("DO 0 100")[2] == ["@20", "U7"]
    assert in_test_mode.status("DO 20 100 t-1")[2] == ["@26", "W-1"]
    assert in_test_mode.status("DO 26 100 T1") == (100, NEVER, [])


def test_a_bouncing_key_counts_once(port):
    port.status("BOOT 0 virtual wire game")
    events = [event for time in range(6) for event in port.status(f"DO {time} {time} {'DU'[time % 2]}{DIAL}")[2]]
    assert events == ["@0", "TSELECT MODE;%3E SOLO"]


def test_the_real_clock_runs_between_requests(port):
    port.status("BOOT 0 real wire game")
    events = port.status("DO 0 0 T2")[2]
    for _ in range(100_000):
        events += port.status("DO 0 0")[2]
        if events and events[-1].endswith("VOLUME 7"):
            break
    assert [event[-1] for event in events if event[0] == "T"] == ["6", "7"]


ACTIONS = [
    *["P13,30", "D144", "U144", "T-3", "R00FF00", "F", "p2,9", "d0", "u0", "t32"],
    *["AFF00FFp1000", "L0000FFs,008F", "G3", "Ssweep,9", "Q", "XFF"],
]


def mangled(chance, text):
    start = chance.randrange(len(text))
    junk = chance.choice(["", " ", ",", "-", "9" * 11, "F" * 60, "\0", "\xff", "%", "*", text[start:]])
    return text[:start] + junk + text[start + chance.randrange(3) :]


def test_mangled_requests_each_get_one_sound_reply(port):
    chance, now, answers = random.Random(1), 0, set()
    for _ in range(12_000):
        boot = f"BOOT 7 virtual tunnel {chance.choice(['game', 'test'])}"
        act = " ".join(chance.sample(ACTIONS, chance.randint(1, 3)))
        [(head, tail)] = chance.choices(
            [(f"DO {now} {now + 20} ", act), ("", boot), ("", f"CLIP c{now % 40} 9"), ("", "HELLO 200"), ("", "MORE")],
            [60, 2, 3, 0.1, 10],
        )
        request = line((port.sequence + 1) % 256, head + (mangled(chance, tail) if chance.random() < 0.6 else tail))
        if chance.random() < 0.1:
            request = b">" + mangled(chance, request[1:-1].decode("latin-1")).encode("latin-1") + b"\n"
        sequence, reply = parse(port.exchange(request))
        if reply != "NAK":
            port.sequence = sequence
        if status := re.match(r"(?:OK|MORE) (\d+) (\d+) ", reply):
            now = int(status[1])
            assert int(status[2]) > now
        answers.add(reply if reply.startswith("ERR") else reply.split()[0])
    assert answers == {"OK", "MORE", "NAK", "ERR syntax", "ERR state"}


def link_frame(role, clock, sequence, news):
    body = struct.pack("<BIHH", role, clock, sequence, 0) + news
    pieces = (body + struct.pack("<I", zlib.crc32(body))).split(b"\0")
    return (b"\0" + b"".join(bytes([len(piece) + 1]) + piece for piece in pieces) + b"\0").hex().upper()


def test_nonsense_from_a_peer_does_no_harm(port):
    asking, host, game = 1, 3, 0
    chance, screens = random.Random(2), ""
    port.status("BOOT 0 virtual tunnel game")
    now, _, _ = port.status(f"DO 0 0 R{link_frame(asking, 1, 0, b'')}")
    for sequence in range(5000):
        [kind] = chance.choices(range(7), [0.1, 10, 1, 5, 5, 10, 1])
        news = bytes([kind if sequence else game, *(chance.randrange(chance.choice([16, 256])) for _ in range(2))])
        key = chance.choice([DIAL, chance.randrange(4)])
        frame = link_frame(host, sequence + 2, sequence, news)
        now, _, events = port.status(f"DO {now} {now} R{chance.randbytes(9).hex().upper()} R{frame} U{DIAL}")
        now, _, more = port.status(f"DO {now} {now + 10}")
        now, _, last = port.status(f"DO {now} {now} D{key}")
        screens += "".join(event for event in events + more + last if event[0] == "T")
    assert "YOUR SHOTS" in screens
