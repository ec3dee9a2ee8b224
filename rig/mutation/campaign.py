"""A run of many mutants, which resumes where an interrupted one stopped."""

import fcntl
import hashlib
import inspect
import json
import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tqdm import tqdm

import rig
from rig.core.errors import BenchError
from rig.firmware.build import cache_folder
from rig.harness.product import Product
from rig.mutation.builder import Sources, toolchain
from rig.mutation.checks import MutantTest
from rig.mutation.coverage import find_gcov
from rig.mutation.mutants import Mutant
from rig.mutation.trial import MutantResult, MutantRunner
from rig.mutation.workers import in_parallel
from rig.scenarios.script import library

_BYSTANDERS = (
    "_bundled",
    "cli",
    "factory",
    "play",
    "plugin",
    "products",
    "report",
    "suites",
    "web",
)
_KEPT_HOMES = 6
_FAVOURITES = 4
_SECONDS_BETWEEN_LOG_LINES = 30


def fingerprint(
    product: Product, sources: Sources, checks: Sequence[MutantTest], scenarios: Sequence[Path], seed: int
) -> str:
    """Of all that a verdict depends on."""
    packages = [path for path in Path(rig.__file__).parent.iterdir() if path.name not in _BYSTANDERS]
    packages.append(Path(inspect.getfile(type(product))).parent)
    files = [file for package in sorted(packages) for file in sorted(package.rglob("*.py"))]
    for path in scenarios or [library(product)]:
        files += [file for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    compiler = subprocess.run([*toolchain(), "--version"], capture_output=True).stdout
    texts = [(file.name, file.read_bytes()) for file in files]
    tools = (toolchain(), compiler, find_gcov(), sys.version)
    judge = (product.profile_text, product.manual_only)
    everything = (sources, texts, [check.id for check in checks], judge, seed, tools)
    return hashlib.sha256(repr(everything).encode()).hexdigest()[:16]


@contextmanager
def open_home(name: str, *, afresh: bool = False) -> Iterator[Path]:
    """A folder in the cache that one run at a time may use. Only the newest few are kept."""
    root = cache_folder().resolve() / "mutation"
    try:
        (root / name).mkdir(parents=True, exist_ok=True)
        lock = (root / name / "lock").open("w")
    except OSError as error:
        raise BenchError(f"cannot work in {root}: {error.strerror}; set RIG_CACHE to a folder") from error
    with lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            print("waiting for another run on the same firmware", file=sys.stderr)
            fcntl.lockf(lock, fcntl.LOCK_EX)
        for old in sorted(root.glob("*/lock"), key=lambda path: path.stat().st_mtime)[:-_KEPT_HOMES]:
            with suppress(OSError), old.open("a") as other:
                if old.parent.name != name:
                    fcntl.lockf(other, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(old.parent)
        for scratch in (root / name).glob("tmp*"):  # of an interrupted run
            shutil.rmtree(scratch, ignore_errors=True)
        if afresh:
            for kept in (root / name).glob("*.json*"):
                kept.unlink()
        yield root / name


def try_mutants(
    court: MutantRunner, candidates: Sequence[Mutant], sample: int | None, jobs: int
) -> dict[Mutant, MutantResult]:
    """The first `sample` candidates that compile, and those on the way that do not."""
    journal = court.workshop.home / f"verdicts-{court.games}.jsonl"
    docket = _Docket(candidates, sample, _read_journal(journal))
    logged = time.monotonic()
    with journal.open("a", buffering=1) as log, tqdm(desc="mutants", unit="mutant", smoothing=0, disable=None) as bar:
        log.write("\n")  # in case the last line was cut short
        for (mutant, _), verdict in in_parallel(lambda job: court.judge(*job), docket.draw, jobs):
            log.write(json.dumps([mutant.file, mutant.id, *verdict]) + "\n")
            docket.enter(mutant, verdict)
            done, killed = docket.counted, sum(each.fate == "killed" for each in docket.verdicts.values())
            if not bar.disable:
                bar.total, bar.initial, bar.n = docket.wanted, docket.reused, done
                bar.set_postfix(killed=killed)
            elif time.monotonic() - logged > _SECONDS_BETWEEN_LOG_LINES:
                logged = time.monotonic()
                print(f"{done:,} of {docket.wanted:,} mutants, {killed:,} killed", file=sys.stderr)
    if docket.reused:
        print(f"verdicts kept from an earlier run of the same firmware and rig: {docket.reused:,}", file=sys.stderr)
    return docket.verdicts


def _read_journal(path: Path) -> dict[tuple[str, str], MutantResult]:
    """An error may have been the machine's, so it is tried again."""
    known = {}
    for line in path.read_text().splitlines() if path.exists() else ():
        with suppress(ValueError):
            file, name, *verdict = json.loads(line)
            known[file, name] = MutantResult(*verdict)
    return {key: verdict for key, verdict in known.items() if verdict.fate != "error"}


class _Docket:
    """Hands out mutants, each with the checks that have killed the most of its neighbours."""

    def __init__(
        self, candidates: Sequence[Mutant], sample: int | None, known: dict[tuple[str, str], MutantResult]
    ) -> None:
        self._waiting, self._known = iter(candidates), known
        self._viable, self._sample = len(candidates), sample or len(candidates)
        self._drawn = self.counted = self.reused = 0
        self._killers: defaultdict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
        self.verdicts: dict[Mutant, MutantResult] = {}

    @property
    def wanted(self) -> int:
        return min(self._sample, self._viable)

    def draw(self) -> tuple[Mutant, list[str]] | None:
        while self._drawn < self._sample and (mutant := next(self._waiting, None)):
            self._drawn += 1
            if (verdict := self._known.get((mutant.file, mutant.id))) is None:
                best = (name for place in _places(mutant) for name, _ in self._killers[place].most_common(2))
                return mutant, list(dict.fromkeys(best))[:_FAVOURITES]
            self.reused += verdict.fate != "invalid"
            self.enter(mutant, verdict)
        return None

    def enter(self, mutant: Mutant, verdict: MutantResult) -> None:
        self.verdicts[mutant] = verdict
        if verdict.fate == "invalid":
            self._drawn -= 1
            self._viable -= 1
            return
        self.counted += 1
        if verdict.fate == "killed":
            for place in _places(mutant):
                self._killers[place][verdict.check] += 1


def _places(mutant: Mutant) -> list[tuple[object, ...]]:
    return [(mutant.file, mutant.line), (mutant.file, mutant.scopes[-1:]), (mutant.file,)]
