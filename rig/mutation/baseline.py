"""The unmutated firmware under every check: that it passes, what each check reaches, and what each costs."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import process_time

from tqdm import tqdm

from rig.core.errors import BenchError, ExitStatus, RigError
from rig.files.typed import to_json, typed
from rig.files.words import printable
from rig.mutation.builder import MOST_SECONDS, Builder, capped
from rig.mutation.checks import CheckOutcome, MutantTest
from rig.mutation.coverage import Coverage, FileCoverage, collect, find_gcov, merge
from rig.mutation.mutants import Mutant
from rig.mutation.transcripts import Transcript
from rig.mutation.workers import in_parallel

_PATIENCE = 30


class UnsoundFirmwareError(RigError):
    status = ExitStatus.FAILED


@dataclass(frozen=True)
class Survey:
    """Of one check, by its place in the list. `reached` has the lines of each file, as bits."""

    number: int
    seconds: float
    repeatable: bool
    reached: dict[str, int]


@dataclass(frozen=True)
class Baseline:
    """With no gcov, `coverage` is empty and every check is taken to reach every line."""

    surveys: list[Survey]
    coverage: Coverage

    def reaching(self, mutant: Mutant) -> list[Survey]:
        counted = self.coverage.get(mutant.file, FileCoverage()).lines
        for first, last in mutant.scopes:
            if lines := counted & ((2 << last) - (1 << first)):
                return [survey for survey in self.surveys if survey.reached.get(mutant.file, 0) & lines]
        return self.surveys


def establish(workshop: Builder, checks: Sequence[MutantTest], jobs: int) -> Baseline:
    """Kept in the workshop's home, beside the transcripts and the objects."""
    kept = workshop.home / "baseline.json"
    if not kept.exists():
        baseline = _survey_all(workshop, checks, jobs)
        kept.with_suffix(".part").write_text(to_json(baseline))
        kept.with_suffix(".part").replace(kept)
    stored = json.loads(kept.read_text())
    for file in stored["coverage"].values():
        file["branches"] = {int(line): counts for line, counts in file["branches"].items()}
    return typed(stored, Baseline)


def _survey_all(workshop: Builder, checks: Sequence[MutantTest], jobs: int) -> Baseline:
    gcov = find_gcov()
    program = workshop.build(workshop.home, "-O2")
    counting = workshop.build(workshop.home / "counting", "-O0", "--coverage") if gcov else program
    waiting = iter(range(len(checks)))
    surveys: list[Survey] = []
    total: Coverage = {}
    answers = in_parallel(partial(_survey, checks, program, counting, gcov), lambda: next(waiting, None), jobs)
    for number, (result, survey, coverage) in tqdm(answers, "unmutated", len(checks), unit="check", disable=None):
        if result.outcome == "failed":
            failure = f"{result.requirement} in {checks[number].id}: {result.detail}"
            raise UnsoundFirmwareError(printable(f"no score, since the unmutated firmware fails {failure}"))
        if result.outcome in ("error", "cut off"):
            raise BenchError(
                printable(f"{checks[number].id} gave no verdict on the unmutated firmware: {result.detail}")
            )
        if result.outcome == "passed":
            surveys.append(survey)
            total = merge([total, coverage])
    if not surveys:
        raise BenchError("this firmware lacks what every check needs")
    return Baseline(sorted(surveys, key=lambda survey: survey.number), total)


def _survey(
    checks: Sequence[MutantTest], program: Path, counting: Path, gcov: list[str] | None, number: int
) -> tuple[CheckOutcome, Survey, Coverage]:
    with tempfile.TemporaryDirectory(dir=program.parent) as counts:
        began = process_time()
        result, units = checks[number].play(
            capped("env", f"GCOV_PREFIX={counts}", counting), 5 * MOST_SECONDS, _PATIENCE
        )
        seconds = process_time() - began
        coverage = collect(gcov, counting.parent, Path(counts)) if gcov else {}
    transcript = Transcript(program.parent, number)
    transcript.save(units)
    reached = {file: each.reached for file, each in coverage.items()}
    return result, Survey(number, seconds, transcript.is_repeated_by(program), reached), coverage
