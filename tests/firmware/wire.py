"""A small host for the test port, apart from the rig's, so that a mistake in one cannot hide a mistake in the other."""

import heapq
import itertools
import subprocess
import zlib
from urllib.parse import unquote

DIAL = 144
DARK, WATER, MISS, HIT, SHIP = "000000s", "00003Cs", "001800s", "FF0000s", "FFFFFFs"
LATENCY = 2


def line(sequence, body):
    text = f">{sequence:02X} {body}".encode("latin-1")
    return text + b"*%08X\n" % zlib.crc32(text)


def parse(reply):
    text, check = reply.removesuffix(b"\n").split(b"*")
    assert text.startswith(b"<")
    assert int(check, 16) == zlib.crc32(text)
    return int(text[1:3], 16), text[4:].decode("ascii")


class Port:
    def __init__(self, program):
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.sequence = 0

    def exchange(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()
        reply = self.process.stdout.readline()
        assert reply, "the console died"
        return reply

    def ask(self, body):
        self.sequence = (self.sequence + 1) % 256
        sequence, reply = parse(self.exchange(line(self.sequence, body)))
        assert sequence == self.sequence
        return reply

    def status(self, body):
        word, now, wake, events = self.ask(body).split(" ", 3)
        while word == "MORE":
            word, now, wake, part = self.ask("MORE").split(" ", 3)
            events += part
        return int(now), int(wake), events.split("|")[1:]

    def close(self):
        self.process.communicate()
        assert self.process.returncode == 0


class Console:
    """What one unit shows, in the time of the table that it sits on."""

    def __init__(self, table, port, seed):
        self.table, self.port = table, port
        self.sounds = []
        port.ask("HELLO 4096")
        self.boot(seed)

    def boot(self, seed):
        self.epoch, self.lights, self.screen = self.table.now, [DARK] * 144, []
        self.request(f"BOOT {seed} virtual tunnel game")

    def request(self, body):
        _, wake, events = self.port.status(body)
        self.wake = self.epoch + wake
        for event in events:
            kind, rest = event[0], event[1:]
            if kind == "L":
                look, lights = rest.split()
                for light in bytes.fromhex(lights):
                    self.lights[light] = look
            elif kind == "T":
                self.screen = [unquote(text).strip() for text in rest.split(";")]
            elif kind == "S":
                self.sounds.append(rest.split()[0])
            elif kind == "X":
                self.table.carry(self, bytes.fromhex(rest))

    def act(self, *actions):
        now = self.table.now - self.epoch
        self.request(" ".join([f"DO {now} {now}", *actions]))

    def press(self, *keys):
        for key in keys:
            self.act(f"P{key},30")
            self.table.wait(40)

    def turn(self, detents):
        self.act(f"T{detents}")
        self.table.wait(8 * abs(detents))

    def choose(self, label):
        cursor = next(row for row, text in enumerate(self.screen) if text.startswith(">"))
        wanted = next(row for row, text in enumerate(self.screen) if text.lstrip("> (").startswith(label))
        self.turn(wanted - cursor)
        self.press(DIAL)

    def cells(self, look):
        return {cell for cell, seen in enumerate(self.lights) if seen == look}


def sound_cable(frame):
    return [(LATENCY, frame)]


class Table:
    """Consoles on one clock. `cable` turns a frame into the (delay, bytes) that arrive."""

    def __init__(self, ports, seeds):
        self.now, self.cable, self.frames = 0, sound_cable, []
        self.in_flight, self.order = [], itertools.count()
        self.consoles = [Console(self, port, seed) for port, seed in zip(ports, seeds, strict=True)]

    def carry(self, sender, frame):
        self.frames.append((sender, frame))
        for delay, data in self.cable(frame):
            heapq.heappush(self.in_flight, (self.now + delay, next(self.order), sender, data))

    def wait(self, duration):
        end = self.now + duration
        while (due := min([c.wake for c in self.consoles] + [frame[0] for frame in self.in_flight[:1]])) <= end:
            self.now = due
            if self.in_flight and self.in_flight[0][0] == due:
                _, _, sender, data = heapq.heappop(self.in_flight)
                for console in self.consoles:
                    if console is not sender:
                        console.act("R" + data.hex().upper())
            else:
                next(console for console in self.consoles if console.wake == due).act()
        self.now = end

    def wait_until(self, condition, limit=60_000):
        end = self.now + limit
        while not condition():
            assert self.now < end, [console.screen for console in self.consoles]
            self.wait(100)
