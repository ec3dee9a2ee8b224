"""The checks that a mutant faces, played in this process with no pytest."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, NoReturn

from rig.bench.virtual import VirtualBench
from rig.core.errors import RigError
from rig.core.findings import ALIVE, EXPECT, Requirement
from rig.core.results import Outcome
from rig.core.transport import UnitDiedError
from rig.drivers.port import Port
from rig.harness.conclusion import ending
from rig.harness.product import Case, Product
from rig.harness.session import Session
from rig.harness.stand import Stand
from rig.mutation.transcripts import TranscriptRecorder
from rig.scenarios.script import library, load_scripts
from rig.testport.conformance import check_conformance

Kind = Literal["configuration", "case", "scenario", "conformance"]

PORT = Requirement("PORT", "rig", "the test port keeps to its protocol")


class CheckOutcome(NamedTuple):
    outcome: Outcome
    requirement: str = ""
    detail: str = ""


@dataclass(frozen=True)
class MutantTest:
    id: str
    kind: Kind
    units: int
    run: Callable[[Sequence[TranscriptRecorder]], CheckOutcome]

    def play(
        self, command: Sequence[str], cpu_seconds: float, patience: float
    ) -> tuple[CheckOutcome, list[TranscriptRecorder]]:
        """Only a finding is a failure. Whatever else goes wrong, running out of time too, is an error.

        `patience` is the seconds for which a unit may be silent.
        """
        units = [TranscriptRecorder(command, patience) for _ in range(self.units)]
        try:
            with _cpu_limit(cpu_seconds):
                result = self.run(units)
        except UnitDiedError as death:
            result = CheckOutcome("failed", ALIVE.id, str(death))
        except (RigError, _OutOfTime) as error:
            result = CheckOutcome("error", detail=str(error))
        finally:
            for unit in units:
                unit.close()
        return result, units


def gather_checks(product: Product, scenarios: Sequence[Path], seed: int) -> list[MutantTest]:
    def check(kind: Kind, case: Case) -> MutantTest:
        name = f"{'scenario' if kind == 'scenario' else 'matrix'} {case.id}"
        return MutantTest(name, kind, product.units, partial(play_case, product, case, seed))

    # A maker's product may have no library yet.
    scripts = load_scripts(product, scenarios) if scenarios or library(product).exists() else []
    return [
        MutantTest("conformance", "conformance", 1, _check_port),
        *(check("configuration" if case.configuration else "case", case) for case in product.cases()),
        *(check("scenario", script) for script in scripts),
    ]


def _check_port(units: Sequence[TranscriptRecorder]) -> CheckOutcome:
    [unit] = units
    breach = next((check for check in check_conformance(unit) if not check.ok), None)
    if unit.trouble and not unit.had_no_more_to_say():
        raise unit.trouble
    return CheckOutcome("failed", PORT.id, f"{breach.part}: {breach.found}") if breach else CheckOutcome("passed")


def play_case(product: Product, case: Case, seed: int, units: Sequence[TranscriptRecorder]) -> CheckOutcome:
    bench = VirtualBench("emulated", [Port(unit, f"console {number}") for number, unit in enumerate(units, 1)])
    stand = _HastyStand(product, bench, seed, case.id)
    try:
        stand.play(case)
        end = ending(stand, None)
    except Exception as error:
        end = ending(stand, error)
    if end.finding:
        return CheckOutcome(
            "failed", end.finding.requirement.id, f"expected {end.finding.expected}; saw {end.finding.saw}"
        )
    return CheckOutcome(end.outcome, EXPECT.id if end.outcome == "failed" else "", end.message.rpartition("\n")[2])


class _HastyStand(Stand):
    """A broken ruling kills a mutant as surely as a breach of the manual, so the game need not go on."""

    def session(self, units: int | None = None, seed: int | None = None) -> Session:
        session = super().session(units, seed)
        session.oracle.stops_at_a_ruling = True
        return session


class _OutOfTime(BaseException):
    """Not an `Exception`, so that nothing on the way catches it."""


@contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    def expire(*_: object) -> NoReturn:
        raise _OutOfTime(f"the check was stopped after {seconds:.0f} s of CPU time")

    handler = signal.signal(signal.SIGPROF, expire)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
