"""Edited firmware, a fake unit and a few waits, for the tests of benches, drivers and the test port."""

import time
import zlib
from pathlib import Path

from tests.support.bugs import Bug, seed_bug

LATE_AIM = ("oceanbattle/ob_style.h", "OB_AIM_MS = 5000", "OB_AIM_MS = 6500")


def edited(folder, *edits):
    """A copy of the firmware. Each edit is a file, a text in it, and what replaces that."""
    return seed_bug(Bug("edit", "", "", [{"file": file, "old": old, "new": new} for file, old, new in edits]), folder)


def on_a_push(statement):
    return "oceanbattle/ob_console.c", "        ob_link_claim(&console->link);", statement


def reply(sequence, body):
    text = b"<%02X %s" % (sequence, body)
    return b"%s*%08X\n" % (text, zlib.crc32(text))


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def command_of(process):
    """Empty once it has ended."""
    try:
        return Path(f"/proc/{process}/cmdline").read_text().replace("\0", " ")
    except OSError:
        return ""


class Fake:
    """A unit that answers each request's body with `answer(body)`."""

    def __init__(self, answer):
        self.answer, self.waiting = answer, b""

    def open(self):
        pass

    def send(self, data):
        self.waiting += reply(int(data[1:3], 16), self.answer(data[4:-10]))

    def receive(self, timeout):
        data, self.waiting = self.waiting, b""
        return data

    def close(self):
        pass
