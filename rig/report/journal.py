"""What a pytest run has done so far, one line as each thing happens. It outlives a run that is killed."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rig.core.bench import BenchInfo
from rig.core.results import Result
from rig.files.typed import to_json, typed


@dataclass(frozen=True)
class Entry:
    """A `refusal` is bad input, and `trouble` the rig's or the bench's. `ended` names a writer that ended well."""

    planned: list[Result] = field(default_factory=list)
    plan: str = ""
    result: Result | None = None
    games: list[dict[str, Any]] = field(default_factory=list)
    bench: BenchInfo | None = None
    refusal: str = ""
    trouble: str = ""
    ended: str = ""


class RunJournal:
    """Each process appends to a file of its own in the folder, so workers need no lock."""

    def __init__(self, folder: Path, writer: str = "main") -> None:
        self.folder, self.writer = folder, writer
        self._path = folder / f"{writer}.journal"
        self._claims = folder / "claims"
        self._offsets: dict[Path, int] = {}
        self._planned: dict[str, Result] = {}
        self._results: dict[str, Result] = {}
        self._games: dict[str, list[dict[str, Any]]] = {}
        self.bench: BenchInfo | None = None
        self.plan = self.refusal = self.trouble = ""
        self.ended: set[str] = set()

    def __len__(self) -> int:
        return len(self._planned)

    def write(self, entry: Entry) -> None:
        with self._path.open("a", encoding="ascii") as stream:
            stream.write(to_json(entry) + "\n")

    def claim(self, test: int) -> bool:
        """Whether this writer is the first to ask for the test of that number."""
        try:
            (self._claims / str(test)).mkdir(parents=True)
        except FileExistsError:
            return False
        return True

    def stop(self) -> None:
        """No worker is to begin another test."""
        (self.folder / "stop").touch()

    @property
    def stopped(self) -> bool:
        return (self.folder / "stop").exists()

    def read(self) -> list[Result]:
        """Take in what has been written since the last call, and return the results among it."""
        entries = []
        for path in sorted(self.folder.glob("*.journal")):
            with path.open("rb") as stream:
                stream.seek(self._offsets.get(path, 0))
                *lines, unfinished = stream.read().split(b"\n")
                self._offsets[path] = stream.tell() - len(unfinished)
            entries += [typed(json.loads(line), Entry) for line in lines]
        for entry in entries:
            self._take(entry)
        return [entry.result for entry in entries if entry.result]

    @property
    def tests(self) -> list[Result]:
        """In the order planned, whatever the order in which they ended."""
        reason = self.trouble or "the run ended before this test did"
        waiting = {name: replace(test, message=reason) for name, test in self._planned.items()}
        return list((waiting | self._results).values())

    @property
    def games(self) -> list[dict[str, Any]]:
        return [game for name in self._planned for game in self._games.get(name, ())]

    def _take(self, entry: Entry) -> None:
        self._planned.update((test.id, test) for test in entry.planned)
        # A test that is run again keeps its first failure.
        if entry.result and getattr(self._results.get(entry.result.id), "outcome", None) != "failed":
            self._results[entry.result.id], self._games[entry.result.id] = entry.result, entry.games
        self.bench, self.plan = self.bench or entry.bench, self.plan or entry.plan
        if entry.bench and self.bench and entry.bench.builds != self.bench.builds:
            self.trouble = self.trouble or "the firmware changed during the run, so its tests are not of one build"
        if entry.plan and entry.plan != self.plan:
            self.trouble = self.trouble or "the tests or the profile changed while the workers were starting"
        self.refusal, self.trouble = self.refusal or entry.refusal, self.trouble or entry.trouble
        self.ended.add(entry.ended)
