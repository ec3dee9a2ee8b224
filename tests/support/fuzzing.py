"""Mangled requests and replies for both ends of the test port."""

import re
from collections import Counter
from contextlib import closing, suppress
from random import Random

from rig.drivers.process import ProcessTransport
from rig.firmware.build import build, source_folders
from rig.testport.lines import ReplyReader, request
from rig.testport.replies import EventReader, ProtocolError, parse_greeting

SANITIZERS = ["-std=c11", "-Og", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
_NUMBERS = (0, 1, 2, 30, 32, 33, 127, 128, 144, 145, 255, 256, 4096, 60000, 2**31 - 1, 2**31, 2**32, 10**30, -1, -32)
_FAR = 100_000


def mangle(data: bytes, random: Random) -> bytes:
    start = random.randint(0, len(data))
    end = min(start + random.choice((0, 1, 1, 4, 300)), len(data))
    middle = random.choice(
        (b"", random.randbytes(random.randint(1, 3)), data[start:end] * 40, b"%d" % random.choice(_NUMBERS), b" ", b"|")
    )
    return data[:start] + middle + data[end:]


def draw(random: Random, now: int, wake: int, test_mode: bool) -> bytes:
    def number() -> int:
        return random.choice(_NUMBERS) if random.random() < 0.1 else random.randrange(1, 40)

    def action() -> str:
        data = random.randbytes(random.choice((1, 3, 20, 110))).hex().upper()
        look = random.randbytes(3).hex().upper() + random.choice(("s", f"b{number()}", f"p{number()}"))
        inputs = (f"P{number()},{number()}", "P144,30", f"d{number()}", f"U{number()}", f"T{number()}", f"R{data}", "F")
        drives = (f"A{look}", f"L{look},{data}", f"G{number() % 5}", f"Ssweep,{number()}", "Q", f"X{data}")
        return random.choice(inputs + drives if test_mode else inputs)

    if random.random() < 0.9:
        at = random.randint(now, min(wake, now + 500))
        if random.random() < 0.1:
            keys = [str(number()) for _ in range(random.randrange(10))]
            return " ".join([f"TYPE {at} {at + random.randrange(9000)} {number() + 30} {number()}", *keys]).encode()
        return " ".join(
            [f"DO {at} {at + random.randrange(500)}", *(action() for _ in range(random.randrange(4)))]
        ).encode()
    clock = random.choice(("virtual", "virtual", "held"))
    boot = f"BOOT {number()} {clock} {random.choice(('wire', 'tunnel', 'tunnel'))} {random.choice(('game', 'test'))}"
    clip = f"CLIP {random.choice(('sweep', 'launch', 'x' * (number() % 40)))} {number()}"
    return random.choice((boot, boot, clip, "MORE", "MORE", "CLOCK", f"HELLO {random.choice(_NUMBERS)}")).encode()


def runs_for_days(body: bytes) -> bool:
    times = re.match(rb"(?:DO|TYPE) ([0-9]{1,10}) ([0-9]{1,10})\b", body)
    return bool(times) and int(times[2]) - int(times[1]) > _FAR


def fuzz(product: str, rounds: int, seed: int = 0) -> Counter[str]:
    """How often each kind of reply came. A crash of either end raises."""
    random, reader, kinds = Random(seed), ReplyReader(), Counter[str]()
    now, wake, sequence, test_mode = 0, 1, 0, False
    with closing(ProcessTransport([build(source_folders(product), ["gcc"], SANITIZERS).program])) as unit:
        unit.open()
        for number in range(rounds):
            body = draw(random, now, wake, test_mode) if number else b"HELLO 4096"
            if number and random.random() < 0.4:
                body = mangle(body, random)
            line = request((sequence + 1) & 0xFF, body)[1:]
            if number and random.random() < 0.05:
                line = mangle(line, random)
            if runs_for_days(body):
                continue
            unit.send(b">" + line.translate(None, b">\n") + b"\n")
            while not (replies := reader.feed(unit.receive(30))):
                pass
            assert len(replies) == 1, line
            assert replies[0], line
            reply = replies[0][1]
            kinds[(reply if reply.startswith(b"ERR") else reply.split()[0]).decode()] += 1
            if reply not in (b"NAK", b"ERR sequence"):
                sequence = replies[0][0]
            if status := re.match(rb"(?:OK|MORE) ([0-9]+) ([0-9]+) (.*)", reply):
                now, wake = int(status[1]), max(int(status[2]), int(status[1]))
                test_mode = body.endswith(b"test") if body.startswith(b"BOOT") else test_mode
                with suppress(ProtocolError):
                    EventReader(144).read(mangle(status[3], random), now)
            with suppress(ProtocolError):
                parse_greeting(mangle(reply, random))
    return kinds
