"""Failures that already have a ticket. Such a test does not fail the run, but never counts as passed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rig.core.findings import ALIVE, EXPECT
from rig.core.results import Result
from rig.files.node import Node
from rig.files.yaml import check_format, read_yaml

FORMAT = 1


class KnownBug(NamedTuple):
    """It `breaks` these requirements in these `tests`, where a * stands for any text. Anything else is a new bug."""

    ticket: str
    breaks: tuple[str, ...]
    tests: tuple[str, ...] = ("*",)

    def applies_to(self, test: str) -> bool:
        return any(re.fullmatch(".*".join(map(re.escape, re.split(r"\*+", each))), test) for each in self.tests)


def read_known_bugs(path: Path, requirements: Iterable[str]) -> tuple[KnownBug, ...]:
    fields = read_yaml(path).fields(["bugs"], ["format"])
    check_format(fields.get("format"), FORMAT)
    known = [*requirements, ALIVE.id, EXPECT.id]

    def read(node: Node) -> KnownBug:
        bug = node.fields(["ticket", "breaks"], ["tests"])
        tests = tuple(each.text().strip() for each in bug["tests"].one_or_more()) if "tests" in bug else ("*",)
        return KnownBug(
            read_ticket(bug["ticket"]), tuple(each.choice(known) for each in bug["breaks"].one_or_more()), tests
        )

    return tuple(map(read, fields["bugs"].items()))


def read_ticket(node: Node) -> str:
    if not (ticket := node.text().strip()):
        raise node.error("a known bug needs its ticket")
    return ticket


def excuse(result: Result, bugs: Sequence[KnownBug]) -> Result:
    """The result with its tickets: as not run if they explain all that it broke, or as passed if they did not show."""
    bugs = [bug for bug in bugs if bug.applies_to(result.id)]
    if result.outcome == "passed":
        held = {*result.checks, EXPECT.id, ALIVE.id}
        return replace(result, tickets=tuple(bug.ticket for bug in bugs if held.intersection(bug.breaks)))
    broken = {each.id for each in result.broken}
    bugs = [bug for bug in bugs if broken.intersection(bug.breaks)]
    if not bugs or broken - {name for bug in bugs for name in bug.breaks}:
        return result
    tickets = tuple(dict.fromkeys(bug.ticket for bug in bugs))
    return replace(
        result, outcome="skipped", message=f"known bug {', '.join(tickets)}: {result.message}", tickets=tickets
    )
