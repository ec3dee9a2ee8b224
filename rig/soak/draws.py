"""The times and orders at which firmware tends to go wrong."""

from collections.abc import Sequence
from math import exp, log
from random import Random
from typing import TypeVar

T = TypeVar("T")

SECOND, MINUTE, HOUR = 1000, 60_000, 3_600_000
NIGHT, DAY = 10 * HOUR, 24 * HOUR
TICKS = (1, 2, 4, 5, 8, 10, 16, 20, 25, 50, 100, 250, 500, 1000)  # ms that a firmware is likely to count in


def log_uniform(random: Random, least: int, most: int) -> int:
    """As likely to lie between 1 and 10 as between 1,000 and 10,000."""
    return round(exp(random.uniform(log(least), log(most))))


def wrap_times(least: int, most: int) -> list[int]:
    """The times at which a count of some likely tick overflows 8 or 16 bits, with or without a sign."""
    return sorted({time for tick in TICKS for bits in (7, 8, 15, 16) if least <= (time := tick << bits) <= most})


def around(time: int, reach: int = 1) -> list[int]:
    """Just before, at and just after."""
    return [each for each in (time - reach, time, time + reach) if each >= 0]


def every_pair(items: Sequence[T], random: Random) -> list[T]:
    """A shortest chain in which each item follows each, itself included (an Euler circuit, by Hierholzer's method)."""
    unused = [random.sample(range(len(items)), len(items)) for _ in items]
    path, chain = [random.randrange(len(items))], []
    while path:
        if unused[path[-1]]:
            path.append(unused[path[-1]].pop())
        else:
            chain.append(items[path.pop()])
    return chain
