"""A supply's reading trails its load. This reads it until the reading can be believed."""

from collections.abc import Callable, Iterator
from itertools import groupby
from statistics import fmean, pstdev
from typing import NamedTuple

from rig.core.errors import BenchError
from rig.sensors.power.interface import Output, Supply, UnsettledError

Wait = Callable[[int], int]  # lets so many ms pass with the load held as it is, and gives the time
_Seen = list[tuple[int, Output]]

_LEAST_AMPS = 0.002  # No unit that answers draws less.
_POLL = 50  # ms
_SHORTEST_STAY = 150  # ms
_MARGIN = 1.3  # on the supply's lag
_SUSPECT = 2.5  # How many times longer a reading must stay if it only repeats, or should have moved and has not.
_PATIENCE = 12  # stays
_AVERAGE = 3200  # ms over which a reading is averaged, if it wavers or must be exact
_CLOSE, _CLOSE_AMPS = 0.01, 0.002
_STEPS = 0.01, 0.001  # A: those in which supplies read
_SIGMAS = 2.5


class Settled(NamedTuple):
    """The true current is within `doubt` amperes, as far as the supply's noise and its steps tell."""

    output: Output
    doubt: float


def readings(supply: Supply, wait: Wait, duration: int) -> Iterator[tuple[int, Output | BenchError]]:
    """Each with the ms since the first. One that may only be left from before the power came on is an error."""
    began = now = wait(0)
    while True:
        reading: Output | BenchError
        try:
            reading = supply.read()
        except UnsettledError as error:
            reading = error
        if isinstance(reading, Output) and reading.amps < _LEAST_AMPS:
            reading = BenchError(
                "the unit answers, but draws nothing from the supply; check its leads, and remove other power"
            )
        yield now - began, reading
        if now - began >= duration:
            return
        now = wait(_POLL)


def settled(supply: Supply, wait: Wait, lag: int, *, should_move: bool, exact: bool = False) -> Settled:
    """An old reading looks as steady as a new one. So only one that stays for longer than `lag` ms is believed."""
    stay = max(round(_MARGIN * lag), _SHORTEST_STAY)
    seen: _Seen = []
    trouble = None
    for now, reading in readings(supply, wait, _PATIENCE * stay + _AVERAGE):
        if isinstance(reading, BenchError):
            seen, trouble = [], reading
            if now > 2 * _SUSPECT * stay:
                break
            continue
        seen, trouble = [*seen, (now, reading)], None
        if span := (None if exact else _steady(seen, stay, should_move)) or _steady_on_average(seen, stay):
            return Settled(_mean(span), _doubt(span))
    raise trouble or BenchError(
        "the supply's reading does not settle; check its leads, and give its lag in the bench file or add a meter"
    )


def _steady(seen: _Seen, stay: int, should_move: bool) -> list[Output]:
    span = _last(seen, stay)
    if span and (len(_updates(span)) < 3 or (should_move and _close(seen[0][1].amps, span[-1].amps))):
        span = _last(seen, round(_SUSPECT * stay))
    amps = [reading.amps for reading in span]
    return span[len(span) // 2 :] if span and _close(min(amps), max(amps)) else []


def _steady_on_average(seen: _Seen, stay: int) -> list[Output]:
    """The two halves of a long span have the same mean."""
    span = _last([(time, reading) for time, reading in seen if time >= 2 * stay], max(_AVERAGE, 2 * stay))
    if len(span) < 6:
        return []
    earlier, later = span[: len(span) // 2], span[len(span) // 2 :]
    return span if _close(_mean(earlier).amps, _mean(later).amps, _doubt(later)) else []


def _last(seen: _Seen, duration: int) -> list[Output]:
    """The readings that span the last `duration` ms, or none if they do not reach back so far."""
    older = sum(time <= seen[-1][0] - duration for time, _ in seen)
    return [reading for _, reading in seen[older - 1 :]] if older else []


def _updates(span: list[Output]) -> list[float]:
    """A supply that is asked more often than it measures gives the same figure again."""
    return [amps for amps, _ in groupby(reading.amps for reading in span)]


def _doubt(span: list[Output]) -> float:
    updates = _updates(span)
    step = next((step for step in _STEPS if all(abs(a / step - round(a / step)) < 1e-6 for a in updates)), 0)
    return max(step / 2, _SIGMAS * pstdev(updates) / max(len(updates) - 1, 1) ** 0.5)


def _close(one: float, other: float, chance: float = 0) -> bool:
    return abs(one - other) <= _CLOSE_AMPS + _CLOSE * max(one, other) + chance


def _mean(span: list[Output]) -> Output:
    volts, amps, limited = (fmean(column) for column in zip(*span, strict=True))
    return Output(volts, amps, limited > 0.5)
