"""Drops inputs from a kind's example for as long as the builds still part in that way (delta debugging)."""

from collections.abc import Callable

from rig.diff.alignment import Alignment, Marks
from rig.diff.builds import Build, Inputs
from rig.diff.kinds import DifferenceKind
from rig.diff.survey import AFTERWARDS


def shorten(
    kind: DifferenceKind, old: Build, new: Build, lights: int, marks: Marks, out_of_time: Callable[[], bool]
) -> None:
    keys = kind.parting.keys

    def still_shows(inputs: Inputs) -> bool:
        inputs = inputs._replace(until=inputs.until + AFTERWARDS)  # or what is only late would seem to be missing
        for parting in Alignment(old.replay(inputs), new.replay(inputs), lights, marks).partings:
            if parting.keys >= keys:
                kind.parting, kind.inputs = parting, inputs.cut(parting.end)
                return True
        return False

    size = len(kind.inputs.stimuli)
    while size:
        end = len(kind.inputs.stimuli)
        while end > 0:
            if out_of_time():
                return
            start = max(0, end - size)
            dropped = any(map(still_shows, _without(kind.inputs, start, end)))
            end = min(start if dropped or size > 4 else end - 1, len(kind.inputs.stimuli))
        size = size - 1 if size <= 4 else (size + 1) // 2


def _without(inputs: Inputs, start: int, end: int) -> list[Inputs]:
    """With the time that these inputs took cut out and, for a single one, also with that time left in."""
    before, after = inputs.stimuli[:start], inputs.stimuli[end:]
    saved = after[0].time - inputs.stimuli[start].time if after else 0
    sooner = tuple(each._replace(time=each.time - saved) for each in after)
    ways = [Inputs(inputs.seed, before + sooner, inputs.until - saved)]
    if saved and end - start == 1:
        ways.append(inputs._replace(stimuli=before + after))
    return ways if before or after else []
