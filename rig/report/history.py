"""When each test and requirement began to fail, and which come and go, over a series of runs."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Literal

from rig.core.errors import ExitStatus, InputError
from rig.core.findings import ALIVE, EXPECT
from rig.core.results import STATUS, Run, Standing, Verdict
from rig.report.summary import SUMMARY, read_run
from rig.report.terminal import counted, harmless, some

Trend = Literal["failing", "comes and goes", "no longer checked", "mended"]
MARKS: dict[Standing, str] = {"passed": "✓", "failed": "✕", "not checked": "–"}
_WORST_FIRST: tuple[Standing, ...] = ("failed", "passed", "not checked")
_TRENDS: tuple[Trend, ...] = ("failing", "comes and goes", "no longer checked", "mended")


@dataclass
class Round:
    """The runs of different tests on one firmware, such as a night's matrix, scenarios and soak."""

    started: str
    firmware: str
    commit: str
    verdict: Verdict = "PASS"
    folders: list[str] = field(default_factory=list)
    tests: dict[str, Standing] = field(default_factory=dict)
    requirements: dict[str, Standing] = field(default_factory=dict)

    @property
    def label(self) -> str:
        source = f"commit {self.commit}" if self.commit else f"firmware {self.firmware or 'unknown'}"
        return f"{self.started[:16].replace('T', ' ')}, {source}"


@dataclass(frozen=True)
class Track:
    """A test or a requirement that has failed at some time. It has a standing for each round.

    `since` is the round in which it last began to fail or, if it is mended, to pass. Rounds count from 0.
    """

    name: str
    trend: Trend
    since: int
    standings: list[Standing]


@dataclass(frozen=True)
class History:
    rounds: list[Round]
    requirements: list[Track]
    tests: list[Track]

    @property
    def status(self) -> ExitStatus:
        return STATUS[self.rounds[-1].verdict]

    def story(self, track: Track) -> str:
        since = f"round {track.since + 1} ({self.rounds[track.since].label})"
        if track.trend == "comes and goes":
            checked = len(track.standings) - track.standings.count("not checked")
            return f"comes and goes: failed in {track.standings.count('failed')} of {checked} rounds, last from {since}"
        if track.trend == "no longer checked":
            return f"began to fail in {since}, and is no longer checked"
        return f"{track.trend} since {since}"


def read_runs(paths: Iterable[Path]) -> list[tuple[Path, Run]]:
    """The runs in these folders and below, oldest first. A shard that was found there is only part of a run."""
    runs: dict[Path, tuple[Path, Run]] = {}
    for path in paths:
        found = [(each, read_run(each)) for each in _summaries(path)]
        if not (whole := [(each, run) for each, run in found if not run.shard]):
            cause = "it holds only shards; join them with rig merge" if found else f"no run has left its {SUMMARY} here"
            raise InputError(cause, path)
        runs |= {each.resolve(): (each.parent if each.name == SUMMARY else each, run) for each, run in whole}
    # A report over several runs says nothing new beside those runs.
    seen = {(run.command, run.started, run.seed) for _, run in runs.values()}
    fresh = [
        (path, run)
        for path, run in runs.values()
        if not run.parts or any((part.command, part.started, part.seed) not in seen for part in run.parts)
    ]
    return sorted(fresh, key=lambda each: each[1].started)


def history_of(earlier: Sequence[tuple[Path, Run]], *latest: tuple[Path, Run]) -> History:
    runs, rounds = [*earlier, *latest], list[Round]()
    for path, run in runs:
        if run.product != runs[0][1].product:
            raise InputError(f"this run is of {run.title}, and {runs[0][0]} is of {runs[0][1].title}", path)
        tests = {run.full_id(test): test.standing for test in run.tests}
        if not rounds or rounds[-1].firmware != run.firmware or not rounds[-1].tests.keys().isdisjoint(tests):
            rounds.append(Round(run.started, run.firmware, run.commit))
        this = rounds[-1]
        this.folders.append(str(path))
        this.tests |= tests
        this.verdict = min(this.verdict, run.verdict, key=("FAIL", "ERROR", "PASS").index)
        # The rig's own requirements are listed only when they fail.
        own: Standing = "passed" if run.tally["passed"] else "not checked"
        standings = dict.fromkeys((ALIVE.id, EXPECT.id), own) | {each.id: now for each, now in run.requirements.items()}
        for name, standing in standings.items():
            this.requirements[name] = min(standing, this.requirements.get(name, standing), key=_WORST_FIRST.index)
    return History(rounds, _tracks([each.requirements for each in rounds]), _tracks([each.tests for each in rounds]))


def in_words(history: History) -> str:
    """What has the same story is told once, under a mark for each round."""
    lines = [f"round {number}  {each.verdict:5}  {each.label}" for number, each in enumerate(history.rounds, 1)]
    for noun, tracks in (("requirement", history.requirements), ("test", history.tests)):
        alike = defaultdict(list)
        for track in tracks:
            alike[f"{''.join(map(MARKS.__getitem__, track.standings))}  {history.story(track)}"].append(track.name)
        for story, names in alike.items():
            lines += [story, f"  {counted(len(names), noun)}: {some(names)}"]
    return harmless("\n".join(lines if history.tests else [*lines, "No test has failed in these runs."]))


def _summaries(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for parent, folders, names in os.walk(path):
        folders.sort(key=lambda name: (len(name), name))  # so 9 comes before 10
        if SUMMARY in names:
            folders.clear()
            yield Path(parent, SUMMARY)


def _tracks(rounds: Sequence[dict[str, Standing]]) -> list[Track]:
    failed = dict.fromkeys(name for each in rounds for name, standing in each.items() if standing == "failed")
    tracks = [_track(name, [each.get(name, "not checked") for each in rounds]) for name in failed]
    return sorted(tracks, key=lambda track: (_TRENDS.index(track.trend), -track.since))


def _track(name: str, standings: list[Standing]) -> Track:
    checked = [number for number, standing in enumerate(standings) if standing != "not checked"]
    spells = [(standing, next(numbers)) for standing, numbers in groupby(checked, standings.__getitem__)]
    failures = [start for standing, start in spells if standing == "failed"]
    if len(failures) > 1:
        return Track(name, "comes and goes", failures[-1], standings)
    if spells[-1][0] == "passed":
        return Track(name, "mended", spells[-1][1], standings)
    return Track(name, "failing" if standings[-1] == "failed" else "no longer checked", failures[-1], standings)
