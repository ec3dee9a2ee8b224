"""One mutant against the checks that reach it, until the first finding."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from rig.mutation.baseline import Baseline, Survey
from rig.mutation.builder import Builder, CompileError, capped
from rig.mutation.checks import MutantTest
from rig.mutation.mutants import Mutant
from rig.mutation.transcripts import Transcript

Fate = Literal["killed", "invalid", "same code", "unreached", "unseen", "accepted", "error"]

_HASTY_CHECKS = 6  # most mutants die within these, so an optimised build is put off until after them
_MOST_ERRORS = 3
_PATIENCE = 3
_LEAST_SECONDS, _SLOWDOWN = 10, 20


class MutantResult(NamedTuple):
    """`check` is the one that killed it, gave the error, or was the first to accept a change."""

    fate: Fate
    requirement: str = ""
    check: str = ""
    detail: str = ""


@dataclass(frozen=True)
class MutantRunner:
    """A mutant faces every check that reaches it, but at most `games` configurations in which it acts differently."""

    workshop: Builder
    checks: Sequence[MutantTest]
    baseline: Baseline
    games: int

    def judge(self, mutant: Mutant, favourites: Sequence[str] = ()) -> MutantResult:
        """`favourites` names the checks to start with. They change the cost, and not which checks it faces."""
        with tempfile.TemporaryDirectory(dir=self.workshop.home) as scratch:
            self.workshop.lay_out(Path(scratch), mutant)
            try:
                return self._try(mutant, Path(scratch), self._order(mutant, favourites))
            except CompileError as error:
                return MutantResult("invalid", detail=str(error))

    def _order(self, mutant: Mutant, favourites: Sequence[str]) -> list[Survey]:
        reaching = self.baseline.reaching(mutant)
        Random(0).shuffle(reaching)
        games = [each for each in reaching if self.checks[each.number].kind == "configuration"]
        others = [each for each in reaching if self.checks[each.number].kind in ("case", "scenario")]
        port = [each for each in reaching if self.checks[each.number].kind == "conformance"]
        ranks = {name: rank for rank, name in enumerate(favourites)}
        # A whole game sees more than a short scenario, so the cheapest does not come first.
        chosen = games[:1] + sorted(others + games[1 : self.games], key=lambda each: each.seconds)
        chosen.sort(key=lambda each: ranks.get(self.checks[each.number].id, len(ranks)))
        return (port if mutant.file.startswith("testport/") else []) + chosen + games[self.games :]

    def _try(self, mutant: Mutant, folder: Path, surveys: list[Survey]) -> MutantResult:
        hearing = _Attempt(self)
        if surveys:
            hasty = self.workshop.rebuild(folder, mutant.file, "-O0")
            if verdict := hearing.hold(hasty, surveys[:_HASTY_CHECKS]):
                return verdict
        program = self.workshop.rebuild(folder, mutant.file, "-O2")
        if self.workshop.has_same_code(folder, mutant.file):
            return MutantResult("same code")
        return hearing.hold(program, surveys[_HASTY_CHECKS:]) or hearing.survival


class _Attempt:
    """`survival` is the verdict if nothing more is found."""

    def __init__(self, court: MutantRunner) -> None:
        self._court = court
        self._games = self._errors = 0
        self.survival = MutantResult("unreached")

    def hold(self, program: Path, surveys: Sequence[Survey]) -> MutantResult | None:
        for survey in surveys:
            check = self._court.checks[survey.number]
            if self.survival.fate == "unreached":
                self.survival = MutantResult("unseen")
            if check.kind == "configuration" and self._games >= self._court.games:
                continue
            if survey.repeatable and Transcript(self._court.workshop.home, survey.number).is_repeated_by(program):
                continue
            self._games += check.kind == "configuration"
            result, _ = check.play(capped(program), max(_LEAST_SECONDS, _SLOWDOWN * survey.seconds), _PATIENCE)
            if result.outcome == "failed":
                return MutantResult("killed", result.requirement, check.id, result.detail)
            if result.outcome != "passed":
                self.survival = MutantResult("error", "", check.id, result.detail)
                self._errors += 1
                if self._errors == _MOST_ERRORS:
                    return self.survival
            elif survey.repeatable and self.survival.fate == "unseen":
                self.survival = MutantResult("accepted", "", check.id)
        return None
