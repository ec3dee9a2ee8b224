"""A scenario that is not yet a file, and how to try it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from rig.core.errors import InputError, UnsupportedError, WayLostError
from rig.core.findings import EXPECT, Finding, UnitFailure
from rig.files.node import Node
from rig.harness.stand import Stand
from rig.scenarios.dialect import Dialect, Plain
from rig.scenarios.script import openings
from rig.scenarios.script.performance import Performance
from rig.scenarios.script.reading import Context
from rig.scenarios.script.steps import read_step


class Draft(NamedTuple):
    seed: int
    given: Plain | str | None
    steps: tuple[Plain, ...] = ()
    twin: Plain | None = None


class FailingDraft(NamedTuple):
    """The draft's last step is the last that was begun."""

    draft: Draft
    finding: Finding
    stand: Stand


class Trial:
    """A draft, played a step at a time just as `rig run` would play it.

    It has a stand of its own on the same bench, unless the stand is `shared`.
    """

    def __init__(self, stand: Stand, dialect: Dialect[Any], start: Draft, *, shared: bool = False) -> None:
        given, seed = None if start.given is None else Node.of(start.given), start.seed
        (opening,) = openings(dialect, given.merged(Node.of(start.twin)) if given and start.twin else given)
        self.stand = stand if shared else Stand(stand.product, stand.bench, seed)
        self.reading = Context(dialect, opening)
        self.performance = Performance(self.stand, dialect, opening, seed)
        self._start = start
        self.steps: list[Plain] = []

    @property
    def draft(self) -> Draft:
        return self._start._replace(steps=tuple(self.steps))

    def play(self, steps: Sequence[Plain]) -> None:
        for step in steps:
            self.steps.append(step)
            for part in read_step(self.reading, Node.of(step)):
                part(self.performance)
            if self.performance.session.oracle.differences:  # There is no need to play on to a second one.
                self.stand.finish()

    def finish(self) -> None:
        self.performance.catch_up()
        self.stand.finish()

    def failure(self, finding: Finding) -> FailingDraft | None:
        """A verb that could not be carried out is the explorer's mistake, and none of the unit's."""
        return None if finding.requirement == EXPECT else FailingDraft(self.draft, finding, self.stand)


def attempt(
    stand: Stand, dialect: Dialect[Any], draft: Draft, checks: Counter[str] | None = None
) -> FailingDraft | None:
    """A draft that makes no sense, as a shrinker's may not, does not fail. What held is added to `checks`."""
    trials = []
    try:
        for each in (draft._replace(twin=None), draft) if draft.twin else (draft,):
            trials.append(Trial(stand, dialect, each))
            trials[-1].performance.open()
            trials[-1].play(draft.steps)
            trials[-1].finish()
        if draft.twin:
            played = [trial.performance for trial in trials]
            dialect.compare([each.players for each in played], [each.began for each in played], trials[-1].stand)
            trials[-1].stand.finish()
    except UnitFailure as failure:
        return trials[-1].failure(failure.finding)
    except (InputError, UnsupportedError, WayLostError):
        return None
    if checks is not None:
        checks += trials[-1].stand.checks
    return None
