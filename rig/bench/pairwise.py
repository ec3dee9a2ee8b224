"""A short plan for benches in real time: few configurations, among which every two settings still meet."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from rig.core.configuration import Configuration

_TRIES = 20

Pair = tuple[tuple[str, str], ...]


def pairwise(configurations: Sequence[Configuration]) -> list[Configuration]:
    """Every pair of factor values that occurs at all occurs in one of these. The choice is always the same."""
    pairs = {each: _pairs(each) for each in configurations}
    plans = (_cover(pairs, Random(attempt)) for attempt in range(_TRIES))
    chosen = min(plans, key=len)
    return [each for each in configurations if each in chosen]


def duration_in_words(milliseconds: int) -> str:
    seconds = round(milliseconds / 1000)
    if seconds < 90:
        return f"{seconds} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _pairs(configuration: Configuration) -> frozenset[Pair]:
    factors = sorted(configuration.factors.items())
    return frozenset(combinations(factors, min(2, len(factors))))


def _cover(pairs: dict[Configuration, frozenset[Pair]], random: Random) -> list[Configuration]:
    """Greedily, with ties broken by chance."""
    candidates = random.sample(list(pairs), len(pairs))
    missing, chosen = set().union(*pairs.values()), []
    while missing:
        chosen.append(max(candidates, key=lambda each: len(missing & pairs[each])))
        missing -= pairs[chosen[-1]]
    return chosen
