"""Turns a case's failure into a scenario file that has been seen to fail in the same way."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic

from rig.core.errors import RigError
from rig.core.findings import Finding, Requirement
from rig.harness.session import Session
from rig.report.folder import FOUND, write
from rig.scenarios.explore import as_scenario
from rig.scenarios.explore.draft import Draft, attempt
from rig.scenarios.explore.shrink import shrink
from rig.scenarios.transcript import steps_of
from rig.soak.case import Soak

SECONDS_EACH, MOST_SHRUNK = 8, 3


class Shrinker:
    """One bug fails many cases, so only the first failure of each requirement is worth the time."""

    def __init__(self, out: Path, clock: Callable[[], float] = monotonic) -> None:
        self._out, self._clock = out, clock
        self._done: set[Requirement] = set()

    def keep(self, soak: Soak, name: str) -> None:
        """Statistics have no scenario, and a bench in real time may not repeat itself."""
        stand, finding = soak.stand, soak.stand.finding
        if not finding or finding.requirement in self._done or "virtual" not in stand.bench.info.capabilities:
            return
        try:
            draft = _draft(soak, finding)
            best = attempt(stand, stand.product.dialect(), draft) if draft else None
        except RigError:  # The failure stands, with or without a scenario.
            return
        if best is None or best.finding.requirement != finding.requirement:
            return
        self._done.add(finding.requirement)
        end = self._clock() + (SECONDS_EACH if len(self._done) <= MOST_SHRUNK else 0)
        for shorter in shrink(best, lambda: self._clock() >= end):
            best = shorter
        path = self._out / FOUND / f"{name}.yaml"
        write(path, as_scenario(best, "rig soak"))
        stand.scenario = str(path)


def _draft(soak: Soak, finding: Finding) -> Draft | None:
    """The scenario that the case was playing, or else all that it did in the session that failed."""
    session = next((each for each in soak.stand.sessions if _found_in(each, finding)), None)
    if soak.trial and session in (None, soak.trial.performance.session):
        return soak.trial.draft
    if session is None:
        return None
    return Draft(session.seed, "off", tuple(steps_of(soak.stand.product, session.events, session.judged_until + 1)))


def _found_in(session: Session, finding: Finding) -> bool:
    return finding is session.finding or finding in session.oracle.differences.values()
