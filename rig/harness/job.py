"""One run as it was asked for. A command hands it to the pytest that it starts."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from rig.core.bench import BenchInfo
from rig.core.results import Place, Result, Run, Shard
from rig.files.words import command_line
from rig.harness.known_bugs import KnownBug
from rig.harness.product import Case, Product
from rig.harness.target import Target

_AGAIN = ("reports/again", "reports/once-more")


@dataclass(frozen=True)
class Job:
    """`command` is such as "rig matrix". `parameters` are for the suite, and hold only what JSON can.

    The tests in `first` are played before the others. `worker` counts the run's processes from 0.
    """

    command: str
    target: Target
    out: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    shard: Shard | None = None
    brief: bool = False
    strict: bool = False
    all_traces: bool = False
    games: str | None = None
    exit_first: bool = False
    first: tuple[str, ...] = ()
    worker: int = 0
    known_bugs: tuple[KnownBug, ...] = ()
    commit: str = ""

    def again(self, words: Sequence[str]) -> str:
        """The command that repeats the test which these words pick, and leaves this run's report alone."""
        flags = [word for flag in self.target.flags() for word in flag]
        words = [*words, *(["--brief"] if self.brief else []), *flags, "--out", self._out_again]
        return f"{self.command} {command_line(words)}"

    @cached_property
    def _out_again(self) -> str:
        return next(each for each in _AGAIN if not self.out or Path(each).resolve() != Path(self.out).resolve())

    def planned(self, case: Case, again: Sequence[str], covers: Iterable[str] = ()) -> Result:
        found = case.configuration
        place = Place(found.id, found.row, found.column) if found else None
        return Result(case.id, case.title, again=self.again(again), place=place, covers=tuple(covers))

    def digest(self, product: Product, tests: Iterable[str]) -> str:
        """The same for all shards of one run. Paths are left out, as they differ between machines."""
        target = self.target
        clips = sorted(target.clip_lengths(product).items())
        deciding = (product.name, product.profile_text, target.seed, target.faults, clips, self.brief, list(tests))
        judging = (target.manual_only, self.known_bugs, list(product.requirements.values()))
        return hashlib.sha256(ascii((*deciding, *judging)).encode()).hexdigest()[:16]

    def run(self, product: Product, bench: BenchInfo | None, tests: Iterable[Result], **details: Any) -> Run:
        """`details` are further fields of `Run`."""
        return Run(
            self.command,
            product.name,
            product.title,
            self.target.seed,
            tuple(product.requirements.values()),
            tuple(tests),
            bench,
            self.target.faults,
            strict=self.strict,
            shard=self.shard,
            manual_only=product.manual_only,
            revision=product.revision,
            warnings=tuple(product.warnings),
            unchecked={
                name: why for name, each in product.requirements.items() if (why := product.why_unchecked(each))
            },
            commit=self.commit or (self.target.commit(product, bench) if bench else ""),
            **details,
        )
