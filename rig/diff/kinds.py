"""Sorts the partings of many sessions into kinds, and sets aside those that are only luck."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from rig.core.events import NEVER, Event, LinkCondition, Observation
from rig.diff.alignment import Alignment, Parting
from rig.diff.builds import Build, Inputs
from rig.diff.survey import Disagreement, SideBySide

_FEW_SEEDS, _MANY_SEEDS = 4, 40
_MOST_ASKED = 24  # sessions, to tell whether the random streams differ
_ENOUGH_SIGNS = 3
_OFTEN = 12  # sessions
_JUST_BEFORE, _PATIENCE = 50, 15_000  # ms


@dataclass
class DifferenceKind:
    """`inputs` are the fewest known to show it. It is `lucky` if it is where the builds first draw differently.

    One kind stands for all the times that differ only `on_a_bad_link`, where each hangs on when a frame was sent.
    """

    parting: Parting
    inputs: Inputs
    lucky: bool = False
    on_a_bad_link: bool = False
    sessions: int = 1
    keys: set[Hashable] = field(default_factory=set)


class Sorting(NamedTuple):
    """`in_step` is the share of all moments that could be compared. `only` has what each build alone often shows."""

    kinds: list[DifferenceKind]
    in_step: float
    only: tuple[list[Hashable], ...]


class Sorter:
    """Sessions on a sound link come first, and then the shortest, so a kind's first example is a plain one."""

    def __init__(
        self, survey: SideBySide, old: Build, new: Build, lights: int, out_of_time: Callable[[], bool]
    ) -> None:
        self._survey, self._old, self._new, self._lights, self._out_of_time = survey, old, new, lights, out_of_time
        sessions = sorted(survey.disagreements, key=lambda each: (_upsets(each.inputs), len(each.inputs.stimuli)))
        self._aligned = [(each, Alignment(each.old, each.new, lights, survey.marks)) for each in sessions]
        self._times_differ = any(each.durations for _, alignment in self._aligned for each in alignment.partings)
        self._luck = self._find_luck()
        self._kinds: list[DifferenceKind] = []

    def sort(self) -> Sorting:
        survey = self._survey
        in_step = total = survey.agreed
        for session, alignment in self._aligned:
            lost_at = next((each.time for each in alignment.partings if not self._enter(each, session)), NEVER)
            in_step += sum(time < lost_at for time in alignment.in_step_at)
            total += alignment.moments
        only = tuple(
            sorted((mark for mark, count in led.items() if count >= _OFTEN and mark not in other), key=str)
            for led, other in zip(survey.led, reversed(survey.marks), strict=True)
        )
        kinds = sorted(self._kinds, key=lambda kind: -kind.sessions)
        return Sorting([*filter(None, [self._luck]), *kinds], in_step / max(1, total), only)

    def _enter(self, parting: Parting, session: Disagreement) -> bool:
        """Whether it is a difference in its own right, and not luck or the effect of a difference in timing."""
        inputs = session.inputs.cut(parting.end)
        if kind := next((each for each in self._kinds if not each.keys.isdisjoint(parting.keys)), None):
            kind.sessions += 1
            if not self._luck:
                kind.keys |= parting.keys
                if len(inputs.stimuli) < len(kind.inputs.stimuli):
                    kind.parting, kind.inputs = parting, inputs
            return True
        if self._luck and (self._out_of_time() or self._first_luck(session, parting, _MANY_SEEDS) < NEVER):
            self._luck.sessions += 1
            return False
        if _is_behaviour(parting) and self._is_only_late(session, parting):
            return False
        if parting.durations and _upsets(inputs):
            self._enter_on_a_bad_link(parting, inputs)
            return False
        self._kinds.append(DifferenceKind(parting, inputs, keys=parting.keys))
        return True

    def _enter_on_a_bad_link(self, parting: Parting, inputs: Inputs) -> None:
        """The largest change is the example."""
        if (kind := next((each for each in self._kinds if each.on_a_bad_link), None)) is None:
            self._kinds.append(DifferenceKind(parting, inputs, on_a_bad_link=True))
            return
        kind.sessions += 1
        if _change(parting) > _change(kind.parting):
            kind.parting, kind.inputs = parting, inputs

    def _is_only_late(self, session: Disagreement, parting: Parting) -> bool:
        """Whether the other build would have done the same, had it been left alone. If so, the delay is entered."""
        alone = session.inputs.cut(parting.time - _JUST_BEFORE)._replace(until=parting.time + _PATIENCE)
        if self._times_differ and _upsets(alone):
            return True  # Other times also change which frames the link loses.
        if self._out_of_time():
            return self._times_differ
        again = Disagreement(alone, self._old.replay(alone), self._new.replay(alone))
        left = Alignment(again.old, again.new, self._lights, self._survey.marks)
        sooner = [each for each in left.partings if each.time <= parting.time + _JUST_BEFORE]
        if not left.lags_at(parting.time) or any(map(_is_behaviour, sooner)):
            return False
        self._times_differ = True
        for each in sooner:
            if each.durations and each.time == parting.time:
                self._enter(each, again)
        return True

    def _find_luck(self) -> DifferenceKind | None:
        """The random streams differ if the builds part, again and again, just where another seed would first show."""
        firsts = [(each, next(filter(_is_behaviour, alignment.partings), None)) for each, alignment in self._aligned]
        parted, signs = [(each, first) for each, first in firsts if first], []
        for session, first in parted[:: max(1, len(parted) // _MOST_ASKED)]:
            if self._first_luck(session, first, _FEW_SEEDS) == first.time:
                signs.append(DifferenceKind(first, session.inputs.cut(first.end), lucky=True))
            if len(signs) == _ENOUGH_SIGNS:
                return signs[-1]
        return None

    def _first_luck(self, session: Disagreement, parting: Parting, seeds: int) -> int:
        """When another seed first makes OLD show something else, if that is no later than the parting."""
        inputs = session.inputs.cut(parting.time)
        usual = [event for event in _seen(session.old) if event.time <= parting.time]
        for salt in range(1, seeds + 1):
            for pair in zip_longest(usual, _seen(self._old.replay(inputs.with_other_luck(salt)))):
                if pair[0] != pair[1]:
                    return min(each.time for each in pair if each)
        return NEVER


def _is_behaviour(parting: Parting) -> bool:
    return not parting.restyling and not parting.durations


def _upsets(inputs: Inputs) -> bool:
    return any(isinstance(each.action, LinkCondition) for each in inputs.stimuli)


def _change(parting: Parting) -> int:
    was, now = parting.durations or (0, 0)
    return abs(now - was)


def _seen(events: list[Event]) -> list[Observation]:
    return [event for event in events if isinstance(event, Observation)]
