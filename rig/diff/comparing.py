"""The whole of `rig diff`, from two builds to the results of a run."""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic

from rig.core.errors import BenchError
from rig.core.results import Result
from rig.diff.builds import Build
from rig.diff.kinds import Sorter, Sorting
from rig.diff.shortening import shorten
from rig.diff.survey import SideBySide
from rig.diff.telling import SAME, SAME_LUCK, tell
from rig.harness.product import Case, Product
from rig.report.terminal import some

SPECIFICATION = (*SAME.values(), SAME_LUCK)
MOST_KINDS = 20
_SURVEYING, _SORTING, _SHORTENING = 0.6, 0.78, 0.88  # shares of the time by which each must end
_ENOUGH_TO_SHORTEN = 4  # seconds for one kind


def compare_builds(
    product: Product, cases: Sequence[Case], old: Build, new: Build, out: Path, seconds: float
) -> list[Result]:
    """A failed result for each kind of difference, and a last one for all that was compared."""
    began, lights = monotonic(), product.face.lights

    def until(time: float) -> Callable[[], bool]:
        return lambda: monotonic() >= time

    survey = SideBySide(product, old, new)
    survey.run(cases, until(began + _SURVEYING * seconds))
    if not survey.sessions:
        raise BenchError("the time ran out before anything was compared")
    sorting = Sorter(survey, old, new, lights, until(began + _SORTING * seconds)).sort()
    kinds, results = sorting.kinds[:MOST_KINDS], []
    for number, kind in enumerate(kinds):
        share = (began + _SHORTENING * seconds - monotonic()) / (len(kinds) - number)
        shorten(kind, old, new, lights, survey.marks, until(monotonic() + min(share, _ENOUGH_TO_SHORTEN)))
        results.append(tell(kind, f"difference-{number + 1}", product, new, out))
    title = f"{survey.inputs:,} inputs in {survey.sessions:,} sessions"
    checks = dict.fromkeys((each.id for each in SPECIFICATION), survey.sessions) if sorting.in_step > 0.5 else {}
    notes = tuple(_notes(survey, sorting))
    return [*results, Result("compared", title, "passed", checks=checks, shots=survey.shots, notes=notes)]


def _notes(survey: SideBySide, sorting: Sorting) -> list[str]:
    notes = []
    if survey.left_out:
        notes.append(f"the time ran out with {survey.left_out:,} tests unplayed; --seconds gives more")
    if more := sorting.kinds[MOST_KINDS:]:
        notes.append(f"{len(more):,} rarer kinds of difference are not shown")
    if lucky := any(kind.lucky for kind in sorting.kinds):
        notes.append("the builds' random streams differ, so each session was compared only up to its first draw")
    if sorting.in_step < 0.99:
        notes.append(f"the builds were in step, and so compared, for {sorting.in_step:.0%} of all that they showed")
        for name, marks in zip(("OLD", "NEW"), sorting.only, strict=True):
            if marks and (lucky or sorting.in_step < 0.5):
                notes.append(f"only {name} shows {some([str(mark) for mark in marks])}")
    return notes
