"""Makes up scenarios until one fails, and then shortens it. It speaks the scenario language throughout."""

from collections.abc import Callable
from time import monotonic

from rig.files.words import printable
from rig.scenarios.explore.draft import FailingDraft
from rig.scenarios.explore.search import Search
from rig.scenarios.explore.shrink import shrink
from rig.scenarios.transcript import write_scenario

__all__ = ["FailingDraft", "Search", "as_scenario", "explore"]

LEAST_TO_SHRINK = 10  # seconds


def explore(search: Search, seconds: float, clock: Callable[[], float] = monotonic) -> FailingDraft | None:
    """Shrinking gets the time that the search left over, or `LEAST_TO_SHRINK` if that is more."""
    end = clock() + seconds
    search.run(lambda: clock() >= end and search.has_begun)
    if search.failure:
        end = max(end, clock() + LEAST_TO_SHRINK)
        for shorter in shrink(search.failure, lambda: clock() >= end):
            search.failure = shorter
    return search.failure


def as_scenario(failure: FailingDraft, command: str = "rig explore") -> str:
    draft, finding = failure.draft, failure.finding
    told = (
        f"Found by {command}. {finding.headline}",
        f"  expected  {finding.expected}",
        f"  saw       {finding.saw}",
    )
    text = finding.requirement.text
    return write_scenario(
        failure.stand.product,
        text[0].upper() + text[1:],
        [finding.requirement.id],
        draft.seed,
        draft.given,
        draft.steps or ([] if draft.given else [{"wait": "0 ms"}]),
        draft.twin,
        "\n".join(map(printable, told)),
    )
