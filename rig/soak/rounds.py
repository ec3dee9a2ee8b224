"""A soak that runs on: round after round, each with a seed of its own, folded into one run of a fixed size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from rig.core.results import Result, Run

OUT_OF_TIME = "the time ran out before its turn"
MOST_RISK = 1e-6  # of a false alarm, in a whole run


def seeds(first: int) -> Iterator[int]:
    """Two nights with different seeds share no round."""
    yield first
    for number in count(1):
        yield Random(f"{first}/round {number}").getrandbits(31)


def still_to_play(run: Run) -> list[str]:
    """The cases of the next round. A failure is not played again, nor statistics once their risk is half spent."""
    if run.trouble or any(test.outcome in ("error", "cut off") for test in run.tests):
        return []
    spent = run.false_alarm > MOST_RISK / 2
    return [test.id for test in run.tests if test.outcome == "passed" and not (spent and test.false_alarm)]


def folded(so_far: Run | None, latest: Run) -> Run:
    if so_far is None:
        return latest
    return replace(
        so_far,
        tests=_joined(so_far.tests, latest.tests),
        trouble=latest.trouble,
        seconds=round(so_far.seconds + latest.seconds, 3),
    )


def _joined(earlier: Sequence[Result], later: Sequence[Result]) -> tuple[Result, ...]:
    played = {test.id: test for test in later if test.outcome not in ("skipped", "cut off")}
    return tuple(_sum(test, played[test.id]) if test.id in played else test for test in earlier)


def _sum(earlier: Result, later: Result) -> Result:
    return replace(
        later,
        checks=dict(Counter(earlier.checks) + Counter(later.checks)),
        games=earlier.games + later.games,
        shots=earlier.shots + later.shots,
        bench_time=earlier.bench_time + later.bench_time,
        seconds=round(earlier.seconds + later.seconds, 4),
        false_alarm=earlier.false_alarm + later.false_alarm,
    )
