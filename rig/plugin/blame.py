"""Whose fault it is when a test raises: the unit's (failed), the bench's (error), or nobody's (skipped)."""

import pytest

from rig.core.findings import ALIVE
from rig.harness.conclusion import Ending, ending, unmet
from rig.harness.stand import Stand
from rig.plugin.private import is_pytests_own_failure


def blame(stand: Stand | None, error: BaseException, phase: str, title: str = "", *, factory: bool = False) -> Ending:
    """Adds pytest's own ways to end a test to those that the harness knows.

    In the `factory` only console 1 is under test, and only a step's own body may hold an assertion against it.
    """
    found = stand and stand.finding
    if not found and isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
        return Ending("skipped", str(error) or "skipped by the test")
    if not found and isinstance(error, pytest.fail.Exception):
        end = Ending("error", str(error)) if is_pytests_own_failure(error) else unmet(str(error), title)
    else:
        end = ending(stand, error, title)
    if not factory or end.outcome != "failed":
        return end
    if end.finding is None:
        return end if phase == "call" else Ending("error", str(error))
    if end.finding.unit and end.finding.requirement == ALIVE:
        return Ending("error", f"the bench's own console, at the link's other end, died: {end.finding.saw}")
    return end
