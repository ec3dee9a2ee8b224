"""Makes a failing draft as short and plain as it can, while it still breaks the same requirement."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from rig.core.errors import RigError
from rig.scenarios.explore.draft import Draft, FailingDraft, attempt
from rig.scenarios.phrases import read_time, write_time

_FEW = 20  # steps; the passes that cost the square of their number wait until then
_OTHER_SEEDS = 6


def shrink(failure: FailingDraft, out_of_time: Callable[[], bool]) -> Iterator[FailingDraft]:
    """Ever better ones, each of which has been seen to fail."""
    shrinker = _Shrinker(failure, out_of_time)
    passes = (shrinker.plainer_given, shrinker.shortcuts, shrinker.plainer_steps, shrinker.pairs, shrinker.other_luck)
    while not out_of_time():
        yield from shrinker.drop_runs()
        if not any(any(map(shrinker.accept, each(shrinker.best.draft))) for each in passes):
            return
        yield shrinker.best


class _Shrinker:
    def __init__(self, failure: FailingDraft, out_of_time: Callable[[], bool]) -> None:
        self._stand, self._dialect, self._out_of_time = failure.stand, failure.stand.product.dialect(), out_of_time
        self.best = failure
        self._seen = {repr(failure.draft)}

    def accept(self, draft: Draft) -> bool:
        if repr(draft) in self._seen or self._out_of_time():
            return False
        self._seen.add(repr(draft))
        try:
            failure = attempt(self._stand, self._dialect, draft)
        except RigError:  # With steps left out, the rig may lose its way.
            return False
        if failure is None or failure.finding.requirement != self.best.finding.requirement:
            return False
        self.best = failure
        return True

    def drop_runs(self) -> Iterator[FailingDraft]:
        """Delta debugging: long runs first, and from the end, which later steps cannot depend on."""
        size = len(self.best.draft.steps)
        while size:
            end = len(self.best.draft.steps)
            while end > 0:
                draft, start = self.best.draft, max(0, end - size)
                dropped = self.accept(draft._replace(steps=draft.steps[:start] + draft.steps[end:]))
                if dropped:
                    yield self.best
                end = min(start if dropped or size > 4 else end - 1, len(self.best.draft.steps))
            size = size - 1 if size <= 4 else (size + 1) // 2

    def plainer_given(self, draft: Draft) -> Iterator[Draft]:
        if isinstance(draft.given, Mapping):
            for given in self._dialect.simpler(draft.given):
                yield draft._replace(given=given)
            for key in draft.given:
                yield draft._replace(given={name: value for name, value in draft.given.items() if name != key} or None)

    def shortcuts(self, draft: Draft) -> Iterator[Draft]:
        """Let `given`, or one of the product's verbs, do the work of the first steps."""
        for given, head in self._dialect.shortcuts(None if isinstance(draft.given, str) else draft.given):
            for kept in range(min(len(draft.steps) - len(head), _FEW)):
                yield draft._replace(given=given, steps=(*head, *draft.steps[len(draft.steps) - kept :]))

    def plainer_steps(self, draft: Draft) -> Iterator[Draft]:
        for index, step in enumerate(draft.steps):
            before, after = draft.steps[:index], draft.steps[index + 1 :]
            if "wait" in step:
                time = read_time(step["wait"])
                if after and "wait" in after[0]:
                    joined = {"wait": write_time(time + read_time(after[0]["wait"]))}
                    yield draft._replace(steps=(*before, joined, *after[1:]))
                for rounded in _rounder(time):
                    yield draft._replace(steps=(*before, {"wait": write_time(rounded)}, *after))
            elif "," in step.get("link", ""):
                for fault in step["link"].split(", "):
                    yield draft._replace(steps=(*before, {"link": fault}, *after))
        if len(draft.steps) > 2:  # Often the last steps only let the time pass.
            for cut in range(2, min(len(draft.steps), _FEW)):
                yield draft._replace(steps=(*draft.steps[:-cut], {"wait": "10 s"}))

    def pairs(self, draft: Draft) -> Iterator[Draft]:
        """Steps that undo each other, and so must go together."""
        if len(draft.steps) <= _FEW:
            for pair in combinations(range(len(draft.steps)), 2):
                yield draft._replace(steps=tuple(step for at, step in enumerate(draft.steps) if at not in pair))

    def other_luck(self, draft: Draft) -> Iterator[Draft]:
        """With another seed, the failure may come sooner."""
        if len(draft.steps) > 4:
            for seed in range(_OTHER_SEEDS):
                yield draft._replace(seed=seed, steps=draft.steps[:-1])


def _rounder(time: int) -> Iterator[int]:
    for unit in (1000, 100):
        if not time % unit:
            return
        yield from (time - time % unit, time - time % unit + unit)
