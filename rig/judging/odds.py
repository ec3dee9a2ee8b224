"""The chance that a fair unit does as well, or as oddly, as this one did."""

from math import comb, exp, log

FALSE_ALARM = 1e-8  # the chance that a fair unit fails one statistical check


def chance_of_so_few_misses(misses: int, games: int, cells: int, ship_cells: int) -> float:
    """For a player who fires at random until the first hit of each game."""
    one_game = [
        comb(cells - 1 - count, ship_cells - 1) / comb(cells, ship_cells) for count in range(cells - ship_cells + 1)
    ]
    totals = [1.0] + [0.0] * misses
    for _ in range(games):
        totals = [sum(map(float.__mul__, one_game, totals[total::-1])) for total in range(misses + 1)]
    return sum(totals)


def chance_of_so_many(count: int, usual: float) -> float:
    """At most this, for independent events whose chances add up to `usual` (Chernoff's bound)."""
    if count <= usual:
        return 1
    return exp(count - usual + count * log(usual / count)) if usual else 0


def chance_of_so_few_kinds(kinds: int, possible: int, draws: int) -> float:
    """At most this, that even draws from `possible` values give only so many different ones."""
    return min(1, comb(possible, kinds) * (kinds / possible) ** draws) if kinds < possible else 1
