"""The link between two units when the rig carries it, with the faults that a test asks for."""

from random import Random

from rig.core.events import LinkCondition

LATENCY = 2


class Cable:
    def __init__(self, seed: int) -> None:
        self.condition = LinkCondition()
        self._random = Random(seed)

    def carry(self, frame: bytes) -> list[tuple[int, bytes]]:
        """What arrives at the other end, each with its delay in ms."""
        condition, random = self.condition, self._random
        if not condition.connected or (condition.lose and random.random() < condition.lose):
            return []
        if condition.corrupt and random.random() < condition.corrupt:
            damaged = bytearray(frame)
            damaged[random.randrange(len(frame))] ^= 1 << random.randrange(8)
            frame = bytes(damaged)
        delay = LATENCY + condition.delay
        if condition.repeat and random.random() < condition.repeat:
            return [(delay, frame), (delay + LATENCY, frame)]
        return [(delay, frame)]
