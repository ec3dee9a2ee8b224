"""One light's history as steps of plain colour, and the rhythms that can be measured in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import NamedTuple

Colour = Sequence[float]

_COLOUR_SHARE = 0.06  # how far a sampled colour may wander and still be the same
_HUE_SHARE = 0.15
_TIMING_SHARE = 0.15
_LEAST_SLACK = 5  # ms, since firmware blinks on a tick
_SAMPLES_AVERAGED = 8  # then the colour is fixed, so that a slow fade cannot drag it along
_BLURRED_SAMPLES = 2
_RAMP_STEPS = 4


@dataclass(slots=True)
class Plateau:
    start: int
    colour: Colour
    samples: int = 1
    length: float = inf  # until the next step is known

    @property
    def level(self) -> float:
        return max(self.colour)


class Blink(NamedTuple):
    colour: Colour
    on: float
    off: float
    steps: int


class Pulse(NamedTuple):
    colour: Colour
    period: float
    end: float
    regular: bool


@dataclass(frozen=True, slots=True)
class Resolution:
    """How finely a source tells times and colours apart."""

    interval: float
    noise: float
    longest_period: int

    def slack(self, length: float) -> float:
        return max(1.2 * self.interval, _LEAST_SLACK) + _TIMING_SHARE * length

    def same_length(self, first: float, second: float) -> bool:
        return abs(first - second) <= self.slack(min(first, second)) < inf

    def same_colour(self, first: Colour, second: Colour) -> bool:
        limit = self.noise and self.noise + _COLOUR_SHARE * max(first)
        return (
            abs(first[0] - second[0]) <= limit
            and abs(first[1] - second[1]) <= limit
            and abs(first[2] - second[2]) <= limit
        )

    def same_hue(self, first: Colour, second: Colour) -> bool:
        dim, bright = sorted((first, second), key=max)
        scale = max(dim) / (max(bright) or 1)
        limit = self.noise + 1 + _HUE_SHARE * max(dim)
        return all(abs(low - high * scale) <= limit for low, high in zip(dim, bright, strict=True))

    def is_blend(self, colour: Colour, sources: Sequence[Colour]) -> bool:
        ceiling = [max(levels) for levels in zip(*sources, strict=True)]
        return self.same_colour(list(map(max, ceiling, colour)), ceiling)

    def is_dark(self, step: Plateau) -> bool:
        return step.level <= self.noise

    def is_one_frame(self, step: Plateau) -> bool:
        return step.samples == 1 and step.length < 2.5 * self.interval


def add_sample(steps: list[Plateau], time: int, colour: Colour, resolution: Resolution) -> None:
    last = steps[-1]
    if not resolution.same_colour(last.colour, colour):
        if time == last.start:
            last.colour = colour
        else:
            last.length = time - last.start
            steps.append(Plateau(time, colour))
    elif resolution.interval and last.samples < _SAMPLES_AVERAGED:
        last.samples += 1
        last.colour = [mean + (new - mean) / last.samples for mean, new in zip(last.colour, colour, strict=True)]
        if last.samples == 2:
            _sharpen_edge(steps, resolution)


def _sharpen_edge(steps: list[Plateau], resolution: Resolution) -> None:
    """Remove the frames before the last step that were exposed across a change, and so show a blend."""
    first = len(steps) - 1
    while first > 0 and steps[first - 1].samples == 1:
        first -= 1
    blends = steps[first:-1]
    if first == 0 or not 0 < len(blends) <= _BLURRED_SAMPLES:
        return
    before, after = steps[first - 1], steps[-1]
    if not all(resolution.is_blend(blend.colour, [before.colour, after.colour]) for blend in blends):
        return  # a flash of its own
    if resolution.same_colour(before.colour, after.colour):
        if min(blend.level for blend in blends) < 0.75 * before.level:
            steps[first:-1] = [Plateau(blends[0].start, (0, 0, 0), 2, after.start - blends[0].start)]
        else:
            before.length = inf
            del steps[first:]
        return
    after.start = (blends[0].start + after.start) // 2
    before.length = after.start - before.start
    del steps[first:-1]


def find_blink(steps: Sequence[Plateau], resolution: Resolution) -> Blink | None:
    """The blink whose first whole half, lit or dark, is the first step."""
    if len(steps) < 2 or resolution.is_dark(steps[0]) == resolution.is_dark(steps[1]):
        return None
    if steps[0].length + steps[1].length > resolution.longest_period:
        return None
    if resolution.is_one_frame(steps[0]) or resolution.is_one_frame(steps[1]):
        return None
    count = 2
    while count < len(steps) and _repeats(steps[count], steps[count % 2], resolution):
        count += 1
    # Unequal halves are a rhythm only once they have come twice.
    if count < 4 and not resolution.same_length(steps[0].length, steps[1].length):
        return None
    # The outer steps may be cut a little short.
    whole = steps[1 : count - 1] if count >= 4 else steps[:count]
    lit = [step for step in whole if not resolution.is_dark(step)]
    dark = [step for step in whole if resolution.is_dark(step)]
    on, off = (sum(step.length for step in half) / len(half) for half in (lit, dark))
    return Blink(lit[0].colour, on, off, count)


def _repeats(step: Plateau, model: Plateau, resolution: Resolution) -> bool:
    return resolution.same_length(step.length, model.length) and resolution.same_colour(step.colour, model.colour)


def find_pulse(steps: Sequence[Plateau], resolution: Resolution) -> Pulse | None:
    """The gradual rise and fall that starts with the first step. Its period is 0 if too little of it is there."""
    glide: list[Plateau] = []
    brightest = steps[0]
    for step in steps:
        if step.length > resolution.longest_period / 4 or not resolution.same_hue(step.colour, brightest.colour):
            break
        brightest = max(brightest, step, key=lambda step: step.level)
        glide.append(step)
    changes = [after.level - before.level for before, after in pairwise(glide)]
    smooth = next((index for index, change in enumerate(changes) if abs(change) > brightest.level / 2), len(changes))
    glide, rising = glide[: smooth + 1], [change > 0 for change in changes[:smooth]]
    if not any(len(set(rising[index : index + _RAMP_STEPS])) == 1 for index in range(smooth - _RAMP_STEPS + 1)):
        return None
    return _time_pulse(glide, resolution)


def _time_pulse(glide: Sequence[Plateau], resolution: Resolution) -> Pulse:
    levels = [step.level for step in glide]
    middle = (min(levels) + max(levels)) / 2
    crossings = [after.start for before, after in pairwise(glide) if (before.level < middle) != (after.level < middle)]
    halves = [after - before for before, after in pairwise(crossings)]
    span = sum(step.length for step in glide)
    period = 0.0
    if cycles := len(halves) // 2:
        period = sum(halves[: 2 * cycles]) / cycles
    elif halves and span >= 1.6 * halves[0]:
        period = 2 * halves[0]
    alike = halves[::2] if len(halves) > 2 else halves
    regular = cycles > 0 and span >= resolution.longest_period and resolution.same_length(min(alike), max(alike))
    return Pulse(glide[levels.index(max(levels))].colour, period, glide[0].start + span, regular)
