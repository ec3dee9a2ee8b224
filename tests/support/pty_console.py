"""An emulated console behind a pseudo-terminal, which the rig takes for a real one on a serial port."""

import os
import select
import subprocess
import threading
import tty
from collections.abc import Callable
from contextlib import suppress
from math import log
from pathlib import Path
from random import Random

Filter = Callable[[bytes], bytes]


class PtyConsole:
    """The bytes to the unit pass through `inward`, and those from it through `outward`."""

    def __init__(self, program: Path, inward: Filter = bytes, outward: Filter = bytes) -> None:
        self.inward, self.outward = inward, outward
        self.master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.device = os.ttyname(self._slave)
        self._process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self._plugged = True
        self._relay = threading.Thread(target=self._carry, daemon=True)
        self._relay.start()

    def close(self) -> None:
        """As if it were unplugged."""
        if self._plugged:
            self._plugged = False
            self._relay.join()
            os.close(self.master)
            os.close(self._slave)
            self._process.communicate()

    def _carry(self) -> None:
        to_unit, from_unit = self._process.stdin.fileno(), self._process.stdout.fileno()
        with suppress(OSError):
            while self._plugged:
                for file in select.select([self.master, from_unit], [], [], 0.05)[0]:
                    data = os.read(file, 8192)
                    if file == self.master:
                        os.write(to_unit, self.inward(data))
                    else:
                        os.write(self.master, self.outward(data))


class Noise:
    """Each byte has this chance of being changed to another, dropped or doubled."""

    def __init__(self, share: float, seed: int) -> None:
        self.bytes = self.corrupted = 0
        self._share, self._random = share, Random(seed)
        self._next = self._gap()

    def __call__(self, data: bytes) -> bytes:
        result, start = b"", 0
        while self._next < len(data):
            byte = data[self._next]
            changed = bytes([byte ^ self._random.randrange(1, 256)])
            result += data[start : self._next] + self._random.choice((changed, changed, b"", bytes([byte, byte])))
            start = self._next + 1
            self._next = start + self._gap()
            self.corrupted += 1
        self._next -= len(data)
        self.bytes += len(data)
        return result + data[start:]

    def _gap(self) -> int:
        return int(log(1 - self._random.random()) / log(1 - self._share))
