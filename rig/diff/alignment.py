"""Walks two timelines side by side, and finds where they part.

One difference in behaviour makes all that follows differ, so only its first moment is told, and nothing after it
unless the builds fall back into step. A colour, text or clip that the other build never shows is only a new style, and
puts nothing out of step.
"""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from heapq import merge
from typing import NamedTuple

from rig.core.events import NEVER, Event, Stimulus
from rig.diff.moments import Facet, Moment, facets, moments

Marks = tuple[set[Hashable], set[Hashable]]  # all that OLD and NEW were seen to show

_RESPONSE = 50  # ms; a change so soon after an input is the answer to it
_BACK_IN_STEP = 12  # moments


class Parting(NamedTuple):
    """`durations` are how long each build took, for a difference in timing. After a `restyling` they stay in step."""

    time: int
    unit: int
    old: Moment
    new: Moment
    facets: tuple[Facet, ...]
    durations: tuple[int, int] | None = None
    restyling: bool = False
    paired: bool = True

    @property
    def keys(self) -> set[Hashable]:
        return {facet[:2] for facet in self.facets}

    @property
    def end(self) -> int:
        return max(self.old.time, self.new.time)


class Alignment:
    """`in_step_at` has the time of each moment that was compared in step, of `moments` in all."""

    def __init__(self, old: Sequence[Event], new: Sequence[Event], lights: int, marks: Marks) -> None:
        self._marks = marks
        stimuli = [event for event in old if isinstance(event, Stimulus)]
        self._inputs = [0, *(each.time for each in stimuli)]
        units = {each.unit for each in stimuli}
        walks = [self._walk(unit, moments(old, unit, lights), moments(new, unit, lights)) for unit in sorted(units)]
        pairs = list(merge(*walks, key=lambda each: each.time))
        self.moments = len(pairs)
        self.partings: list[Parting] = []
        self.in_step_at: list[int] = []
        self._lags = [(pair.time, pair.end) for pair in pairs if pair.paired and pair.end > pair.time]
        self._follow(pairs)

    def lags_at(self, time: int) -> bool:
        """Whether one build had just made a change that the other made later."""
        return any(first <= time <= last + _RESPONSE for first, last in self._lags)

    def _follow(self, pairs: list[Parting]) -> None:
        told: set[Hashable] = set()
        in_doubt = 0  # for so many more moments, anything new is taken to follow from the last parting
        adrift = False  # once a timer or a spoken line has differed, so may every later time
        for pair in pairs:
            styles = [facet for facet in pair.facets if self._is_style(facet)]
            behaviour = pair._replace(facets=tuple(facet for facet in pair.facets if facet not in styles))
            if in_doubt and not behaviour.keys <= told:
                return
            self.in_step_at.append(pair.time)
            restylings = [pair._replace(facets=(facet,), restyling=True) for facet in styles]
            for parting in [behaviour] if behaviour.facets else restylings:
                if not parting.keys <= told and not (adrift and parting.durations):
                    told |= parting.keys
                    self.partings.append(parting)
            adrift |= max(pair.durations or [0]) >= _RESPONSE or bool(styles and pair.old.sound.text)
            if pair.paired and self._input_came_between(pair):
                return
            in_doubt = _BACK_IN_STEP if behaviour.facets and not pair.durations else max(0, in_doubt - 1)

    def _input_came_between(self, pair: Parting) -> bool:
        """Then it met one build before the change and the other after it."""
        return self._input_before(pair.end) > pair.time - (_RESPONSE if pair.end - pair.time >= _RESPONSE else 0)

    def _is_style(self, facet: Facet) -> bool:
        (was, now), (old, new) = facet.marks, self._marks
        gone, come = not new.issuperset(was), not old.issuperset(now)
        return gone and come if facet.aspect == "lights" else gone or come

    def _input_before(self, time: int) -> int:
        return self._inputs[bisect_right(self._inputs, time) - 1]

    def _walk(self, unit: int, olds: list[Moment], news: list[Moment]) -> Iterator[Parting]:
        """Every moment, paired with its like in the other build or else with what that build shows meanwhile."""
        over = olds[0]._replace(time=NEVER)
        olds, news = [*olds, over], [*news, over]
        i = j = 1
        drift = 0
        while (old := olds[i]).time != NEVER or news[j].time != NEVER:
            new = news[j]
            time, lag = min(old.time, new.time), new.time - old.time
            found = tuple(facets(old, new, old.changed | new.changed))
            if lag in (0, drift):
                yield Parting(time, unit, old, new, found)
            elif self._is_only_late(old, new, found):
                cause = self._input_before(time)
                cause = cause if time + abs(lag) - cause < _RESPONSE else 0
                durations = old.time - max(cause, olds[i - 1].time), new.time - max(cause, news[j - 1].time)
                change = durations[1] - durations[0] or lag
                keys = (change, (change > 0, durations[0]))
                yield Parting(time, unit, old, new, tuple(Facet("timing", key) for key in keys), durations)
            elif lag > 0:
                yield Parting(time, unit, old, news[j - 1], tuple(facets(old, news[j - 1], old.changed)), paired=False)
                i += 1
                continue
            else:
                yield Parting(time, unit, olds[i - 1], new, tuple(facets(olds[i - 1], new, new.changed)), paired=False)
                j += 1
                continue
            i, j, drift = i + 1, j + 1, lag

    def _is_only_late(self, old: Moment, new: Moment, found: Sequence[Facet]) -> bool:
        """The same change, and not one that a later input brought about."""
        first, last = sorted((old.time, new.time))
        cause = self._input_before(last)
        return last != NEVER and all(map(self._is_style, found)) and not (first < cause > last - _RESPONSE)
