"""The link between two units when the rig carries it, with the faults that a test asks for."""

from collections import Counter
from random import Random

from rig.core.events import LinkCondition

LATENCY = 2
_SOUND = LinkCondition()
_LONGEST_WRITE = 96  # bytes; the most that the test port delivers at once
_NOISES = (b"\xff", bytes(range(3)), bytes(range(256)))  # a line that rings, one that is nearly shorted, and static


class Cable:
    """`sent` counts the frames that each unit has written, whether or not anything was there to hear them."""

    def __init__(self, seed: int) -> None:
        self.condition = _SOUND
        self.sent = Counter[int]()
        self._random = Random(seed)

    def carry(self, frame: bytes, sender: int) -> list[tuple[int, bytes]]:
        """What arrives at the other end, each with its delay in ms."""
        condition, random = self.condition, self._random
        if condition is _SOUND or condition.sender not in (None, sender):
            return [(LATENCY, frame)]
        if not condition.connected or (condition.lose and random.random() < condition.lose):
            return []
        if condition.corrupt and random.random() < condition.corrupt:
            damaged = bytearray(frame)
            damaged[random.randrange(len(frame))] ^= 1 << random.randrange(8)
            frame = bytes(damaged)
        if condition.truncate and random.random() < condition.truncate:
            frame = frame[: random.randint(1, max(1, len(frame) * 3 // 4))]
        delay = LATENCY + condition.delay
        arrivals = [(delay, frame)]
        if condition.repeat and random.random() < condition.repeat:
            arrivals.append((delay + LATENCY, frame))
        if condition.noise and random.random() < condition.noise:
            arrivals[:0] = [(delay, burst) for burst in self._noise()]
        return arrivals

    def _noise(self) -> list[bytes]:
        random = self._random
        values = random.choice(_NOISES)
        return [bytes(random.choices(values, k=random.randint(1, _LONGEST_WRITE))) for _ in range(random.randint(1, 3))]
