"""What an emulated rolling shutter makes of light that is not steady."""

import numpy as np

from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.interface import Array


class Shutter:
    """`depth` is a place's way down the picture, from 0 to 1. Gains average 1."""

    def __init__(self, conditions: Conditions, rows: int, chance: np.random.Generator) -> None:
        self._conditions, self._rows, self._chance = conditions, rows, chance
        self._opened = chance.uniform(0, 1000)

    def advance(self) -> None:
        rate = self._conditions.rate
        self._opened += 1000 / rate if rate else self._chance.uniform(0, 1000)

    def room_gain(self, depth: Array) -> Array:
        conditions = self._conditions
        period = 500 / conditions.mains  # a lamp peaks twice in each cycle
        gain: Array = 1 + conditions.flicker * np.sin(2 * np.pi / period * self._moment(depth, period))
        return gain

    def scan_gain(self, row: Array, depth: Array) -> Array:
        """Each row of LEDs has its turn in each scan, and an exposure catches a whole or broken number of turns."""
        if not self._conditions.scan:
            return np.ones_like(depth)
        period = 1000 / self._conditions.scan
        start, scans = self._moment(depth, period) / period - row / self._rows, self._conditions.exposure / period

        def turns(until: Array) -> Array:
            whole = np.floor(until)
            count: Array = whole + np.minimum((until - whole) * self._rows, 1)
            return count

        gain: Array = (turns(start + scans) - turns(start)) / scans
        return gain

    def _moment(self, depth: Array, period: float) -> Array:
        moment: Array = self._opened % period + depth * self._conditions.readout
        return moment
